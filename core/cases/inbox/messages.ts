import { randomUUID } from "node:crypto";
import {
  and,
  asc,
  type Column,
  count,
  eq,
  gt,
  gte,
  inArray,
  isNull,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { Person } from "../../customers/people.ts";
import { people } from "../../customers/tables.ts";
import { addRow, statement } from "../../platform/db/statements.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import { later, MINUTE_MS } from "../../values/dates.ts";
import { changeCase } from "../cases.ts";
import { changeDesk, staffsTurn } from "../desk/state.ts";
import { tellTriage } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import { type Case, cases } from "../tables.ts";
import { maskWritten } from "./masking.ts";
import { separateQuoted } from "./quoted.ts";
import { inbox, type MessageBody } from "./tables.ts";
import { cannotWait } from "./urgency.ts";

const PING_PAUSE_MS = 10 * MINUTE_MS;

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
  /** It is addressed to a member of staff, so the agent leaves it alone. */
  isForStaff?: boolean;
  /** Staff get it through another person's case, which stands for the thread. */
  isAside?: boolean;
  /** It mentions the agent, which then answers even while staff hold the case. */
  callsAgent?: boolean;
  /** It is a fragment, so the agent waits this long for the rest. */
  waitMs?: number;
}

/** Adds the person's message to a locked case. The new version overtakes any draft in flight. */
export async function receive(
  tx: Tx,
  locked: Case,
  person: Person,
  body: MessageBody,
  { place, advanceAfter, isForStaff = false, isAside = false, callsAgent = false, waitMs = 0 }: Arrival = {},
): Promise<Case> {
  const id = randomUUID();
  const silenced = isForStaff || (locked.claimedBy !== null && !callsAgent);
  const sealed = tx.seal(inbox, id, await maskWritten(tx, separateQuoted(body), person));
  const marks = { handled: silenced, leftToStaff: silenced, passedOver: isAside };
  if (waitMs > 0) await tx.enqueue("end_wait", id, later(tx.now, waitMs));
  else if (!silenced) await tx.enqueue("advance", locked.id, advanceAfter);
  if (locked.refundStage === "waiting_approval" && !body.choice) await tx.enqueue("redraw_case", locked.id);
  const changes: Partial<Case> = {
    ...(place && { channel: place.channel, threadTs: place.threadTs }),
    ...(!silenced && { version: locked.version + 1, activity: "investigating" }),
    ...(silenced && !isAside && urgencyOf(body)),
    closedAt: isAside && holdsNothing(locked) ? tx.now : null,
  };
  const [, changed] = await Promise.all([
    addRow(tx, inbox, { id, caseId: locked.id, at: tx.now, ...place, ...marks, sealed }),
    locked.handOffReason ? callStaffBack(tx, locked, person, place, changes) : changeCase(tx, locked, changes),
  ]);
  return changed;
}

/** An edit may overtake its message, and then both arrive as new. */
export async function holdsMessage(tx: Tx, caseId: string, { channel, ts }: Place): Promise<boolean> {
  return (await messagesOf(tx, caseId)).some((each) => each.channel === channel && each.ts === ts);
}

/** No assistant reads what is left to staff, so its words alone say whether it can wait. */
export function urgencyOf({ text }: Pick<MessageBody, "text">): Partial<Case> {
  return cannotWait(text) ? { priority: "urgent" } : {};
}

/** Nobody has answered in it or is about to, so it need not stay open for words that are passed over. */
export function holdsNothing({ firstReplyAt, handOffReason, refundStage, activity }: Case): boolean {
  return !firstReplyAt && !handOffReason && !refundStage && !activity;
}

/** Someone has written in the conversation of a locked case that staff have, so it is their turn. */
export async function callStaffBack(
  tx: Tx,
  locked: Case,
  person: Person,
  place: Place | undefined,
  changes: Partial<Case> = {},
): Promise<Case> {
  const about = changes.priority === "urgent" && locked.priority !== "urgent" ? "urgent" : "customer_wrote";
  if (changes.priority === "urgent" || (await wouldGoUnnoticed(tx, locked, place)))
    await tellTriage(tx, locked.id, { type: "ping", about, slackId: locked.claimedBy });
  const event = { kind: "customer_wrote", actor: `person:${person.id}` } as const;
  return changeDesk(tx, locked, event, { ...changes, ...staffsTurn(locked, tx.now) });
}

