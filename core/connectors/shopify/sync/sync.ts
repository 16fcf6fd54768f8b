import { lte, sql } from "drizzle-orm";
import type { Store, Tx } from "../../../platform/db/store.ts";
import { log } from "../../../platform/telemetry/log.ts";
import { HOUR_MS, later } from "../../../values/dates.ts";
import { BACKGROUND } from "../client.ts";
import { ShopifyError } from "../errors.ts";
import { UNDER_WAY_MS } from "../orders/save.ts";
import {
  changeConnection,
  noteTrouble,
  openShop,
  readCredentials,
  renewGrants,
  requireConnection,
  startOver,
} from "../shop.ts";
import { shopifyConnections, shopifyOrders } from "../tables.ts";
import { syncCompanies } from "./companies.ts";
import { readDueOrders } from "./due-orders.ts";
import { changedSince, listAll, listChanges } from "./listing.ts";
import { syncProducts } from "./products.ts";
import { keepSubscribed } from "./webhooks.ts";

/** A job's turn. It then queues another, so that new changes are noticed and a worker can stop. */
const TURN_MS = 20_000;

interface SyncOptions {
  /** Where Shopify can reach this server with webhooks. Left out, the subscriptions stay as they are. */
  publicUrl?: string;
  /** Asked after each page. */
  goesOn?(): Promise<boolean>;
}

/** Brings orders, products and companies up to date. False if it was stopped early; its place is always saved. */
export async function syncShop(
  store: Store,
  merchantId: string,
  { publicUrl, goesOn = async () => true }: SyncOptions = {},
): Promise<boolean> {
  const shop = await openShop({ store }, merchantId);
  if (!shop) throw new ShopifyError("refused", "not_connected");
  const { connection } = shop;
  const began = shop.now();
  try {
    await renewGrants(shop, BACKGROUND);
    await listChanges(shop);
    const isListed = await listAll(shop, goesOn);
    const isRead = await readDueOrders(shop, goesOn);
    if (!isListed || !isRead) {
      await noteTrouble(shop, null);
      return false;
    }
    // A search shows no deletion, and may not show a change in stock or in a company's people.
    const surveys = !connection.surveyedAt || connection.surveyedAt <= later(began, -HOUR_MS);
    for (const sync of [syncProducts, syncCompanies]) await sync(shop, surveys ? null : changedSince(shop));
    await changeConnection(shop, {
      polledAt: began,
      syncedAt: shop.now(),
      trouble: null,
      ...(surveys && { surveyedAt: began }),
    });
    if (publicUrl && (surveys || !connection.webhookUrl)) await keepSubscribed(shop, publicUrl);
    return true;
  } catch (error) {
    if (error instanceof ShopifyError) await noteTrouble(shop, error.code);
    throw error;
  }
}

/** A shop in trouble is not retried by the queue: the next minute's job is its retry. */
export async function syncForATurn(store: Store, merchantId: string, publicUrl?: string): Promise<void> {
  const endsAt = performance.now() + TURN_MS;
  try {
    const isDone = await syncShop(store, merchantId, { publicUrl, goesOn: async () => performance.now() < endsAt });
    if (!isDone) await store.within(merchantId, wakeShopSync);
  } catch (error) {
    if (!(error instanceof ShopifyError)) throw error;
    if (error.code !== "not_connected") log.warn({ merchantId, code: error.code }, "shop not synced");
  }
}

export async function wakeShopSync(tx: Tx): Promise<void> {
  if (await readCredentials(tx)) await tx.enqueue("sync_shop", "all");
}

/** For someone who asks for a sync: the next one waits for no timer, or with `all` reads every order again. */
export async function hastenSync(tx: Tx, { all }: { all?: boolean } = {}): Promise<void> {
  await requireConnection(tx);
  if (all) return startOver(tx);
  await tx.update(shopifyConnections).set({ surveyedAt: null });
  await tx
    .update(shopifyOrders)
    .set({ dueAt: tx.now })
    .where(
      sql`${shopifyOrders.dueAt} > ${tx.now.toISOString()}
        and (${lte(shopifyOrders.dueAt, later(tx.now, UNDER_WAY_MS))} or ${shopifyOrders.fault} is not null)`,
    );
}
