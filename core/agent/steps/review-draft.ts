import type { Prompt, Turn } from "../assistant.ts";
import { checkDraft } from "../checks/draft.ts";
import { isDecided, type Words } from "../decision.ts";
import type { Progress } from "../progress.ts";
import type { Run } from "./run.ts";

/** One repair, then staff. */
export function reviewDraft(
  { trace }: Run,
  progress: Progress,
  turn: Turn,
  prompt: Prompt,
): Words | "model_failed" | "failed_checks" | null {
  // With only status lines to give, there is nothing for an assistant to add.
  const leavesItToStatus =
    isDecided(progress) ||
    prompt.facts.some(({ id, kind }) => (kind === "refunds" || kind === "changes") && turn.citedIds.includes(id));
  const faults = turn.fault
    ? [{ code: turn.fault, advice: "The reply was cut off or malformed; keep it short" }]
    : checkDraft(turn, prompt).filter(({ code }) => !(code === "empty" && leavesItToStatus));
  trace.push({ step: "check", outcome: faults.map(({ code }) => code).join() || "passed" });
  if (faults.length === 0) return { text: turn.text, citedIds: turn.citedIds, buttons: turn.buttons, lost: turn.lost };
  if (progress.faults.length > 0) return turn.fault ? "model_failed" : "failed_checks";
  progress.faults = faults.map(({ advice }) => advice);
  return null;
}
