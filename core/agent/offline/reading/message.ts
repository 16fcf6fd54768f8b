import { wantsOnlyAPerson } from "../../../cases/inbox/whole-message.ts";
import type { Button, Choice } from "../../../cases/outbox/notice.ts";
import type { MessageBody } from "../../../cases/tables.ts";
import { topicsOf } from "../../../policies/search/words/topics.ts";
import {
  asksForList,
  type Intent,
  isAboutAnOrder,
  isAboutOneOrder,
  procedureOf,
} from "../../../procedures/built-in.ts";
import { findMentions, type Mention, numberKey } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import type { Goods } from "../../tools/facts.ts";
import { certainly, type Guesser, guessIntent } from "../classifier.ts";
import type { Focus, Gist } from "../hints.ts";
import { wordsOf } from "../learning/vocabulary.ts";
import { type Ask, askOf, asksIn, withIntent } from "./asks.ts";
import { isCorrection, isPlainRequest, namesRefund, QUESTION, reportsFault } from "./cues.ts";
import { detailOf } from "./details.ts";
import { strangeWordsIn, withGoodsAlike } from "./goods.ts";
import { languageRequestIn } from "./language-request.ts";
import { isOnlyAPortion } from "./portion.ts";
import { shortAnswerIn } from "./short-answers.ts";

/** What a request is about shows in its opening; a model still gets all of it. */
export const CHARACTERS_READ = 1500;
const REQUEST_CERTAINTY = 0.5;

