import { and, type Column, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { lockSharing, refreshSharing } from "./companies/sharing.ts";
import { formerLinks, people } from "./tables.ts";

// A case or a consent belongs for good to the customer whom its person spoke for when it began. What they began while
// linked to nobody goes to the customer whom they are linked to next.

type Person = typeof people.$inferSelect;
export type FormerLink = typeof formerLinks.$inferSelect;

/** The id of the customer to whom a row belongs, or null, from the row's own person and time. */
export function customerAt(personId: Column, begunAt: Column | SQL): SQL<string | null> {
  // Named in full, since a query on one table leaves its columns bare.
  const [person, at] = [personId, begunAt].map((column) => sql`${column}`);
  // Under row-level security no index is used to match a bare `coalesce`, but one is for a subquery.
  return sql`(select coalesce(
    (select link.customer_id from former_links link
      where link.person_id = ${person} and link.ended_at >= ${at} order by link.ended_at limit 1),
    (select linked.customer_id from people linked where linked.id = ${person})))`;
}

/** Matches the rows that belong to a customer, by way of the index on their person. */
export function belongsTo(customerId: string, personId: Column, begunAt: Column): SQL {
  return sql`(${personId} = any(array(
      select id from people where customer_id = ${customerId}
      union select person_id from former_links where customer_id = ${customerId}))
    and ${customerAt(personId, begunAt)} = ${customerId})`;
}

/** Whether a case is from a link that has ended. Nothing more may be said in it, or it would mix two customers. */
export function isFromFormerLink({ openedAt }: { openedAt: Date }, { unlinkedAt }: Person): boolean {
  return unlinkedAt !== null && openedAt <= unlinkedAt;
}

export async function customerOfCase(tx: Tx, found: { openedAt: Date }, person: Person): Promise<string | null> {
  const ended = isFromFormerLink(found, person) ? await formerLinksOf(tx, person.id) : [];
  return (ended.findLast(({ endedAt }) => endedAt >= found.openedAt) ?? person).customerId;
}

/** Latest first. */
export function formerLinksOf(tx: Tx, personId: string): Promise<FormerLink[]> {
  return tx.select().from(formerLinks).where(eq(formerLinks.personId, personId)).orderBy(desc(formerLinks.endedAt));
}

/** Those who once spoke for the customer and no longer do. */
export function formerPeopleOf(tx: Tx, customerId: string): Promise<Person[]> {
  const wasLinked = sql`${people.id} in (select person_id from former_links where customer_id = ${customerId})`;
  return tx
    .select()
    .from(people)
    .where(and(wasLinked, sql`${people.customerId} is distinct from ${customerId}`))
    .orderBy(people.position);
}

/** Every change of link comes through here. Returns the person as they were, or nothing if nothing changed. */
export async function changeLink(tx: Tx, personId: string, customerId: string | null): Promise<Person | undefined> {
  lockSharing(tx, "person");
  const [person] = await tx.select().from(people).where(eq(people.id, personId)).for("no key update");
  if (!person || person.customerId === customerId) return undefined;
  if (person.customerId) {
    await tx.insert(formerLinks).values({ personId, customerId: person.customerId, endedAt: tx.now });
  }
  const ended = await formerLinksOf(tx, personId);
  // Linking to the same customer again undoes the unlinking, so that their cases carry on.
  const resumed = ended[0]?.customerId === customerId ? ended.shift() : undefined;
  if (resumed) await tx.delete(formerLinks).where(eq(formerLinks.id, resumed.id));
  await tx
    .update(people)
    .set({ customerId, unlinkedAt: ended[0]?.endedAt ?? null })
    .where(eq(people.id, personId));
  await refreshSharing(tx, person);
  return person;
}
