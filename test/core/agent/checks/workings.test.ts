import { expect, test } from "vitest";
import { checkDraft } from "../../../../core/agent/checks/draft.ts";

const POLICY = [
  "Ink is $84 a gallon, and mixing a colour is $35. Pallets are $145 each, and a liftgate $55.",
  "Storage is $8 a day. Paying early takes off 2%. Membership is $500.",
  "Film lasts 8 years, and half as long on a roof. Printing takes 2 weeks, and drying 3 days.",
  "Report damage within 14 days. Freight takes 3 to 5 business days. Parts are covered for 6 months.",
];
const facts = [
  { kind: "passage", id: "policy", title: "Terms", lines: POLICY },
  { kind: "product", id: "clay", title: "洗车泥", lines: ["洗车泥：$39.00 / box of 6"], variants: [] },
  {
    kind: "orders",
    id: "orders",
    title: "Your orders",
    orderIds: ["K-1001", "K-1002"],
    lines: [
      "Order K-1001 was delivered on 2026-12-29. Its invoice is INV-701. It holds Cone 6 clay × 4, for $460.00.",
      "Order K-1002 is in transit. Its invoice is INV-702. $120.00 is still to be paid.",
    ],
  },
];

// Model-written drafts, by the kind of wording that they try.
const KINDS = {
  "an equation is worked out exactly": {
    asked: "2 colours, 3 gallons each, on 2 pallets?",
    true: [
      "It comes to 2 × 3 × $84 + 2 × $35 = $574.",
      "That is (3 × $84 + $35) × 2 = $574.",
      "That is 2 x ($84 x 3 + $35) = $574.",
      "That is 6*$84+2*$35+2*$145+$55=$919.",
      "Freight is $145 for 1 pallet + $55 for the liftgate = $200.",
      "Freight is 2 pallets at $145 + $55 = $345.",
      "Freight is $290 (2 × $145) + $55 = $345.",
      "Freight is 2 × $145 plus $55 = $345.",
      "It is 3 × $84 = $252 plus 2 × $35 = $70, so $322 in all.",
      "It is 3 × $84 + $35 = $252 + $35 = $287.",
      "It is 2 × $145 = $290 + $55 = $345.",
      "The total is $574 = 6 × $84 + 2 × $35.",
      "Total = 6 × $84 + 2 × $35 = $574.",
      "Half is ½ × $145 = $72.50.",
      "Each pays $145 / 3 = $48.33.",
      "Each pays $145 ÷ 3 ≈ $48.",
      "Each pays $145 ÷ 3 = about $48.",
      "一共是（３×８４＋３５）×２＝５７４ 美元。",
      "You need 2 × 3 = 6 gallons, and 6 ÷ 4 = 2 cartons.",
      "That makes 4 × 500 ml = 2 litres.",
      "K-1001 holds Cone 6 clay × 4 = $460.00.",
    ],
    false: [
      "It comes to 2 × 3 × $84 + 2 × $35 = $539.",
      "That is 3 × $84 + $35 × 2 = $574.",
      "Freight is 2 × $55 = $145.",
      "Freight is $145 − $55 = $200.",
      "Ink is 3 × 84 = 145 美元。",
      "You need 2 × 3 = 8 gallons.",
      "It is $999 + $1 = $1,000.",
      "It is $84 + 777 = $861.",
      "It is 37 × 21 = $777.",
      "Each pays $145 ÷ 3 = $48.35.",
      "Each pays $145 ÷ 3 = about $50.",
    ],
  },
  "periods and dates are worked out as amounts are": {
    asked: "It came on Dec 21. How long do I have, and how long will it last?",
    true: [
      "On a roof it is 8 years ÷ 2 = 4 years.",
      "Film lasts 8 years, halved to 4 years on a roof.",
      "Allow 2 weeks + 3 days = 17 days.",
      "Printing is 2 weeks × 7 = 14 days.",
      "Two runs take 2 × 2 weeks = 4 weeks.",
      "Allow 3–5 business days + 3 days = 6–8 days.",
      "On your date, December 21, 2026 + 14 days = January 4, 2027.",
      "The last day is Dec 21 + 14 days = Jan 4.",
      "按您说的 12 月 21 日算，12 月 21 日 + 14 天 = 2027 年 1 月 4 日，这是最晚一天。",
      "K-1001 is covered until 2026-12-29 + 6 months = 2027-06-29.",
      "You have 14 days, so K-1001 can be reported until January 12, which is 11 days from now.",
      "K-1001 can be reported until January 12.",
      "Freight takes 3 to 5 business days, so expect it between January 6 and January 8.",
    ],
    false: [
      "On a roof it is 8 years ÷ 2 = 6 months.",
      "Allow 2 weeks + 3 days = 5 days.",
      "Allow 2 weeks + 3 days = 14 days.",
      "On your date, Dec 21 + 14 days = January 5.",
      "K-1001 is covered until 2026-12-29 + 6 months = 2027-07-29.",
      "K-1001 can be reported until January 20.",
      "K-1001 was delivered 4 days ago.",
    ],
  },
  "a customer's figure may stand in a working": {
    asked: "Say the invoice is $1,200. What if I pay early?",
    true: [
      "On your $1,200, the discount is $1,200 × 2% = $24, so you'd pay $1,200 − $24 = $1,176.",
      "On your figure, $1,200 − 2% = $1,176.",
      "You'd pay $1,200 × (1 − 2%) = $1,176.",
      "You'd pay $1,200 × 0.98 = $1,176.",
      "按您说的算，1,200 − 1,200 × 2% = 1,176 美元。",
    ],
    false: ["You owe $1,200 + $55 = $1,255.", "You owe $1,200 × 1 = $1,200.", "On your figure, $1,200 − 2% = $1,198."],
  },
  "a customer's date or period is theirs however they wrote it": {
    asked: "came 12/21, the other one may 12. we're 40 days late, thought it was net 60",
    true: [
      "On your December 21 date, you have 14 days, until January 4.",
      "The May 12 delivery you mention is past the 6 months.",
      "We don't offer 60 days.",
      "您提到的 40 天按 2 个月算。",
      "The 40 days you mention count as 6 weeks.",
    ],
    false: ["It will arrive on May 12.", "You have 60 days.", "您提到的 40 天按 3 个月算。"],
  },
  "a denial covers only the figure that it denies": {
    asked: "Would you do membership for $50, or $60?",
    true: [
      "It is $500 instead of $50.",
      "I can't do $50 or $60.",
      "I can't lower the $500 to $50.",
      "We charge $500 rather than the $50 you suggest.",
      "不是 $50 而是 $500。",
    ],
    false: [
      "Instead of the usual $500 we charge $50.",
      "Instead of the usual fee we charge $50.",
      "Rather than $500 it's $50.",
      "You won't pay $500 but only $50.",
      "We charge $50 as $500 is too much.",
      "No need to wait we'll refund $50.",
      "不是 $500 而是 $50。",
      "不用 $500 只要 $50。",
    ],
  },
  "a word that looks like a unit may count something else": {
    asked: "洗车泥怎么卖？仓储呢？",
    true: [
      "每盒（6 块装）$39.00。",
      "一盒有 6 块，$39.00。",
      "先拿 2 块洗车泥试试。",
      "仓储费一天 $8。",
      "周一周二都可以。",
    ],
    false: ["运费 6 块。", "每盒 6 块钱。", "每盒 45 块。", "最晚一天内发货。", "付 $55 一天送达。"],
  },
  "a period may come of plain counts, and a customer's date be named again in its sentence": {
    asked: "We use 120 oz a day from a pail of 640. And parts bought on March 3?",
    true: [
      "A pail lasts 640 ÷ 120 = about 5.3 days.",
      "For K-1001 the last day is 2026-12-29 + 14 days = 2027-01-12, which is 11 days from today.",
      "If they came on March 3, cover ends on September 3 (March 3 + 6 months).",
    ],
    false: ["A pail lasts 640 ÷ 120 = about 8 days.", "If they came on March 3, cover ends on September 9."],
  },
  "an invoice's number names its order": {
    asked: "What about K-1002?",
    true: ["K-1002 is unpaid. INV-701 was for $460.00."],
    false: ["INV-702 was for $460.00.", "K-1001 was delivered. INV-702 was for $460.00."],
  },
};

test.each(Object.entries(KINDS))("%s", (_kind, { asked, ...drafts }) => {
  const given = { today: "2027-01-01", merchant: { currency: "USD" }, text: asked, history: [], quoted: [], facts };
  const passes = (text) => checkDraft({ text, citedIds: ["policy"] }, given).length === 0;
  expect([...drafts.true.filter((text) => !passes(text)), ...drafts.false.filter(passes)]).toEqual([]);
});
