import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { findPerson } from "../../customers/people.ts";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { replyWords } from "../../wording/replies.ts";
import { customerIn, mayShow } from "../access.ts";
import { changeCase, findCase, lockCase } from "../cases.ts";
import { keepThread } from "../inbox/peoples-threads.ts";
import type { Case } from "../tables.ts";
import { type NoticeBody, plainReply, type Reply } from "./notice.ts";
import {
  deliveredBy,
  findNotice,
  type Notice,
  noticesWhere,
  redrawCards,
  tellCustomer,
  tellTriage,
  wakeDelivery,
} from "./outbox.ts";
import { outbox } from "./tables.ts";

// The verbs by which whoever posts notices records how far each one got.

export interface Destination {
  channel: string;
  threadTs: string | null;
}

// The statuses are spelled out, as in the index, so that a plan made for any values can use it.
export const unsent = noticesWhere(
  (jobId) => sql`${deliveredBy} = ${jobId} and ${outbox.status} in ('due', 'sending')`,
);

/** The oldest unsent notice of each lane that a job delivers, unless it must wait. */
export async function dueInLanes(tx: Tx, jobId: string): Promise<Notice[]> {
  const notices = await unsent(tx, jobId);
  const due: Notice[] = [];
  for (const notice of notices.filter((each) => each === notices.find(({ lane }) => lane === each.lane))) {
    const { notBefore, status, errorCode } = notice;
    if (!notBefore || notBefore <= tx.now) due.push(notice);
    // Whoever holds the lease may have died.
    else if (status === "sending" && !errorCode) await wakeDelivery(tx, notice, notBefore);
  }
  return due;
}

/** Several deliverers may hold copies of a notice. Only one whose copy still shows how far it got may change it. */
function isAsRead({ id, attempts, channel, postedTs }: Notice): SQL | undefined {
  return and(
    eq(outbox.id, id),
    eq(outbox.attempts, attempts),
    inArray(outbox.status, ["due", "sending"]),
    channel ? eq(outbox.channel, channel) : isNull(outbox.channel),
    postedTs ? eq(outbox.postedTs, postedTs) : isNull(outbox.postedTs),
  );
}

async function changeIfAsRead(tx: Tx, notice: Notice, changes: Partial<typeof outbox.$inferInsert>): Promise<boolean> {
  return (await tx.update(outbox).set(changes).where(isAsRead(notice))).count > 0;
}

const beginAttempt = statement((db, id, attempts, from, channel, threadTs, now, leasedUntil) =>
  db
    .update(outbox)
    .set({
      status: "sending",
      channel: sql`${channel}`,
      threadTs: sql`${threadTs}`,
      attemptedAt: sql`${now}`,
      attempts: sql`${outbox.attempts} + 1`,
      notBefore: sql`${leasedUntil}`,
      errorCode: null,
    })
    .where(
      and(
        eq(outbox.id, id),
        eq(outbox.attempts, attempts),
        sql`${outbox.status} in ('due', 'sending') and ${outbox.channel} is not distinct from ${from}`,
        isNull(outbox.postedTs),
      ),
    ),
);

/**
 * Committed before the post, so that a crash leaves a sign that it may have gone out. Other deliverers leave the lane
 * alone until the lease ends. After the commit, `leased` is the notice as it then stands; null if another deliverer got
 * there first, or if it has had to be reworded.
 */
export async function markSending(
  tx: Tx,
  notice: Notice,
  to: Destination,
  leasedUntil: Date,
  found?: Case,
): Promise<{ leased: Promise<Notice | null> | null }> {
  const { id, attempts, channel, body } = notice;
  if (body.type === "reply" && !(await mayStillRead(tx, notice, body, found))) {
    const instead = plainReply(body.language, { text: replyWords[body.language].accessChanged });
    await changeIfAsRead(tx, notice, { cited: [], sealed: tx.seal<NoticeBody>(outbox, id, instead) });
    return { leased: null };
  }
  const [now, until] = [tx.now.toISOString(), leasedUntil.toISOString()];
  const lease = async (): Promise<Notice | null> => {
    const { count } = await beginAttempt(tx, id, attempts, channel, to.channel, to.threadTs, now, until);
    return count > 0 ? { ...notice, ...to, attempts: attempts + 1, notBefore: leasedUntil } : null;
  };
  return { leased: tx.lastly(lease) };
}

/**
 * A reply may wait long between its commit and its post: for Slack, or for staff in a shadow channel. Whose a case is
 * never changes, so one that was read earlier will do. Its person is always read afresh.
 */
export async function mayStillRead(
  tx: Tx,
  { caseId }: Notice,
  { personal, shows }: Reply,
  known?: Case,
): Promise<boolean> {
  if (!personal) return true;
  const found = known ?? (caseId && (await findCase(tx, caseId)));
  if (!found) return false;
  if (shows) return mayShow(tx, found, shows);
  // A reply queued by an earlier release does not say whose records it holds.
  const person = await findPerson(tx, found.personId);
  return Boolean(person && customerIn(found, person));
}

