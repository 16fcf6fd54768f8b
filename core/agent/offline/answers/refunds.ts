import { creditFirst, isOnlyCredit, type OrderFacts } from "../../../actions/facts.ts";
import { isOffer, type Wanted } from "../../../actions/refund/quoting/quote.ts";
import { valued } from "../../../actions/units.ts";
import { humanButton } from "../../../approvals/buttons.ts";
import { withoutEmojiCodes } from "../../../cases/inbox/quoted.ts";
import type { MessageBody } from "../../../cases/inbox/tables.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import { numberKey } from "../../../shop/order-numbers.ts";
import { sumMinor } from "../../../values/money.ts";
import { offlineWords } from "../../../wording/offline.ts";
import { type FactOf, latestQuotes } from "../../tools/facts.ts";
import { useTools } from "../../tools/tools.ts";
import { type Hints, readRequest } from "../hints.ts";
import type { Prompt } from "../prompt.ts";
import { CANCELS, namesRefund, QUESTION, RETURNS } from "../reading/cues.ts";
import { goodsIn } from "../reading/goods.ts";
import { CHARACTERS_READ } from "../reading/message.ts";
import { type Portion, portionIn } from "../reading/portion.ts";
import { calling, join, type Part, recite, toStaff } from "./part.ts";

const ONLY = /\b(?:only|just|keep|keeping|except|not the)\b|[只就仅][要想]?(?:退|取消)|留|除了|不退/i;
/** Here goods say which order, and not how much of it. */
const BY_ITS_GOODS = /\b(?:one|order) with\b|那一?[个笔]?订?单/i;
const LINES_OFFERED_MAX = 5;
const LABEL_CHARACTERS_MAX = 60;

/** Proposes what is plainly wanted, and otherwise quotes it. */
export async function aboutRefund(prompt: Prompt): Promise<Part> {
  const { ask, hints, orders, own } = prompt;
  const isWanted = ask === hints && hints.wantsRefund;
  const isShared = own.filter(({ kind }) => kind === "order" || kind === "missing").length > 1;
  const parts = orders.map((order) => {
    const meant = portionMeant(order, prompt);
    // Nothing tells which of several orders the goods belong to.
    const portion = isShared && typeof meant !== "string" && meant.items ? "unclear" : meant;
    if (portion === "money" && isWanted) return toStaff("exception");
    const offered = latestQuotes(own).find((it) => it.orderId === order.orderId && isOffer(it.record.result));
    if (portion === "unclear" && offered) return askWhichGoods(order, offered.record.inputs.facts, prompt);
    if (typeof portion === "string") return quote(order, null, prompt);
    if (!isWanted) return quote(order, portion.items, prompt);
    return { ...propose(order, portion.items, hints), exact: isExact(order, portion, prompt) ? [order.orderId] : [] };
  });
  return join(await Promise.all(parts));
}

/**
 * A refund goes ahead on a press, on a plain yes to its offer, or when the request names the order and every other
 * word is accounted for. Any other is read back first.
 */
function isExact({ orderId, items }: FactOf<"order">, portion: Portion, { request, hints }: Prompt): boolean {
  const { history, messages, mentions, text, waiting = [] } = request;
  if (waiting.some(mayTakeBack) || /[\p{L}\p{N}]/u.test(withoutEmojiCodes(text).slice(CHARACTERS_READ))) return false;
  // Once staff have written, a short answer may be meant for them.
  const answersUs = messages[0]?.choice?.kind === "request_refund" || history.at(-1)?.from === "assistant";
  if (hints.accepted) return answersUs;
  // As the whole answer to "which order?", its digits name it too.
  const isNamed = mentions.some(({ key }) =>
    hints.written ? numberKey(orderId) === key : numberKey(orderId).endsWith(key),
  );
  const correctsRequest = Boolean(hints.narrows && answersUs && hints.before?.requested?.includes(orderId));
  // Of an order that has partly left, no one request can be for the whole.
  const isSplit = !portion.items && items.some(({ toCome }) => toCome !== undefined);
  return portion.isExact && (isNamed || correctsRequest) && !isSplit;
}

/** Of words that follow a request, only thanks and plain questions on other matters are sure not to. */
export function mayTakeBack({ text, choice }: MessageBody): boolean {
  return (choice ? [] : text.slice(0, CHARACTERS_READ).split(/[,，.。;；!！\n]/)).some((clause) => {
    const { intent, sure, corrects } = readRequest([{ text: clause }], undefined);
    const isQuestion = QUESTION.test(clause) && sure && !corrects && !/^(?:refund|human|other)\//.test(intent);
    return !isQuestion && intent !== "other/thanks" && intent !== "other/yes";
  });
}

