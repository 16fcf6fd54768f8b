import { expect, test } from "vitest";
import { quoteAlone } from "../../../../core/actions/changes/quote.ts";
import { standingItems } from "../../../../core/shop/ledger/standing.ts";
import { recordDelivery, stateReturned } from "../../../../core/shop/orders.ts";
import { DAY_MS, later } from "../../../../core/values/dates.ts";
import { actionNow, confirm, doByHand, mugs, stockMugs } from "../../../support/changes.ts";
import { changing, claiming, exchanging, openMugShop, PLATE } from "../../../support/mug-shop.ts";
import { approveAs, mismatchesOf, payOut } from "../../../support/refunds.ts";

const arrives = (shop, daysOn) => {
  shop.clock.aheadMs += daysOn * DAY_MS;
  return shop.within((tx) => recordDelivery(tx, "cli", "M-2", tx.now));
};

test("promise 13: mugs whose exchange awaits staff are not refunded with the rest of the order", async () => {
  const shop = await openMugShop();
  await shop.set({ provider: "manual" });
  await shop.receive(3);
  await shop.receive(1, "plate");
  const exchange = await shop.change(exchanging(3, "BLUE"));
  const plate = await shop.refund("M-2", PLATE);
  expect(await shop.askRefund("M-2")).toBeUndefined();
  await doByHand(shop, plate, "BANK-1");
  expect(await shop.askRefund("M-2")).toBeUndefined();
  await doByHand(shop, exchange, "ERP-1");
  expect(await shop.askRefund("M-2")).toBeUndefined();
  expect([(await shop.standing("M-2")).paidBackMinor, await mismatchesOf(shop)]).toEqual([5000, []]);
});

test.each([
  ["an exception", async (shop) => shop.finish(await shop.exception("M-2", "350"))],
  [
    "an outside refund",
    (shop) => shop.importAgain("M-2", { outsideRefunds: [{ amountMinor: 35_000, at: new Date().toISOString() }] }),
  ],
])("promise 13: once %s has paid for the whole order, no goods follow", async (_name, payAll) => {
  const shop = await openMugShop();
  await shop.receive(1);
  await payAll(shop);
  expect([
    await shop.whyNot(claiming(1)),
    await shop.whyNot(exchanging(1, "BLUE")),
    await shop.whyNot(claiming(1, "claim_refund")),
  ]).toEqual(["beyond_what_is_left", "beyond_what_is_left", "nothing_to_refund"]);
});

test("an exception's card lists all that the order gave before", async () => {
  const shop = await openMugShop();
  await shop.change(claiming(1));
  await shop.change({ ...claiming(1, "claim_refund"), items: PLATE });
  const card = await shop.card(await shop.exception("M-2", "100"));
  expect(card).toContain("Already replaced: Mug (red) × 1\nAlready refunded: ¥50.00 (Plate × 1)");
});

test("promise 13: a mug that came back serves its exchange alone, however often its receipt is stated", async () => {
  const shop = await openMugShop();
  const inAll = (quantity) => shop.within((tx) => stateReturned(tx, "cli", "M-2", mugs(quantity)));
  await inAll(1);
  await shop.change(exchanging(1, "BLUE"));
  await inAll(1);
  expect((await shop.refundQuote("M-2", mugs(1))).outcome).toBe("awaiting_return");
  await inAll(2);
  expect(await shop.refundQuote("M-2", mugs(2))).toMatchObject({ outcome: "eligible", amountMinor: 10_000 });
  await expect(inAll(4)).rejects.toThrow('more of "mug" than the 3 bought');
  expect((await shop.standing("M-2")).lines[0]).toMatchObject({ back: 2, exchanged: 1 });
});

test.each([
  ["at their new price", 24_000, []],
  ["at their new price, with our refund", 24_000, [{ amountMinor: 6000 }]],
  ["at the old price, with our refund", 30_000, [{ amountMinor: 6000 }]],
])("promise 13: an import that shows cheaper mugs %s leaves ¥290 to cancel", async (_name, paidMinor, refunds) => {
  const shop = await openMugShop();
  await shop.change(changing(3, "SMALL"));
  const [mug, plate] = shop.accounts["M-1"].items;
  await shop.importAgain("M-1", {
    items: [{ ...mug, name: "Mug (small)", variantId: "SMALL", paidMinor }, plate],
    outsideRefunds: refunds.map((refund) => ({ ...refund, at: new Date().toISOString() })),
  });
  await shop.refund("M-1");
  expect([await shop.paid(), await mismatchesOf(shop)]).toEqual([[6000, 29_000], []]);
});

const taxedMug = (variantId, netMinor) => ({
  items: [{ id: "mug", name: "Mug", variantId, quantity: 1, paidMinor: (netMinor * 11) / 10, taxMinor: netMinor / 10 }],
  invoice: null,
});

