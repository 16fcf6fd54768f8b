import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../../../../core/actions/refund/quoting/quote.ts";
import { keepDeadlines } from "../../../../core/actions/verbs.ts";
import { findMentions } from "../../../../core/shop/order-numbers.ts";
import { receiveReturn, stateReturned } from "../../../../core/shop/orders.ts";
import { DAY_MS } from "../../../../core/values/dates.ts";
import { formatMoney, parseMoney, sum } from "../../../../core/values/money.ts";
import { openStore } from "../../../support/desk.ts";
import { refundInFull, requestRefund, statusesOf } from "../../../support/refunds.ts";

const RULES = {
  windowDays: 30,
  needsReturn: false,
  excludedCategories: [],
  refundsShipping: true,
  cancelBeforeDispatch: true,
  explainedIn: {},
};
const SEEDED = { seed: 20_260_314, numRuns: 300 };

const line = fc.record({
  quantity: fc.integer({ min: 1, max: 5 }),
  paidMinor: fc.integer({ min: 50, max: 9_999_999 }),
});
const anyOrder = fc.record({
  lines: fc.array(line, { minLength: 1, maxLength: 5 }),
  shippingMinor: fc.nat(5000),
  outsideShare: fc.nat(50),
  picks: fc.infiniteStream(fc.nat()),
});

test.each(["CNY", "USD", "JPY"])(
  "in %s, refunds of any items in any order never pass what was paid, and add up to it exactly",
  (currency) => {
    fc.assert(
      fc.property(anyOrder, ({ lines, shippingMinor, outsideShare, picks }) => {
        const items = lines.map((each, position) => ({ id: `item${position}`, taxMinor: 0, ...each }));
        const itemsMinor = sum(items.map(({ paidMinor }) => paidMinor));
        const earlier = [{ amountMinor: Math.floor((itemsMinor * outsideShare) / 100) }];
        const facts = { status: "delivered", deliveredOn: "2026-03-01", items, shippingMinor, returned: [], earlier };
        // Summed from the amounts as a customer reads them.
        const refunded = () =>
          sum(
            earlier.map(({ amountMinor }) =>
              parseMoney(formatMoney(amountMinor, currency).replace(/^\D+/, ""), currency),
            ),
          );
        const units = items.flatMap(({ id, quantity }) => Array(quantity).fill({ itemId: id, quantity: 1 }));
        while (units.length > 0) {
          const wanted = units.splice(picks.next().value % units.length, 1 + (picks.next().value % 3));
          const offer = quote({ facts, wanted, requestedOn: "2026-03-02" }, RULES);
          expect(offer.outcome).toBe("eligible");
          earlier.push(offer);
          expect(refunded()).toBeLessThanOrEqual(itemsMinor + shippingMinor);
        }
        expect(refunded()).toBe(itemsMinor + shippingMinor);
        expect(quote({ facts, wanted: null, requestedOn: "2026-03-02" }, RULES)).toMatchObject({
          refusal: { code: "nothing_left" },
        });
      }),
      SEEDED,
    );
  },
);

test("the window counts to the first request, so our own delay costs the customer nothing", async () => {
  const shop = await openStore();
  await shop.ask("lin", "Please refund QH-1002");
  shop.clock.aheadMs = 4 * DAY_MS;
  await keepDeadlines(shop.store, "qinghe");
  await shop.ask("lin", "Please refund QH-1002");
  expect(await statusesOf(shop)).toEqual(["expired", "pending"]);
});

test.each(["refund #qh-1001", "退款ｑｈ－１００１谢谢", "refund qh 1001", "我要退QH1001这单", "refund order QH–1001."])(
  "“%s” names QH-1001",
  (text) => {
    expect(findMentions(text).map(({ key }) => key)).toContain("QH1001");
  },
);

test("the part of a timely request that reaches the warehouse late is still refunded", async () => {
  const shop = await openStore();
  await shop.within((tx) => stateReturned(tx, "cli", "QH-2003", [{ itemId: "clay", quantity: 1 }]));
  await refundInFull(shop, "sam", "Please refund QH-2003");
  shop.clock.aheadMs = 40 * DAY_MS;
  await shop.within((tx) => receiveReturn(tx, "cli", "QH-2003", [{ itemId: "iron", quantity: 1 }]));
  expect(await requestRefund(shop, "sam", "Please refund QH-2003")).toMatchObject({ amountMinor: 80_000 });
});
