import {
  and,
  desc,
  eq,
  exists,
  gte,
  inArray,
  isNotNull,
  isNull,
  or,
  type Placeholder,
  type SQL,
  sql,
} from "drizzle-orm";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { later, MINUTE_MS } from "../../values/dates.ts";
import { changeCase } from "../cases.ts";
import { outbox } from "../outbox/tables.ts";
import { type Case, cases } from "../tables.ts";
import type { Place } from "./messages.ts";
import { gaps, inbox, peoplesThreads } from "./tables.ts";

/** Many people never use threads: top-level posts this close together are one conversation. */
const SAME_CONVERSATION_MS = 2 * MINUTE_MS;
/** While staff are talking with someone, all their posts are for staff. Later, a new request is the agent's again. */
const TALK_WITH_STAFF_MS = 10 * MINUTE_MS;
const DETAILS_FOLLOW_MS = 30 * MINUTE_MS;

/** A case from a link that has ended stays that customer's, so the person's next message opens a new one. */
const isStillTheirs = (personId: string | Placeholder): SQL =>
  sql`${cases.personId} = ${personId}
    and ${cases.openedAt} > coalesce((select unlinked_at from people where id = ${personId}), '-infinity')`;

/** A case of nothing but chatter is closed, and yet what follows it may need those words. */
const mayContinue = sql`(${cases.closedAt} is null or (${cases.firstReplyAt} is null
  and not exists (select from inbox said where said.case_id = ${cases.id} and not said.passed_over)))`;
const isOpen = isNull(cases.closedAt);

const inDirectChannel = statement((db, personId, channel) =>
  lockCases(db, isOpen, isStillTheirs(personId), eq(cases.directChannel, channel)),
);
const postedSince = statement((db, personId, channel, since, talkedSince) => {
  const isRecentPost = and(eq(inbox.threadTs, inbox.ts), gte(inbox.at, since), isNull(inbox.staffId));
  const isInTalk = and(isNotNull(cases.claimedBy), gte(cases.activeAt, talkedSince));
  const continuing = db
    .select({ id: inbox.id })
    .from(inbox)
    .where(and(eq(inbox.caseId, cases.id), eq(inbox.channel, channel), or(isRecentPost, isInTalk)));
  return lockCases(db, mayContinue, isStillTheirs(personId), exists(continuing));
});
const inThread = statement((db, personId, channel, threadTs) =>
  lockCases(db, mayContinue, isStillTheirs(personId), hasMessage(db, channel, eq(inbox.threadTs, threadTs))),
);

/**
 * The open case that a person's message continues, locked. Someone else's case in the thread is never theirs.
 * Outside a thread, a case that staff hold there comes first, however long ago it was written in.
 */
export async function caseContinuedBy(
  tx: Tx,
  personId: string,
  { channel, ts, threadTs, at }: Place,
  isDirect: boolean,
): Promise<Case | undefined> {
  if (!isDirect && threadTs !== ts) return (await inThread(tx, personId, channel, threadTs))[0];
  const open = isDirect
    ? await inDirectChannel(tx, personId, channel)
    : await postedSince(
        tx,
        personId,
        channel,
        later(at, -SAME_CONVERSATION_MS).toISOString(),
        later(at, -TALK_WITH_STAFF_MS).toISOString(),
      );
  return open.find(({ claimedBy }) => claimedBy) ?? open[0];
}

/** The person's hand-off that a detail posted outside its thread most likely belongs to, locked. */
export async function recentHandOff(tx: Tx, personId: string, { channel, at }: Place): Promise<Case | undefined> {
  const isRecent = hasMessage(
    tx,
    channel,
    sql`(${gte(inbox.at, later(at, -DETAILS_FOLLOW_MS))} or ${isNotNull(cases.claimedBy)})`,
  );
  return (await lockCases(tx, isOpen, isStillTheirs(personId), isNotNull(cases.handOffReason), isRecent))[0];
}

/** The latest open case of each person in the thread, locked. */
export async function casesInThread(tx: Tx, channel: string, threadTs: string): Promise<Case[]> {
  const open = await lockCases(tx, isOpen, isAskedIn(tx, channel, threadTs));
  return open.filter((one) => !open.some((other) => other.personId === one.personId && other.openedAt > one.openedAt));
}

export function casesWithStaffIn(tx: Tx, { channel, threadTs }: Place): Promise<Case[]> {
  return lockCases(tx, isOpen, isNotNull(cases.handOffReason), isAskedIn(tx, channel, threadTs));
}

export async function latestCaseInChannel(tx: Tx, personId: string, channel: string): Promise<Case | undefined> {
  return (await lockCases(tx, isOpen, isStillTheirs(personId), hasMessage(tx, channel)))[0];
}

function isAskedIn(tx: Tx, channel: string, threadTs: string): SQL {
  return hasMessage(tx, channel, and(eq(inbox.threadTs, threadTs), eq(inbox.passedOver, false)));
}

function hasMessage(db: Pick<Tx, "select">, channel: string | Placeholder, matching?: SQL): SQL {
  return inArray(
    cases.id,
    db
      .select({ id: inbox.caseId })
      .from(inbox)
      .where(and(eq(inbox.channel, channel), matching)),
  );
}

function lockCases(db: Pick<Tx, "select">, ...matching: SQL[]) {
  return db
    .select()
    .from(cases)
    .where(and(...matching))
    .orderBy(desc(cases.activeAt))
    .for("no key update");
}

/** A press is the person's latest word, so what follows goes to the thread of its button. */
export async function followPress(
  tx: Tx,
  locked: Case,
  { channel, threadTs }: Pick<Case, "channel" | "threadTs">,
): Promise<Case> {
  if (!threadTs || (channel === locked.channel && threadTs === locked.threadTs)) return locked;
  return changeCase(tx, locked, { channel, threadTs });
}

export async function moveToChannel(tx: Tx, oldId: string, newId: string): Promise<void> {
  for (const table of [cases, inbox, outbox, gaps, peoplesThreads])
    await tx.update(table).set({ channel: newId }).where(eq(table.channel, oldId));
}
