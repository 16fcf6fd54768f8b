import { and, desc, type SQL, sql } from "drizzle-orm";
import { isReadBy, type Reader } from "../customers/companies/sharing.ts";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import { type Order, orders } from "./tables.ts";

export const ORDER_FILTERS = ["open", "unpaid"] as const;
export type OrderFilter = (typeof ORDER_FILTERS)[number];

/** `owedOn`, for the database. */
const owedMinor = sql`(case when ${orders.status} = 'cancelled' then 0
  else least(greatest(0, ${orders.totalMinor} - ${orders.creditedMinor}), coalesce(${orders.outstandingMinor},
    case when ${orders.status} = 'unpaid' then ${orders.totalMinor} else 0 end)) end)`;

const hasGoodsToSend = sql`(${orders.status} in ('unpaid', 'paid')
  or (${orders.status} <> 'cancelled' and jsonb_path_exists(${orders.items},
    '$[*] ? (@.shippedQuantity < @.quantity || (@.awaitsDispatch == true && !exists(@.shippedQuantity)))')))`;

// A `fulfilled` order is never reported as delivered, so it would stay open for ever.
const isUnderWay = sql`(${orders.status} = 'shipped' or ${hasGoodsToSend})`;

const FILTERS: Record<OrderFilter, SQL> = {
  unpaid: sql`${owedMinor} > 0`,
  open: sql`(${isUnderWay} or ${owedMinor} > 0)`,
};

function selectOwn(db: Pick<Tx, "select">, reader: Parameters<typeof isReadBy>[1], ...matching: (SQL | undefined)[]) {
  return db
    .select()
    .from(orders)
    .where(and(isReadBy(orders.customerId, reader), ...matching))
    .orderBy(desc(orders.placedAt), orders.id);
}

const pageOf = (matching?: SQL) =>
  statement((db, customerId, sharedCompanyId, limit, offset) =>
    selectOwn(db, { customerId, sharedCompanyId }, matching).limit(limit).offset(offset),
  );
const PAGES = { all: pageOf(), open: pageOf(FILTERS.open), unpaid: pageOf(FILTERS.unpaid) };

/** The orders that someone may read, newest first. With `item`, only those with goods whose name holds every word of it. */
export function ownOrders(
  tx: Tx,
  reader: Reader,
  { item, only, limit, offset }: Paging & { item?: string; only?: OrderFilter },
): Promise<Order[]> {
  if (!item) return PAGES[only ?? "all"](tx, reader.customerId, reader.sharedCompanyId, limit, offset);
  return selectOwn(tx, reader, holdsItemNamed(item), only && FILTERS[only])
    .limit(limit)
    .offset(offset);
}

/** Those whose goods have not all arrived. What is still to be sent comes first, then the newest. */
export async function ordersUnderWay(tx: Tx, reader: Reader, limit: number): Promise<{ rows: Order[]; total: number }> {
  const found = await tx
    .select({ order: orders, total: sql<number>`(count(*) over ())::int` })
    .from(orders)
    .where(and(isReadBy(orders.customerId, reader), isUnderWay))
    .orderBy(desc(hasGoodsToSend), desc(orders.placedAt), orders.id)
    .limit(limit);
  return { rows: found.map(({ order }) => order), total: found[0]?.total ?? 0 };
}

export interface Debt {
  currency: string;
  owedMinor: number;
}

/** What is still to be paid on all of those orders, in each currency. */
export function debtsOf(tx: Tx, reader: Reader): Promise<Debt[]> {
  return tx
    .select({ currency: orders.currency, owedMinor: sql`sum(${owedMinor})`.mapWith(Number) })
    .from(orders)
    .where(and(isReadBy(orders.customerId, reader), FILTERS.unpaid))
    .groupBy(orders.currency)
    .orderBy(orders.currency);
}

function holdsItemNamed(name: string): SQL {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const names = sql`lower(concat_ws(' ', item->>'name', item->>'nameZh', item->>'id'))`;
  // "Teapots" finds a teapot.
  const matches = words.map((word) => sql`strpos(${names}, ${word.replace(/(?<=[a-z]{3})e?s$/, "")}) > 0`);
  return sql`exists (select from jsonb_array_elements(${orders.items}) item where ${and(...matches) ?? false})`;
}
