import { z } from "zod";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import { inChosenLanguage, type Run } from "../assistant.ts";
import { arrange } from "../draft.ts";
import { isWithheld, withheldFrom } from "../limits.ts";
import { spokenTo } from "../manners.ts";
import type { Progress } from "../progress.ts";
import { conversationTools } from "./conversation-tools.ts";
import { addFacts, traceIds } from "./facts.ts";
import { requestTools } from "./request-tools.ts";
import { shopTools } from "./shop-tools.ts";
import type { Tool, ToolCall, ToolResult } from "./tool.ts";

export const tools: Record<string, Tool> = { ...shopTools, ...requestTools, ...conversationTools };

/** Runs a turn's calls in order, and adds what they did to the progress. Null when the budget does not reach. */
export async function useTools(calls: ToolCall[], run: Run, progress: Progress): Promise<ToolResult[] | null> {
  const results: ToolResult[] = [];
  for (const { name, input } of calls) {
    if (progress.spent.toolCalls >= run.request.merchant.settings.toolCallsPerRequest) return null;
    progress.spent.toolCalls += 1;
    const started = performance.now();
    // An invented tool's name is the model's own text, and stays out of traces.
    const tool = Object.hasOwn(tools, name) ? name : undefined;
    const result: ToolResult = tool ? await useTool(tool, input, run, progress) : { outcome: "not_allowed" };
    const { outcome, facts = [], note, language, arranges } = result;
    const used = { tool: tool ?? "unknown", outcome };
    run.trace.push({ step: "tool", ...used, sourceIds: traceIds(facts), durationMs: performance.now() - started });
    if (!result.words) progress.lookups.push({ ...used, input: tool ? JSON.stringify(input ?? {}) : "" });
    progress.facts = addFacts(progress.facts, facts);
    progress.arranged = arrange(progress.arranged, arranges ?? {});
    progress.language = language ?? progress.language;
    if (note) progress.notes.push(note);
    results.push(result);
  }
  return results;
}

/** A failure is an outcome for the assistant to act on, never an exception. */
async function useTool(tool: string, input: unknown, run: Run, progress: Progress): Promise<ToolResult> {
  if (tool === "stay_silent" && !spokenTo(run.request))
    return { outcome: "not_allowed", detail: "This message is addressed to you, so it needs a reply." };
  const withheld = withheldFrom(tool, run.request, progress);
  // What needs a tool that the merchant has taken away is for staff.
  if (withheld.includes(tool)) return { outcome: "not_allowed", arranges: { handOff: { reason: "procedure" } } };
  const { input: schema, run: use } = tools[tool] as Tool;
  const { data, error } = schema.safeParse(input);
  if (error) return { outcome: "invalid_arguments", detail: z.prettifyError(error).slice(0, 1000) };
  try {
    const result = await use(data, inChosenLanguage(run, progress).records, progress);
    const isEmpty = result.facts?.every((fact) => "empty" in fact && fact.empty);
    return {
      outcome: isEmpty ? "no_data" : "ok",
      ...result,
      facts: result.facts?.filter((fact) => !isWithheld(fact, withheld)),
    };
  } catch (error) {
    log.warn({ tool, code: errorCode(error) }, "lookup failed");
    return { outcome: "lookup_failed" };
  }
}
