import { creditFirst, isOnlyCredit, type OrderFacts } from "../../../actions/facts.ts";
import { isOffer, type Wanted } from "../../../actions/refund/quoting/quote.ts";
import { valued } from "../../../actions/units.ts";
import { humanButton } from "../../../approvals/buttons.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import { sumMinor } from "../../../values/money.ts";
import { offlineWords } from "../../../wording/offline.ts";
import type { Request } from "../../request/request.ts";
import { type FactOf, latestQuotes } from "../../tools/facts.ts";
import { useTools } from "../../tools/tools.ts";
import type { Hints } from "../hints.ts";
import type { Prompt } from "../prompt.ts";
import type { Ask } from "../reading/asks.ts";
import { CANCELS, namesRefund, RETURNS } from "../reading/cues.ts";
import { goodsIn } from "../reading/goods.ts";
import { portionIn } from "../reading/portion.ts";
import { calling, join, type Part, recite } from "./part.ts";

const ONLY = /\b(?:only|just|keep|keeping|except|not the)\b|[只就仅][要想]?(?:退|取消)|留|除了|不退/i;
/** Here goods say which order, and not how much of it. */
const BY_ITS_GOODS = /\b(?:one|order) with\b|那一?[个笔]?订?单/i;
const LINES_OFFERED_MAX = 5;
const LABEL_CHARACTERS_MAX = 60;

/** Proposes what is plainly wanted, and otherwise quotes it. `needsConfirming` has the last word on a proposal. */
export async function aboutRefund(prompt: Prompt): Promise<Part> {
  const { ask, hints, request, orders, own } = prompt;
  const isWanted = ask === hints && hints.wantsRefund;
  const isShared = own.filter(({ kind }) => kind === "order" || kind === "missing").length > 1;
  const parts = orders.map((order) => {
    const meant = portionMeant(ask, hints, request.history, order);
    // Nothing tells which of several orders the goods belong to.
    const portion = isShared && typeof meant !== "string" && meant.items ? "unclear" : meant;
    if (portion === "money" && isWanted) return calling("hand_off", { reason: "exception" });
    const offered = latestQuotes(own).find((it) => it.orderId === order.orderId && isOffer(it.record.result));
    if (portion === "unclear" && offered) return askWhichGoods(order, offered.record.inputs.facts, prompt);
    if (typeof portion === "string") return quote(order, null, prompt);
    return isWanted ? propose(order, portion.items, hints) : quote(order, portion.items, prompt);
  });
  return join(await Promise.all(parts));
}

/** An order number alone completes the wish before it, and "how much will I get?" is about the goods just spoken of. */
export function portionMeant(
  { written }: Ask,
  { accepted, before, mentions, corrects }: Hints,
  history: Request["history"],
  order: FactOf<"order">,
): ReturnType<typeof portionIn> {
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
  if (!quoted) return calling("hand_off", { reason: "cannot_help" });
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
    ({ items, label }, part): Button => ({
      kind: "request_refund",
      orderId,
      items,
      part,
      label: words[verbFor(items)](label),
    }),
  );
  return {
    text: [words.whichGoods(orderId), ...lines.map(({ label }) => `• ${label}`)].join("\n"),
    cites: [order],
    buttons: [...buttons, humanButton(language)],
  };
}
