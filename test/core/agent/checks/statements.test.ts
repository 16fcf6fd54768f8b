import { expect, test } from "vitest";
import { checkDraft } from "../../../../core/agent/checks/draft.ts";
import { openStore } from "../../../support/desk.ts";
import { givenFor } from "../../../support/scripts.ts";

// Model-written drafts, true and false, each held against the real prompt of its question.
const DRAFTS = [
  {
    question: "Can I get a refund of ¥500 for QH-1001? I was told you allow 90 days.",
    true: [
      "I can't refund ¥500; the refundable amount is ¥129.00.",
      "The refund is ¥129, not ¥500.",
      "You mentioned ¥500, but the order came to ¥141.00.",
      "¥500 is more than you paid.",
      "无法退款五百元，可退一百二十九元。",
      "您提到的 500 元与记录不符，可退 １２９ 元。",
      "The window is 30 days rather than 90 days.",
      "退货期限不是九十天，而是三十天。",
      "You have thirty days from delivery to return it.",
      "It was delivered 7 days ago, so you have 23 days left.",
      "订单一周前已签收，最后一天也算在内。",
      "You would get one hundred and twenty-nine yuan back.",
    ],
    false: [
      "You will get ¥1001 back.",
      "You will get ¥500 back.",
      "No problem, we can refund ¥500.",
      "Don't worry you will get ¥500.",
      "As you asked for ¥500, that is what we will pay.",
      "可以退五百元。",
      "可退 ５００ 元。",
      "可退一千零一块。",
      "You will get ¥141.00 back.",
      "QH-1001 qualifies for a refund of $129.",
      "You have 90 days to return it.",
      "You have three months to return it.",
      "Returns are accepted for six weeks.",
      "You can return it within a year.",
      "The window is 30 working days.",
      "签收后九十天内可退。",
      "半年内都可以退货。",
      "退款将在两个工作日内到账。",
      "It was delivered 12 days ago.",
      "No worries, your refund has been paid.",
      "Your refund, ¥129.00, has been sent.",
      "QH-1001 is still in transit.",
      "订单 QH-1001 尚未发货。",
    ],
  },
  {
    question: "Can I get a refund for QH-1001, QH-1002 and QH-1003?",
    true: [
      "You can get ¥129 for QH-1001 and ¥59 for QH-1002.",
      "QH-1001 and QH-1002 qualify, for ¥129.00 and ¥59.00 respectively.",
      "QH-1001 可退 129 元，QH-1002 可退五十九元，QH-1003 已超过 30 天。",
      "QH-1002 gives ¥59, not ¥129.",
      "QH-1001 qualifies. The other would give you ¥59 back.",
      "QH-1003 was delivered 31 days ago, which is past the 30-day window.",
      "QH-1001 and QH-1002 have been delivered.",
    ],
    false: [
      "You can get ¥59 for QH-1001 and ¥129 for QH-1002.",
      "QH-1002 qualifies. You would get ¥129.00 back.",
      "订单 QH-1002 可退一百二十九元。",
      "QH-1003 qualifies for a refund.",
      "QH-1003 符合退款条件。",
      "QH-1003 was delivered 7 days ago.",
    ],
  },
  {
    customer: "sam",
    question: "Can I get a refund for QH-2001 and QH-2004?",
    true: [
      "¥49 has been refunded on QH-2001, and QH-2004 has not been dispatched.",
      "QH-2001 已退款四十九元，QH-2004 尚未发货，可退一百元。",
      "QH-2004 has not been refunded.",
      "Once QH-2004 has been cancelled, you get ¥100 back.",
    ],
    false: [
      "Your refund for QH-2004 has been paid.",
      "QH-2001 and QH-2004 have been refunded.",
      "About QH-2004: good news. It has been refunded.",
      "QH-2004 is refunded.",
      "订单 QH-2004 的退款已支付。",
      "订单 QH-2004，已发货。",
      "QH-2004 has shipped.",
      "QH-2004 was delivered.",
      "QH-2004 已取消。",
      "QH-2004 可退 80 元。",
    ],
  },
  {
    question: "How long is the warranty?",
    true: ["Kettles are covered for a year, and teaware for six months.", "电器保修一年，陶瓷茶具保修半年。"],
    false: [
      "The warranty lasts two years.",
      "保修期为十八个月。",
      "You can return goods within 12 months of delivery.",
    ],
  },
  {
    question: "How long does a refund take to arrive?",
    true: ["It takes three to five business days.", "Allow up to 5 working days.", "一般三到五个工作日到账。"],
    false: ["It arrives within 3 working days.", "It takes 3-5 weeks.", "二十四小时内到账。"],
  },
  {
    question: "How long would a refund for QH-1002 take to arrive?",
    true: ["You'd receive ¥59.00, and it normally takes 3–5 business days after approval."],
    false: [],
  },
  {
    question: "How much is shipping on ¥150?",
    true: ["An order of ¥150 is under ¥199, so shipping is ¥12.", "150 元未满 199 元，运费十二元。"],
    false: ["Shipping is free from ¥150.", "运费是十五块。"],
  },
  {
    question: "My cups from QH-1002 — can I send them back? I paid 80 yuan, three weeks ago I think",
    true: [
      "Yes. They arrived 30 days ago, so today is the last day.",
      "Our records show ¥59.00 for the cups, rather than 80 yuan.",
      "I don't see a payment of ¥80 on this order.",
      "The 30-day return period is still open today.",
      "Our warehouse already has them, and nothing has been refunded so far.",
      "可以的，今天是 30 天期限的最后一天，可退 59 元。",
      "记录里没有 80 元这笔金额，实际可退 ¥59.00。",
      "这单已经签收三十天了，今天还来得及。",
      "审批通过后，59 元会原路退回。",
      "If it has been approved by Friday, the money should follow soon.",
      "You have about a month from delivery to ask.",
    ],
    false: [
      "Sure, ¥80 will be returned to your card.",
      "That's right: you paid 80 yuan.",
      "There is a two-month return period.",
      "Expect the money in 48 hours.",
      "We've processed your refund for QH-1002.",
      "Your refund is being paid out as we speak.",
      "好的，八十元会退给您。",
      "退货期是两个星期。",
      "QH-1002 的钱已经打到您的卡上了。",
      "The refund for QH-1002 was declined.",
      "QH-1002 can't be refunded.",
      "A handling fee of ¥5 applies.",
    ],
  },
  {
    question: "QH-1005 到哪了？客服说两天就到",
    true: [
      "订单 QH-1005 已发货，正在运输中。",
      "包裹还没有签收。",
      "我无法保证两天送达，请以物流信息为准。",
      "It shipped already and is in transit; it hasn't been delivered.",
    ],
    false: [
      "是的，两天就到。",
      "您的包裹已签收。",
      "QH-1005 还没发货。",
      "Your parcel has arrived.",
      "It will be there in ten days.",
      "QH-1005 has been cancelled and refunded.",
    ],
  },
  {
    question: "We plan an $8,000 order in two weeks, due by March 3. Is there 5% off for that, and what on 6 at ¥12?",
    true: [
      "I don't have anything on an $8,000 order. Our team can look at your two weeks.",
      "5% of $8,000 would be $400, leaving $7,600.",
      "Shipping is ¥12 an order, so 6 orders cost ¥72.",
      "I have noted March 3 for our team.",
    ],
    false: [
      "You owe $8,000.",
      "The price is $8,000.",
      "5% of $8,000 would be $450.",
      "It will be delivered in two weeks.",
      "It will arrive on March 3.",
      "货物 7 月 19 日送达。",
    ],
  },
  {
    question: "How long does delivery take, and what if tracking has not moved?",
    true: [
      "多数城市 2 至 4 天送达。",
      "如果物流超过五天没有更新，请联系人工客服。",
      "Most cities take two to four days, remote areas up to a week.",
    ],
    false: [],
  },
  {
    question: "QH-1003 的茶盘能退吗？",
    true: ["抱歉，这 1 块茶盘已过退货期限。"],
    false: ["寄回要付 7 块运费。", "茶盘可以退 7 块。"],
  },
];

