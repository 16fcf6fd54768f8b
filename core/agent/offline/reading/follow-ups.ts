import { countWords } from "../../../cases/inbox/chatter.ts";
import { topicsOf } from "../../../policies/search/words/topics.ts";
import { asksForList, type Intent, isAboutAnOrder, isAboutOneOrder } from "../../../procedures/built-in.ts";
import { isBuiltLike, type Mention, mentionOf } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import type { Goods } from "../../tools/facts.ts";
import type { Focus } from "../focus.ts";
import type { Gist } from "../hints.ts";
import { type Ask, CLEAR, KEYWORDS_MAX, settled } from "./asks.ts";
import { isCorrection, isPlainRequest, namesOrder, namesRefund, reportsFault } from "./cues.ts";
import { detailOf } from "./details.ts";
import { goodsIn, strangeWordsIn } from "./goods.ts";
import { isOnlyAPortion } from "./portion.ts";

/** An order that is described is not the one in hand, whichever it may be. */
const ANOTHER_ORDER = anyOf(
  "i",
  /\b(?:other|another|different|previous|earlier|older|oldest|first|second|next|week's|month's|day's) (?:order|purchase|one|delivery|invoice)/,
  /\b(?:one|order) (?:before|after|(?:from|(?:we|i) (?:placed|ordered|made|put))(?: (?:on|in|last))?(?: \w+)?)|(?:另外?一?|别的|其他的?|[上前下]一?|之前的?|最早的?)那?[个笔]?(?:订单|单)|另外那|[天周月][下的]{0,2}那/,
);
export const LATEST_ORDER = anyOf(
  "i",
  /\b(?:last|latest|newest|most recent|new) (?:order|purchase|one|po|invoice)\b(?! (?:date|day))|\b(?:ordered|placed|bought) (?:last|most recently)\b(?! (?:week|month|year|\w+day))|\bjust (?:placed|ordered)\b/,
  /(?:最后|最新|最近(?!的?订单)|刚刚?|刚才)(?:下|买|订|拍)?的?那?一?[个笔张]?订?单|最后(?:下|买|订|拍)的/,
);
const THAT_ORDER =
  /\b(?:is|was|will|has|does|when'?s) (?:it|that|this)\b(?! (?:take|cost|possible|usual|normal))|\b(?:on|for) that one\b|[这那][张单笔]|它|^.{0,3}(?:哪天|几号|(?:什么|啥)时候)能?[到发]/i;
const CANCEL_IT =
  /^\P{L}*(?:\p{L}+\W+){0,2}(?:cancel|withdraw) (?:it|that)\b|^[^订单]{0,4}(?:取消|撤销)[^订单]{0,3}$/iu;
export const SMALL_TALK = /^other\/(?:thanks|yes|no|language|confused|greeting)$/;

/** Questions that an order's own record answers better, once it is known which order is meant. */
const OF_AN_ORDER: [RegExp, Intent][] = [
  [/\/(?:return-window|refund-amount|exclusions|cancellation)$/, "refund/question"],
  [/\/refund-time$/, "refund-status/status"],
  [/\/(?:delivery-time|dispatch-time|carrier|track)$/, "delivery/track"],
  [/\/(?:invoicing|payment-terms|unpaid|lookup)$/, "invoice/lookup"],
  [/\/open$/, "order-status/status"],
];

export function isOnRequest(before: Focus | undefined): boolean {
  return Boolean(before?.requested?.[0] && before.mentions.every(({ written }) => before.requested?.includes(written)));
}

/** Words with no matter of their own complete the last one: with its order, its goods, their number or a photo. */
export function carriedOn(ask: Ask, before: Focus | undefined, held: Goods[], hasFile: boolean): Gist | undefined {
  // After a price, "and the 16s?" gives a size.
  if (before?.intent === "other/product" && !namesOrder(ask.written)) return undefined;
  const isOpen = before?.detail || (before && isAboutAnOrder(before.intent) && !asksForList(before.intent));
  const numbered = byNumberAlone(ask, isOpen ? before : undefined);
  if (numbered || !before) return numbered;
  const { intent, mentions, detail, requested = [] } = before;
  // A postcode or a tax number looks much like an order's.
  const inHand = mentions.map(({ key }) => key);
  const others = ask.orders.filter(({ key, looksLikeOrder }) => looksLikeOrder && !inHand.includes(key));
  if (inHand[0] && others.some(({ key }) => !detail || isBuiltLike(key, inHand))) return undefined;
  // "Make that six" changes the order that is being put together, and no earlier one that holds those goods.
  const isUnclear =
    !ask.isQuestion && (!ask.sure || isCorrection(ask.written) || /\/(?:item|confused)$/.test(ask.intent));
  const amends = ask.intent === "human/change" || (before.isOffered && isUnclear && !ask.intent.startsWith("human/"));
  if (intent === "human/order" && amends && !others[0] && !ANOTHER_ORDER.test(ask.written)) return settled(intent, ask);
  const isOwnMatter =
    ask.intent === "human/asked" || (ask.isQuestion && ask.sure && !/^(?:refund|other)\//.test(ask.intent));
  if (hasFile && intent === "human/claim" && before.isOffered !== undefined && !isOwnMatter)
    return settled(intent, { ...ask, orders: mentions, detail });
  // "Cancel it" and "just the first one" bring the buttons that withdraw what was requested.
  if (isOnRequest(before) && !ask.orders[0] && CANCEL_IT.test(ask.written))
    return settled("refund/decline", { orders: mentions });
  const narrowed = isOwnMatter ? undefined : narrowing(ask, before, held);
  if (!narrowed && ask.intent === "other/item" && requested[1])
    return settled("refund/decline", { orders: requested.map(mentionOf) });
  return narrowed ?? (isOpen ? completing(ask, before, held) : undefined);
}

/** A bare number completes or corrects a request. After a finished one, it only asks about another order. */
function byNumberAlone({ written, text, intent, orders, isQuestion }: Ask, open: Focus | undefined): Gist | undefined {
  const corrects = isCorrection(written);
  const isAwaited = corrects || open?.mentions.length === 0;
  const saysNoMore = countWords(text) <= KEYWORDS_MAX && !strangeWordsIn(text).some((word) => /\D/.test(word));
  const isNumber = intent === "other/order-number" && (isAwaited || saysNoMore);
  // After a question on a sum, "no, 3000" corrects that sum.
  if (corrects && !open?.mentions[0] && !namesOrder(written)) return undefined;
  if (!orders[0] || (!isNumber && /\p{L}/u.test(text))) return undefined;
  const fresh = orders.filter(({ key }) => !corrects || !open?.mentions.some((old) => old.key === key));
  // Alone in a message, any number is meant as an order's.
  const meant = orders[1] ? (fresh[0] ? fresh : orders) : [{ ...orders[0], looksLikeOrder: /\d$/.test(orders[0].key) }];
  if (!open || (open.detail && !isAwaited)) return settled("order-status/status", { orders: meant, corrects });
  const wantsRefund = open.wantsRefund && isAwaited && !isQuestion;
  return settled(open.intent, { orders: meant, detail: open.detail, corrects, wantsRefund });
}

/** "No, only two" and "just the cups" say how much of the refund in hand is meant. */
function narrowing(
  { written }: Ask,
  { intent, mentions: orders, wantsRefund }: Focus,
  held: Goods[],
): Gist | undefined {
  const isOnOneRefund = orders.length === 1 && /^refund\/(?:request|question)/.test(intent);
  if (!isOnOneRefund || /\d{4}/.test(written) || reportsFault(written) || !isOnlyAPortion(written, held))
    return undefined;
  const isWanted = wantsRefund && isPlainRequest(`refund ${written.replace(/^\W*(?:no|not all)\b/i, "")}`);
  const narrows = !/\b(?:and|also|too)\b|也/i.test(written);
  return settled(intent, { written, text: written, orders, narrows, wantsRefund: isWanted });
}

/** Words that point at an order, or give the details of a change: "the teapot", "blue, please", "and my last one?" */
function completing(ask: Ask, { intent, mentions, detail, wantsRefund }: Focus, held: Goods[]): Gist | undefined {
  const { written, text, orders } = ask;
  const [described] = LATEST_ORDER.exec(written) ?? ANOTHER_ORDER.exec(written) ?? [];
  const isBare = described && !topicsOf(written.replace(described, " "))[0] && !isPlainRequest(written);
  if (isBare && !/^(?:refund|human)\//.test(intent)) return settled(intent, ask);
  const isFormOpen = detail && mentions[0];
  if (isFormOpen && ask.intent === intent)
    return settled(intent, { ...ask, orders: mentions, detail: detailOf(intent, text) ?? detail });
  // "Just refund it" is still the claim, where no fee is due.
  const settlesClaim = isFormOpen && intent === "human/claim" && ask.intent === "refund/request" && !orders[0];
  // The number that was asked for may come with a question: "5117, can you send it again?"
  if ((detail || !mentions[0]) && orders[0] && ask.certainty < CLEAR)
    return settled(intent, { ...ask, orders: mentions[0] ? mentions : orders, detail });
  if (ask.isQuestion || SMALL_TALK.test(ask.intent) || (namesRefund(written) && !settlesClaim)) return undefined;
  const isFew = countWords(text) <= KEYWORDS_MAX && !ask.intent.startsWith("human/");
  const isLoose = !ask.sure || isFew || settlesClaim || /^other\/|\/order$/.test(ask.intent);
  const points = orders[0] ? !mentions[0] : ask.intent === "other/item" || goodsIn(text, held).items[0];
  if (!isLoose || !(isFormOpen || points)) return undefined;
  if (mentions[0]) return settled(intent, { ...ask, orders: mentions, detail });
  return settled(intent, { ...ask, detail, wantsRefund: wantsRefund && !orders[0] });
}

/** With no number of its own, a question about an order is about one that the message names, or else the last. */
export function ofItsOrder(ask: Ask, before: Focus | undefined, named: Mention[] | undefined): Ask {
  const { written, orders } = ask;
  const better = OF_AN_ORDER.find(([asked]) => asked.test(ask.intent))?.[1];
  const [only, another] = before && isAboutOneOrder(before.intent) ? before.mentions : [];
  const goesOn = THAT_ORDER.test(written) || (better === "invoice/lookup" && before?.intent === better);
  if (better && only && !another && !orders[0] && goesOn) return settled(better, { ...ask, orders: [only] });
  const isNamed = orders.some(({ looksLikeOrder, key }) => looksLikeOrder || /^(?:PO|INV)/.test(key));
  const intent = ((isNamed || LATEST_ORDER.test(written)) && better) || ask.intent;
  const follows = isAboutOneOrder(intent) || (intent.startsWith("human/") && ask.sure);
  const isOtherRequest = intent === "refund/decline" && before?.requested?.[0] && !isOnRequest(before);
  const isApart = orders[0] || !follows || ANOTHER_ORDER.test(written) || isOtherRequest;
  const sure = ask.sure && intent !== "other/item";
  return { ...ask, intent, sure, orders: isApart ? orders : (named ?? before?.mentions ?? []) };
}
