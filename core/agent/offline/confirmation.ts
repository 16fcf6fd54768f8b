import { withoutEmojiCodes } from "../../cases/inbox/quoted.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import type { Request } from "../request/request.ts";
import { type Fact, factsOfKind } from "../tools/facts.ts";
import { portionMeant } from "./answers/refunds.ts";
import { type Hints, readRequest } from "./hints.ts";
import { QUESTION } from "./reading/cues.ts";
import { CHARACTERS_READ } from "./reading/message.ts";

/**
 * Stands between the offline assistant and a proposal. A refund goes ahead on a press, on a plain yes to its offer, or
 * when the request names the order and every other word is accounted for. Any other is read back first.
 */
export function needsConfirming(orderId: string, request: Request, hints: Hints, facts: Fact[]): boolean {
  return !isExact(orderId, request, hints, facts) || hasSecondThoughts(request);
}

function isExact(orderId: string, { history, text, mentions }: Request, hints: Hints, facts: Fact[]): boolean {
  // Once staff have written, a short answer may be meant for them.
  const answersUs = hints.messages[0]?.choice?.kind === "request_refund" || history.at(-1)?.from === "assistant";
  if (hints.accepted) return answersUs;
  const order = factsOfKind(facts, "order").find((each) => each.orderId === orderId);
  const hasUnreadWords = /[\p{L}\p{N}]/u.test(withoutEmojiCodes(text).slice(CHARACTERS_READ));
  if (!order || hasUnreadWords) return false;

  const key = numberKey(orderId);
  // As the whole answer to "which order?", its digits name it too.
  const namesOrder = mentions.some((each) => each.key === key || (!hints.written && key.endsWith(each.key)));
  const correctsRequest = Boolean(hints.narrows && answersUs && hints.before?.requested?.includes(orderId));
  const portion = portionMeant(hints, hints, history, order);
  if (typeof portion === "string" || !portion.isExact) return false;
  // Of an order that has partly left, no one request can be for the whole.
  const isSplit = !portion.items && order.items.some(({ toCome }) => toCome !== undefined);
  return (namesOrder || correctsRequest) && !isSplit;
}

/** Words typed since may take the request back. Only thanks and plain questions on other matters are sure not to. */
function hasSecondThoughts({ waiting = [] }: Request): boolean {
  const clauses = waiting
    .filter(({ choice }) => !choice)
    .flatMap(({ text }) => text.slice(0, CHARACTERS_READ).split(/[,，.。;；!！\n]/));
  return clauses.some((text) => {
    const { intent, sure, corrects } = readRequest([{ text }], undefined);
    const isQuestion = QUESTION.test(text) && !["refund", "human", "other"].includes(procedureOf(intent));
    return !["other/thanks", "other/yes"].includes(intent) && !(isQuestion && sure && !corrects);
  });
}
