import { desc, eq, inArray, or, sql } from "drizzle-orm";
import { searchCustomers } from "../customers/search.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import { numberKey } from "./order-numbers.ts";
import { type Order, orders } from "./tables.ts";

const MATCHES_MAX = 1000;

export interface FoundOrders {
  rows: Order[];
  /** `exact` looked no further than a whole number. `some` stopped at `MATCHES_MAX` numbers or customers. */
  extent: "all" | "exact" | "some";
}

/**
 * Newest first. `find` is an order, return, invoice or purchase-order number however it is written, or any part of an order's number
 * or of a customer's name, id or e-mail address. A whole number is answered from its index,
 * unless `widely` asks for the partial matches too.
 */
export async function searchOrders(
  tx: Tx,
  { find, widely, limit, offset }: Paging & { find?: string; widely?: boolean },
): Promise<FoundOrders> {
  const all = () => tx.select().from(orders);
  const newestFirst = [desc(orders.placedAt), desc(orders.id)];
  if (!find) return { rows: await all().orderBy(desc(orders.placedAt)).limit(limit).offset(offset), extent: "all" };
  const key = numberKey(find);
  const isNamed = or(
    inArray(orders.numberKey, [key, key.replace(/^RMA/, "")]),
    eq(orders.purchaseOrderKey, key),
    eq(orders.invoiceKey, key),
  );
  const isNumbered = desc(eq(orders.numberKey, key));
  const exact =
    key && !widely
      ? await all()
          .where(isNamed)
          .orderBy(isNumbered, ...newestFirst)
      : [];
  if (exact.length > 0) return { rows: exact.slice(offset, offset + limit), extent: "exact" };

  // No index can seek a part under row-level security. Asking for the keys alone walks their index, not the wide rows.
  const [numbers, buyers] = await Promise.all([
    key
      ? tx
          .select({ key: orders.numberKey })
          .from(orders)
          .where(sql`strpos(${orders.numberKey}, ${key}) > 0`)
          .orderBy(desc(orders.numberKey))
          .limit(MATCHES_MAX)
      : [],
    searchCustomers(tx, { find, limit: MATCHES_MAX, offset: 0 }),
  ]);
  const [keys, customerIds] = [numbers.map((each) => each.key), buyers.map(({ id }) => id)];
  const rows = await all()
    .where(or(key ? isNamed : undefined, inArray(orders.numberKey, keys), inArray(orders.customerId, customerIds)))
    // With no whole number to put first, many matches are read newest first until the page is full.
    .orderBy(...(widely ? [isNumbered] : []), ...newestFirst)
    .limit(limit)
    .offset(offset);
  return { rows, extent: Math.max(numbers.length, buyers.length) === MATCHES_MAX ? "some" : "all" };
}
