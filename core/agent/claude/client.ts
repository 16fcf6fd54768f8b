import Anthropic from "@anthropic-ai/sdk";
import type { Assistant } from "../assistant.ts";
import type { ToolCall } from "../tools/tool.ts";
import { Availability } from "./availability.ts";
import { readAhead } from "./briefing.ts";
import { OUTPUT_TOKENS_MAX } from "./budget.ts";
import { converse } from "./loop.ts";
import { withoutMarkdown } from "./markdown.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";

export type Message = { role: "user" | "assistant"; content: Anthropic.ContentBlockParam[] };
export type Prompt = { system: Anthropic.TextBlockParam[]; tools: Anthropic.Tool[]; messages: Message[] };

export interface Turn {
  /** Why the turn cannot be used, if it cannot. It then has no calls, and is not kept in the conversation. */
  fault?: "refused" | "truncated" | "malformed";
  text: string;
  citedIds: string[];
  calls: (ToolCall & { id: string })[];
  /** The turn as it goes back, thinking and all: the service refuses one that was changed. */
  said: Message[];
  tokens: number;
}

export interface Model {
  name: string;
  /** Throws `ModelUnavailable`. */
  call(prompt: Prompt, timeoutMs: number, overtaken?: AbortSignal): Promise<Turn>;
}

/** The service refuses an effort for these. */
const WITHOUT_EFFORT = /^claude-(?:haiku-4|sonnet-4-5|3)/;
/** As it is billed. */
const CACHED_TOKEN_WEIGHT = 0.1;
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

export interface Access {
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

export function claude({ model = DEFAULT_MODEL, ...access }: Access): Assistant & Model {
  const client = clientFor(access);
  const availability = new Availability((signal) => greetModel({ model, ...access }, signal));
  const settings = {
    model,
    workspace_id: access.workspaceId,
    max_tokens: OUTPUT_TOKENS_MAX,
    ...(!WITHOUT_EFFORT.test(model) && { output_config: { effort: "medium" as const } }),
  };
  const call: Model["call"] = (prompt, timeoutMs, overtaken) =>
    availability.call(
      async (signal) => turnFrom(await client.messages.create({ ...settings, ...prompt }, { signal })),
      Math.min(timeoutMs, CALL_TIMEOUT_MS),
      overtaken,
    );
  return { name: model, call, readAhead, answer: (run, progress) => converse({ name: model, call }, run, progress) };
}

function turnFrom({ content, stop_reason: reason, usage }: Anthropic.Message): Turn {
  const fault = reason && reason in FAULT_OF ? FAULT_OF[reason] : "malformed";
  // The service takes back no empty text.
  const usable = fault ? [] : content.filter((block) => block.type !== "text" || block.text !== "");
  const texts = usable.filter((block) => block.type === "text");
  const text = withoutMarkdown(texts.map((block) => block.text).join("")).trim();
  const calls = usable.filter((block) => block.type === "tool_use");
  const citations = texts.flatMap((block) => block.citations ?? []);
  const cached = Math.ceil((usage.cache_read_input_tokens ?? 0) * CACHED_TOKEN_WEIGHT);
  return {
    fault,
    text,
    citedIds: [...new Set(citations.map((each) => (each.type === "search_result_location" ? each.source : each.type)))],
    calls,
    said: text || calls.length > 0 ? [{ role: "assistant", content: usable }] : [],
    tokens: usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + cached + usage.output_tokens,
  };
}
