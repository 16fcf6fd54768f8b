import { expect, test } from "vitest";
import { assess } from "../../../../core/actions/refund/quoting/assessment.ts";
import { keepDeadlines, readBeforeCard } from "../../../../core/actions/verbs.ts";
import { disconnectShop } from "../../../../core/approvals/execution/disconnect-shop.ts";
import { findOrder } from "../../../../core/shop/lookups.ts";
import { HOUR_MS, MINUTE_MS } from "../../../../core/values/dates.ts";
import { actionNow, doByHand } from "../../../support/changes.ts";
import { toldIn } from "../../../support/refunds.ts";
import { openShopActions } from "../../../support/shop-actions.ts";

const DELIVERED = { delivered: true };

test("promise 11: Shopify refunds once, whatever becomes of the answer or the key", async () => {
  const shop = await openShopActions();
  for (const what of ["lost before", "lost after", "internal error after", "in progress", 503]) {
    const order = await shop.order(DELIVERED);
    const refund = await shop.approvedRefund(order);
    shop.remote.mishaps.push({ on: "refundCreate", what });
    expect(await shop.run(refund)).toBe(what === "in progress" ? "paid" : "paying");
    shop.remote.expireKeys();
    shop.remote.expireTokens();
    await shop.sync(order);
    await Promise.all([shop.run(refund), shop.run(refund)]);
    expect([await shop.run(refund), shop.done(order)]).toEqual(["paid", ["refund 10000"]]);
    expect([order.lines[0].refunded, (await shop.read(order)).refundedMinor]).toEqual([1, 10_000]);
  }
  expect(await shop.mismatches()).toEqual([]);

  const [sent, unsent] = [await shop.order(DELIVERED), await shop.order(DELIVERED)];
  const [doubtful, waiting] = [await shop.approvedRefund(sent), await shop.approvedRefund(unsent)];
  const disconnect = () => shop.within((tx) => disconnectShop(tx, "cli"));
  shop.remote.mishaps.push({ on: "refundCreate", what: "lost after" });
  await shop.run(doubtful);
  await expect(disconnect()).rejects.toThrow(`approved for ${sent.name}.`);
  expect([await shop.run(doubtful), shop.done(sent)]).toEqual(["paid", ["refund 10000"]]);
  await disconnect();
  expect([await shop.run(waiting), shop.done(unsent)]).toEqual(["voided", []]);
  expect(await shop.isWithStaff(waiting)).toBe(true);
});

test("a refund made in Shopify's admin is not made again: before the card, before execution, or between two sends", async () => {
  const shop = await openShopActions();
  const refundThere = (order) => shop.remote.admin.refund(order, { lines: { RED: 1 } });
  const [early, late, between] = [await shop.order(), await shop.order(DELIVERED), await shop.order(DELIVERED)];

  const outdated = await shop.request(early);
  refundThere(early);
  await readBeforeCard(shop.store, shop.providers.shopify, "qinghe", outdated.id);
  const [fresh] = await shop.refunds();
  expect([outdated.amountMinor, fresh.amountMinor]).toEqual([31_200, 21_200]);
  expect(await shop.owner`select lane from outbox where type = 'approval'`).toEqual([{ lane: `approval/${fresh.id}` }]);

  const approved = await shop.approvedRefund(late);
  refundThere(late);
  expect([await shop.run(approved), shop.done(late)]).toEqual(["voided", []]);

  const lost = await shop.approvedRefund(between);
  shop.remote.mishaps.push({ on: "refundCreate", what: "lost before" });
  await shop.run(lost);
  refundThere(between);
  expect(await shop.run(lost)).toBe("paying");
  shop.clock.aheadMs += 11 * MINUTE_MS;
  expect([await shop.run(lost), shop.done(between)]).toEqual(["failed: refunded_meanwhile", []]);
  expect(await shop.isWithStaff(lost)).toBe(true);
});

test("while the shop is down execution waits and approvers are reminded; past the key's life nothing is resent", async () => {
  const shop = await openShopActions();
  const [order, other] = [await shop.order(DELIVERED), await shop.order(DELIVERED)];
  const [refund, doubtful] = [await shop.approvedRefund(order), await shop.approvedRefund(other)];
  shop.remote.mishaps.push({ on: "refundCreate", what: "lost before" });
  await shop.run(doubtful);
  shop.remote.down = true;
  expect(await shop.run(refund)).toBe("approved");

  shop.clock.aheadMs += 24 * HOUR_MS;
  await shop.owner`delete from pgboss.job`;
  await keepDeadlines(shop.store, "qinghe");
  expect(await shop.owner`select from pgboss.job where singleton_key = ${`pay/qinghe/${refund.id}`}`).toHaveLength(1);
  expect(await shop.owner`select from outbox where type = 'nudge'`).toHaveLength(1);
  shop.remote.down = false;
  expect([await shop.run(refund), shop.done(order)]).toEqual(["paid", ["refund 10000"]]);
  expect([await shop.run(doubtful), shop.done(other), await shop.isWithStaff(doubtful)]).toEqual(["paying", [], true]);
});

