import { sql } from "drizzle-orm";
import { notesOf } from "../../cases/desk/notes.ts";
import { messagesOf } from "../../cases/inbox/messages.ts";
import { questionIn, type UncoveredQuestion } from "../../cases/inbox/uncovered.ts";
import { isSmallTalk } from "../../cases/inbox/whole-message.ts";
import type { Reply } from "../../cases/outbox/notice.ts";
import { repliesOf } from "../../cases/outbox/outbox.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Passage } from "../../policies/search/passages.ts";
import { DAY_MS, later } from "../../values/dates.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { GAP_DAYS } from "../knowledge-gaps.ts";

/** An answer of the agent's that did not do. It is read from its case each time, so it goes when the case goes. */
export interface Reviewed {
  question: UncoveredQuestion;
  answer: Reply;
  at: Date;
  isUnhelpful: boolean;
  /** Why the customer's next message was handed off, if it was. */
  handOffReason: HandOffReason | null;
}

const CASES_READ = 100;

/** Newest first, dismissed ones too. */
export async function answersToReview(tx: Tx): Promise<Reviewed[]> {
  const since = later(tx.now, -GAP_DAYS * DAY_MS).toISOString();
  const suspects = await tx.execute<{ id: string }>(sql`
    select case_id as id from (
      (select case_id, at from outbox where not helpful and at >= ${since} order by at desc limit ${CASES_READ})
      union all
      (select case_id, at from notes where kind = 'handed_off' and actor = 'agent' and at >= ${since}
        and exists (select from outbox where case_id = notes.case_id and type = 'reply' and outbox.at < notes.at)
        order by at desc limit ${CASES_READ})
    ) signs group by 1 order by max(at) desc limit ${CASES_READ}`);
  const found = await Promise.all(suspects.map(({ id }) => reviewedIn(tx, id)));
  return found.flat().sort((a, b) => Number(b.at) - Number(a.at));
}

/** The sections of policy that the bad answer to this question cited. */
export async function sectionsCitedFor(tx: Tx, { id, caseId }: UncoveredQuestion): Promise<Passage[]> {
  const reviewed = (await reviewedIn(tx, caseId)).find(({ question }) => question.id === id);
  return reviewed?.answer.cited.flatMap(({ passage }) => passage ?? []) ?? [];
}

async function reviewedIn(tx: Tx, caseId: string): Promise<Reviewed[]> {
  const [messages, replies, notes] = await Promise.all([
    messagesOf(tx, caseId),
    repliesOf(tx, caseId),
    notesOf(tx, caseId),
  ]);
  const handOffs = notes.filter(({ kind, actor }) => kind === "handed_off" && actor === "agent");
  const answers = replies.filter(({ body, status }) => body.answer && status !== "held");
  const staffCame = notes.some(({ kind }) => ["handed_off", "claimed", "assigned"].includes(kind));
  // Where staff never came, a bad rating of the case is one of its last answer.
  const endedBadly = !staffCame && replies.some(({ body, helpful }) => body.asksSatisfaction && helpful === false);
  const byQuestion = new Map<string, Reviewed>();
  for (const [position, { body, helpful, at }] of answers.entries()) {
    const handOffWith = (moment?: Date) => handOffs.find((note) => Number(note.at) === Number(moment));
    const next = answers[position + 1];
    const isUnhelpful = helpful === false || (endedBadly && !next);
    const handOff = handOffWith(at) ? undefined : handOffWith(next?.at);
    // An answer to a press belongs to the words before it.
    const asked = messages.findLast((each) => !each.staffId && !each.body?.choice && each.at <= at);
    const question = asked && questionIn(asked);
    if (question && (isUnhelpful || (handOff && !isSmallTalk(question.text))))
      byQuestion.set(question.id, {
        question,
        answer: body,
        at,
        isUnhelpful,
        handOffReason: (handOff?.about as HandOffReason | undefined) ?? null,
      });
  }
  return [...byQuestion.values()];
}