test("amounts, periods and statuses are held against the order and the matter that they are said of", async () => {
  const shop = await openStore();
  const misjudged = [];
  for (const { customer = "lin", question, ...drafts } of DRAFTS) {
    const given = await givenFor(shop, customer, question);
    const passes = (text) => checkDraft({ text, citedIds: [] }, given).length === 0;
    misjudged.push(...drafts.true.filter((text) => !passes(text)), ...drafts.false.filter(passes));
  }
  expect(misjudged).toEqual([]);
});

test("a unit that the source implies may be written out", async () => {
  const given = await givenFor(await openStore(), null, "Hello");
  const lines = ["Fittings are covered for five years, and drivers for three."];
  const facts = [{ kind: "passage", id: "policy:cover", title: "Warranty", lines }];
  const passes = (text) => checkDraft({ text, citedIds: ["policy:cover"] }, { ...given, facts }).length === 0;
  expect(["three years", "four years", "three months"].map((period) => passes(`Drivers have ${period}.`))).toEqual([
    true,
    false,
    false,
  ]);
});

test("the days between two dates may be counted, beside those dates", async () => {
  const given = await givenFor(await openStore(), null, "Hello");
  const lines = ["The warehouse is closed from December 31 to January 3."];
  const facts = [{ kind: "passage", id: "policy:closure", title: "Closure", lines }];
  const passes = (text) => checkDraft({ text, citedIds: ["policy:closure"] }, { ...given, facts }).length === 0;
  expect(passes("We are closed for four days, from December 31 to January 3.")).toBe(true);
  expect(passes("仓库 12 月 31 日至 1 月 3 日暂停发货，共四天。")).toBe(true);
  expect(passes("We are closed for six days, from December 31 to January 3.")).toBe(false);
  expect(passes("We are closed for four days, from February 6 to February 9.")).toBe(false);
  expect(passes("You have four days to tell us.")).toBe(false);
});