/** An order number alone completes the wish before it, and "how much will I get?" is about the goods just spoken of. */
function portionMeant(order: FactOf<"order">, { ask, hints, request }: Prompt): ReturnType<typeof portionIn> {
  const [{ written }, { history }, { accepted, before, mentions, corrects }] = [ask, request, hints];
  if (accepted) return { items: accepted.items, isExact: true };
  const [inHand] = before?.mentions ?? [];
  const isSameOrder = inHand?.written === order.orderId;
  const wish = history.findLast(({ from, text }) => from === "customer" && !/^\W*\S*\d\W*$/.test(text))?.text ?? "";
  const goesOn = before?.intent.startsWith("refund/");
  const isOnlyOrder = !written || (!inHand && BY_ITS_GOODS.test(written) && !namesRefund(written));
  const [goods, another] = goodsIn(wish, order.items).items;
  const lacksGoods = (isSameOrder || !inHand) && !before?.items && !goodsIn(written, order.items).items[0];
  const carried = lacksGoods && goods && !another ? [{ itemId: goods.id, quantity: goods.quantity }] : undefined;
  if (!goesOn || !(isOnlyOrder || carried))
    return portionIn(written, order, isSameOrder && !mentions[0] ? before?.items : null);
  const portion = isOnlyOrder ? portionIn(wish, order) : portionIn(written, order, carried);
  // A wish that named no order does not say that all of this one is meant.
  return typeof portion === "string" || !(portion.items || (order.items[1] && !corrects))
    ? portion
    : { ...portion, isExact: false };
}

function propose(order: FactOf<"order">, items: Wanted[] | null, hints: Hints): Part {
  const { accepted, narrows, text, before, corrects } = hints;
  // A new number for the same goods takes the place of the old one. Other goods join them.
  const isRestated = (before?.items ?? []).every(({ itemId }) => items?.some((each) => each.itemId === itemId));
  const isSameOrder = before?.mentions[0]?.written === order.orderId;
  const only_these = Boolean(accepted || narrows || ONLY.test(text) || (isSameOrder && isRestated));
  return calling("propose_refund", { ...inputOf(order, items, hints), replaces_earlier: corrects, only_these });
}

async function quote(order: FactOf<"order">, items: Wanted[] | null, prompt: Prompt): Promise<Part> {
  const call = { name: "quote_refund", input: inputOf(order, items, prompt.hints) };
  const facts = items ? ((await useTools([call], prompt, prompt.progress))?.[0]?.facts ?? []) : prompt.own;
  const quoted = latestQuotes(facts).find(({ orderId }) => orderId === order.orderId);
  if (!quoted) return toStaff();
  return join([recite([quoted], prompt.language), { cites: facts.filter(({ id }) => quoted.ruleIds.includes(id)) }]);
}

/** On a partly dispatched order, the verb tells the units that have come from those that are still to come. */
function inputOf({ orderId }: FactOf<"order">, items: Wanted[] | null, { text }: Hints): object {
  const [returns, cancels] = [RETURNS.test(text), CANCELS.test(text)];
  return {
    order_id: orderId,
    items: items?.map(({ itemId, quantity }) => ({ item_id: itemId, quantity })),
    has_shipped: items?.[0]?.hasShipped ?? (returns === cancels ? undefined : returns),
  };
}

/** A lone button would be taken by a yes, so an order of one line gets none. */
function askWhichGoods(order: FactOf<"order">, facts: OrderFacts, { language }: Prompt): Part {
  const { orderId, items } = order;
  const words = offlineWords[language];
  const lines = items.map(({ id, name, nameZh, quantity }) => ({
    items: [{ itemId: id, quantity }],
    label: `${[...((language === "zh" && nameZh) || name)].slice(0, LABEL_CHARACTERS_MAX).join("")} × ${quantity}`,
  }));
  const verbFor = (units: Wanted[] | null): "credit" | "refund" => {
    const goodsMinor = sumMinor(valued(units ?? lines.flatMap((line) => line.items), facts));
    return isOnlyCredit(creditFirst(goodsMinor + (units ? 0 : facts.shippingMinor), facts)) ? "credit" : "refund";
  };
  const isOffered = lines.length > 1 && lines.length <= LINES_OFFERED_MAX;
  const buttons = (isOffered ? [...lines, { items: null, label: words.wholeOrder }] : []).map(
    ({ items, label }, part): Button => {
      return { kind: "request_refund", orderId, items, part, label: words[verbFor(items)](label) };
    },
  );
  const text = [words.whichGoods(orderId), ...lines.map(({ label }) => `• ${label}`)].join("\n");
  return { text, cites: [order], buttons: [...buttons, humanButton(language)] };
}
