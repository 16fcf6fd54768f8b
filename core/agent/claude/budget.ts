import { modelCallsTotal } from "../../platform/telemetry/metrics.ts";
import { sum } from "../../values/money.ts";
import { ModelUnavailable, type Run } from "../assistant.ts";
import type { Progress } from "../progress.ts";
import type { Model, Prompt, Turn } from "./client.ts";

/** Thinking counts toward this, and cannot be turned off on current models. */
export const OUTPUT_TOKENS_MAX = 8192;

/** Three bytes count as a token, so a Chinese character is one: a little on the high side. */
export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** The tools come again with every request, and a block with every later call, so each is counted once. */
const counted = new WeakMap<object, number>();

/** Without pictures and PDFs, whose base64 does not tell their cost. */
export function tokensToReserve({ tools, system, messages }: Prompt): number {
  const blocks = messages
    .flatMap(({ content }) => content)
    .filter(({ type }) => type !== "image" && type !== "document");
  const counts = [...tools, ...system, ...blocks].map((part) => {
    if (!counted.has(part)) counted.set(part, tokensIn(JSON.stringify(part)));
    return counted.get(part) ?? 0;
  });
  return sum(counts) + OUTPUT_TOKENS_MAX;
}

/** Charges the call in advance and saves the progress, so that a crash spends it too. Null when a budget forbids it. */
export async function callWithinBudget(
  model: Model,
  prompt: Prompt,
  run: Run,
  { spent }: Progress,
  mediaTokens: number,
): Promise<Turn | null> {
  const { modelCallsPerRequest, tokensPerRequest, secondsPerRequest } = run.request.merchant.settings;
  const reserved = tokensToReserve(prompt) + mediaTokens;
  const leftMs = secondsPerRequest * 1000 - spent.workMs;
  if (spent.modelCalls >= modelCallsPerRequest || spent.tokens + reserved > tokensPerRequest || leftMs <= 0)
    return null;
  spent.modelCalls += 1;
  spent.tokens += reserved;
  const isAllowed = await run.save();
  spent.tokens -= reserved;
  if (!isAllowed) return null;

  const started = performance.now();
  const record = (outcome: string, step: string, tokens?: number): void => {
    const durationMs = performance.now() - started;
    modelCallsTotal.inc({ assistant: model.name, outcome });
    spent.workMs += durationMs;
    spent.tokens += tokens ?? 0;
    run.trace.push({ step: "model", outcome: step, tokens, durationMs });
  };
  try {
    const turn = await run.watch((overtaken) => model.call(prompt, leftMs, overtaken));
    record(turn.fault ?? "ok", turn.fault ?? (turn.calls.length > 0 ? "tool_use" : "draft"), turn.tokens);
    return turn;
  } catch (error) {
    if (error instanceof ModelUnavailable) record("unavailable", "unavailable");
    throw error;
  }
}
