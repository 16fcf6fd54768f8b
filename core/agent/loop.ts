import { errorCode, log } from "../platform/telemetry/log.ts";
import { modelCallsTotal } from "../platform/telemetry/metrics.ts";
import type { TraceStep } from "../platform/telemetry/traces.ts";
import { isAboutAnOrder, procedureOf, procedures, TOOL_NAMES } from "../procedures/built-in.ts";
import { dayOf } from "../values/dates.ts";
import type { Assistant, Prompt, Turn } from "./assistant.ts";
import { checkDraft } from "./checks/draft.ts";
import { offlineAssistant } from "./offline/assistant.ts";
import type { Request } from "./request.ts";
import { handedOff, withoutAssistant } from "./shortcuts.ts";
import { addFacts, type Fact, factsOfKind } from "./tools/facts.ts";
import type { Records } from "./tools/records.ts";
import { useTool } from "./tools/tools.ts";
import { type Ending, NOTHING_SPENT, type Work } from "./work.ts";

export interface Run {
  request: Request;
  records: Records;
  assistant: Assistant;
  trace: TraceStep[];
  /** Saves the work, its next call already charged. False when the merchant's daily cap forbids that call. */
  save(work: Work): Promise<boolean>;
}

export function freshWork({ reading }: Request): Work {
  return {
    procedure: procedureOf(reading.intent),
    facts: [],
    lookups: [],
    notes: [],
    faults: [],
    spent: { ...NOTHING_SPENT },
  };
}

/** Carries a request from `work`, fresh or saved, to its ending. It updates `work` and writes nothing itself. */
export async function converse(run: Run, work: Work): Promise<Ending> {
  const shortcut = withoutAssistant(run.request);
  if (shortcut) return shortcut;
  if (work.spent.modelCalls === 0) await prepare(run, work);

  // A pressed button leaves nothing to interpret.
  let assistant = run.request.reading.pressed ? offlineAssistant : run.assistant;
  for (;;) {
    const prompt = promptFor(run.request, work);
    const estimate = assistant.estimateTokens(prompt);
    if (!charge(run.request, work, estimate)) return handedOff("budget");
    // The offline assistant costs nothing to repeat, so it needs no checkpoint.
    if (estimate > 0 && !(await run.save(work))) {
      work.spent.tokens -= estimate;
      return handedOff("budget");
    }

    const turn = await call(run, assistant, prompt, work, estimate);
    if (!turn) {
      assistant = offlineAssistant;
      work.procedure = procedureOf(run.request.reading.intent);
      work.lookups = [];
      continue;
    }
    if (turn.fault === "refused") return handedOff("model_failed");
    const ending =
      turn.calls.length > 0 && !turn.fault ? await act(run, work, turn, prompt) : review(run, work, turn, prompt);
    if (ending) return { by: assistant.name, ...ending };
  }
}

/** Fetches what a usual request needs, so that one model call is enough. */
async function prepare({ request: { reading }, records, trace }: Run, work: Work): Promise<void> {
  const started = performance.now();
  const asks = reading.also ? [reading, reading.also] : [reading];
  const own: Fact[] = await records.mentioned(reading.mentions);
  if (own.length === 0 && records.isLinked) {
    if (asks.some(({ intent }) => procedureOf(intent) === "refund-status"))
      own.push(...(await records.recentRefunds()));
    if (asks.some(({ intent }) => isAboutAnOrder(intent) && procedureOf(intent) !== "refund-status"))
      own.push(await records.recentOrders());
  }
  const placedAt = factsOfKind(own, "order").at(-1)?.placedAt;
  const passages = await Promise.all(
    asks.filter(({ text }) => text).map(({ text }) => records.passages(text, placedAt)),
  );
  work.facts = addFacts(addFacts([], own), passages.flat());
  trace.push({
    step: "prepare",
    outcome: work.procedure,
    sourceIds: traceIds(work.facts),
    durationMs: performance.now() - started,
  });
}

/** An order number that was not found is the customer's own typing, and stays out of traces. */
function traceIds(facts: Fact[]): string[] {
  return facts.map(({ id, kind }) => (kind === "missing" ? "missing" : id));
}