test("a pending refund is not called paid, and verify finds one that failed afterwards or that we never approved", async () => {
  const shop = await openShopActions({ refundStatus: "PENDING" });
  const order = await shop.order({ ...DELIVERED, payments: [{ gateway: "gift_card", amount: 4000 }, {}] });
  const refund = await shop.approvedRefund(order);
  expect(await shop.run(refund)).toBe("paying: processing");
  expect((await toldIn(shop, refund)).at(-1)).toContain("not confirmed yet");
  shop.remote.admin.settle(order);
  expect([await shop.run(refund), await shop.mismatches()]).toEqual(["paid", []]);
  const { transactions } = order.refunds[0];
  expect(transactions.map(({ amount }) => amount)).toEqual([4000, 6000]);

  for (const transaction of transactions) transaction.status = "FAILURE";
  shop.remote.admin.refund(order, { amount: 500, note: `Qinghe ${crypto.randomUUID()}` });
  expect(await shop.mismatches()).toEqual(["provider_disagrees", "unknown_to_us"]);
  expect(await shop.run(refund)).toBe("failed: gateway_declined");
  expect((await toldIn(shop, refund)).at(-1)).toContain("A correction");
});

test("a cancellation is paid only once Shopify has stopped the order, and then just what was approved", async () => {
  const shop = await openShopActions({ cancelDelayMs: MINUTE_MS });
  const [order, leaving] = [await shop.order(), await shop.order()];
  const [refund, tooLate] = [await shop.approvedRefund(order), await shop.approvedRefund(leaving)];
  shop.remote.mishaps.push({ on: "orderCancel", what: "lost after" });
  await shop.run(refund);
  expect([await shop.run(refund), await shop.run(tooLate)]).toEqual(["paying: cancelling", "paying: cancelling"]);
  shop.remote.admin.fulfil(leaving);
  shop.clock.aheadMs += MINUTE_MS;
  await shop.sync(order);

  expect([await shop.run(refund), shop.done(order)]).toEqual(["paid", ["cancel", "refund 31200"]]);
  expect(await shop.read(order)).toMatchObject({ status: "cancelled", refundedMinor: 31_200, totalMinor: 31_200 });
  expect([await shop.run(tooLate), shop.done(leaving)]).toEqual(["failed: dispatched_meanwhile", []]);
  expect(await shop.mismatches()).toEqual([]);
});

test("a manual gateway and a missing scope need a person, whose refund in Shopify counts once", async () => {
  const shop = await openShopActions();
  const byTransfer = await shop.order({ ...DELIVERED, payments: [{ gateway: "manual", paymentId: "TT-4471" }] });
  const refund = await shop.approvedRefund(byTransfer);
  expect([await shop.run(refund), await shop.card(refund)]).toEqual(["paying", expect.stringContaining("TT-4471")]);
  shop.remote.admin.refund(byTransfer, { lines: { RED: 1 } });
  await shop.sync(byTransfer);
  expect((await actionNow(shop, refund)).status).toBe("paying");
  await doByHand(shop, refund, "TT-4502");
  expect((await shop.read(byTransfer)).refundedMinor).toBe(10_000);

  const recast = await shop.order({ ...DELIVERED, payments: [{ gateway: "manual" }] });
  const inYuan = await shop.approvedRefund(recast);
  await shop.run(inYuan);
  await doByHand(shop, inYuan, "TT-4503");
  recast.currency = "USD";
  expect(await shop.read(recast)).toMatchObject({ currency: "USD", refundedMinor: 0 });
  const { result } = await shop.within(async (tx) =>
    assess(tx, await findOrder(tx, recast.name), { wanted: null, at: tx.now }),
  );
  expect(result).toMatchObject({ outcome: "review", review: "amounts_unclear" });

  const revoked = await shop.approvedRefund(await shop.order(DELIVERED));
  shop.remote.scopes = shop.remote.scopes.map((scope) => scope.replace("write_orders", "read_orders"));
  expect([await shop.run(revoked), await shop.isWithStaff(revoked)]).toEqual(["failed: scope_missing", true]);
  expect((await shop.request(await shop.order(DELIVERED))).provider).toBe("manual");
  expect(shop.remote.ledger.filter(({ by }) => by === "app")).toEqual([]);
});
