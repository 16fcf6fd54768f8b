import { expect, test } from "vitest";
import { assess } from "../../../../core/actions/refund/quoting/assessment.ts";
import { commitPlan, planRequest } from "../../../../core/actions/refund/request.ts";
import { proposeException } from "../../../../core/actions/refund/staff-amounts.ts";
import { openCase } from "../../../../core/cases/cases.ts";
import { speakerFor } from "../../../../core/customers/people.ts";
import { changeSettings, currentMerchant } from "../../../../core/merchants/merchants.ts";
import { standing } from "../../../../core/shop/ledger/standing.ts";
import { lockOrder } from "../../../../core/shop/lookups.ts";
import { actionNow, doByHand } from "../../../support/changes.ts";
import { approveAs } from "../../../support/refunds.ts";
import { openShopActions } from "../../../support/shop-actions.ts";
import { booksOf, unfulfilled } from "../../../support/shopify/model/books.ts";

const NET_30 = { terms: 30, payments: [] };
const red = (quantity, variantId = undefined) => [{ itemId: "RED", quantity, variantId }];

/** Each order is three mugs (¥300) and ¥12 for shipping. */
async function openShop() {
  const shop = await openShopActions();
  return {
    ...shop,
    async refund({ name }, wanted = null) {
      const proposal = await shop.within(async (tx) => {
        const order = await lockOrder(tx, name);
        const { id } = await openCase(tx, (await speakerFor(tx, { customerId: order.customerId })).id);
        const plan = planRequest(
          await currentMerchant(tx),
          await assess(tx, order, { wanted, at: tx.now }),
          id,
          tx.now,
        );
        await commitPlan(tx, "agent", id, plan);
        return plan.proposal;
      });
      await approveAs(shop, "UAPPROVER1", proposal);
      return proposal;
    },
    async exception({ name }, amount) {
      const asked = { orderId: name, amount, ground: "goodwill", note: "As agreed" };
      const action = await actionNow(shop, { id: await shop.within((tx) => proposeException(tx, "USUPPORT", asked)) });
      await approveAs(shop, "UAPPROVER1", action);
      await shop.run(action);
      return action;
    },
    async books(order) {
      const { collectedMinor, creditedMinor, paidBackMinor, owedMinor, lines } = standing(await shop.read(order));
      const units = lines.map(({ item, quantity, settled }) => `${quantity} ${item.id}, ${settled} settled`);
      return [
        `collected ${collectedMinor}, credited ${creditedMinor}, back ${paidBackMinor}, owed ${owedMinor}`,
        ...units,
      ];
    },
  };
}

test("an unpaid order is cancelled in Shopify once, and not if its payment has just come", async () => {
  const shop = await openShop();
  const order = await shop.order(NET_30);
  const cancellation = await shop.refund(order);
  expect(await shop.card(cancellation)).toContain("Qinghe first cancels the order in Shopify");
  shop.remote.mishaps.push({ on: "orderCancel", what: "lost after" });
  await shop.run(cancellation);
  expect([await shop.run(cancellation), shop.done(order)]).toEqual(["paid", ["cancel"]]);
  expect(await shop.books(order)).toEqual(["collected 0, credited 31200, back 0, owed 0", "0 RED, 3 settled"]);

  const paying = await shop.order(NET_30);
  const late = await shop.refund(paying);
  shop.remote.mishaps.push({ on: "orderCancel", what: "lost before" });
  await shop.run(late);
  shop.remote.admin.pay(paying);
  shop.clock.aheadMs += 11 * 60_000;
  expect([await shop.run(late), shop.done(paying)]).toEqual(["failed: paid_meanwhile", []]);
  expect(await shop.mismatches()).toEqual([]);
});

