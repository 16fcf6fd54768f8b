import { and, eq, or, type SQLWrapper } from "drizzle-orm";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Tx } from "../platform/db/store.ts";
import { peopleOf, type Subject } from "./people.ts";
import { customers, people } from "./tables.ts";

/** A hold stops the sweep and erasure. On a customer it covers all of their people, later ones too. */
export async function setLegalHold(tx: Tx, actor: Actor, subject: Subject, legalHold: boolean): Promise<void> {
  const [person] = await peopleOf(tx, subject);
  const heldId = subject.slackId ? person?.id : subject.customerId;
  if (!heldId) return;
  if (subject.slackId) await tx.update(people).set({ legalHold }).where(eq(people.id, heldId));
  else await tx.update(customers).set({ legalHold }).where(eq(customers.id, heldId));
  await audit(tx, actor, legalHold ? "customer.hold_placed" : "customer.hold_lifted", heldId);
}

/** The ids of everyone under a hold, to await or to use as a subquery. */
export function peopleOnHold(tx: Tx): SQLWrapper & PromiseLike<{ id: string }[]> {
  return tx
    .select({ id: people.id })
    .from(people)
    .leftJoin(customers, and(eq(customers.merchantId, people.merchantId), eq(customers.id, people.customerId)))
    .where(or(people.legalHold, customers.legalHold));
}