function promptFor(
  { merchant, askedAt, language, text, history, reading }: Request,
  { procedure, facts, lookups, faults }: Work,
): Prompt {
  const today = dayOf(askedAt, merchant.timeZone);
  return {
    merchantName: merchant.name,
    today,
    language,
    procedure: procedures[procedure],
    request: text,
    history,
    reading,
    facts,
    lookups,
    faults,
  };
}

/** Charges one call in advance, or returns false when the request's budget cannot bear it. */
function charge({ merchant: { settings } }: Request, { spent }: Work, tokens: number): boolean {
  const isSpent =
    spent.modelCalls >= settings.modelCallsPerRequest || spent.tokens + tokens > settings.tokensPerRequest;
  if (isSpent || (tokens > 0 && spent.workMs >= settings.secondsPerRequest * 1000)) return false;
  spent.modelCalls += 1;
  spent.tokens += tokens;
  return true;
}

/** Null when the model could not be reached. */
async function call(
  { request, trace }: Run,
  assistant: Assistant,
  prompt: Prompt,
  { spent }: Work,
  estimate: number,
): Promise<Turn | null> {
  const started = performance.now();
  const turn = await assistant
    .next(prompt, request.merchant.settings.secondsPerRequest * 1000 - spent.workMs)
    .catch((error: unknown) => {
      if (assistant === offlineAssistant) throw error;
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

async function act(
  { request, records, trace }: Run,
  work: Work,
  turn: Turn,
  prompt: Prompt,
): Promise<Omit<Ending, "by"> | null> {
  const ending: Omit<Ending, "by"> = {};
  for (const toolCall of turn.calls) {
    if (work.spent.toolCalls >= request.merchant.settings.toolCallsPerRequest) return handedOff("budget");
    work.spent.toolCalls += 1;
    const started = performance.now();
    const { outcome, facts = [], note, procedure, refund, handOff } = await useTool(toolCall, records, work);
    // An invented tool's name is the model's own text.
    const tool = TOOL_NAMES.find((name) => name === toolCall.name) ?? "unknown";
    trace.push({ step: "tool", tool, outcome, sourceIds: traceIds(facts), durationMs: performance.now() - started });
    work.lookups.push({ tool, outcome, input: note ? "" : JSON.stringify(toolCall.input ?? {}).slice(0, 200) });
    work.facts = addFacts(work.facts, facts);
    work.procedure = procedure ?? work.procedure;
    if (note) work.notes.push(note);
    if (refund)
      ending.refunds = [...(ending.refunds ?? []).filter(({ orderId }) => orderId !== refund.orderId), refund];
    if (handOff) ending.handOff = handOff;
    if (outcome === "not_linked") return { needsLink: true };
  }
  if (!ending.refunds && !ending.handOff) return null;
  // Words beside the final call may answer a second question. They are kept only if they rest on a source and pass.
  const restsOnSource = turn.citedIds.length > 0 || factsOfKind(prompt.facts, "missing").length > 0;
  return restsOnSource && checkDraft(turn, prompt).length === 0
    ? { ...ending, text: turn.text, citedIds: turn.citedIds }
    : ending;
}

/** One repair, then staff. */
function review({ trace }: Run, work: Work, turn: Turn, prompt: Prompt): Omit<Ending, "by"> | null {
  // With only status lines to give, there is nothing for an assistant to add.
  const leavesItToStatus =
    !turn.text && turn.citedIds.some((id) => factsOfKind(prompt.facts, "refunds").some((fact) => fact.id === id));
  const faults = turn.fault
    ? [{ code: turn.fault, advice: "The reply was cut off or malformed; keep it short" }]
    : checkDraft(turn, prompt).filter(({ code }) => !(code === "empty" && leavesItToStatus));
  trace.push({ step: "check", outcome: faults.map(({ code }) => code).join() || "passed" });
  if (faults.length === 0) return { text: turn.text, citedIds: turn.citedIds, buttons: turn.buttons };
  if (work.faults.length > 0) return handedOff(turn.fault ? "model_failed" : "failed_checks");
  work.faults = faults.map(({ advice }) => advice);
  return null;
}
