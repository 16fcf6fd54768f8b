import { isRefused } from "../../actions/refund/request.ts";
import { saysWhatFor } from "../../cases/desk/hand-off.ts";
import { isSmallTalk } from "../../cases/inbox/whole-message.ts";
import { type LastWord, leftOpenBy } from "../../cases/loose-ends/last-word.ts";
import { offersPerson } from "../../cases/outbox/open-question.ts";
import type { Case } from "../../cases/tables.ts";
import type { ProcedureId } from "../../procedures/built-in.ts";
import type { Draft } from "../draft.ts";
import type { Request } from "../request/request.ts";
import type { Response } from "./compose.ts";

/** How a response leaves the request. Where it does several things, what is still open counts. */
export function lastWordOf(response: Response, draft: Draft, { text, messages }: Request): LastWord {
  const { reply, plans, changes, quotes, uncovered } = response;
  const isRefusal =
    draft.refuses ||
    plans.some(isRefused) ||
    quotes.some(({ record }) => record.result.outcome === "refused" && offersPerson(reply)) ||
    changes.some(({ stage, news }) => stage === "not_offered" && offersPerson(news));
  if (isRefusal) return "refusal";
  const hasSubstance =
    [reply.cited, reply.statusLines, plans, changes].some(({ length }) => length > 0) ||
    messages.some(({ choice }) => choice);
  if (!hasSubstance && text.trim() && isSmallTalk(text)) return "small_talk";
  const isMissing =
    reply.cited.some(({ id }) => id.startsWith("missing:")) || changes.some(({ stage }) => stage === "hidden");
  const open = leftOpenBy(reply);
  if (open === "choices") return open;
  if (uncovered || draft.lost || draft.needsLink || isMissing) return "no_answer";
  const isMade = plans.length > 0 || changes.some(({ stage }) => stage === "submitted");
  return open ?? (isMade ? "request_made" : "answer");
}

/** What first took a case to staff stays its topic. A bare call for a person is about whatever came before it. */
export function topicAfter(
  { topic, handOffReason }: Case,
  procedure: ProcedureId,
  { handOff }: Response,
): string | null {
  if (handOffReason) return topic;
  if (procedure !== "human" && procedure !== "other") return procedure;
  return handOff && saysWhatFor(handOff.reason) ? handOff.reason : topic;
}
