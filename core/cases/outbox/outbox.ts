import { randomUUID } from "node:crypto";
import { and, asc, eq, inArray, isNotNull, type Placeholder, type SQL, sql } from "drizzle-orm";
import { addRow, changeRow, rowById, statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Case } from "../tables.ts";
import type { AccountCard, Card, NoticeBody, Reply } from "./notice.ts";
import { outbox } from "./tables.ts";

export type Notice<Body extends NoticeBody = NoticeBody> = Omit<typeof outbox.$inferSelect, "sealed"> & { body: Body };

/** The id of the job that delivers a notice. */
export const deliveredBy: SQL<string> = sql`coalesce(${outbox.carrier}, ${outbox.lane})`;

export function wakeDelivery(
  tx: Tx,
  { lane, carrier }: { lane: string; carrier?: string | null },
  notBefore?: Date,
): Promise<void> {
  return tx.enqueue("deliver", carrier ?? lane, notBefore);
}

/** Commits a reply with the state change that it tells of. A case at the terminal has nowhere to post. */
export async function tellCustomer(
  tx: Tx,
  { id, channel, threadTs }: Pick<Case, "id" | "channel" | "threadTs">,
  reply: Reply,
): Promise<void> {
  const cited = reply.cited.flatMap(({ passage }) => passage?.source ?? []);
  await add(
    tx,
    { caseId: id, lane: `thread/${id}`, channel, threadTs, cited, status: channel ? "due" : "done" },
    reply,
  );
}

export async function tellTriage(tx: Tx, caseId: string, card: Card): Promise<void> {
  await add(tx, { caseId, lane: `triage/${caseId}`, status: "due" }, card);
}

/** A proposal's card and its case's replies change together, so one job delivers both. */
export async function askApprovers(tx: Tx, proposalId: string, caseId: string | null, notBefore?: Date): Promise<void> {
  const carrier = caseId && `thread/${caseId}`;
  await add(
    tx,
    { lane: approvalLane(proposalId), carrier, status: "due", notBefore },
    { type: "approval", proposalId },
  );
}

/** Ends the wait of a card that has not gone out. One that is outdated already never does. */
export async function releaseApprovalCard(tx: Tx, proposalId: string, isOutdated: boolean): Promise<void> {
  const isWaiting = and(eq(outbox.lane, approvalLane(proposalId)), eq(outbox.type, "approval"), eq(outbox.attempts, 0));
  const change = isOutdated ? tx.delete(outbox) : tx.update(outbox).set({ notBefore: null });
  for (const row of await change.where(isWaiting).returning()) await wakeDelivery(tx, row);
}

/** Follows the proposal's card. */
export async function tellApprovers(tx: Tx, proposalId: string, card: Card): Promise<void> {
  const lane = approvalLane(proposalId);
  await add(tx, { lane, carrier: (await firstInLane(tx, lane))?.carrier, status: "due" }, card);
}

export async function tellAdmin(tx: Tx, card: Card & { slackId: string }): Promise<void> {
  await add(tx, { lane: `admin/${card.slackId}`, status: "due" }, card);
}

/** For the triage channel, and about no case. */
export async function tellTeam(tx: Tx, card: Card, lane: string = "triage/team"): Promise<void> {
  await add(tx, { lane, status: "due" }, card);
}

export async function tellAccount(tx: Tx, lane: string, card: AccountCard): Promise<void> {
  await add(tx, { lane, status: "due" }, card);
}

export function approvalLane(proposalId: string): string {
  return `approval/${proposalId}`;
}

async function add(
  tx: Tx,
  row: Pick<
    typeof outbox.$inferInsert,
    "caseId" | "lane" | "carrier" | "channel" | "threadTs" | "cited" | "status" | "notBefore"
  >,
  body: NoticeBody,
): Promise<void> {
  const id = randomUUID();
  await addRow(tx, outbox, { ...row, id, type: body.type, at: tx.now, sealed: tx.seal(outbox, id, body) });
  if (row.status === "due") await wakeDelivery(tx, row, row.notBefore ?? undefined);
}

/** Makes the matching notices due again, in a new edition. */
function redrawing(matching: (key: Placeholder) => SQL | undefined): (tx: Tx, key: string) => Promise<void> {
  const status = sql`case when ${outbox.status} in ('done', 'failed') then 'due' else ${outbox.status} end`;
  const renew = statement((db, key) =>
    db
      .update(outbox)
      .set({ status, edition: sql`${outbox.edition} + 1` })
      .where(matching(key))
      .returning({ lane: outbox.lane, carrier: outbox.carrier }),
  );
  return async (tx, key) => {
    for (const row of await renew(tx, key)) await wakeDelivery(tx, row);
  };
}

