import { type Column, type SQL, sql } from "drizzle-orm";

type Columns = Record<"awaitsCustomerSince" | "priority" | "dueAt" | "awaitsStaffSince" | "id", Column>;

/** What needs a reply comes first, then by priority, target and length of wait. The queue's indexes are in this order. */
export function workingOrder({ awaitsCustomerSince, priority, dueAt, awaitsStaffSince, id }: Columns): SQL[] {
  return [
    sql`(${awaitsCustomerSince} is not null)`,
    sql`(case ${priority} when 'urgent' then 0 when 'high' then 1 when 'normal' then 2 else 3 end)`,
    sql`${dueAt}`,
    sql`${awaitsStaffSince}`,
    sql`${id}`,
  ];
}