test("promise 13: staff take goods off an unpaid order in Shopify, the sync confirms it, and it counts once", async () => {
  const shop = await openShop();
  const { admin } = shop.remote;
  const order = await shop.order(NET_30);
  const part = await shop.refund(order, red(1));
  expect([await shop.run(part), await shop.card(part)]).toEqual([
    "paying",
    expect.stringContaining("Staff take these"),
  ]);
  admin.edit(order, { lines: { RED: 2 } });
  await shop.sync(order);
  expect((await actionNow(shop, part)).status).toBe("paid");

  admin.fulfil(order);
  admin.deliver(order);
  await shop.sync(order);
  const claim = await shop.approvedChange(order, { kind: "claim_refund", items: red(1), fault: "damaged" });
  await shop.run(claim);
  await shop.sync(order);
  expect((await actionNow(shop, claim)).status).toBe("paying");
  admin.refund(order, { lines: { RED: 1 } });
  await shop.sync(order);
  expect((await actionNow(shop, claim)).status).toBe("paid");
  expect(await shop.books(order)).toEqual(["collected 0, credited 20000, back 0, owed 11200", "2 RED, 2 settled"]);

  admin.pay(order, 11_200, "shopify_payments");
  expect(await shop.books(order)).toEqual(["collected 11200, credited 20000, back 0, owed 0", "2 RED, 2 settled"]);
  expect([shop.done(order), await shop.mismatches()]).toEqual([[], []]);
});

test("on a partly paid order the rest goes back through Shopify, and books no unit a second time", async () => {
  const shop = await openShop();
  const order = await shop.order({ ...NET_30, delivered: true });
  shop.remote.admin.pay(order, 19_200, "shopify_payments");
  await shop.sync(order);
  const claim = await shop.approvedChange(order, { kind: "claim_refund", items: red(2), fault: "damaged" });
  await shop.run(claim);
  shop.remote.admin.refund(order, { lines: { RED: 2 }, amount: 0 });
  await shop.sync(order);
  expect([await shop.run(claim), shop.done(order), order.lines[0].refunded]).toEqual(["paid", ["refund 8000"], 2]);
  expect(await shop.books(order)).toEqual(["collected 19200, credited 12000, back 8000, owed 0", "3 RED, 2 settled"]);
  expect([booksOf(order).outstanding, await shop.mismatches()]).toEqual([0, []]);
});

test.each([
  ["after its step is recorded", true, [3000], 28_200],
  ["which confirms its step", false, [3000], 28_200],
  ["in two parts", true, [1000, 2000], 28_200],
  ["with a discount of their own", true, [4500], 26_700],
])("promise 13: an exception counts once if staff enter it as a discount, %s", async (_, isRecorded, parts, owed) => {
  const shop = await openShop();
  const order = await shop.order({ ...NET_30, delivered: true });
  const exception = await shop.exception(order, "30");
  if (isRecorded) await doByHand(shop, exception, "Discount");
  for (const part of parts) {
    shop.remote.admin.discount(order, "RED", part);
    await shop.sync(order);
  }
  expect((await shop.books(order))[0]).toBe(`collected 0, credited 3000, back 0, owed ${owed}`);
  expect((await actionNow(shop, exception)).status).toBe("paid");

  shop.remote.admin.pay(order, owed, "shopify_payments");
  await shop.sync(order);
  expect((await shop.refund(order, red(1))).amountMinor).toBe((owed - 1200) / 3);
  expect(await shop.mismatches()).toEqual([]);
});

test.each([
  ["for the same sum", "100", 0, 21_200, 10_000],
  ["that are worth more", "60", 0, 21_200, 10_000],
  ["and a discount for the rest", "120", 2000, 19_200, 9000],
])("promise 13: an exception counts once if staff take goods off %s", async (_, amount, discount, owed, mug) => {
  const shop = await openShop();
  const { admin } = shop.remote;
  const order = await shop.order({ ...NET_30, delivered: true });
  const exception = await shop.exception(order, amount);
  admin.refund(order, { lines: { RED: 1 } });
  await shop.sync(order);
  if (discount) admin.discount(order, "RED", discount);
  await shop.sync(order);
  expect([(await shop.books(order))[0], booksOf(order).outstanding]).toEqual([
    `collected 0, credited ${amount}00, back 0, owed ${owed}`,
    owed,
  ]);
  expect((await actionNow(shop, exception)).status).toBe("paid");

  admin.pay(order, owed, "shopify_payments");
  await shop.sync(order);
  expect([(await shop.refund(order, red(1))).amountMinor, await shop.mismatches()]).toEqual([mug, []]);
});

