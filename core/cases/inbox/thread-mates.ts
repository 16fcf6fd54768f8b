import { and, asc, eq, ne, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { people } from "../../customers/tables.ts";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { redrawCards } from "../outbox/outbox.ts";
import { cases } from "../tables.ts";
import { type Message, messagesOf } from "./messages.ts";
import { inbox } from "./tables.ts";

// A case is one person's. Staff see one conversation for one thread, so their views add what others wrote there.

export type MatesMessage = Message & Pick<typeof people.$inferSelect, "slackId">;

// The inbox asks this for each of its rows, so it is built once.
const matesMessages = statement((db, caseId) => {
  const own = alias(inbox, "own");
  const threads = db.select({ channel: own.channel, threadTs: own.threadTs }).from(own).where(eq(own.caseId, caseId));
  return db
    .selectDistinctOn([inbox.ts], { message: inbox, slackId: people.slackId })
    .from(inbox)
    .innerJoin(cases, eq(cases.id, inbox.caseId))
    .innerJoin(people, eq(people.id, cases.personId))
    .where(
      and(
        ne(inbox.caseId, caseId),
        sql`(${inbox.channel}, ${inbox.threadTs}) in ${threads}`,
        sql`not exists (select from inbox copy where copy.case_id = ${caseId} and copy.ts = ${inbox.ts})`,
      ),
    )
    .orderBy(asc(inbox.ts));
});

/** What other cases hold of this case's threads, oldest first. Staff's words that it holds too are left out. */
export async function matesMessagesOf(tx: Tx, caseId: string): Promise<MatesMessage[]> {
  const rows = await matesMessages(tx, caseId);
  return rows.map(({ message: { sealed, ...row }, slackId }) => ({
    ...row,
    slackId,
    body: sealed ? tx.unseal(inbox, row.id, sealed) : null,
  }));
}

export async function matesOf(tx: Tx, caseId: string): Promise<string[]> {
  return [...new Set((await matesMessagesOf(tx, caseId)).map((message) => message.caseId))];
}

/** Their cards quote this case's words, which are about to change or go. */
export async function redrawMatesCards(tx: Tx, caseId: string): Promise<void> {
  for (const id of await matesOf(tx, caseId)) await redrawCards(tx, id);
}

/** The case's own messages and the others' together, oldest first. */
export async function conversationOf(tx: Tx, caseId: string): Promise<Message[]> {
  const both = await Promise.all([messagesOf(tx, caseId), matesMessagesOf(tx, caseId)]);
  return both.flat().sort((a, b) => Number(a.at) - Number(b.at));
}
