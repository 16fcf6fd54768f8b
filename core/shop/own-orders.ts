import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import { type Order, orders } from "./tables.ts";

/** One customer's orders, newest first. With `item`, only those with goods whose name holds every word of it. */
export function ownOrders(
  tx: Tx,
  customerId: string,
  { item, limit, offset }: Paging & { item?: string },
): Promise<Order[]> {
  return tx
    .select()
    .from(orders)
    .where(and(eq(orders.customerId, customerId), item ? holdsItemNamed(item) : undefined))
    .orderBy(desc(orders.placedAt), orders.id)
    .limit(limit)
    .offset(offset);
}

function holdsItemNamed(name: string): SQL {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const names = sql`lower(concat_ws(' ', item->>'name', item->>'nameZh', item->>'id'))`;
  // "Teapots" finds a teapot.
  const matches = words.map((word) => sql`strpos(${names}, ${word.replace(/(?<=[a-z]{3})e?s$/, "")}) > 0`);
  return sql`exists (select from jsonb_array_elements(${orders.items}) item where ${and(...matches) ?? false})`;
}