test("goods that staff swap, or take off for a change, are not taken for an exception's credit", async () => {
  const shop = await openShop();
  const order = await shop.order(NET_30);
  await shop.run(await shop.approvedChange(order, { kind: "item_change", items: red(1, null) }));
  const exception = await shop.exception(order, "50");
  for (const edit of [{ lines: { RED: 2 } }, { lines: { RED: 1 }, add: [{ sku: "BLUE" }] }]) {
    shop.remote.admin.edit(order, edit);
    await shop.sync(order);
  }
  expect([(await actionNow(shop, exception)).status, standing(await shop.read(order)).owedMinor]).toEqual([
    "paying",
    16_200,
  ]);
});

test("a cheaper change on terms lowers the balance once", async () => {
  const shop = await openShop();
  const order = await shop.order(NET_30);
  const change = await shop.approvedChange(order, { kind: "item_change", items: red(1, "SMALL") });
  await shop.run(change);
  shop.remote.admin.edit(order, { lines: { RED: 2 }, add: [{ sku: "SMALL" }] });
  await shop.sync(order);
  expect((await actionNow(shop, change)).status).toBe("paid");
  expect([standing(await shop.read(order)).owedMinor, await shop.mismatches()]).toEqual([29_200, []]);
});

test("of a part shipment, a return leaves the backorder be, and a backorder that has just left is not refunded", async () => {
  const shop = await openShop();
  const { admin, mishaps } = shop.remote;
  const order = await shop.order({ lines: [{ sku: "RED", quantity: 5 }] });
  admin.fulfil(order, { lines: { RED: 2 } });
  admin.deliver(order);
  await shop.sync(order);
  expect([await shop.run(await shop.refund(order, red(1))), unfulfilled(order.lines[0])]).toEqual(["paid", 2]);
  await shop.sync(order);

  const claim = await shop.approvedChange(order, { kind: "claim_refund", items: red(1), fault: "damaged" });
  expect([await shop.run(claim), unfulfilled(order.lines[0])]).toEqual(["paid", 2]);
  await shop.sync(order);
  expect(standing(await shop.held(order.name)).lines).toMatchObject([{ quantity: 4, shipped: 2 }]);

  const rest = await shop.refund(order, red(2));
  expect(rest.kind).toBe("cancellation");
  mishaps.push({ on: "refundCreate", what: "lost before" });
  await shop.run(rest);
  admin.fulfil(order);
  shop.clock.aheadMs += 11 * 60_000;
  expect([await shop.run(rest), await shop.mismatches()]).toEqual(["failed: dispatched_meanwhile", []]);
});

test("an exchange is done when Shopify refunds more than the card said, because of its tax", async () => {
  const shop = await openShop();
  await shop.within((tx) => changeSettings(tx, "cli", { pricesIncludeTax: true }));
  const order = await shop.order({ delivered: true, taxRate: 0.1 });
  const exchange = await shop.approvedChange(order, { kind: "exchange", items: red(1, "SMALL") });
  await shop.run(exchange);
  shop.remote.admin.exchange(order, { lines: { RED: 1 }, add: [{ sku: "SMALL" }] });
  await shop.sync(order);
  expect([exchange.amountMinor, await shop.run(exchange)]).toEqual([2000, "paid"]);
  expect([(await shop.read(order)).refundedMinor, await shop.mismatches()]).toEqual([2200, []]);
});
