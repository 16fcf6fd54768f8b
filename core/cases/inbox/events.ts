import { randomUUID } from "node:crypto";
import { and, asc, eq, inArray, isNotNull, like, or, sql } from "drizzle-orm";
import { lockSlackUser } from "../../customers/erasure-marks.ts";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { events } from "./tables.ts";

export type StoredEvent = Omit<typeof events.$inferSelect, "sealed"> & { body: unknown };

const ATTEMPTS_MAX = 4;

const ADD_EVENT = `insert into events (id, key, lane, ts, author, at, sealed) select $1, $2, $3, $4, $5, $6, $7
  where not exists (select from erasures where slack_id_hash = $8 and erased_at >= $9) on conflict do nothing`;

/**
 * Stores an event once, however often it is delivered, unless its author has been erased since it was written. Slack is
 * waiting, so this asks nothing first, and intake may be woken for nothing.
 */
export async function storeEvent(
  tx: Tx,
  { key, lane, ts, author, body }: Pick<StoredEvent, "key" | "lane" | "ts" | "author" | "body">,
  writtenAt: Date = tx.now,
): Promise<void> {
  const [id, mark] = [randomUUID(), author && lockSlackUser(tx, author)];
  const row = [id, key, lane, ts, author, tx.now.toISOString(), tx.seal(events, id, body)];
  tx.alongside({ sql: ADD_EVENT, params: [...row, mark, writtenAt.toISOString()] });
  await tx.enqueue("intake", lane);
}

export async function hasAnyEvent(tx: Tx): Promise<boolean> {
  return (await tx.select({ id: events.id }).from(events).limit(1)).length > 0;
}

const dueInLane = statement((db, lane) =>
  db
    .select()
    .from(events)
    .where(and(sql`${events.status} = 'due'`, eq(events.lane, lane)))
    .orderBy(asc(events.ts), asc(events.at)),
);

/** In Slack's order, which need not be the order of arrival. */
export async function dueEvents(tx: Tx, lane: string): Promise<StoredEvent[]> {
  const rows = await dueInLane(tx, lane);
  return rows.map(({ sealed, ...row }) => ({ ...row, body: sealed && tx.unseal(events, row.id, sealed) }));
}

const CLEARED = { status: "done", sealed: null, author: null } as const;
const clearIfDue = statement((db, id) =>
  db
    .update(events)
    .set(CLEARED)
    .where(and(eq(events.id, id), eq(events.status, "due"))),
);

/** Clears the event's text. False when another worker, an erasure or a deletion already has. */
export async function takeEvent(tx: Tx, id: string): Promise<boolean> {
  return (await clearIfDue(tx, id)).count > 0;
}

/** After a few attempts the event is set aside for an admin, so that it blocks nothing behind it. */
export async function recordEventFailure(
  tx: Tx,
  event: StoredEvent,
  errorCode: string,
): Promise<"retry" | "set_aside"> {
  const attempts = event.attempts + 1;
  const status = attempts < ATTEMPTS_MAX ? "due" : "failed";
  await tx
    .update(events)
    .set({ attempts, errorCode, status })
    .where(and(eq(events.id, event.id), eq(events.status, "due")));
  return status === "due" ? "retry" : "set_aside";
}

export async function retryEvent(tx: Tx, id: string): Promise<void> {
  const [event] = await tx
    .update(events)
    .set({ status: "due", attempts: 0 })
    .where(and(eq(events.id, id), eq(events.status, "failed")))
    .returning();
  if (event) await tx.enqueue("intake", event.lane);
}

/** Stands for the time of a message that was deleted. */
const DELETED = "0";

export async function isBlocked(tx: Tx, key: string): Promise<boolean> {
  return (await tx.$count(events, and(eq(events.key, key), eq(events.ts, DELETED)))) > 0;
}

/** Clears a deleted message and its edits, and makes sure that a late delivery of it finds its key taken. */
export async function blockEvent(tx: Tx, key: string, lane: string): Promise<void> {
  await tx
    .insert(events)
    .values({ key, lane, ts: DELETED, at: tx.now, ...CLEARED })
    .onConflictDoUpdate({ target: [events.merchantId, events.key], set: { ts: DELETED } });
  await tx
    .update(events)
    .set(CLEARED)
    .where(and(isNotNull(events.sealed), or(eq(events.key, key), like(events.key, `${key}/edit/%`))));
}

type Period = (at: Date) => boolean;

async function rowsBy(tx: Tx, slackId: string, covers: Period = () => true): Promise<(typeof events.$inferSelect)[]> {
  return (await tx.select().from(events).where(eq(events.author, slackId))).filter(({ at }) => covers(at));
}

export async function clearEventsBy(tx: Tx, slackId: string, covers?: Period): Promise<void> {
  const ids = (await rowsBy(tx, slackId, covers)).map(({ id }) => id);
  await tx.update(events).set(CLEARED).where(inArray(events.id, ids));
}

export async function eventsBy(tx: Tx, slackId: string, covers?: Period): Promise<unknown[]> {
  return (await rowsBy(tx, slackId, covers)).flatMap(({ id, sealed }) =>
    sealed ? [tx.unseal(events, id, sealed)] : [],
  );
}
