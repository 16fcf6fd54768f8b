import { and, desc, eq, gte, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "../../platform/db/store.ts";
import type { Message } from "./messages.ts";
import { inbox } from "./tables.ts";

type Marks = Pick<Message, "dismissedAt" | "draftedAs" | "isScenario">;

/**
 * A message that no policy answered, or that was answered badly. It is read from the message each time, so it goes when
 * the message goes.
 */
export interface UncoveredQuestion extends Marks {
  id: string;
  caseId: string;
  at: Date;
  text: string;
}

const QUESTIONS_READ = 500;
const OPENING = /^(.{200}).+/u;

/** Nothing for a press, for staff's words and for a deleted message. */
export function questionIn({
  id,
  caseId,
  at,
  dismissedAt,
  draftedAs,
  isScenario,
  staffId,
  body,
}: Message): UncoveredQuestion | undefined {
  const text = body?.text.replace(/\s+/g, " ").trim().replace(OPENING, "$1");
  return text && !staffId && !body?.choice ? { id, caseId, at, dismissedAt, draftedAs, isScenario, text } : undefined;
}

/** Newest first. */
async function questionsWhere(tx: Tx, matching: SQL | undefined): Promise<UncoveredQuestion[]> {
  const rows = await tx.select().from(inbox).where(matching).orderBy(desc(inbox.at)).limit(QUESTIONS_READ);
  return rows.flatMap(
    ({ sealed, ...row }) => questionIn({ ...row, body: sealed ? tx.unseal(inbox, row.id, sealed) : null }) ?? [],
  );
}

export function uncoveredSince(tx: Tx, since: Date): Promise<UncoveredQuestion[]> {
  return questionsWhere(tx, and(sql`${inbox.uncovered}`, gte(inbox.at, since)));
}

/** Those that the agent did answer, and that staff have drafted a better answer for. */
export function redraftedQuestions(tx: Tx): Promise<UncoveredQuestion[]> {
  return questionsWhere(tx, and(isNotNull(inbox.draftedAs), sql`not ${inbox.uncovered}`));
}

export function scenarioQuestions(tx: Tx): Promise<UncoveredQuestion[]> {
  return questionsWhere(tx, sql`${inbox.isScenario}`);
}

export async function findQuestion(tx: Tx, id: string = ""): Promise<UncoveredQuestion | undefined> {
  return z.uuid().safeParse(id).success ? (await questionsWhere(tx, eq(inbox.id, id)))[0] : undefined;
}

export async function markQuestions(tx: Tx, questions: UncoveredQuestion[], marks: Partial<Marks>): Promise<void> {
  const ids = questions.map(({ id }) => id);
  await tx.update(inbox).set(marks).where(inArray(inbox.id, ids));
}
