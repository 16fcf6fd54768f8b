import { type Column, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { findCustomer } from "../customers.ts";
import type { people } from "../tables.ts";

/** Whose orders someone may read: their own customer's, and those of the company that shares with them. */
export type Reader = Pick<typeof people.$inferSelect, "customerId" | "sharedCompanyId">;

export function readsAny({ customerId, sharedCompanyId }: Reader): boolean {
  return customerId !== null || sharedCompanyId !== null;
}

/** Asked of an order, or of an action on one. */
export async function mayRead(tx: Tx, reader: Reader, record?: { customerId: string | null }): Promise<boolean> {
  const ownerId = record?.customerId;
  if (!ownerId) return false;
  if (ownerId === reader.customerId) return true;
  return reader.sharedCompanyId !== null && (await findCustomer(tx, ownerId))?.companyId === reader.sharedCompanyId;
}

/** `mayRead` as a condition on rows. With no company, it reads no customer's row. */
export function isReadBy(
  owner: Column,
  { customerId, sharedCompanyId }: Reader | Record<keyof Reader, Placeholder>,
): SQL {
  return sql`${owner} = any(${customerId}::text || array(
    select member.id from customers member
    where ${sharedCompanyId}::text is not null and member.company_id = ${sharedCompanyId}))`;
}

/** Taken before a company or one person changes, so that neither is worked out from the other's outdated state. */
export function lockSharing(tx: Tx, changing: "company" | "person"): void {
  const take = changing === "company" ? "pg_advisory_xact_lock" : "pg_advisory_xact_lock_shared";
  tx.alongside({ sql: `select ${take}(hashtextextended($1, 0))`, params: [`${tx.merchantId}/sharing`] });
}

/**
 * Works out `sharedCompanyId` again, under `lockSharing`, for one person (as they were) or for all whom a change to
 * some companies may concern. A binding covers only those whom staff have neither linked nor unlinked: what was
 * decided about one person outranks it.
 */
export async function refreshSharing(tx: Tx, of: (Reader & { id: string }) | string[]): Promise<void> {
  const isConcerned = Array.isArray(of)
    ? sql`(customer_id is null or shared_company_id = any(${sql.param(of)}::text[])
      or customer_id in (select id from customers where company_id = any(${sql.param(of)}::text[])))`
    : sql`id = ${of.id}`;
  const shared = sql`(select company.id from companies company where company.shares_orders and company.id = case
    when people.customer_id is not null then (select company_id from customers where id = people.customer_id)
    when people.unlinked_at is null then (
      select company_id from slack_organisations where team_id = any(people.slack_team_ids)
      order by array_position(people.slack_team_ids, team_id) limit 1)
    end)`;
  const changed = await tx.execute<{ id: string; is_admitted: boolean }>(sql`update people
    set shared_company_id = ${shared}
    where ${isConcerned} and shared_company_id is distinct from ${shared}
    returning id, customer_id is null and shared_company_id is not null as is_admitted`);
  for (const { id, is_admitted } of changed) if (is_admitted) await tx.enqueue("resume_person", id);
  // What someone requested on a colleague's order must not outlast their access to it.
  if (Array.isArray(of) || (of.sharedCompanyId && changed.length > 0)) await tx.enqueue("recheck_refunds", "all");
}
