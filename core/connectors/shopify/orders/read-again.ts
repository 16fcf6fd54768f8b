import { eq } from "drizzle-orm";
import { findOrder } from "../../../shop/lookups.ts";
import type { Order } from "../../../shop/tables.ts";
import type { Pace } from "../client.ts";
import { ShopifyError } from "../errors.ts";
import { noteTrouble, openShop, renewGrants, type Shop, type Shopify } from "../shop.ts";
import { shopifyOrders } from "../tables.ts";
import { saveTogether } from "./save-together.ts";
import { fetchOrders, type SourceOrder } from "./source.ts";

export type Reread =
  | { status: "read"; order: Order; source: SourceOrder }
  /** Deleted, or too old for the app's scopes. */
  | { status: "gone" }
  /** The shop gave an account of it that cannot be held. */
  | { status: "unreadable" }
  | { status: "unreachable"; code: string };

/** Fetches orders by their ids in the shop, and saves them. */
export async function readOrders(shop: Shop, ids: string[], pace: Pace = {}): Promise<(SourceOrder | null)[]> {
  const readAt = shop.now();
  const sources = await fetchOrders(shop, ids, pace).catch(async (error: unknown) => {
    if (!(error instanceof ShopifyError) || error.code !== "access_denied") throw error;
    await renewGrants(shop, pace);
    return fetchOrders(shop, ids, pace);
  });
  const answers = ids.map((id, position) => ({ id, source: sources[position] ?? null, readAt }));
  await saveTogether(shop, answers);
  return sources;
}

/** Brings our copy of a shop's order up to date, for someone who is waiting. Call it outside any transaction. */
export async function readOrderAgain(shopify: Shopify, merchantId: string, orderId: string): Promise<Reread> {
  const { store } = shopify;
  const [shop, held] = await Promise.all([
    openShop(shopify, merchantId),
    store.within(merchantId, (tx) => findOrder(tx, orderId)),
  ]);
  const id = held?.shop?.id;
  if (!shop || !id) return { status: "unreachable", code: "not_connected" };
  try {
    const [source] = await readOrders(shop, [id]);
    await noteTrouble(shop, null);
    if (!source) return { status: "gone" };
    const [order, [listed]] = await store.within(merchantId, (tx) =>
      Promise.all([findOrder(tx, orderId), tx.select().from(shopifyOrders).where(eq(shopifyOrders.id, id))]),
    );
    return order && listed && !listed.fault ? { status: "read", order, source } : { status: "unreadable" };
  } catch (error) {
    if (!(error instanceof ShopifyError)) throw error;
    await noteTrouble(shop, error.code);
    return { status: "unreachable", code: error.code };
  }
}
