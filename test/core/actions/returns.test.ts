import { expect, test } from "vitest";
import { evidenceFor, recheckActions } from "../../../core/actions/verbs.ts";
import { stateReturned } from "../../../core/shop/orders.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { confirm, mugOrder, mugs, publishRules, stockMugs } from "../../support/changes.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { approveAs, mismatchesOf, payOut, requestRefund, toldIn } from "../../support/refunds.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

async function receive(shop, orderId, good, damaged) {
  await shop.within((tx) => stateReturned(tx, "cli", orderId, good, damaged));
  await recheckActions(shop.store, "qinghe", orderId);
}

test("a customer is told how to send goods back, and the warehouse sees the parcel coming", async () => {
  const desk = await openDesk();
  const told = await desk.lin.asks("Please refund QH-1004");
  expect(shown(told)).toMatch(/RMA-QH-1004.*Qinghe warehouse \(demo\)/s);
  await desk.lin.presses(told, "reply_return_tracking");
  expect(JSON.stringify(await desk.lin.submits({ number: "soon" }))).toContain("4 to 40");
  await desk.lin.submits({ number: "sf 1234 5678", carrier: "SF" });
  expect(desk.lin.lastHeard()).toContain("now has the tracking number");

  const staff = await signIn(desk, "USUPPORT");
  expect((await staff.get("/admin/returns")).text).toMatch(/RMA-QH-1004.*Gooseneck kettle × 1.*SF SF12345678/s);
  await staff.post("/admin/returns/return", { about: "QH-1004", "arrived.0": "0", "damaged.0": "1" });
  await desk.settle();
  expect(desk.lin.lastHeard()).toContain("came back damaged");
  expect((await staff.get("/admin/returns")).text).toContain("No goods are awaited");
  expect(desk.cards()).toEqual([]);
});

test("a short or damaged return is planned again and explained, for a refund and for an exchange", async () => {
  const shop = await openStore();
  await shop.within(async (tx) => {
    await stockMugs(tx);
    for (const id of ["M-101", "M-102"]) await saveOrder(tx, mugOrder(id, 2));
  });
  const refund = await requestRefund(shop, "lin", "Please refund M-101");
  const { proposal: exchange } = await confirm(shop, { kind: "exchange", orderId: "M-102", items: mugs(3, "BLUE") });
  for (const action of [refund, exchange]) {
    await receive(shop, action.orderId, mugs(1), mugs(1));
    expect((await toldIn(shop, action)).at(-1)).toMatch(
      /Received damaged.*Mug \(red\) × 1.*Not received.*Mug \(red\) × 1/s,
    );
  }
  expect((await shop.refunds())[0]).toMatchObject({ status: "pending", amountMinor: 10_000 });
  await expect(receive(shop, "M-101", mugs(2), mugs(2))).rejects.toThrow("more of");
});

test("a restocking fee is shown to both sides, is never offered again, and spares a cancellation", async () => {
  const shop = await openStore();
  await shop.within((tx) => publishRules(tx, { restockingPercent: 15 }));
  const refund = await requestRefund(shop, "lin", "Please refund QH-1001");
  expect(refund.amountMinor).toBe(10_965);
  expect((await toldIn(shop, refund)).at(-1)).toContain("restocking fee of ¥19.35");
  expect(JSON.stringify(await shop.within((tx) => evidenceFor(tx, refund.id, "en")))).toContain("¥19.35");
  await approveAs(shop, "UAPPROVER1", refund);
  await payOut(shop, refund);
  expect(await requestRefund(shop, "lin", "Please refund QH-1001")).toBeUndefined();
  expect((await requestRefund(shop, "sam", "Please cancel QH-2004")).amountMinor).toBe(10_000);
  expect(await mismatchesOf(shop)).toEqual([]);
});
