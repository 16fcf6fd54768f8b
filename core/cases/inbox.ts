import { randomUUID } from "node:crypto";
import { and, asc, eq, gt, inArray, isNull, ne } from "drizzle-orm";
import type { Person } from "../customers/people.ts";
import type { Tx } from "../db/store.ts";
import { changeCase, lockCase } from "./cases.ts";
import { maskSecrets } from "./masking.ts";
import { redrawCards } from "./outbox.ts";
import { type Case, cases, inbox, type MessageBody, notes } from "./tables.ts";

export type Message = Omit<typeof inbox.$inferSelect, "sealed"> & { body: MessageBody | null };

/** Where and when a message stands in Slack. `threadTs` is the root's, which is its own for a top-level post. */
export interface Place {
  channel: string;
  ts: string;
  threadTs: string;
  at: Date;
}

export interface Arrival {
  place?: Place;
  /** Delays the job, for a caller that will advance the case itself and only needs a safety net. */
  advanceAfter?: Date;
}

/** Adds the person's message to a locked case. The new version overtakes any draft in flight. */
export async function receive(
  tx: Tx,
  locked: Case,
  person: Person,
  body: MessageBody,
  { place, advanceAfter }: Arrival = {},
): Promise<Case> {
  const id = randomUUID();
  const silenced = locked.claimedBy !== null;
  const sealed = tx.seal(inbox, id, { ...body, text: await maskSecrets(tx, body.text, person.customerId) });
  const { count } = await tx
    .insert(inbox)
    .values({ id, caseId: locked.id, at: tx.now, ...place, handled: silenced, sealed })
    .onConflictDoNothing();
  if (count === 0) return locked;
  if (!silenced) await tx.enqueue("advance", locked.id, advanceAfter);
  if (locked.handOffReason) await redrawCards(tx, locked.id);
  return changeCase(tx, locked, {
    ...(place && { channel: place.channel, threadTs: place.threadTs }),
    version: locked.version + 1,
    activity: silenced ? null : "investigating",
    closedAt: null,
  });
}

export async function recordStaffMessage(
  tx: Tx,
  caseId: string,
  staffId: string,
  text: string,
  place: Place,
): Promise<void> {
  const id = randomUUID();
  await tx
    .insert(inbox)
    .values({ id, caseId, staffId, ...place, handled: true, sealed: tx.seal(inbox, id, { text }) })
    .onConflictDoNothing();
}

/** An edit replaces the stored text and a deletion (null) removes it. Neither starts a new answer. */
export async function rewriteMessage(tx: Tx, channel: string, ts: string, text: string | null): Promise<void> {
  for (const row of await tx
    .select()
    .from(inbox)
    .where(and(eq(inbox.channel, channel), eq(inbox.ts, ts)))) {
    const locked = await lockCase(tx, row.caseId);
    if (!locked || !row.sealed) continue;
    const sealed = text === null ? null : tx.seal(inbox, row.id, { ...tx.unseal(inbox, row.id, row.sealed), text });
    await tx
      .update(inbox)
      .set({ sealed, ...(text === null && { uncovered: false }) })
      .where(eq(inbox.id, row.id));
    if (text === null) {
      // The agent's notes may quote what was deleted.
      await tx
        .update(notes)
        .set({ sealed: null })
        .where(and(eq(notes.caseId, locked.id), eq(notes.actor, "agent")));
      await tx.enqueue("redraw_case", locked.id);
    }
    await changeCase(tx, locked, { version: locked.version + 1 });
    await redrawCards(tx, locked.id);
  }
}

export async function messagesOf(tx: Tx, caseId: string): Promise<Message[]> {
  const rows = await tx
    .select()
    .from(inbox)
    .where(eq(inbox.caseId, caseId))
    .orderBy(asc(inbox.at), asc(inbox.ts), asc(inbox.position));
  return rows.map(({ sealed, ...row }) => ({ ...row, body: sealed ? tx.unseal(inbox, row.id, sealed) : null }));
}

export async function markHandled(tx: Tx, caseId: string, uncovered: boolean = false): Promise<void> {
  tx.alongside(
    tx
      .update(inbox)
      .set({ handled: true, uncovered })
      .where(and(eq(inbox.caseId, caseId), eq(inbox.handled, false))),
  );
}

/** Puts messages back in line to be answered, on a locked case. */
export async function reopenMessages(tx: Tx, locked: Case, messageIds: string[]): Promise<void> {
  await tx.update(inbox).set({ handled: false }).where(inArray(inbox.id, messageIds));
  await changeCase(tx, locked, { version: locked.version + 1, activity: "investigating" });
  await tx.enqueue("advance", locked.id);
}

/** How many messages the person has sent since then, across their cases, other than those still unanswered here. */
export async function countRequestsSince(tx: Tx, personIds: string[], since: Date): Promise<number> {
  const theirs = tx
    .select({ id: cases.id })
    .from(cases)
    .where(and(inArray(cases.personId, personIds), gt(cases.activeAt, since)));
  return tx.$count(
    inbox,
    and(inArray(inbox.caseId, theirs), gt(inbox.at, since), isNull(inbox.staffId), ne(inbox.handled, false)),
  );
}