const redraw = redrawing((id) => eq(outbox.id, id));
const redrawApprovalIn = redrawing((lane) => and(eq(outbox.lane, lane), eq(outbox.type, "approval")));
const redrawTriageIn = redrawing((lane) =>
  and(eq(outbox.lane, lane), inArray(outbox.type, ["hand_off", "link", "draft"])),
);

export function redrawApprovalCard(tx: Tx, proposalId: string): Promise<void> {
  return redrawApprovalIn(tx, approvalLane(proposalId));
}

export function redrawCards(tx: Tx, caseId: string): Promise<void> {
  return redrawTriageIn(tx, `triage/${caseId}`);
}

/** Takes buttons that no longer apply off a case's replies. */
export async function removeButtons(
  tx: Tx,
  caseId: string,
  isSpent: (button: Reply["buttons"][number], noticeId: string) => boolean,
): Promise<void> {
  for (const { id, body } of await repliesOf(tx, caseId))
    if (body.buttons.some((button) => isSpent(button, id)))
      await changeReply(tx, id, ({ buttons }) => ({ buttons: buttons.filter((button) => !isSpent(button, id)) }));
}

const lockNotice = rowById(outbox, { locks: true });

/** Rewrites a reply from what it says under its lock. An older copy could bring back records that were withheld. */
export async function changeReply(
  tx: Tx,
  id: string,
  revise: (reply: Reply) => Partial<Reply>,
  changes: Pick<typeof outbox.$inferInsert, "helpful"> = {},
): Promise<void> {
  const row = await lockNotice(tx, id);
  const reply = row && tx.unseal(outbox, id, row.sealed);
  if (reply?.type !== "reply") return;
  const sealed = tx.seal<NoticeBody>(outbox, id, { ...reply, ...revise(reply) });
  await Promise.all([changeRow(tx, outbox, id, { ...changes, sealed }), row?.channel && redraw(tx, id)]);
}

export async function changeCard(tx: Tx, id: string, card: Card): Promise<void> {
  await changeRow(tx, outbox, id, { sealed: tx.seal<NoticeBody>(outbox, id, card) });
  await redraw(tx, id);
}

/** Reads the matching notices, oldest first. */
export function noticesWhere(
  matching: (key: Placeholder) => SQL | undefined,
  limit: number = 10_000,
): (tx: Tx, key: string) => Promise<Notice[]> {
  const read = statement((db, key) =>
    db.select().from(outbox).where(matching(key)).orderBy(asc(outbox.position)).limit(limit),
  );
  return async (tx, key) =>
    (await read(tx, key)).map(({ sealed, ...row }) => ({ ...row, body: tx.unseal(outbox, row.id, sealed) }));
}

const noticeById = noticesWhere((id) => eq(outbox.id, id));
const repliesByCase = noticesWhere((caseId) => and(eq(outbox.caseId, caseId), eq(outbox.type, "reply")));
const oldestInLane = noticesWhere((lane) => eq(outbox.lane, lane), 1);
const postedInLane = noticesWhere((lane) => and(eq(outbox.lane, lane), isNotNull(outbox.postedTs)));

export async function firstInLane(tx: Tx, lane: string): Promise<Notice | undefined> {
  return (await oldestInLane(tx, lane))[0];
}

/** The card that a reminder goes under: the lane's latest hand-off, or else its first card. */
export async function leadCardIn(tx: Tx, lane: string): Promise<Notice | undefined> {
  const posted = await postedInLane(tx, lane);
  return posted.findLast(({ type }) => type === "hand_off") ?? posted[0];
}

export async function findNotice(tx: Tx, id: string): Promise<Notice | undefined> {
  return (await noticeById(tx, id))[0];
}

export async function repliesOf(tx: Tx, caseId: string): Promise<Notice<Reply>[]> {
  return (await repliesByCase(tx, caseId)) as Notice<Reply>[];
}

/** A case's posted cards quote its person. They are cut loose from it, so that they can be emptied after it is gone. */
export async function blankCards(tx: Tx, caseId: string): Promise<void> {
  for (const { id } of await postedInLane(tx, `triage/${caseId}`)) {
    await tx
      .update(outbox)
      .set({ caseId: null, type: "erased", sealed: tx.seal<NoticeBody>(outbox, id, { type: "erased" }) })
      .where(eq(outbox.id, id));
    await redraw(tx, id);
  }
}