test.each([
  ["RED", 10_000, "LARGE", { owedMinor: 5500, refundMinor: 0 }],
  ["LARGE", 15_000, "RED", { owedMinor: 0, refundMinor: 5500 }],
])("a difference carries the line's own tax: %s at %i for %s", async (from, netMinor, to, expected) => {
  const shop = await openMugShop(taxedMug(from, netMinor));
  await shop.within((tx) => stockMugs(tx, [], { LARGE: 15_000 }));
  expect((await confirm(shop, changing(1, to))).quote.result).toMatchObject(expected);
});

test("where neither the setting nor the line tells whether prices include tax, staff decide", async () => {
  const shop = await openMugShop(taxedMug("RED", 9000));
  expect(await shop.whyNot(changing(1, "LARGE"))).toBe("tax_unclear");
  await shop.set({ pricesIncludeTax: false });
  expect((await confirm(shop, changing(1, "LARGE"))).quote.result.owedMinor).toBe(3300);
});

test("promise 13: to a dearer variant and back again, with tax, comes out even", async () => {
  const shop = await openMugShop(taxedMug("RED", 10_000));
  const there = await shop.change(changing(1, "LARGE"));
  await doByHand(shop, there, "BANK-1");
  await payOut(shop, there);
  await shop.change(changing(1, "RED"));
  expect([there.facts.effect.owedMinor, await shop.paid(), await shop.lines("M-1")]).toEqual([
    3300,
    [3300],
    ["1 RED 11000"],
  ]);
});

test("a claim for a missing mug uses no receipt, so the rest is refunded when it comes back", async () => {
  const shop = await openMugShop();
  await shop.change({ ...claiming(1, "claim_refund"), fault: "missing" });
  await shop.receive(2);
  await shop.receive(1, "plate");
  const rest = await shop.askRefund("M-2");
  expect([rest.amountMinor, await shop.card(rest)]).toEqual([25_000, expect.not.stringContaining("Not received")]);
});

test("a difference that failed and was paid by exception takes nothing from the goods", async () => {
  const shop = await openMugShop();
  await shop.set({ provider: "manual" });
  const change = await shop.change(changing(3, "SMALL"));
  await doByHand(shop, change, "ERP-1");
  await payOut(shop, change);
  await doByHand(shop, change, null);
  const exception = await shop.exception("M-1", "60");
  expect(await shop.card(exception)).toContain("Still due to the customer after a step that failed: ¥60.00");
  await doByHand(shop, await shop.finish(exception), "BANK-1");
  expect((await shop.refundQuote("M-1")).amountMinor).toBe(29_000);
});

test("promise 13: an exception cannot take what an item change under way will give back", async () => {
  const shop = await openMugShop();
  await shop.set({ provider: "manual" });
  const change = await shop.change(changing(3, "SMALL"));
  await expect(shop.exception("M-1", "350")).rejects.toThrow(/at most ¥/);
  await doByHand(shop, change, "ERP-1");
  await payOut(shop, change);
  await doByHand(shop, change, "BANK-1");
  expect([(await actionNow(shop, change)).status, await mismatchesOf(shop)]).toEqual(["paid", []]);
});

test("promise 13: an item change that waits is void once an exception has paid for the whole order", async () => {
  const shop = await openMugShop();
  const exception = await shop.exception("M-1", "350");
  const change = (await confirm(shop, changing(3, "SMALL"))).proposal;
  await shop.finish(exception);
  expect([await approveAs(shop, "UAPPROVER1", change), await shop.paid()]).toEqual(["changed", [35_000]]);
});

test("after one mug is cancelled, two are to be packed, and the customer is told so", async () => {
  const shop = await openMugShop();
  const cancellation = await shop.refund("M-1", mugs(1));
  await shop.importAgain("M-1");
  expect(standingItems(await shop.order("M-1")).map(({ quantity }) => quantity)).toEqual([2, 1]);
  expect(await shop.lastTold(cancellation)).toMatch(/Cancelled: Mug \(red\) × 1\. Still on the order: Mug \(red\) × 2/);
  expect((await shop.ask("lin", "What is in order M-1?")).reply.text).toContain("Mug (red) × 2");
});

test("the payment for a dearer exchange is on its card and in its receipt", async () => {
  const shop = await openMugShop();
  await shop.receive(1);
  const exchange = await shop.change(exchanging(1, "LARGE"));
  await doByHand(shop, exchange, "BANK-7");
  await payOut(shop, exchange);
  expect(await shop.card(exchange)).toMatch(/¥30\.00.*BANK-7/);
  expect(await shop.card(exchange)).not.toMatch(/owes/);
  expect(await shop.lastTold(exchange)).toMatch(/is done.*We received your payment of ¥30\.00 \(BANK-7\)/);
  expect((await shop.standing("M-2")).collectedMinor).toBe(38_000);
});

