import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { orders } from "../../shop/tables.ts";
import { DAY_MS, later } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { GAPS, retiredVersionText, SCOPE_USES } from "../../wording/staff/shopify.ts";
import { API_VERSION } from "./client.ts";
import { type Grants, hasScope } from "./grants.ts";
import { type ConnectionState, findConnection, readCredentials } from "./shop.ts";
import { shopifyConnections, shopifyOrders } from "./tables.ts";

const FAULTS_LISTED = 100;

/** Something that the app cannot do in the shop, named by the scope that it lacks where there is one. */
export interface Gap extends Record<Language, string> {
  scope?: string;
}

export function gapsIn(grants: Grants): Gap[] {
  const lacking = Object.entries(SCOPE_USES).filter(([scope]) => !hasScope(grants, scope));
  return [
    ...(grants.readsBuyers === false ? [GAPS.buyers] : []),
    ...lacking.map(([scope, words]) => ({ scope, ...words })),
    ...(grants.apiVersion === API_VERSION ? [] : [retiredVersionText(API_VERSION, grants.apiVersion)]),
  ];
}

export type SyncCounts = Record<"listed" | "saved" | "waiting" | "testsLeftOut" | "faults", number>;

export interface ShopStatus {
  connection: ConnectionState;
  counts: SyncCounts;
  /** Those that were never saved come first. */
  faults: { name: string; orderId: string | null; fault: Record<Language, string> | null }[];
}

const { name, orderId, readAt, dueAt, fault } = shopifyOrders;

/** An order that has merely grown too old for the app's scopes is no fault. */
function isAtFault(tx: Tx, grants: Grants): SQL {
  if (hasScope(grants, "read_all_orders")) return isNotNull(fault);
  const old = sql`select from ${orders} aged where aged.id = shopify_orders.order_id
    and aged.placed_at < ${later(tx.now, -59 * DAY_MS).toISOString()}`;
  return sql`${fault} is not null and not exists (${old})`;
}

export async function shopStatus(tx: Tx): Promise<ShopStatus | null> {
  const connection = await findConnection(tx);
  if (!connection) return null;
  const counted = (condition: SQL) => sql`count(*) filter (where ${condition})`.mapWith(Number);
  const atFault = isAtFault(tx, connection.grants);
  const [[counts], faults] = await Promise.all([
    tx
      .select({
        listed: counted(sql`true`),
        saved: counted(isNotNull(orderId)),
        waiting: counted(sql`${dueAt} <= ${tx.now.toISOString()}`),
        testsLeftOut: counted(sql`${orderId} is null and ${readAt} is not null and ${fault} is null`),
        faults: counted(atFault),
      })
      .from(shopifyOrders),
    tx
      .select({ name, orderId, fault })
      .from(shopifyOrders)
      .where(atFault)
      .orderBy(isNotNull(orderId), name)
      .limit(FAULTS_LISTED),
  ]);
  return { connection, counts: counts as SyncCounts, faults };
}

/** Those of these orders that the shop cannot confirm at present, and when each was last read from it. */
export async function unconfirmedOrders(tx: Tx, ids: string[]): Promise<{ orderId: string; readAt: Date }[]> {
  if (ids.length === 0 || !(await readCredentials(tx))) return [];
  const rows = await tx
    .select({ orderId: orders.id, readAt })
    .from(orders)
    .innerJoin(
      shopifyOrders,
      and(eq(shopifyOrders.merchantId, orders.merchantId), eq(shopifyOrders.id, sql`${orders.shop}->>'id'`)),
    )
    .innerJoin(shopifyConnections, eq(shopifyConnections.merchantId, orders.merchantId))
    .where(
      sql`${orders.id} = any(${sql.param(ids)}::text[]) and (${shopifyConnections.trouble} is not null or ${fault} is not null)`,
    )
    .orderBy(readAt);
  return rows.flatMap(({ orderId, readAt }) => (readAt ? [{ orderId, readAt }] : []));
}
