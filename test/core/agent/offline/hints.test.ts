import { expect, test } from "vitest";
import { readRequest } from "../../../../core/agent/offline/hints.ts";
import { openStore } from "../../../support/desk.ts";
import { statusesOf } from "../../../support/refunds.ts";

const read = (text) => readRequest([{ text }], undefined);

async function conversation(customer, ...texts) {
  const shop = await openStore();
  let answer = null;
  for (const text of texts) answer = await shop.ask(customer, text, { caseId: answer?.case.id });
  return { shop, ...answer };
}

test.each([
  "不对，是 QH-1002",
  "不好意思打错了，退 QH-1002",
  "不是 QH-1001，是 QH-1002",
  "单号写错了 QH-1002",
  "no, QH-1002",
  "sorry I meant QH-1002",
  "wrong number, refund QH-1002",
  "refund QH-1002 instead",
])("“%s” takes back the order that was named before", (text) => {
  expect(read(text).corrects).toBe(true);
});

test.each([
  "QH-1002 拍错了，退款",
  "QH-1002 颜色不对，退款",
  "QH-1002 不是我想要的，退款",
  "no longer need QH-1002, refund it",
  "I ordered the wrong one, refund QH-1002",
  "refund QH-1002 instead of exchanging it",
])("“%s” leaves an earlier request standing", (text) => {
  expect(read(text).corrects).toBe(false);
});

test("a complaint about one order does not void the cancellation of another", async () => {
  const { shop, reply } = await conversation("sam", "cancel QH-2004", "QH-2002 刻的字刻错了 退钱");
  expect(await statusesOf(shop)).toEqual(["pending"]);
  expect(reply.buttons).toContainEqual(
    expect.objectContaining({ request: expect.objectContaining({ orderId: "QH-2002", fault: expect.any(String) }) }),
  );
});

test.each([
  ["QH-2002 has the wrong name engraved, refund please", "human/claim"],
  ["QH-1004 发错了，我要退款", "human/claim"],
  ["refund QH-1001, the lid is chipped", "human/claim"],
  ["Please refund QH-1001, it is not damaged", "refund/request"],
  ["QH-1001 没有破损，我要退款", "refund/request"],
  ["I ordered the wrong size, please refund QH-1001", "refund/request"],
  ["QH-1001 碎了能退吗", "human/claim"],
  ["the lid broke", "human/claim"],
  ["if it's broken can I return QH-1001?", "refund/question"],
  ["cancel the refund", "refund/decline"],
  ["取消退款", "refund/decline"],
  ["cancel my order", "refund/request"],
  ["refund SO-77", "refund/request"],
  ["refund B-1", "refund/request"],
])("“%s” is read as %s", (text, intent) => {
  expect(read(text).intent).toBe(intent);
});

test("a number without its prefix is never taken for the order before", async () => {
  const { shop, reply } = await conversation("lin", "QH-1002 发票开了没", "1004能退不", "那退吧");
  expect(await shop.refunds()).toEqual([]);
  expect(reply.buttons.map(({ orderId }) => orderId)).toContain("QH-1004");
});

test("the bare name of an item narrows the question before, and requests nothing", async () => {
  const { shop, reply, case: found } = await conversation("sam", "Can I return QH-2003?", "just the strainer");
  expect([await shop.refunds(), found.handOffReason]).toEqual([[], null]);
  expect(reply.buttons).toMatchObject([{ kind: "request_refund", orderId: "QH-2003", items: [{ itemId: "silver" }] }]);
  expect(read("the teapot").sure).toBe(false);
});

test.each([
  "returns",
  "退款政策",
  "我退休了",
  "退订",
  "取消关注",
  "退货已寄出",
  "I cancelled my card",
  "cancel my card",
  "cancel that",
  "I requested a refund yesterday",
  "show me the refund quote for QH-1001",
  "refund me only after I confirm",
  "我申请过退款",
  "帮我查下QH-1001的退款",
  "QH-1001 已退款",
  "订单被取消了",
])("“%s” requests no refund", (text) => {
  expect(read(text).wantsRefund).toBe(false);
});

test.each([
  "不要了 退款",
  "订单ＱＨ－１００１退款",
  "退货已寄出，请退款",
  "cancel my last order",
  "I want QH-1001 to be refunded",
  "please cancel the order",
])("“%s” requests a refund", (text) => {
  expect(read(text).wantsRefund).toBe(true);
});

test("anger is no legal threat, and a hand-made pot is no request for a person", () => {
  expect(read("WTF this is taking forever, useless bot").intent).not.toBe("human/legal");
  expect(read("I will take you to court").intent).toBe("human/legal");
  expect(read("茶壶是人工做的，保修多久").intent).toBe("policy-question/warranty-period");
  for (const text of ["人工！", "我要找人工，QH-1005 一直没到", "I want a person, QH-1005 never came"])
    expect(read(text).intent).toBe("human/asked");
  expect(read("人工客服，QH-1005 到哪了").intent).toBe("delivery/track");
});

test("two questions joined by a bare “and” both get an answer", async () => {
  const { reply } = await conversation("lin", "where is QH-1005 and how long is the warranty?");
  expect(reply.cited.map(({ id }) => id).join()).toMatch(/QH-1005.*warranty/);
});
