import Anthropic from "@anthropic-ai/sdk";
import type { Assistant, Prompt, Turn } from "../assistant.ts";
import { Availability } from "./availability.ts";
import { withoutMarkdown } from "./markdown.ts";
import { estimateTokens, requestFor } from "./prompt.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";

/** Thinking counts toward this, and cannot be turned off on current models. */
const OUTPUT_TOKENS_MAX = 4096;
const CALL_TIMEOUT_MS = 45_000;

const FAULT_OF: Record<Anthropic.StopReason, Turn["fault"]> = {
  end_turn: undefined,
  tool_use: undefined,
  stop_sequence: undefined,
  refusal: "refused",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  // Only server-side tools pause a turn, and none is offered.
  pause_turn: "malformed",
  schema_enforcement_failed: "malformed",
};

interface Access {
  apiKey: string;
  baseURL?: string;
  /** Needed only by a key that spans several workspaces. */
  workspaceId?: string;
  model?: string;
}

function clientFor({ apiKey, baseURL }: Access): Anthropic {
  // Each option is named so that the SDK looks for no credential of its own, and logs no request.
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL: baseURL ?? "https://api.anthropic.com",
    maxRetries: 0,
    logLevel: "off",
  });
}

/** The smallest request that proves the key and the model's name. */
export async function greetModel(
  { model = DEFAULT_MODEL, ...access }: Access,
  signal: AbortSignal = AbortSignal.timeout(CALL_TIMEOUT_MS),
): Promise<string> {
  const messages = [{ role: "user" as const, content: [{ type: "text" as const, text: "Hello" }] }];
  const greeting = { model, workspace_id: access.workspaceId, max_tokens: 16, messages };
  return (await clientFor(access).messages.create(greeting, { signal })).model;
}

export function claude({ model = DEFAULT_MODEL, ...access }: Access): Assistant {
  const client = clientFor(access);
  const availability = new Availability((signal) => greetModel({ model, ...access }, signal));
  return {
    name: model,
    estimateTokens: (prompt) => estimateTokens(prompt) + OUTPUT_TOKENS_MAX,
    next(prompt: Prompt, timeoutMs: number, overtaken?: AbortSignal): Promise<Turn> {
      const request = { model, workspace_id: access.workspaceId, max_tokens: OUTPUT_TOKENS_MAX, ...requestFor(prompt) };
      return availability.call(
        async (signal) => turnFrom(await client.messages.create(request, { signal })),
        Math.min(timeoutMs, CALL_TIMEOUT_MS),
        overtaken,
      );
    },
  };
}

function turnFrom({ content, stop_reason: reason, usage }: Anthropic.Message): Turn {
  const texts = content.filter((block) => block.type === "text");
  const citations = texts.flatMap((block) => block.citations ?? []);
  return {
    fault: reason && reason in FAULT_OF ? FAULT_OF[reason] : "malformed",
    text: withoutMarkdown(texts.map(({ text }) => text).join("")).trim(),
    citedIds: [
      ...new Set(
        citations.map((citation) => (citation.type === "search_result_location" ? citation.source : citation.type)),
      ),
    ],
    calls: content.filter((block) => block.type === "tool_use").map(({ name, input }) => ({ name, input })),
    tokens:
      usage.input_tokens +
      (usage.cache_creation_input_tokens ?? 0) +
      (usage.cache_read_input_tokens ?? 0) +
      usage.output_tokens,
  };
}
