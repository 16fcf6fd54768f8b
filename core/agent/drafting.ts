import { humanButton } from "../approvals/buttons.ts";
import { raisesLegalMatter } from "../cases/inbox/legal.ts";
import { wantsOnlyAPerson } from "../cases/inbox/whole-message.ts";
import { errorCode, log } from "../platform/telemetry/log.ts";
import { replyWords } from "../wording/replies.ts";
import { type Assistant, ModelUnavailable, type Run } from "./assistant.ts";
import { type Draft, handedOff } from "./draft.ts";
import { firstFollowed, withinLimits } from "./limits.ts";
import { spokenTo, withManners } from "./manners.ts";
import { procedureOfDraft } from "./matter.ts";
import { offlineAssistant } from "./offline/assistant.ts";
import type { Progress } from "./progress.ts";
import { MESSAGE_CHARACTERS_MAX, type Request } from "./request/request.ts";
import { copiesToRead, forFileAlone } from "./sent-files.ts";

/** Carries a request from its progress to a draft, and writes only checkpoints. With no assistant, staff get it. */
export async function draftReply(assistant: Assistant | null, run: Run, progress: Progress): Promise<Draft> {
  return withManners(assistant ? await draftAnswer(assistant, run, progress) : handedOff("model_failed"), run.request);
}

async function draftAnswer(assistant: Assistant, run: Run, progress: Progress): Promise<Draft> {
  const { request } = run;
  const chosen = needsModel(request) ? assistant : offlineAssistant;
  const standard = standardDraft(request, chosen);
  if (standard) {
    progress.procedure = procedureOfDraft(standard, progress);
    return standard.changes && !standard.token ? withinLimits(standard, request, progress) : standard;
  }
  if (progress.spent.modelCalls === 0) progress.following = firstFollowed(request);
  const answered = await chosen.answer(run, progress).catch((error: unknown) => {
    if (!(error instanceof ModelUnavailable)) throw error;
    log.warn({ merchantId: request.merchant.id, code: errorCode(error) }, "model unavailable; answering offline");
    // What was meant for staff stands.
    const { handOff, dataRequests } = progress.arranged;
    Object.assign(progress, { facts: [], lookups: [], filesRead: undefined, arranged: { handOff, dataRequests } });
    return request.text.trim() ? offlineAssistant.answer(run, progress) : forFileAlone(request);
  });
  const draft = withLegalHandOff(answered, request);
  progress.procedure = procedureOfDraft(draft, progress);
  return withinLimits(draft, request, progress);
}

/** All that stands ahead of an assistant: a bare request for a person, limits, and a change's buttons. */
function standardDraft(request: Request, chosen: Assistant): Draft | null {
  const { messages, language, merchant, overHourlyLimit, hasMoved, text } = request;
  const by = "application";
  // First, so that asking for a person passes every limit.
  if (messages.some(wantsOnlyAPerson)) return handedOff("asked");
  if (messages.some((message) => [...message.text].length > MESSAGE_CHARACTERS_MAX)) return handedOff("too_long");
  if (!text.trim() && (chosen === offlineAssistant || copiesToRead(request).length === 0)) return forFileAlone(request);
  if (hasMoved) return { by, text: replyWords[language].accessChanged };
  const choice = messages[0]?.choice;
  // These cost no model call, and to refuse one would lose what was typed or spend its button.
  if (choice?.kind === "confirm") return { by, changes: [choice.request], token: choice.token };
  if (choice?.kind === "form" || choice?.kind === "pick") return { by, changes: [choice.request] };
  if (!overHourlyLimit) return null;
  const limit = merchant.settings.requestsPerHour ?? 0;
  return { by, text: replyWords[language].tooMany(limit), buttons: [humanButton(language)] };
}

/**
 * A refund's button leaves nothing to interpret, and someone who has since asked for a person must not wait. What is
 * only listened to is never sent to a model.
 */
function needsModel({ messages, waiting = [] }: Request): boolean {
  if (spokenTo({ messages }) === "listener") return false;
  return !messages.some(({ choice }) => choice?.kind === "request_refund") && !waiting.some(wantsOnlyAPerson);
}

/** A legal question or threat ends with staff, whatever was made of it. Words that rest on no source are dropped. */
function withLegalHandOff(draft: Draft, { text }: Request): Draft {
  if (draft.handOff || !raisesLegalMatter(text)) return draft;
  const { text: _unsourced, buttons: _answers, ...rest } = draft;
  return { ...(draft.citedIds?.length ? draft : rest), changes: undefined, handOff: { reason: "legal" } };
}
