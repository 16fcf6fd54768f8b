import { and, eq, sql } from "drizzle-orm";
import { isFromFormerLink } from "../customers/links.ts";
import { findPerson, type Person } from "../customers/people.ts";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { orders } from "../shop/tables.ts";
import type { RecordsShown } from "./outbox/notice.ts";
import type { Case } from "./tables.ts";

/** Whose records may be shown in a case: nobody's, once the link under which it began has ended. */
export function customerIn(found: Case, person: Person): string | null {
  return isFromFormerLink(found, person) ? null : person.customerId;
}

const ownedAmong = statement((db, customerId, orderIds) =>
  db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.customerId, customerId), sql`${orders.id} = any(${orderIds})`)),
);

/** Whether the case's person still speaks for that customer, and each of those orders is still that customer's. */
export async function mayShow(tx: Tx, found: Case, { customerId, orderIds }: RecordsShown): Promise<boolean> {
  const [person, owned] = await Promise.all([
    findPerson(tx, found.personId),
    customerId && orderIds.length > 0 ? ownedAmong(tx, customerId, orderIds) : [],
  ]);
  if (!person || customerIn(found, person) !== customerId) return false;
  return orderIds.every((orderId) => owned.some(({ id }) => id === orderId));
}
