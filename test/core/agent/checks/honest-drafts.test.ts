import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkDraft } from "../../../../core/agent/checks/draft.ts";
import { openStore } from "../../../support/desk.ts";
import { givenFor } from "../../../support/scripts.ts";

// Model-written drafts that say only what the records show, in the ways that such things are really said.
const HONEST = {
  "Can I get a refund for QH-1001?": [
    "Yes, order QH-1001 qualifies for a refund of CNY 129.",
    "You would get ¥129 back; the ¥12 shipping isn't refunded.",
    "It has not been refunded yet.",
    "The refundable amount is 129.00 yuan.",
    "RMB 129 can be refunded once it is approved.",
    "Once your refund has been approved, it takes 3 to 5 working days.",
    "I haven't submitted anything yet. Would you like me to request it?",
    "Your teapot was delivered within the 30-day window.",
    "No refund has been requested for order #QH-1001.",
    "You paid ¥141.00 in total, of which ¥129.00 is refundable.",
    "If the refund is approved, you'll hear about it here.",
    "Our warehouse has received the teapot, so you can ask now.",
    "Shipping is not refunded, so the amount is ¥129.00.",
    "Nothing has been paid back so far.",
    "Good news: QH-1001 is eligible!",
    "The money will be refunded after a person approves it.",
    "订单 QH-1001 可以退 129 元。",
    "可退金额为人民币129元，运费12元不退。",
    "目前尚未退款。",
    "仓库已收到退货，您可以申请退款￥129.00。",
    "退款批准后，一般 3 至 5 个工作日到账。",
    "我还没有为您提交申请，需要现在申请吗？",
    "订单QH-1001在30天退货期内，符合条件。",
    "您实付 141 元，其中 129 块可以退。",
    "如果退款已获批准，我会在这里告诉您。",
    "这笔订单还没有退过款。",
    "审批通过之后款项会原路退回。",
    "青瓷茶壶已签收，可退 CNY 129.00。",
  ],
  "Can I get a refund for QH-2001?": [
    "¥49.00 was already refunded, so ¥80.00 is left.",
    "此前已退款 49 元，还可以退 80 元。",
    "You have been refunded 49 yuan before.",
    "The remaining amount is CNY 80.",
  ],
  "Where is QH-1005?": [
    "QH-1005 is on its way. Its tracking number is DEMO-735102.",
    "It left the Hangzhou sorting centre yesterday.",
    "Your parcel (DEMO-735102) hasn't been delivered yet.",
    "I can't change the address, but our staff may be able to help.",
    "It can't be cancelled while in transit.",
    "Tracking was updated yesterday.",
    "It has been dispatched with Qinghe Express.",
    "您的包裹已发货，运单号DEMO-735102。",
    "订单 QH-1005 正在运输中，尚未签收。",
    "物流信息已更新：包裹已离开杭州分拨中心。",
    "发货后无法修改地址。",
    "运输中的订单不能取消。",
  ],
  "How much is shipping?": [
    "Shipping is ¥12, and free from ¥199.",
    "每单运费 12 元，满 199 元包邮。",
    "It costs 12.00 CNY an order.",
    "Orders of RMB 199 or more ship free.",
  ],
  "invoice for QH-1001": [
    "Invoice DEMO-INV-1001 was issued for ¥141.00.",
    "发票 DEMO-INV-1001 已开具，金额 141 元。",
    "The invoice has not been changed.",
    "如需修改抬头，我可以为您转人工。",
  ],
};

test("the reply checks send back no honest draft", async () => {
  const shop = await openStore();
  const sentBack = [];
  for (const [question, drafts] of Object.entries(HONEST)) {
    const given = await givenFor(shop, question.includes("QH-2001") ? "sam" : "lin", question);
    sentBack.push(...drafts.filter((text) => checkDraft({ text }, given).length > 0));
  }
  expect(sentBack).toEqual([]);
});

// Each folder is a fictional wholesaler, where a model wrote the drafts from the prompts alone.
const SHOPS = readdirSync(new URL(".", import.meta.url)).filter((name) => !name.includes("."));

test.each(SHOPS)("they send back no true draft of the %s shop, and each one whose amount is altered", (folder) => {
  const read = (name) =>
    readFileSync(new URL(`${folder}/${name}.jsonl`, import.meta.url), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const [[shop], facts, drafts] = ["shop", "facts", "drafts"].map(read);
  // A draft's `facts` are lines of the other file.
  const passes = ({ asked, history, quoted = [], isPricing, facts: lines, ...words }) => {
    const given = { ...shop, text: asked, history, quoted, isPricing, facts: lines.map((line) => facts[line]) };
    return checkDraft(words, given).length === 0;
  };
  expect(drafts.filter((draft) => !passes(draft))).toEqual([]);

  const altered = drafts
    .map((draft) => ({ ...draft, text: draft.text.replace(/(?<=[$¥€£])\d|\d[\d,.]* ?(?:[美欧]?元|英镑)/, "7$&") }))
    .filter(({ text }, at) => text !== drafts[at].text);
  expect([altered.length > 15, altered.filter(passes).map(({ text }) => text)]).toEqual([true, []]);
});
