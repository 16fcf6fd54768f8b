import { requestsLike } from "../../actions/requests.ts";
import { soundOf } from "../../cases/inbox/chatter.ts";
import { isSmallTalk } from "../../cases/inbox/whole-message.ts";
import type { Run } from "../assistant.ts";
import { checkDraft } from "../checks/draft.ts";
import { lacksAnAnswer, plainlyRefuses } from "../checks/refusals.ts";
import { type Arrangements, type Draft, handedOff, type Words } from "../draft.ts";
import { spokenTo } from "../manners.ts";
import type { Progress } from "../progress.ts";
import { forFileAlone } from "../sent-files.ts";
import type { ToolResult } from "../tools/tool.ts";
import { useTools } from "../tools/tools.ts";
import { brief } from "./briefing.ts";
import { callWithinBudget } from "./budget.ts";
import type { Model, Turn } from "./client.ts";
import { showFiles } from "./files.ts";
import { firstMessage, nextMessage } from "./messages.ts";
import { prefixFor } from "./prefix.ts";

/** One request is one conversation, which is only appended to. After a crash a new one starts from the progress. */
export async function converse(model: Model, run: Run, progress: Progress): Promise<Draft> {
  if (progress.facts.length === 0) await brief(run, progress);
  const files = await showFiles(run, progress);
  if (!run.request.text.trim() && files.blocks.length === 0) return forFileAlone(run.request);
  const quoted = [...run.request.quoted, ...files.texts.map((text) => ({ kind: "quote" as const, text }))];
  const checked = { ...run, request: { ...run.request, quoted } };
  const prefix = prefixFor(run.request);
  const messages = [firstMessage(run.request, progress, files.blocks)];
  for (;;) {
    const turn = await callWithinBudget(model, { ...prefix, messages }, run, progress, files.mediaTokens);
    if (!turn) return handedOff("budget", progress.arranged);
    if (turn.fault === "refused") return handedOff("model_failed", progress.arranged);

    const { facts: inView, language } = progress;
    const results = await useTools(turn.calls, run, progress);
    if (!results) return handedOff("budget", progress.arranged);
    // Sources are held in words, so another language needs them afresh.
    if (progress.language !== language) await brief(run, progress);

    const { isSilent, ...arranged } = progress.arranged;
    progress.arranged = arranged;
    const saysNothing = results.every((result) => result.arranges?.isSilent || result.note) && !hasAny(arranged);
    // Words beside either call are not sent, so they need no check.
    if (isSilent && saysNothing) return { by: model.name, isSilent };
    if (arranged.handOff?.reason === "unsure" && spokenTo(run.request)) return { by: model.name, ...arranged };

    const words = finalWords(turn, results);
    const faults = words ? faultsIn(words, turn, checked, { ...progress, facts: inView }) : [];
    if (words && faults.length === 0) return draftOf(model.name, words, run, progress);
    if (words && progress.wasSentBack) return withoutWords(turn, progress);
    progress.wasSentBack ||= faults.length > 0;
    const learnt = progress.facts.filter((fact) => !inView.includes(fact));
    messages.push(...turn.said, nextMessage(turn.calls, results, learnt, faults));
  }
}

function hasAny(arranged: Arrangements): boolean {
  return Object.values(arranged).some(Boolean);
}

/** The words that end the request, or null while a call's result has yet to be read. */
function finalWords({ text, citedIds }: Turn, results: ToolResult[]): Words | null {
  if (results.length === 0) return { text, citedIds };
  const ends = ({ arranges, words }: ToolResult): boolean => Boolean(arranges ?? words);
  if (!results.some(ends) || !results.every((result) => ends(result) || result.note || result.language)) return null;
  const given = results.flatMap(({ words }) => words ?? []);
  // Text beside a call is a last resort, and "I'll request that now" must not stand above a refusal.
  const proposes = results.some(
    ({ arranges }) => arranges?.refunds ?? arranges?.files ?? arranges?.changes ?? arranges?.needsLink,
  );
  if (given.every(({ buttons }) => buttons) && (citedIds.length > 0 || !proposes)) given.unshift({ text, citedIds });
  const texts = given.sort((a, b) => Number(!!a.buttons) - Number(!!b.buttons)).flatMap((each) => each.text || []);
  return {
    text: texts.filter((each, at) => !texts.slice(0, at).some((earlier) => earlier.includes(each))).join("\n\n"),
    citedIds: [...new Set(given.flatMap((each) => each.citedIds ?? []))],
    buttons: given.findLast(({ buttons }) => buttons)?.buttons,
    refuses: given.some(({ refuses }) => refuses),
  };
}

function faultsIn(words: Words, turn: Turn, { request, trace }: Run, { facts, arranged }: Progress): string[] {
  // With only status lines to give, there is nothing for a model to add.
  const mayBeEmpty =
    hasAny(arranged) ||
    facts.some(({ id, kind }) => (kind === "refunds" || kind === "changes") && words.citedIds?.includes(id));
  const isPricing = arranged.changes?.some((each) => requestsLike(each).showsPrices);
  const faults = turn.fault
    ? [{ code: turn.fault, advice: "The reply was cut off or malformed; keep it short" }]
    : checkDraft(words, { ...request, facts, isPricing }).filter(({ code }) => !(code === "empty" && mayBeEmpty));
  trace.push({ step: "check", outcome: faults.map(({ code }) => code).join() || "passed" });
  return faults.map(({ advice }) => advice);
}

function draftOf(by: string, words: Words, { request }: Run, { arranged, language }: Progress): Draft {
  const hasPoint = hasAny(arranged) || words.buttons || words.citedIds?.length || language;
  const asksNothing = isSmallTalk(request.text) || soundOf(request.text) === "chatter";
  const isUnanswered =
    lacksAnAnswer(words.text ?? "") || (!hasPoint && !asksNothing && !/[?？]$/.test(words.text ?? ""));
  const refuses = words.refuses || (!hasAny(arranged) && plainlyRefuses(words.text ?? "", request.text));
  return { by, ...arranged, ...words, refuses, isUnanswered };
}

/** The customer's request still goes ahead, in the application's own words. With none, staff take over. */
function withoutWords({ fault }: Turn, { arranged }: Progress): Draft {
  if (fault || !hasAny(arranged)) return handedOff(fault ? "model_failed" : "failed_checks", arranged);
  return { by: "application", ...arranged };
}
