import { readsAny } from "../../customers/companies/sharing.ts";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import { modelCallsTotal } from "../../platform/telemetry/metrics.ts";
import { dayOf } from "../../values/dates.ts";
import type { Assistant, Prompt, Turn } from "../assistant.ts";
import { kindsOffered } from "../changes/offered-tools.ts";
import { offlineAssistant } from "../offline/assistant.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { Overtaken } from "../watch/overtaking.ts";
import { guidanceOf } from "./own-procedures.ts";
import type { Run } from "./run.ts";

export function promptFor(request: Request, progress: Progress): Prompt {
  const { merchant, person, askedAt, language, text, quoted, history, hints } = request;
  const { facts, lookups, faults } = progress;
  const today = dayOf(askedAt, merchant.timeZone);
  return {
    merchantName: merchant.name,
    today,
    language,
    procedure: guidanceOf(request, progress),
    tone: merchant.settings.tone,
    request: text,
    quoted,
    history,
    isLinked: readsAny(person),
    kinds: kindsOffered(request, progress),
    hints,
    isSuggestion: request.isSuggestion,
    facts,
    lookups,
    faults,
  };
}

/** Charges one call in advance and saves the progress. False when a budget cannot bear the call. */
export async function reserveCall({ request, save }: Run, { spent }: Progress, tokens: number): Promise<boolean> {
  const { modelCallsPerRequest, tokensPerRequest, secondsPerRequest } = request.merchant.settings;
  const isSpent = spent.modelCalls >= modelCallsPerRequest || spent.tokens + tokens > tokensPerRequest;
  if (isSpent || (tokens > 0 && spent.workMs >= secondsPerRequest * 1000)) return false;
  spent.modelCalls += 1;
  spent.tokens += tokens;
  // The offline assistant costs nothing to repeat, so it needs no checkpoint.
  if (tokens === 0 || (await save())) return true;
  spent.tokens -= tokens;
  return false;
}

/** Null when the model could not be reached. */
export async function callAssistant(
  { request, trace }: Run,
  assistant: Assistant,
  prompt: Prompt,
  { spent }: Progress,
  estimate: number,
): Promise<Turn | null> {
  const started = performance.now();
  const turn = await assistant
    .next(prompt, request.merchant.settings.secondsPerRequest * 1000 - spent.workMs)
    .catch((error: unknown) => {
      if (assistant === offlineAssistant || error instanceof Overtaken) throw error;
      log.warn({ merchantId: request.merchant.id, code: errorCode(error) }, "model unavailable; answering offline");
      return null;
    });
  const durationMs = performance.now() - started;
  modelCallsTotal.inc({ assistant: assistant.name, outcome: turn ? (turn.fault ?? "ok") : "unavailable" });
  spent.workMs += durationMs;
  spent.tokens += (turn?.tokens ?? 0) - estimate;
  trace.push({
    step: "model",
    outcome: turn ? (turn.fault ?? (turn.calls.length > 0 ? "tool_use" : "draft")) : "unavailable",
    tokens: turn?.tokens,
    durationMs,
  });
  return turn;
}
