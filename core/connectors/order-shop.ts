import type { Reader } from "../customers/companies/sharing.ts";
import type { ProviderName } from "../merchants/settings.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { ownOrdersByKey } from "../shop/lookups.ts";
import type { Mention } from "../shop/order-numbers.ts";
import { formatZonedTime } from "../values/dates.ts";
import type { Language } from "../values/language.ts";
import { recordAgeLine } from "../wording/record-age.ts";
import { readOrderAgain } from "./shopify/orders/read-again.ts";
import { readCredentials } from "./shopify/shop.ts";
import { unconfirmedOrders } from "./shopify/status.ts";

// All that the floors above ask of an order's shop. Only this file tells them which shop that is.

export { priceInShop } from "./shopify/actions/new-order.ts";
export { shopifyProvider as shopProvider } from "./shopify/actions/provider.ts";
export { disconnectShopify as forgetShop } from "./shopify/connect.ts";
export { syncForATurn, wakeShopSync } from "./shopify/sync/sync.ts";
export { readPromptedOrder } from "./shopify/sync/webhooks.ts";

/** The provider's name on what the shop itself carries out. */
export const SHOP = "shopify" satisfies ProviderName;

const READ_AGAIN_MAX = 5;

export async function hasShop(tx: Tx): Promise<boolean> {
  return Boolean(await readCredentials(tx));
}

/** Brings our copy up to date, outside any transaction. It stays as it was while the shop cannot be reached. */
export async function refreshOrder(store: Store, merchantId: string, orderId: string): Promise<void> {
  await readOrderAgain({ store }, merchantId, orderId);
}

/** The reader's own orders that a message names and a connected shop keeps. */
export async function shopOrdersAmong(tx: Tx, reader: Reader, mentions: Mention[]): Promise<string[]> {
  const keys = mentions.map(({ key }) => key);
  if (keys.length === 0 || !(await hasShop(tx))) return [];
  return (await ownOrdersByKey(tx, reader, keys)).flatMap(({ id, shop }) => (shop ? id : [])).slice(0, READ_AGAIN_MAX);
}

/** Tells a customer how old our copy is, if the shop cannot confirm any of these orders at present. */
export async function recordAgeLines(tx: Tx, orderIds: string[], language: Language, zone: string): Promise<string[]> {
  const stale = await unconfirmedOrders(tx, orderIds);
  const [oldest, ids] = [stale[0]?.readAt, stale.map(({ orderId }) => orderId)];
  return oldest ? [recordAgeLine(ids, Number(tx.now) - Number(oldest), formatZonedTime(oldest, zone), language)] : [];
}
