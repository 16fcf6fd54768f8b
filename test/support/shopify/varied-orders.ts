import { DAY_MS } from "./model/values.ts";

const CURRENCIES = [
  ["CNY", 1],
  ["CNY", 1],
  ["CNY", 1],
  ["USD", 7.1],
  ["EUR", 8.3],
  ["JPY", 4.7],
  ["KWD", 2.3],
];
const PRODUCTS = 200;

const first = (order, quantity = 1) => ({ [order.lines[0].sku]: quantity });
const tracking = (order) => ({ company: "Example Post", number: `EX${order.name.slice(1)}` });
const ship = (admin, order) => admin.fulfil(order, { tracking: tracking(order), at: order.createdAt + DAY_MS });

function deliver(admin, order) {
  ship(admin, order);
  admin.deliver(order, { at: order.createdAt + 2 * DAY_MS });
}

const delivered = (then) => (admin, order, shop) => {
  deliver(admin, order);
  then(admin, order, shop);
};

function refundThat(status) {
  return delivered((admin, order, shop) => {
    shop.refundStatus = "PENDING";
    admin.refund(order, { lines: first(order) });
    shop.refundStatus = "SUCCESS";
    if (status === "FAILURE") admin.failRefund(order);
  });
}

const CHEAP = [{ sku: "STICKER", title: "Sticker", price: 100 }];
const DEAR = [{ sku: "CHEST", title: "Tea chest", price: 90_000 }];

/** How an order was placed, what then happened to it, and how many of its units that took out of it. */
const HISTORIES = {
  paid: {},
  "split payment": { placed: { payments: [{ gateway: "gift_card", amount: 100 }, {}] } },
  "paid by hand": { placed: { payments: [{ gateway: "manual" }] }, since: deliver },
  unpaid: { placed: { payments: [] } },
  "partly paid": { placed: { payments: [{ amount: 100 }] } },
  authorized: { placed: { payments: [{ kind: "AUTHORIZATION" }] } },
  captured: { placed: { payments: [{ kind: "AUTHORIZATION" }] }, since: (admin, order) => admin.pay(order) },
  "on account": { placed: { payments: [], terms: 30, poNumber: "PO-77" }, isCompany: true, since: deliver },
  "no customer": { placed: { customer: null, email: null, address: null } },
  "sent untracked": { since: (admin, order) => admin.fulfil(order) },
  "partly sent": { since: (admin, order) => admin.fulfil(order, { lines: first(order) }) },
  "in transit": { since: ship },
  "parcel cancelled": { since: (admin, order) => admin.cancelFulfillment(order, ship(admin, order)) },
  delivered: { since: deliver },
  cancelled: { since: (admin, order) => admin.cancel(order) },
  "cancelled unpaid": { placed: { payments: [] }, since: (admin, order) => admin.cancel(order) },
  refunded: { since: delivered((admin, order) => admin.refund(order)) },
  "one unit refunded": { since: delivered((admin, order) => admin.refund(order, { lines: first(order) })) },
  goodwill: { since: delivered((admin, order) => admin.refund(order, { amount: 150 })) },
  "refund pending": { since: refundThat("PENDING") },
  "refund failed": { since: refundThat("FAILURE") },
  "return open": { since: delivered((admin, order) => admin.openReturn(order, { lines: first(order) })) },
  disputed: { since: delivered((admin, order) => admin.dispute(order)) },
  "unit removed": {
    removed: 1,
    since: (admin, order) => admin.edit(order, { lines: first(order, order.lines[0].quantity - 1) }),
  },
  "line added": { since: (admin, order) => admin.edit(order, { add: DEAR }) },
  "cheaper exchange": {
    removed: 1,
    since: delivered((admin, order) => admin.exchange(order, { lines: first(order), add: CHEAP })),
  },
  "dearer exchange": {
    removed: 1,
    since: delivered((admin, order) => admin.exchange(order, { lines: first(order), add: DEAR })),
  },
};

/** Orders of every history in turn, with drawn lines, currencies, taxes, discounts, tips and ages. */
export function addVariedOrders(shop, count, draw) {
  const variants = Array.from({ length: PRODUCTS }, (_, n) => ({ sku: `TEA-${n}`, price: 500 + draw(20_000) }));
  for (const variant of variants) shop.addProduct({ title: `Tea 茶 ${variant.sku.slice(4)}`, variants: [variant] });
  const company = shop.addCompany({ name: "Maple Studio", contacts: [{ email: "buyer@maple.example" }] });
  const histories = Object.entries(HISTORIES);
  return Array.from({ length: count }, (_, n) => {
    const [history, { placed, since, removed = 0, isCompany }] = histories[n % histories.length];
    const [currency, rate] = CURRENCIES[draw(CURRENCIES.length)];
    // A few have more lines than any page of a query holds.
    const length = n % 499 === 498 ? 150 : 1 + draw(4);
    const start = draw(PRODUCTS - length);
    const lines = variants
      .slice(start, start + length)
      .map(({ sku }, position) => ({ sku, quantity: 1 + draw(3) + (position === 0), discount: draw(3) ? 0 : 99 }));
    const order = shop.addOrder({
      ...{ lines, currency, rate, createdAt: shop.now() - (3 + draw(400)) * DAY_MS },
      ...{ shipping: [0, 600, 1250][draw(3)], discount: draw(4) ? 0 : 333, tip: draw(10) ? 0 : 200 },
      ...{ taxRate: [0, 0.0825, 0.19][draw(3)], taxesIncluded: draw(3) === 0 },
      ...(isCompany ? { company, email: "buyer@maple.example" } : { email: `buyer${draw(count)}@example.com` }),
      ...placed,
    });
    since?.(shop.admin, order, shop);
    return { order, history, removed };
  });
}
