import { procedureOf } from "../procedures/built-in.ts";
import { handedOff, type Intention } from "./intention.ts";
import { offlineAssistant } from "./offline/assistant.ts";
import { readRequest } from "./offline/hints.ts";
import type { Progress } from "./progress.ts";
import type { Request } from "./request.ts";
import { callAssistant, promptFor, reserveCall } from "./steps/call-assistant.ts";
import { confirmUnlessExact } from "./steps/confirmation.ts";
import { prefetch } from "./steps/prefetch.ts";
import { reviewDraft } from "./steps/review-draft.ts";
import type { Run } from "./steps/run.ts";
import { runTools } from "./steps/run-tools.ts";
import { shortcutFor } from "./steps/shortcuts.ts";

/** Carries a request from its progress, fresh or saved, to an intention. It writes nothing but checkpoints. */
export async function runLoop(run: Run, progress: Progress): Promise<Intention> {
  const shortcut = shortcutFor(run.request);
  if (shortcut) return shortcut;
  if (progress.spent.modelCalls === 0) await prefetch(run, progress);

  let assistant = needsModel(run.request) ? run.assistant : offlineAssistant;
  for (;;) {
    const prompt = promptFor(run.request, progress);
    const estimate = assistant.estimateTokens(prompt);
    if (!(await reserveCall(run, progress, estimate))) return handedOff("budget");

    const turn = await callAssistant(run, assistant, prompt, progress, estimate);
    if (!turn) {
      assistant = offlineAssistant;
      progress.procedure = procedureOf(run.request.hints.intent);
      progress.lookups = [];
      continue;
    }
    if (turn.fault === "refused") return handedOff("model_failed");
    const intention =
      turn.calls.length > 0 && !turn.fault
        ? await runTools(run, progress, turn, prompt)
        : reviewDraft(run, progress, turn, prompt);
    if (!intention) continue;
    if (assistant === offlineAssistant)
      intention.refunds = intention.refunds?.map((refund) => confirmUnlessExact(refund, run.request, progress.facts));
    return { by: assistant.name, ...intention };
  }
}

/** A press leaves nothing to interpret, and someone who has since asked for a person must not wait on a model. */
function needsModel({ hints, waiting = [] }: Request): boolean {
  return !hints.pressed && !waiting.some((message) => readRequest([message], undefined).intent === "human/asked");
}
