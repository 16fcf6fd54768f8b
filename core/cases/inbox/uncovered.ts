import { and, desc, gte, inArray, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { inbox } from "../tables.ts";

type Marks = Pick<typeof inbox.$inferSelect, "dismissedAt" | "draftedAs">;

/** A message that no policy answered. It is read from the message each time, so it goes when the message goes. */
export interface UncoveredQuestion extends Marks {
  id: string;
  caseId: string;
  at: Date;
  text: string;
}

const QUESTIONS_READ = 500;
const OPENING = /^(.{200}).+/u;

/** Newest first. */
export async function uncoveredSince(tx: Tx, since: Date): Promise<UncoveredQuestion[]> {
  const rows = await tx
    .select()
    .from(inbox)
    .where(and(sql`${inbox.uncovered}`, gte(inbox.at, since)))
    .orderBy(desc(inbox.at))
    .limit(QUESTIONS_READ);
  return rows.flatMap(({ id, caseId, at, dismissedAt, draftedAs, staffId, sealed }) => {
    const body = sealed && !staffId ? tx.unseal(inbox, id, sealed) : undefined;
    const text = body?.text.replace(/\s+/g, " ").trim().replace(OPENING, "$1");
    return text && !body?.choice ? [{ id, caseId, at, dismissedAt, draftedAs, text }] : [];
  });
}

export async function markQuestions(tx: Tx, questions: UncoveredQuestion[], marks: Partial<Marks>): Promise<void> {
  const ids = questions.map(({ id }) => id);
  await tx.update(inbox).set(marks).where(inArray(inbox.id, ids));
}
