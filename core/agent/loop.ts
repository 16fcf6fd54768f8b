import { procedureOf } from "../procedures/built-in.ts";
import { handedOff, type Intention } from "./intention.ts";
import { offlineAssistant } from "./offline/assistant.ts";
import type { Progress } from "./progress.ts";
import { callAssistant, promptFor, reserveCall } from "./steps/call-assistant.ts";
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

  // A pressed button leaves nothing to interpret.
  let assistant = run.request.hints.pressed ? offlineAssistant : run.assistant;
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
    if (intention) return { by: assistant.name, ...intention };
  }
}
