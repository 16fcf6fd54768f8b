import { expect, test } from "vitest";
import { evidenceFor, recheckActions } from "../../../../core/actions/verbs.ts";
import { findOrder } from "../../../../core/shop/lookups.ts";
import { recordShipmentEvent, stateReturned } from "../../../../core/shop/orders.ts";
import { saveOrder } from "../../../../core/shop/saving/upsert.ts";
import { openStore } from "../../../support/desk.ts";
import { mismatchesOf, refundInFull, requestRefund } from "../../../support/refunds.ts";

const warningsOn = async (shop, { id }) => (await shop.within((tx) => evidenceFor(tx, id, "en"))).description.warnings;

async function reportAs(tx, status) {
  const order = await findOrder(tx, "QH-2004");
  await saveOrder(tx, { ...order, status, placedAt: order.placedAt.toISOString() });
}

test.each([
  ["the shop", (tx) => reportAs(tx, "fulfilled")],
  ["a carrier", (tx) => recordShipmentEvent(tx, "QH-2004", "T-1", { at: tx.now.toISOString(), text: "Collected" })],
])("a cancelled order reads so, and approvers hear once if %s says that it left", async (_who, dispatch) => {
  const shop = await openStore();
  const refund = await refundInFull(shop, "sam", "Please cancel QH-2004");
  const alerts = async () => {
    await recheckActions(shop.store, "qinghe");
    return (await shop.owner`select from outbox where type = 'nudge'`).length;
  };
  await shop.within((tx) => reportAs(tx, "paid"));
  expect((await shop.ask("sam", "What is the status of QH-2004?")).reply.text).toContain("is cancelled");
  expect([await alerts(), await warningsOn(shop, refund)]).toEqual([0, []]);

  await shop.within(dispatch);
  expect([await alerts(), await alerts()]).toEqual([1, 1]);
  expect(await warningsOn(shop, refund)).toEqual([expect.stringContaining("but has been dispatched")]);
  expect(await mismatchesOf(shop)).toEqual([]);
});

test("a return that arrives short is pointed out to approvers, and a whole one is not", async () => {
  const shop = await openStore();
  expect(await warningsOn(shop, await requestRefund(shop, "lin", "Please refund QH-1001"))).toEqual([]);
  const { items } = await shop.within((tx) => findOrder(tx, "QH-2003"));
  await shop.within((tx) => stateReturned(tx, "cli", "QH-2003", [{ itemId: items[0].id, quantity: 1 }]));
  const [warning] = await warningsOn(shop, await requestRefund(shop, "sam", "Please refund QH-2003"));
  expect(items.map(({ name }) => warning.includes(name))).toEqual([false, true, true]);
});
