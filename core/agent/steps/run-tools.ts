import { TOOL_NAMES } from "../../procedures/built-in.ts";
import type { Prompt, Turn } from "../assistant.ts";
import { checkDraft } from "../checks/draft.ts";
import { handedOff, itemsOfBoth, type RefundRequest, type Unsigned } from "../intention.ts";
import type { Progress } from "../progress.ts";
import { addFacts, factsOfKind } from "../tools/facts.ts";
import { useTool } from "../tools/tools.ts";
import type { Run } from "./run.ts";
import { traceIds } from "./run.ts";

export async function runTools(
  { request, records, trace }: Run,
  progress: Progress,
  turn: Turn,
  prompt: Prompt,
): Promise<Unsigned | null> {
  const intention: Unsigned = {};
  for (const toolCall of turn.calls) {
    if (progress.spent.toolCalls >= request.merchant.settings.toolCallsPerRequest) return handedOff("budget");
    progress.spent.toolCalls += 1;
    const started = performance.now();
    const { outcome, facts = [], note, procedure, refund, handOff } = await useTool(toolCall, records, progress);
    // An invented tool's name is the model's own text.
    const tool = TOOL_NAMES.find((name) => name === toolCall.name) ?? "unknown";
    trace.push({ step: "tool", tool, outcome, sourceIds: traceIds(facts), durationMs: performance.now() - started });
    progress.lookups.push({ tool, outcome, input: note ? "" : JSON.stringify(toolCall.input ?? {}).slice(0, 200) });
    progress.facts = addFacts(progress.facts, facts);
    progress.procedure = procedure ?? progress.procedure;
    if (note) progress.notes.push(note);
    if (refund) intention.refunds = withRefund(intention.refunds ?? [], refund);
    if (handOff) intention.handOff = handOff;
    if (outcome === "not_linked") return { needsLink: true };
  }
  if (!intention.refunds && !intention.handOff) return null;
  // Words beside the final call may answer a second question. They are kept only if they rest on a source and pass.
  const restsOnSource = turn.citedIds.length > 0 || factsOfKind(prompt.facts, "missing").length > 0;
  return restsOnSource && checkDraft(turn, prompt).length === 0
    ? { ...intention, text: turn.text, citedIds: turn.citedIds }
    : intention;
}

/** Two calls on one order in one turn are one request. */
function withRefund(refunds: RefundRequest[], added: RefundRequest): RefundRequest[] {
  const same = refunds.find(({ orderId }) => orderId === added.orderId);
  const merged = same && added.adds ? { ...same, items: itemsOfBoth(same.items, added.items) } : added;
  return [...refunds.filter((refund) => refund !== same), merged];
}
