import { adminOf } from "./model/admin.ts";
import { booksOf } from "./model/books.ts";
import { runDueJobs } from "./model/changes.ts";
import { addCompany, addOrder, addProduct } from "./model/seed.ts";
import { wholeSeconds } from "./model/values.ts";
import { webhooksOf } from "./webhooks.ts";

export const ALL_SCOPES = [
  "write_orders",
  "read_all_orders",
  "read_customers",
  "read_companies",
  "read_payment_terms",
  "read_returns",
  "read_products",
  "read_inventory",
  "read_fulfillments",
  "read_merchant_managed_fulfillment_orders",
  "read_third_party_fulfillment_orders",
  "read_shopify_payments_disputes",
  "write_draft_orders",
];

/** How the shop behaves. Each can be given at the start, or set at any time. */
const settings = () => ({
  domain: "lantern-goods.myshopify.com",
  clientId: "client-id-for-tests",
  clientSecret: "client-secret-for-tests",
  legacyToken: "legacy-token-for-tests",
  currency: "USD",
  scopes: ALL_SCOPES,
  protectedData: true,
  isInstalled: true,
  isSameOrganisation: true,
  /** Points a second. A standard plan has 100, and the `bucket` holds twenty seconds' worth unless it is set. */
  restoreRate: 1_000_000,
  searchLagMs: 0,
  cancelDelayMs: 0,
  draftDelayMs: 0,
  /** By title, for a draft that has an address. */
  shippingRates: {},
  /** The message with which the next cancellation's job fails. */
  failNextCancel: false,
  refundStatus: "SUCCESS",
  /** By province code, for changed addresses. */
  taxRates: {},
  /** An HTTP status for every request, such as 402 for a frozen shop. */
  status: undefined,
  /** The version that answers, when the one asked for is retired. */
  version: undefined,
  down: false,
  /** `{ on, what }`, each used once by the next request whose root field is `on`. */
  mishaps: [],
  /** What befalls a request for these root fields, when no mishap is waiting for it. */
  otherMishap: (_fields) => undefined,
});

/** A shop's records, in minor units of each buyer's currency, and the ledger of what was done to them. */
export function newShop({ now = Date.now, ...options }) {
  let [lastId, aheadMs] = [5_000_000_000_000, 0];
  const shop = {
    ...settings(),
    ...options,
    ...{ orders: new Map(), orderParts: new Map(), ordersMade: 0, customers: [], customersByEmail: new Map() },
    ...{ products: [], variants: [], companies: [], drafts: [], subscriptions: [], jobs: [], runningJobs: new Set() },
    ...{ tokens: new Map(), keys: new Map(), ledger: [], requests: [], costSpent: 0 },
    now: () => Number(now()) + aheadMs,
    advance(ms) {
      aheadMs += ms;
      runDueJobs(shop);
    },
    expireTokens: () => shop.tokens.clear(),
    expireKeys: () => shop.keys.clear(),
    addOrder: (spec) => addOrder(shop, spec),
    addProduct: (spec) => addProduct(shop, spec),
    addCompany: (spec) => addCompany(shop, spec),
    order: (idOrName) => shop.orders.get(idOrName) ?? [...shop.orders.values()].find(({ name }) => name === idOrName),
    books: booksOf,
    newId(kind) {
      lastId += 1;
      return `gid://shopify/${kind}/${lastId}`;
    },
    newRecord: (kind, at = shop.now()) => ({
      id: shop.newId(kind),
      createdAt: wholeSeconds(at),
      updatedAt: wholeSeconds(at),
    }),
    touch(record, topic = "orders/updated") {
      if (record.updatedAt <= shop.now() - shop.searchLagMs) record.earlierUpdatedAt = record.updatedAt;
      record.updatedAt = wholeSeconds(shop.now());
      if (topic) shop.webhooks.emit(topic, record);
    },
    record(kind, by, order, details) {
      shop.ledger.push({ kind, by, order: order.id, currency: order.currency, at: shop.now(), ...details });
    },
  };
  return Object.assign(shop, { admin: adminOf(shop), webhooks: webhooksOf(shop) });
}
