import { withoutEmojiCodes } from "../../cases/inbox/quoted.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import { findMentions, numberKey } from "../../shop/order-numbers.ts";
import type { RefundRequest } from "../intention.ts";
import { withoutLanguageRequest } from "../offline/cues.ts";
import { readRequest } from "../offline/hints.ts";
import { goodsNamedIn, itemsCalled } from "../offline/named-goods.ts";
import { itemsNamedIn, KEPT } from "../offline/named-items.ts";
import { isUnmistakableRequest } from "../offline/refund-cues.ts";
import type { Request } from "../request.ts";
import { type Fact, type FactOf, factsOfKind } from "../tools/facts.ts";

const CHARACTERS_MAX = 1500;

/**
 * Stands between the offline assistant and a proposal, however it read the words. A refund goes ahead on a press, or
 * when this same request names the order and every item that it names is in it. Any other waits for a press.
 */
export function confirmUnlessExact(refund: RefundRequest, request: Request, facts: Fact[]): RefundRequest {
  if (request.hints.pressed) return { ...refund, unconfirmed: hasSecondThoughts(request) };
  const order = factsOfKind(facts, "order").find(({ orderId }) => orderId === refund.orderId);
  if (!order || request.text.length > CHARACTERS_MAX) return { ...refund, unconfirmed: true };

  // An order number alone completes an earlier wish, and with it whatever goods that wish named.
  const wish = request.hints.text
    ? undefined
    : request.history.findLast(({ from, text }) => from === "customer" && isUnmistakableRequest(text))?.text;
  if (wish && goodsNamedIn(wish).length > 0) return { ...refund, items: itemsNamedIn(wish, order), unconfirmed: true };

  const words = withoutLanguageRequest(withoutEmojiCodes(request.text)).normalize("NFKC");
  const namesOrder = findMentions(words).some(({ key }) => key === numberKey(refund.orderId));
  const isExact = namesOrder && namesOnlyItsItems(words, order, refund) && !hasSecondThoughts(request);
  return { ...refund, unconfirmed: !isExact };
}

function namesOnlyItsItems(words: string, order: FactOf<"order">, { items }: RefundRequest): boolean {
  const named = goodsNamedIn(words).map((phrase) => itemsCalled(phrase, order));
  if (named.length === 0) return true;
  if (named.some((itemIds) => itemIds.length !== 1)) return false;
  if (KEPT.test(words)) return items !== null;
  const asked = items?.map(({ itemId }) => itemId) ?? order.items.map(({ id }) => id);
  return new Set(named.flat()).size === asked.length && named.flat().every((id) => asked.includes(id));
}

/** Words typed since may take the request back. Only thanks and plain questions on other matters are sure not to. */
function hasSecondThoughts({ waiting = [] }: Request): boolean {
  const clauses = waiting
    .filter(({ choice }) => !choice)
    .flatMap(({ text }) => text.slice(0, CHARACTERS_MAX).split(/[,，.。;；!！\n]/));
  return clauses.some((text) => {
    const { intent, sure, corrects } = readRequest([{ text }], undefined);
    const isQuestion = /[?？吗]/.test(text) && !["refund", "human", "other"].includes(procedureOf(intent));
    return intent !== "other/thanks" && !(isQuestion && sure && !corrects);
  });
}
