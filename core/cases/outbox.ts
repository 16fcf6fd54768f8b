import { randomUUID } from "node:crypto";
import { and, asc, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../db/store.ts";
import type { Card, NoticeBody, Reply } from "./notice.ts";
import { type Case, outbox } from "./tables.ts";

export type Notice<Body extends NoticeBody = NoticeBody> = Omit<typeof outbox.$inferSelect, "sealed"> & { body: Body };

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

export async function tellApprovers(tx: Tx, proposalId: string, card: Card): Promise<void> {
  await add(tx, { lane: approvalLane(proposalId), status: "due" }, card);
}

export function approvalLane(proposalId: string): string {
  return `approval/${proposalId}`;
}

async function add(
  tx: Tx,
  row: Pick<typeof outbox.$inferInsert, "caseId" | "lane" | "channel" | "threadTs" | "cited" | "status">,
  body: NoticeBody,
): Promise<void> {
  const id = randomUUID();
  tx.alongside(
    tx.insert(outbox).values({ ...row, id, type: body.type, at: tx.now, sealed: tx.seal(outbox, id, body) }),
  );
  if (row.status === "due") await tx.enqueue("deliver", row.lane);
}

export function redrawApprovalCard(tx: Tx, proposalId: string): Promise<void> {
  return redraw(tx, and(eq(outbox.lane, approvalLane(proposalId)), eq(outbox.type, "approval")));
}

export function redrawCards(tx: Tx, caseId: string): Promise<void> {
  return redraw(tx, and(eq(outbox.lane, `triage/${caseId}`), inArray(outbox.type, ["hand_off", "link", "draft"])));
}

/** Takes buttons that no longer apply off a case's replies. */
export async function removeButtons(
  tx: Tx,
  caseId: string,
  isSpent: (button: Reply["buttons"][number], noticeId: string) => boolean,
): Promise<void> {
  for (const { id, body } of await repliesOf(tx, caseId)) {
    const buttons = body.buttons.filter((button) => !isSpent(button, id));
    if (buttons.length < body.buttons.length)
      await changeReply(tx, id, { sealed: tx.seal<NoticeBody>(outbox, id, { ...body, buttons }) });
  }
}

export async function changeReply(tx: Tx, id: string, changes: Partial<typeof outbox.$inferInsert>): Promise<void> {
  const [changed] = await tx
    .update(outbox)
    .set(changes)
    .where(eq(outbox.id, id))
    .returning({ channel: outbox.channel });
  if (changed?.channel) await redraw(tx, eq(outbox.id, id));
}

async function redraw(tx: Tx, matching: SQL | undefined): Promise<void> {
  const status = sql`case when ${outbox.status} in ('done', 'failed') then 'due' else ${outbox.status} end`;
  const rows = await tx
    .update(outbox)
    .set({ status, edition: sql`${outbox.edition} + 1` })
    .where(matching)
    .returning({ lane: outbox.lane });
  for (const lane of new Set(rows.map((row) => row.lane))) await tx.enqueue("deliver", lane);
}

export async function readNotices(tx: Tx, matching: SQL | undefined, limit: number = 10_000): Promise<Notice[]> {
  const rows = await tx.select().from(outbox).where(matching).orderBy(asc(outbox.position)).limit(limit);
  return rows.map(({ sealed, ...row }) => ({ ...row, body: tx.unseal(outbox, row.id, sealed) }));
}

export async function findNotice(tx: Tx, id: string): Promise<Notice | undefined> {
  return (await readNotices(tx, eq(outbox.id, id)))[0];
}

export async function repliesOf(tx: Tx, caseId: string): Promise<Notice<Reply>[]> {
  return (await readNotices(tx, and(eq(outbox.caseId, caseId), eq(outbox.type, "reply")))) as Notice<Reply>[];
}

/** A case's posted cards quote its person. They are cut loose from it, so that they can be emptied after it is gone. */
export async function blankCards(tx: Tx, caseId: string): Promise<void> {
  for (const { id } of await readNotices(tx, and(eq(outbox.lane, `triage/${caseId}`), isNotNull(outbox.postedTs)))) {
    await tx
      .update(outbox)
      .set({ caseId: null, type: "erased", sealed: tx.seal<NoticeBody>(outbox, id, { type: "erased" }) })
      .where(eq(outbox.id, id));
    await redraw(tx, eq(outbox.id, id));
  }
}
