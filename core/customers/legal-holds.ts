import { type Column, eq, type SQL, sql } from "drizzle-orm";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Tx } from "../platform/db/store.ts";
import { customerAt } from "./links.ts";
import { peopleOf, type Subject } from "./people.ts";
import { customers, people } from "./tables.ts";

/** A hold stops the sweep and erasure. On a customer it covers all that is theirs, whoever wrote it. */
export async function setLegalHold(tx: Tx, actor: Actor, subject: Subject, legalHold: boolean): Promise<void> {
  const [person] = await peopleOf(tx, subject);
  const heldId = subject.slackId ? person?.id : subject.customerId;
  if (!heldId) return;
  if (subject.slackId) await tx.update(people).set({ legalHold }).where(eq(people.id, heldId));
  else await tx.update(customers).set({ legalHold }).where(eq(customers.id, heldId));
  await audit(tx, actor, legalHold ? "customer.hold_placed" : "customer.hold_lifted", heldId);
}

/** Matches the rows under a hold, on their person or on the customer to whom they belong. */
export function isOnHold(personId: Column, begunAt: Column): SQL {
  const held = sql`array(select id from customers where legal_hold)`;
  // The first test is the cheap one, and lets few rows through to the second.
  return sql`(${personId} = any(array(select id from people where legal_hold))
    or (${personId} = any(array(
        select id from people where customer_id = any(${held})
        union select person_id from former_links where customer_id = any(${held})))
      and coalesce(${customerAt(personId, begunAt)} = any(${held}), false)))`;
}
