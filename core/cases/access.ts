import { and, sql } from "drizzle-orm";
import { companyOfPerson } from "../customers/companies/lookups.ts";
import { isReadBy, type Reader } from "../customers/companies/sharing.ts";
import { isFromFormerLink } from "../customers/links.ts";
import { findPerson, type Person } from "../customers/people.ts";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { orders } from "../shop/tables.ts";
import type { RecordsShown } from "./outbox/notice.ts";
import type { Case } from "./tables.ts";

/** Whose records may be shown in a case: nobody's, once the link under which it began has ended. */
export function readerIn(found: Case, person: Person): Reader {
  const { customerId, sharedCompanyId } = person;
  return isFromFormerLink(found, person)
    ? { customerId: null, sharedCompanyId: null }
    : { customerId, sharedCompanyId };
}

export function customerIn(found: Case, person: Person): string | null {
  return readerIn(found, person).customerId;
}

// Behind a subquery, the list's length is hidden. PostgreSQL would otherwise plan the statement afresh each time.
const readableAmong = statement((db, customerId, sharedCompanyId, orderIds) =>
  db
    .select({ id: orders.id })
    .from(orders)
    .where(
      and(
        isReadBy(orders.customerId, { customerId, sharedCompanyId }),
        sql`${orders.id} = any(array(select unnest(${orderIds}::text[])))`,
      ),
    ),
);

/** Whether the case's person still speaks for that customer and company, and may still read each of those orders. */
export async function mayShow(tx: Tx, found: Case, shown: RecordsShown): Promise<boolean> {
  const { customerId, sharedCompanyId = null, pricesOf, orderIds } = shown;
  const [person, readable] = await Promise.all([
    findPerson(tx, found.personId),
    orderIds.length > 0 ? readableAmong(tx, customerId, sharedCompanyId, orderIds) : [],
  ]);
  const reader = person && readerIn(found, person);
  if (reader?.customerId !== customerId || (sharedCompanyId && sharedCompanyId !== reader.sharedCompanyId))
    return false;
  if (pricesOf && person && (await companyOfPerson(tx, person))?.id !== pricesOf) return false;
  return orderIds.every((orderId) => readable.some(({ id }) => id === orderId));
}