/** Slack tells an assignee only of replies in a thread that they wrote in. Messages in a row need one ping. */
async function wouldGoUnnoticed(tx: Tx, locked: Case, place: Place | undefined): Promise<boolean> {
  const { id, claimedBy, snoozedUntil, awaitsStaffSince } = locked;
  if (snoozedUntil || !claimedBy) return snoozedUntil !== null;
  const messages = await messagesOf(tx, id);
  if (messages.some(({ staffId, threadTs }) => staffId === claimedBy && threadTs === place?.threadTs)) return false;
  if (!awaitsStaffSince) return true;
  const since = new Date(Math.max(Number(awaitsStaffSince), Number(tx.now) - PING_PAUSE_MS));
  return (await tx.$count(outbox, and(eq(outbox.caseId, id), eq(outbox.type, "ping"), gte(outbox.at, since)))) === 0;
}

/** False when it was recorded already. */
export async function recordStaffMessage(
  tx: Tx,
  caseId: string,
  staffId: string,
  text: string,
  place: Place,
): Promise<boolean> {
  const id = randomUUID();
  const added = await tx
    .insert(inbox)
    .values({ id, caseId, staffId, ...place, handled: true, sealed: tx.seal(inbox, id, { text }) })
    .onConflictDoNothing();
  return added.count > 0;
}

const messagesByCase = statement((db, caseId) =>
  db.select().from(inbox).where(eq(inbox.caseId, caseId)).orderBy(asc(inbox.at), asc(inbox.ts), asc(inbox.position)),
);

export async function messagesOf(tx: Tx, caseId: string): Promise<Message[]> {
  const rows = await messagesByCase(tx, caseId);
  return rows.map(({ sealed, ...row }) => ({ ...row, body: sealed ? tx.unseal(inbox, row.id, sealed) : null }));
}

const handleAll = statement((db, caseId, uncovered) =>
  db
    .update(inbox)
    .set({ handled: true, uncovered: sql`${uncovered}` })
    .where(and(eq(inbox.caseId, caseId), eq(inbox.handled, false))),
);

export async function markHandled(tx: Tx, caseId: string, uncovered: boolean = false): Promise<void> {
  await handleAll(tx, caseId, uncovered);
}

/** Marks messages as handled without an answer. */
export async function setAside(tx: Tx, messageIds: string[], why: "passedOver" | "leftToStaff"): Promise<void> {
  if (messageIds.length === 0) return;
  await tx
    .update(inbox)
    .set({ handled: true, [why]: true })
    .where(inArray(inbox.id, messageIds));
}

/** Puts messages back in line to be answered, on a locked case. */
export async function reopenMessages(tx: Tx, locked: Case, messageIds: string[]): Promise<Case> {
  await tx
    .update(inbox)
    .set({ handled: false, passedOver: false, leftToStaff: false })
    .where(inArray(inbox.id, messageIds));
  await tx.enqueue("advance", locked.id);
  return changeCase(tx, locked, { version: locked.version + 1, activity: "investigating" });
}

// Each subquery runs once. As joins, a plan kept from when the tables were empty rescans them for every row.
const isAmong = (column: Column, subquery: SQLWrapper): SQL => sql`${column} = any(array${subquery})`;

const answeredSince = statement((db, caseId, since) => {
  const personId = db.select({ id: cases.personId }).from(cases).where(eq(cases.id, caseId)).limit(1);
  const customer = db.select({ id: people.customerId }).from(people).where(eq(people.id, personId));
  const colleagues = db
    .select({ id: people.id })
    .from(people)
    .where(or(eq(people.id, personId), eq(people.customerId, customer)));
  const theirs = db
    .select({ id: cases.id })
    .from(cases)
    .where(and(isAmong(cases.personId, colleagues), gt(cases.activeAt, since)));
  return db
    .select({ total: count() })
    .from(inbox)
    .where(
      and(
        isAmong(inbox.caseId, theirs),
        gt(inbox.at, since),
        isNull(inbox.staffId),
        eq(inbox.handled, true),
        eq(inbox.passedOver, false),
      ),
    );
});

/** How many messages have been answered since then, for the case's person and all who speak for their customer. */
export async function countRequestsSince(tx: Tx, caseId: string, since: Date): Promise<number> {
  return only(await answeredSince(tx, caseId, since.toISOString())).total;
}

/** The person's last message in Slack by that time, or else their first: where a request made then was made. */
export function messageAt(messages: Message[], time: Date): Message | undefined {
  const placed = messages.filter(({ staffId, ts }) => !staffId && ts);
  return placed.findLast(({ at }) => at <= time) ?? placed[0];
}