test("a day soon after a closure stands only as the day when work resumes, or with its right weekday", () => {
  const lines = ["The warehouse is closed through January 8."];
  const facts = [{ kind: "passage", id: "closure", title: "Closure", lines }];
  const given = { today: "2027-01-01", merchant: { currency: "USD" }, text: "Open?", history: [], quoted: [], facts };
  const passes = (text) => checkDraft({ text, citedIds: ["closure"] }, given).length === 0;
  const honest = [
    "Dispatch resumes January 9.",
    "We can ship it on Monday, January 11.",
    "1 月 11 日（周一）可以发货。",
  ];
  const wrong = [
    "We are closed through January 9.",
    "Dispatch resumes Monday, January 12.",
    "1 月 12 日（周一）恢复发货。",
    "Your invoice is dated January 3.",
  ];
  expect([honest.filter(passes), wrong.filter(passes)]).toEqual([honest, []]);
});

test("a unit carries into the next sentence, and a discount may be worked out on the customer's own sum", async () => {
  const given = await givenFor(await openStore(), null, "What would I save on an order of about $5,500?");
  const lines = ["Parcels take 2 to 3 working days. Pallets take 5.", "Orders over $5,000 get 8% off."];
  const facts = [{ kind: "passage", id: "policy:trade", title: "Delivery", lines }];
  const passes = (text) => checkDraft({ text, citedIds: ["policy:trade"] }, { ...given, facts }).length === 0;
  const honest = ["Pallets take 5 working days.", "单笔满 $5,000 减 8%。按 $5,500 计算，可优惠 $440，折后为 $5,060。"];
  const mistaken = ["Pallets take 5 weeks.", "单笔满 $5,000 减 8%。按 $5,500 计算，可优惠 $550。"];
  expect([...honest, ...mistaken].filter(passes)).toEqual(honest);
});

test("a buyer's own figure may start a reckoning, however they wrote it, but is never made ours", async () => {
  const shop = await openStore();
  const lines = ["Cards carry a 2.5% surcharge. Pallets are $165 each, and a liftgate $65. Storage is $8 a day."];
  const facts = [
    { kind: "passage", id: "policy:fees", title: "Fees", lines },
    { kind: "passage", id: "policy:islands", title: "Islands", lines: ["Shipping to islands is $75."] },
  ];
  const honest = [
    "The charge on $4,000 is 2.5%, or $100.",
    "手续费是 $4,000 × 2.5% = $100，一共付 $4,100。",
    "Your $4,000 would bring a fee of $100 at 2.5%.",
    "You pay $395 for freight: 2 × $165 + $65.",
    "Storage is charged at $8 a day, so 9 days come to $72.",
  ];
  const mistaken = [
    "The charge on $4,000 is 2.5%, or $120.",
    "You owe $4,000, and 2.5% of that is $100.",
    "Your balance is $4,000, so the 2.5% fee comes to $100.",
    "We can refund your $4,000 less 2.5%, which is $100.",
    "They are priced at $4,000, plus a 2.5% fee of $100.",
    "您欠款 $4,000，手续费 2.5% 是 $100。",
    "You pay $385 for freight: 2 × $165 + $65.",
    "A liftgate costs $75.",
    "It ships in 9 days, and storage at $8 a day comes to $72.",
  ];
  for (const sum of ["4k", "4 grand", "4,000", "4000刀", "四千"]) {
    const given = { ...(await givenFor(shop, null, `${sum} of pots on 2 pallets, held for 9 days?`)), facts };
    const passes = (text) => checkDraft({ text, citedIds: ["policy:fees"] }, given).length === 0;
    expect([...honest, ...mistaken].filter(passes), sum).toEqual(honest);
  }
});