const endAttempt = statement((db, id, edition, postedTs) => {
  const status = sql`case when ${outbox.edition} = ${edition} then 'done' else 'due' end`;
  return db
    .update(outbox)
    .set({ status, postedTs: sql`${postedTs}`, attemptedAt: null, notBefore: null, errorCode: null, failures: 0 })
    .where(eq(outbox.id, id));
});

export async function markPosted(tx: Tx, notice: Notice, postedTs: string): Promise<void> {
  await endAttempt(tx, notice.id, notice.edition, postedTs);
  await leaveThreadToStaff(tx, notice, postedTs);
}

/** Staff wrote an announcement, so the agent answers nobody beneath it. */
async function leaveThreadToStaff(
  tx: Tx,
  { type, channel }: Pick<Notice, "type" | "channel">,
  threadTs: string,
): Promise<void> {
  if (type === "announcement" && channel) await keepThread(tx, { channel, threadTs }, "staff");
}

/** False if another deliverer has got to it first. */
export async function dropNotice(tx: Tx, notice: Notice): Promise<boolean> {
  return (await tx.delete(outbox).where(isAsRead(notice))).count > 0;
}

/** A post whose outcome was unknown has been seen in Slack. It is redrawn, in case it has changed since. */
export async function markFound(tx: Tx, noticeId: string, channel: string, postedTs: string): Promise<void> {
  const [found] = await tx
    .update(outbox)
    .set({
      status: sql`case when ${outbox.edition} = 1 then 'done' else 'due' end`,
      postedTs,
      attemptedAt: null,
      notBefore: null,
      errorCode: null,
    })
    .where(and(eq(outbox.id, noticeId), eq(outbox.channel, channel), isNull(outbox.postedTs)))
    .returning();
  if (!found) return;
  await leaveThreadToStaff(tx, found, postedTs);
  await wakeDelivery(tx, found);
}

/** `mayHavePosted` keeps the sign that makes the next attempt look for this one first. */
export async function postpone(
  tx: Tx,
  notice: Notice,
  wait: { notBefore: Date; errorCode: string; failures?: number },
  mayHavePosted: boolean,
): Promise<void> {
  if (await changeIfAsRead(tx, notice, { ...wait, ...(!mayHavePosted && { status: "due", attemptedAt: null }) }))
    await wakeDelivery(tx, notice, wait.notBefore);
}

export async function countFailed(tx: Tx, errorCode: string): Promise<number> {
  return tx.$count(outbox, and(eq(outbox.status, "failed"), eq(outbox.errorCode, errorCode)));
}

export async function markFailed(tx: Tx, notice: Notice, errorCode: string, mayHavePosted: boolean): Promise<void> {
  const changes = { errorCode, notBefore: null, ...(!mayHavePosted && { attemptedAt: null }) };
  await changeIfAsRead(tx, notice, { status: "failed", ...changes });
}

/** Sends one failed notice again, or all of them. */
export async function retryFailed(tx: Tx, noticeId?: string): Promise<void> {
  const rows = await tx
    .update(outbox)
    .set({ status: "due", failures: 0, notBefore: null })
    .where(and(eq(outbox.status, "failed"), noticeId ? eq(outbox.id, noticeId) : undefined))
    .returning({ lane: outbox.lane, carrier: outbox.carrier });
  for (const row of rows) await wakeDelivery(tx, row);
}

/** Readdresses a reply to the person's direct messages, and leaves a pointer where they asked. */
export async function divert(tx: Tx, notice: Notice, directChannel: string, pointer: Reply): Promise<void> {
  const locked = notice.caseId && (await lockCase(tx, notice.caseId));
  if (!locked || !(await changeIfAsRead(tx, notice, { channel: directChannel, threadTs: null, attemptedAt: null })))
    return;
  await changeCase(tx, locked, { directChannel });
  const behind = (await unsent(tx, notice.lane)).filter(
    ({ lane, position, postedTs }) => lane === notice.lane && position > notice.position && !postedTs,
  );
  await tellCustomer(tx, { id: locked.id, channel: notice.channel, threadTs: notice.threadTs }, pointer);
  // The pointer stands for the reply, so what was to follow the reply, such as "closed", follows it.
  for (const { id } of behind) await tx.execute(sql`update ${outbox} set position = default where id = ${id}`);
}

/** In a shadow channel an answer waits until a member of staff sends it. */
export async function holdForStaff(tx: Tx, notice: Notice): Promise<void> {
  if ((await changeIfAsRead(tx, notice, { status: "held" })) && notice.caseId)
    await tellTriage(tx, notice.caseId, { type: "draft", noticeId: notice.id });
}

export async function releaseDraft(tx: Tx, noticeId: string): Promise<void> {
  const notice = await findNotice(tx, noticeId);
  if (notice?.status !== "held" || !notice.caseId) return;
  await tx
    .update(outbox)
    .set({ status: "due", released: true })
    .where(and(eq(outbox.id, noticeId), eq(outbox.status, "held")));
  await wakeDelivery(tx, notice);
  await redrawCards(tx, notice.caseId);
}