test("staff are warned when a variant sells out before they collect, and a customer who paid hears of their money", async () => {
  const shop = await openMugShop();
  const change = await shop.change(changing(1, "LARGE"));
  await shop.within((tx) => stockMugs(tx, ["LARGE"]));
  expect(await shop.card(change)).toMatch(/sold out/);
  await doByHand(shop, change, "BANK-1");
  await payOut(shop, change);
  expect(await shop.lastTold(change)).toContain("The ¥30.00 that you paid for it is due back to you");
  await shop.finish(await shop.exception("M-1", "30"));
  await shop.refund("M-1");
  expect([await shop.paid(), await mismatchesOf(shop)]).toEqual([[3000, 35_000], []]);
});

test("promise 13: a replacement that arrives broken too is refunded once, in a window of its own", async () => {
  const shop = await openMugShop();
  await shop.change(claiming(3));
  expect(await shop.whyNot(claiming(3, "claim_refund"))).toBe("resent_undelivered");
  await arrives(shop, 100);
  await shop.change(claiming(3, "claim_refund"));
  expect([await shop.whyNot(claiming(1)), await shop.paid()]).toEqual(["already_settled", [30_000]]);
  expect(await mismatchesOf(shop)).toEqual([]);
});

test.each([
  ["after they were replaced", 0, 3],
  ["before they were replaced", 3, 0],
])("promise 13: mugs that came back %s do not pass for the return of the new ones", async (_name, before, after) => {
  const shop = await openMugShop();
  if (before) await shop.receive(before);
  await shop.change(claiming(3));
  if (after) await shop.receive(after);
  await arrives(shop, 3);
  const order = await shop.order("M-2");
  const exchange = await shop.within((tx) => quoteAlone(tx, order, exchanging(1, "BLUE"), { at: tx.now }));
  const outcomes = [await shop.refundQuote("M-2", mugs(3)), exchange.result];
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(["awaiting_return", "awaiting_return"]);
  await shop.receive(3);
  expect(await shop.refundQuote("M-2", mugs(3))).toMatchObject({ outcome: "eligible", amountMinor: 30_000 });
  await expect(shop.receive(1)).rejects.toThrow('more of "mug"');
});

test("mugs that come back while another's replacement is on its way are still refunded once it has arrived", async () => {
  const shop = await openMugShop();
  await shop.change(claiming(1));
  await shop.receive(3);
  await arrives(shop, 3);
  expect(await shop.refundQuote("M-2", mugs(3))).toMatchObject({ outcome: "eligible", amountMinor: 20_000 });
});

test("a replacement that came back is refunded, though its delivery was recorded only afterwards", async () => {
  const shop = await openMugShop();
  await shop.change(claiming(3));
  shop.clock.aheadMs += 5 * DAY_MS;
  await shop.receive(3);
  await shop.within((tx) => recordDelivery(tx, "cli", "M-2", later(tx.now, -3 * DAY_MS)));
  await shop.refund("M-2", mugs(3));
  expect([await shop.paid(), await mismatchesOf(shop)]).toEqual([[30_000], []]);
});

test("promise 13: what is left of the shipping, or what a change under way gives back, buys no goods", async () => {
  const shop = await openMugShop({ shippingMinor: 2000 });
  await shop.finish(await shop.exception("M-2", "260"));
  expect(await shop.whyNot(claiming(1))).toBe("beyond_what_is_left");

  const slow = await openMugShop();
  await slow.set({ provider: "manual" });
  await slow.receive(3);
  await slow.change(exchanging(3, "SMALL"));
  await slow.importAgain("M-2", { outsideRefunds: [{ amountMinor: 25_000, at: new Date().toISOString() }] });
  expect(await slow.whyNot({ ...claiming(1), items: PLATE })).toBe("beyond_what_is_left");
});

test("promise 13: a mug sent in exchange is returned and refunded once, at what it cost", async () => {
  const shop = await openMugShop();
  await shop.receive(1);
  await shop.change(exchanging(1, "SMALL"));
  await arrives(shop, 3);
  const small = [{ itemId: "mug.2", quantity: 1 }];
  expect((await shop.refundQuote("M-2", small)).outcome).toBe("awaiting_return");
  await shop.receive(1, "mug.2");
  await shop.refund("M-2", small);
  expect([await shop.askRefund("M-2", small), await shop.paid()]).toEqual([undefined, [2000, 8000]]);
});

test("goods on their way in exchange still count toward what the order has left", async () => {
  const shop = await openMugShop();
  await shop.receive(3);
  await shop.change(exchanging(3, "BLUE"));
  await shop.finish(await shop.exception("M-2", "60"));
  expect((await confirm(shop, { ...claiming(1), items: PLATE })).proposal.status).toBe("pending");
});
