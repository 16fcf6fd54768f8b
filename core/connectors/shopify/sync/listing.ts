import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "../../../platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../../../values/dates.ts";
import { BACKGROUND } from "../client.ts";
import { PAGE_INFO, type Page, pageOf, pagesFrom } from "../pages.ts";
import { changeConnection, type Shop } from "../shop.ts";
import { shopifyOrders } from "../tables.ts";
import { labelOf, numberIn } from "../values.ts";

const PAGE = 250;
/** Shopify stops paging at 25,000. */
const POLL_PAGES_MAX = 90;
/** Shopify's search lags behind its records, and its clock is not ours. */
const OVERLAP_MS = 10 * MINUTE_MS;

const LIST = `query List($query: String, $sortKey: OrderSortKeys, $after: String) {
  orders(first: ${PAGE}, query: $query, sortKey: $sortKey, after: $after) { nodes { id name updatedAt } ${PAGE_INFO} }
}`;
const entrySchema = z.object({ id: z.string(), name: z.string(), updatedAt: z.iso.datetime({ offset: true }) });
type Entry = z.infer<typeof entrySchema>;

async function list(shop: Shop, variables: Record<string, string | null>): Promise<Page<Entry>> {
  return (await shop.request(LIST, variables, z.object({ orders: pageOf(entrySchema) }), BACKGROUND)).orders;
}

/** A search for what has changed since the last poll. Without quotes, Shopify would drop the time of day. */
export function changedSince({ connection }: Shop): string {
  return `updated_at:>='${later(connection.polledAt, -OVERLAP_MS).toISOString().slice(0, 19)}Z'`;
}

/** Queues those that are new or have changed. Shopify's times have whole seconds, so one read that soon may have too. */
async function queue(tx: Tx, entries: Entry[], dueAt: Date): Promise<void> {
  if (entries.length === 0) return;
  const { updatedAt, readAt } = shopifyOrders;
  await tx
    .insert(shopifyOrders)
    .values(
      entries.map(({ id, name, updatedAt }) => ({
        id,
        name: labelOf(name) ?? id,
        updatedAt: new Date(updatedAt),
        dueAt,
      })),
    )
    .onConflictDoUpdate({
      target: [shopifyOrders.merchantId, shopifyOrders.id],
      set: { dueAt: sql`least(${shopifyOrders.dueAt}, excluded.due_at)` },
      setWhere: sql`${updatedAt} is distinct from excluded.updated_at or ${readAt} < excluded.updated_at + interval '2 seconds'`,
    });
}

/** What has just changed goes ahead of a first sync's backlog. */
export async function listChanges(shop: Shop): Promise<void> {
  let pages = 0;
  const query = changedSince(shop);
  for await (const entries of pagesFrom((after) => list(shop, { query, sortKey: "UPDATED_AT", after }))) {
    if (entries.length > 0) await shop.within((tx) => queue(tx, entries, new Date(0)));
    if (++pages === POLL_PAGES_MAX) return changeConnection(shop, { listedAt: null, listedUpTo: null });
  }
}

/** Lists every order, at first and then daily, which finds whatever a poll missed. It goes on where it last stopped. */
export async function listAll(shop: Shop, goesOn: () => Promise<boolean>): Promise<boolean> {
  const { connection } = shop;
  const dueAt = shop.now();
  if (connection.listedAt && connection.listedAt > later(dueAt, -DAY_MS)) return true;
  do {
    const query = connection.listedUpTo && `id:>${connection.listedUpTo}`;
    const { nodes, pageInfo } = await list(shop, { query, sortKey: "ID" });
    await shop.within((tx) => queue(tx, nodes, dueAt));
    const last = pageInfo.hasNextPage && nodes.at(-1);
    await changeConnection(shop, last ? { listedUpTo: numberIn(last.id) } : { listedUpTo: null, listedAt: dueAt });
    if (!last) return true;
  } while (await goesOn());
  return false;
}
