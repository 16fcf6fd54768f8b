import { withoutEmojiCodes } from "../../cases/inbox/quoted.ts";
import { modelCallsTotal } from "../../platform/telemetry/metrics.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { type Assistant, inChosenLanguage, type Run } from "../assistant.ts";
import { checkDraft } from "../checks/draft.ts";
import { type Draft, handedOff } from "../draft.ts";
import type { Progress } from "../progress.ts";
import { addFacts } from "../tools/facts.ts";
import { useTools } from "../tools/tools.ts";
import { answerAll } from "./answers/answer.ts";
import { stillStanding } from "./answers/orders.ts";
import { join } from "./answers/part.ts";
import { learnInBackground } from "./learning/by-words.ts";
import { promptsFor } from "./prompt.ts";
import { QUESTION } from "./reading/cues.ts";
import { understand } from "./understanding.ts";

// The one way into this folder.

export { type Focus, focusAfter } from "./focus.ts";
export type { Hints } from "./hints.ts";
export { learnInBackground };

/** Answers with no language model: it repeats facts, quotes passages, and asks when it is not sure. */
export const offlineAssistant: Assistant = { name: "offline", answer, readAhead: ({ records }) => records.orders() };

async function answer(run: Run, progress: Progress): Promise<Draft> {
  const { request, records } = run;
  const messages = request.messages.map((message) => ({ ...message, text: withoutEmojiCodes(message.text) }));
  await learnInBackground();
  const hints = await understand(messages, request.memory.focus, records);
  progress.procedure = procedureOf(hints.intent);
  progress.spent.modelCalls += 1;
  modelCallsTotal.inc({ assistant: "offline", outcome: "ok" });
  if (hints.language) await useTools([{ name: "set_language", input: { language: hints.language } }], run, progress);
  const prompts = await promptsFor(hints, inChosenLanguage(run, progress), progress);
  const parts = [...(await answerAll(prompts)), prompts[0] && (await stillStanding(prompts[0]))];
  const { calls, cites, exact, ...said } = join(parts, "\n\n");
  progress.facts = addFacts(progress.facts, cites);
  const results = await useTools(calls, run, progress);
  const giveUp = (reason: HandOffReason): Draft => ({ ...handedOff(reason, progress.arranged), hints });
  if (!results?.every(({ arranges }) => arranges)) return giveUp(results ? "cannot_help" : "budget");

  const words = { ...said, citedIds: [...new Set(cites.map(({ id }) => id))] };
  const faults = checkDraft(words, { ...request, facts: progress.facts }).filter(({ code }) => code !== "empty");
  run.trace.push({ step: "check", outcome: faults.map(({ code }) => code).join() || "passed" });
  if (faults.length > 0) return giveUp("failed_checks");
  const refunds = progress.arranged.refunds?.map((each) => ({ ...each, unconfirmed: !exact.includes(each.orderId) }));
  // Sections offered on the off chance answer nothing yet.
  const isUnanswered =
    !cites[0] && (words.lost || progress.procedure === "policy-question") && QUESTION.test(hints.text);
  return { by: "offline", ...progress.arranged, ...words, hints, refunds, isUnanswered };
}
