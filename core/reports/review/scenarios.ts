import { eq } from "drizzle-orm";
import { messagesOf } from "../../cases/inbox/messages.ts";
import { scenarioQuestions, type UncoveredQuestion } from "../../cases/inbox/uncovered.ts";
import { repliesOf } from "../../cases/outbox/outbox.ts";
import { cases } from "../../cases/tables.ts";
import { customerAt } from "../../customers/links.ts";
import type { Scenario } from "../../evals/scenarios.ts";
import type { Tx } from "../../platform/db/store.ts";
import { draftedIn } from "../../policies/revisions/answers.ts";

export interface SavedScenario {
  question: UncoveredQuestion;
  scenario: Scenario;
}

/** Saving only marks a message. The scenario is read from its case, so no copy of the words outlasts an erasure. */
export async function savedScenarios(tx: Tx): Promise<SavedScenario[]> {
  const questions = await scenarioQuestions(tx);
  return Promise.all(questions.map(async (question) => ({ question, scenario: await scenarioFor(tx, question) })));
}

async function scenarioFor(tx: Tx, { id, caseId, at, draftedAs }: UncoveredQuestion): Promise<Scenario> {
  const [[found], messages, replies] = await Promise.all([
    tx
      .select({ customer: customerAt(cases.personId, cases.openedAt), language: cases.language })
      .from(cases)
      .where(eq(cases.id, caseId)),
    messagesOf(tx, caseId),
    repliesOf(tx, caseId),
  ]);
  const upToIt = messages.slice(0, messages.findIndex((message) => message.id === id) + 1);
  const said = upToIt.flatMap(({ staffId, body }): Scenario["messages"][number][] =>
    staffId || !body?.text.trim() ? [] : [body.choice ? { press: body.text } : body.text],
  );
  const answer = replies.find((reply) => reply.body.answer && reply.at >= at)?.body;
  const drafted = draftedIn(draftedAs);
  return {
    id: `review-${id.slice(0, 8)}`,
    customer: found?.customer,
    messages: said.slice(said.findIndex((each) => typeof each === "string")) as Scenario["messages"],
    // Nobody has said what the right answer is, until a section is drafted for it.
    expect: { language: answer?.language ?? found?.language, cites: drafted ? `#${drafted.sectionId}` : true },
  };
}