/** An order that is described is not the one in hand, whichever it may be. */
const ANOTHER_ORDER = anyOf(
  "i",
  /\b(?:other|another|different|previous|earlier|older|oldest|first|second|next|week's|month's|day's) (?:order|purchase|one|delivery|invoice)/,
  /\b(?:one|order) (?:before|after|from (?:last|yester)|(?:we|i) (?:placed|ordered|made|put))|(?:另外?一?|别的|其他的?|[上前下]一?|之前的?|最早的?)那?[个笔]?(?:订单|单)|另外那|[天周月][下的]{0,2}那/,
);
export const LATEST_ORDER = anyOf(
  "i",
  /\b(?:last|latest|newest|most recent|new) (?:order|purchase|one|po|invoice)\b(?! (?:date|day))|\b(?:ordered|placed|bought) (?:last|most recently)\b(?! (?:week|month|year|\w+day))|\bjust (?:placed|ordered)\b/,
  /(?:最后|最新|最近|刚刚?|刚才)(?:下|买|订|拍)?的?那?一?[个笔张]?订?单|最后(?:下|买|订|拍)的/,
);
/** A yes that repeats what it agrees to. */
const YES_DO_IT =
  /^\W*(?:yes|yeah|yep)\W+(?:please )?(?:refund|cancel|return) (?:it|them|that|those)\b|^(?:是的?|对|好的?|嗯|行)[,，\s]*那?就?(?:退|取消)[掉了]?吧?/i;
const CANCEL_IT =
  /^\P{L}*(?:\p{L}+\W+){0,2}(?:cancel|withdraw) (?:it|that)\b|^[^订单]{0,4}(?:取消|撤销)[^订单]{0,3}$/iu;
const THAT_ORDER =
  /\b(?:is|was|will|has|does|when'?s) (?:it|that|this)\b(?! (?:take|cost|possible|usual|normal))|[这那][张单笔]|它|^.{0,3}(?:哪天|几号|(?:什么|啥)时候)能?[到发]/i;
const BUT_NOT = /\b(?:not|but|keep|except|instead|or)\b|不|留|除了|或|还是/i;

/** Questions on policy that an order's own record answers better, once the order is named. */
const OF_AN_ORDER: Record<string, Intent> = {
  "return-window": "refund/question",
  "refund-amount": "refund/question",
  exclusions: "refund/question",
  cancellation: "refund/question",
  "refund-time": "refund-status/status",
  "delivery-time": "delivery/track",
  "dispatch-time": "delivery/track",
  carrier: "delivery/track",
  invoicing: "invoice/lookup",
  "payment-terms": "invoice/lookup",
  "invoice/unpaid": "invoice/lookup",
  "order-status/open": "order-status/status",
};

export function mentionOf(orderId: string): Mention {
  return { written: orderId, key: numberKey(orderId), looksLikeOrder: true };
}

/** A request that leaves nothing to guess. */
export function settled(intent: Intent, more: Partial<Gist> = {}): Gist {
  return { ...askOf("", certainly(intent)), also: [], wantsRefund: false, corrects: false, ...more };
}

/** `held` is the goods that the customer may be speaking of, where those are known. */
export function readMessage(message: MessageBody, before: Focus | undefined, held: Goods[]): Gist {
  const guess: Guesser = (words, weightOf) => guessIntent(withGoodsAlike(words, held), weightOf);
  const { text, choice } = message;
  if (choice && choice.kind !== "answer") return readChoice({ ...choice, label: text }, before);
  if (wantsOnlyAPerson(message)) return settled("human/asked");
  const { language, rest } = languageRequestIn(text.slice(0, CHARACTERS_READ), guess);
  if (language && shortAnswerIn(rest.replace(/[?？]/g, ""))) return settled("other/language", { language });
  return {
    ...(readAnswer(rest, before) ?? asNarrowing(rest, readWords(rest, before, guess), before, held)),
    language,
  };
}

function readChoice(choice: Button & Choice, before: Focus | undefined): Gist {
  if (choice.kind === "request_refund") {
    const accepted = { items: choice.items };
    return settled("refund/request", { orders: [mentionOf(choice.orderId)], wantsRefund: true, accepted });
  }
  if (choice.kind === "confirm" || choice.kind === "form")
    return settled("fault" in choice.request ? "human/claim" : "human/change");
  if (choice.kind !== "clarify") return settled("human/asked");
  return settled(choice.intent as Intent, {
    orders: choice.orderId ? [mentionOf(choice.orderId)] : [],
    detail: choice.detail,
    ...(choice.section && { section: choice.section, text: choice.label }),
    wantsRefund: Boolean(before?.wantsRefund) && before?.intent === choice.intent,
  });
}

/** "Yes" and "no" answer what was last asked. One of several is picked by its button or its name. */
function readAnswer(text: string, before: Focus | undefined): Gist | undefined {
  const { offered = [] } = before ?? {};
  const options = offered.filter(({ kind }) => kind !== "human");
  const isOneRefund = options.length === 1 && options[0]?.kind === "request_refund";
  const answer = shortAnswerIn(isOneRefund ? text.replace(YES_DO_IT, "yes ") : text);
  if (answer === "other/no" && options.some(({ kind }) => kind === "clarify")) return settled("other/confused");
  // Only its button withdraws a request, so "never mind" must bring that button.
  if (answer === "other/no" && offered.length === 0 && !before?.consent && isOnRequest(before))
    return settled("refund/decline", { orders: before?.mentions });
  if (answer !== "other/yes") return answer && settled(answer);
  if (before?.intent === "refund/decline") return settled("refund/decline", { orders: before.mentions });
  const [only, another] = options.length > 0 ? options : offered;
  return only && !another ? readChoice(only, before) : settled(answer);
}

function isOnRequest(before: Focus | undefined): boolean {
  return Boolean(
    before?.requested?.length && before.mentions.every(({ written }) => before.requested?.includes(written)),
  );
}

/** "No, only two" and "just the cups" say how much of the refund in hand is meant. */
function asNarrowing(text: string, read: Gist, before: Focus | undefined, held: Goods[]): Gist {
  const isOnOneRefund = before?.mentions.length === 1 && ["refund/request", "refund/question"].includes(before.intent);
  const isOtherMatter =
    reportsFault(text) || (QUESTION.test(text) && read.sure && !/^(?:refund|other)\//.test(read.intent));
  if (!isOnOneRefund || isOtherMatter || !isOnlyAPortion(text, held)) return read;
  if (findMentions(text).some(({ looksLikeOrder, key }) => looksLikeOrder || /\d{4}/.test(key))) return read;
  const { intent, wantsRefund, mentions: orders } = before;
  const narrows = !/\b(?:and|also|too)\b|也/i.test(text);
  const isWanted = wantsRefund && isPlainRequest(`refund ${text.replace(/^\W*(?:no|not all)\b/i, "")}`);
  return settled(intent, { written: text, text, orders, narrows, wantsRefund: isWanted });
}

function readWords(text: string, before: Focus | undefined, guess: Guesser): Gist {
  const [first, ...others] = asksIn(text, guess);
  const ask = aboutDescribedOrder(aboutNamedOrder(first, before), before);
  const corrects = isCorrection(text);
  const earlier = before && (isAboutAnOrder(before.intent) || before.detail) ? before : undefined;
  // "10kg of espresso" gives no order's number.
  const isExpected = (corrects || earlier?.mentions.length === 0) && ask.orders.some((it) => it.looksLikeOrder);
  const isOrderNumber =
    ask.intent === "other/order-number" &&
    (isExpected || ((ask.sure || QUESTION.test(text)) && !strangeWordsIn(ask.text).some(isWord)));
  if (ask.orders.length > 0 && (isOrderNumber || !wordsOf(ask.text).some(isWord)))
    return readNumber(ask, earlier, corrects);

  // To "which order?", a number with more words beside it is still the answer, unless they plainly say something else.
  const isLoose =
    !ask.sure || procedureOf(ask.intent) === "other" || (ask.intent === "human/claim" && !detailOf(ask.intent, text));
  const awaitsOrder = earlier && (earlier.mentions.length === 0 || (earlier.wantsRefund && !earlier.requested?.length));
  if (awaitsOrder && !asksForList(earlier.intent) && ask.orders.length > 0 && isLoose && !QUESTION.test(text))
    return settled(earlier.intent, { ...withIntent(ask, earlier.intent), detail: earlier.detail });

  // "Cancel it" and "just the first one" bring the buttons that withdraw what was requested.
  const isItem = ask.intent === "other/item" && ask.orders.length === 0 && !isPlainRequest(text);
  if (before && isOnRequest(before) && ask.orders.length === 0 && CANCEL_IT.test(text))
    return settled("refund/decline", { orders: before.mentions });
  if (isItem && before?.requested?.[1]) return settled("refund/decline", { orders: before.requested.map(mentionOf) });
  if (isItem && earlier) return settled(earlier.intent, following(withIntent(ask, earlier.intent), earlier));

  if (ask.intent === "other/item") ask.sure = false;

  // "Refund A, not B" and "refund A and keep B" are for a model or a button to settle.
  const isMixed =
    (ask.orders.filter(({ looksLikeOrder }) => looksLikeOrder).length > 1 && BUT_NOT.test(ask.written)) ||
    others.some(({ written, intent }) => namesRefund(written) && procedureOf(intent) !== "policy-question");
  const isRequest = ask.intent === "refund/request" && ask.certainty >= REQUEST_CERTAINTY;
  const named = [ask, ...others].find(({ orders }) => orders.length > 0)?.orders;
  const context = named ? { ...before, intent: ask.intent, wantsRefund: false, mentions: named } : before;
  return {
    ...following(ask, context),
    also: others.map((other) => following(aboutNamedOrder(other), context)),
    wantsRefund: isRequest && isPlainRequest(ask.written) && !isMixed,
    corrects,
  };
}

/** "And the one I ordered last?" asks the same as before, of another order. `understand` finds which. */
function aboutDescribedOrder(ask: Ask, before: Focus | undefined): Ask {
  const described = LATEST_ORDER.exec(ask.written) ?? ANOTHER_ORDER.exec(ask.written);
  if (!described || ask.orders.length > 0) return ask;
  const isBare = topicsOf(ask.written.replace(described[0], " ")).length === 0 && !isPlainRequest(ask.written);
  const wasLookUp = before && isAboutOneOrder(before.intent) && procedureOf(before.intent) !== "refund";
  if (isBare && wasLookUp) return withIntent(ask, before.intent);
  if (!LATEST_ORDER.test(ask.written) || !QUESTION.test(ask.written)) return ask;
  return asksForList(ask.intent) ? withIntent(ask, "order-status/status") : asOfAnOrder(ask);
}

function isWord(word: string): boolean {
  return !Number.isFinite(Number(word));
}

function aboutNamedOrder(ask: Ask, before?: Focus): Ask {
  const isInHand =
    before?.mentions.length === 1 &&
    isAboutOneOrder(before.intent) &&
    (THAT_ORDER.test(ask.written) || (before.intent === "invoice/lookup" && asOfAnOrder(ask).intent === before.intent));
  const isNamed = ask.orders.some(({ looksLikeOrder, key }) => looksLikeOrder || /^(?:PO|INV)/.test(key));
  const meant = isNamed || isInHand ? asOfAnOrder(ask) : ask;
  return isInHand && meant.sure && /^(?:invoice|delivery)\//.test(meant.intent)
    ? withIntent(meant, meant.intent)
    : meant;
}

function asOfAnOrder(ask: Ask): Ask {
  const intent = OF_AN_ORDER[ask.intent.replace("policy-question/", "")];
  return intent ? { ...ask, intent } : ask;
}

/** A bare number completes or corrects a request. After a finished one, it only asks about another order. */
function readNumber(ask: Ask, earlier: Focus | undefined, corrects: boolean): Gist {
  const isAwaited = corrects || earlier?.mentions.length === 0;
  const fresh = ask.orders.filter(({ key }) => !earlier?.mentions.some((old) => old.key === key));
  const isOver = (earlier && asksForList(earlier.intent)) || (earlier?.detail && !isAwaited);
  const intent = earlier && !isOver ? earlier.intent : "order-status/status";
  // Alone in a message, any number is meant as an order's.
  const [only, another] = ask.orders;
  const orders = only && !another && /\d$/.test(only.key) ? [{ ...only, looksLikeOrder: true }] : ask.orders;
  return settled(intent, {
    orders: corrects && fresh.length > 0 ? fresh : orders,
    wantsRefund: Boolean(earlier?.wantsRefund) && isAwaited && !QUESTION.test(ask.written),
    detail: isOver ? undefined : earlier?.detail,
    corrects,
  });
}

/** With no number of its own, a question about an order is about the last one. */
function following(ask: Ask, before: Focus | undefined): Ask {
  const follows = isAboutOneOrder(ask.intent) || (procedureOf(ask.intent) === "human" && ask.sure);
  if (!follows || !before || ask.orders.length > 0 || ANOTHER_ORDER.test(ask.written)) return ask;
  const isOnWaitingRefund = before.mentions.some(({ written }) => before.requested?.includes(written));
  if (ask.intent === "refund/decline" && before.requested?.length && !isOnWaitingRefund) return ask;
  return { ...ask, orders: before.mentions };
}
