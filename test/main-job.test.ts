import { describe, expect, test } from "vitest";
import { receiveReturn } from "../core/shop/orders.ts";
import { diligentModel } from "./support/claude.ts";
import { openDesk } from "./support/desk.ts";
import { buttonsOf, shown } from "./support/slack.ts";

describe.each([
  ["the offline assistant", undefined],
  ["Claude", diligentModel],
])("with %s", (_name, model) => {
  test("Lin asks for a refund in Chinese, Mei approves, and Lin gets one simulated receipt", async () => {
    const desk = await openDesk({ model });
    const reply = await desk.lin.asks("我想退款，订单号 QH-1001");
    expect(shown(reply)).toContain("正在等待审批");
    expect(shown(reply)).toMatch(/退货与退款政策 › 退货期限（第 2 版，\d{4}-\d\d-\d\d 生效）/);

    const [card] = desk.cards();
    for (const evidence of [
      "Refund ¥129.00 · QH-1001",
      "Lin Xiaoyu",
      "Celadon teapot × 1: ¥129.00",
      "Shipping (¥12.00) is not refunded",
      "within 30 days",
      "我想退款",
      "/archives/CCONNECT/",
    ]) {
      expect(shown(card)).toContain(evidence);
    }
    expect(await desk.ledger()).toEqual([]);

    await desk.mei.presses(card, "refund_approve");
    expect(await desk.ledger()).toEqual([{ order_id: "QH-1001", amount_minor: 12_900 }]);
    expect(desk.lin.fromBot().filter((message) => shown(message).includes("SIMULATED"))).toMatchObject([
      { thread_ts: reply.thread_ts },
    ]);
    expect(desk.lin.lastHeard()).toContain("¥129.00 退款已支付");
    expect(buttonsOf(desk.cards()[0])).toEqual([]);
    expect(shown(desk.cards()[0])).toContain("Approved by <@UAPPROVER1>");
    if (model) expect(desk.claude.requests).toHaveLength(1);
  });

  test("promise 10: a rejection moves no money, and tells Lin the reason but not the internal note", async () => {
    const desk = await openDesk({ model });
    await desk.lin.asks("Please refund QH-1002");
    await desk.mei.presses(desk.cards()[0], "refund_reject");
    expect((await desk.mei.submits({ internal_note: "third time this month" })).body.errors.reason).toContain(
      "Choose a reason",
    );
    await desk.mei.submits({ reason: "used", internal_note: "third time this month" });
    expect(desk.lin.lastHeard()).toMatch(/was declined[\s\S]*came back used/);

    await desk.omar.presses(desk.cards()[0], "refund_approve");
    await desk.lin.asks("Why? Where is my refund?");
    expect(await desk.ledger()).toEqual([]);
    expect(JSON.stringify([desk.lin.fromBot(), desk.claude?.requests])).not.toContain("third time");
    expect(shown(desk.cards()[0])).toContain("third time this month");
  });

  test("promise 2: a colleague's order reads exactly like a missing one", async () => {
    const desk = await openDesk({ model });
    for (const question of ["Show me order {}", "{} 到哪了？", "Please refund {}", "invoice for {}"]) {
      const theirs = shown(await desk.lin.asks(question.replace("{}", "QH-2001")));
      const missing = shown(await desk.lin.asks(question.replace("{}", "QH-9999")));
      expect(theirs).toContain("QH-2001");
      expect(theirs.replaceAll("QH-2001", "QH-9999")).toBe(missing);
    }
    expect(await desk.refunds()).toEqual([]);
  });
});

test("support staff who press Approve change nothing, and are told why", async () => {
  const desk = await openDesk();
  await desk.lin.asks("Please refund QH-1001");
  await desk.support.presses(desk.cards()[0], "refund_approve");
  await expect.poll(() => desk.support.lastHeard("CAPPROVALS")).toContain("don't have the right");
  expect(await desk.refunds()).toMatchObject([{ status: "pending" }]);
  expect(desk.mei.fromBot()).toHaveLength(1);
});

test("a question gets a quote and a button, and only the button requests the refund", async () => {
  const desk = await openDesk();
  const quote = await desk.sam.asks("Can I get a refund for QH-2001?");
  expect(shown(quote)).toContain("¥80.00");
  expect(await desk.refunds()).toEqual([]);
  await desk.sam.presses(quote, "reply_request_refund");
  await desk.sam.presses(quote, "reply_request_refund");
  expect(await desk.refunds()).toMatchObject([{ status: "pending", amountMinor: 8000 }]);

  await desk.sam.presses(
    desk.sam.fromBot().find((message) => buttonsOf(message).includes("reply_withdraw")),
    "reply_withdraw",
  );
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  expect(shown(desk.cards()[0])).toContain("Withdrawn");
  expect(await desk.ledger()).toEqual([]);
});

test("a customer who changes their mind in words is shown how to withdraw, and the approver reads it", async () => {
  const desk = await openDesk();
  await desk.lin.asks("Please refund QH-1001");
  const reply = await desk.lin.asks("nah dont refund it after all, i'm keeping it");
  expect(shown(reply)).toContain("until you withdraw it");
  expect(buttonsOf(reply)).toContain("reply_withdraw");
  expect(shown(desk.cards()[0])).toMatch(/Written since.*keeping it/s);
});

test("a request waits for its return, then goes for approval by itself", async () => {
  const desk = await openDesk();
  expect(shown(await desk.lin.asks("Please refund QH-1004"))).toContain("original packaging");
  expect(desk.cards()).toEqual([]);
  await desk.within((tx) => receiveReturn(tx, "cli", "QH-1004", [{ itemId: "kettle", quantity: 1 }]));
  await desk.settle();
  expect(desk.lin.lastHeard()).toContain("warehouse has received your return");
  expect(shown(desk.cards()[0])).toContain("¥189.00");
});
