import { humanButton } from "../../../approvals/buttons.ts";
import { isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import type { ChangeKind } from "../../../policies/revisions/document.ts";
import type { Variant } from "../../../shop/catalogue/product.ts";
import { distinct } from "../../../values/groups.ts";
import { offerWords } from "../../../wording/changes/offers.ts";
import { CLAIM_FAULTS } from "../../../wording/changes/refusals.ts";
import { offlineWords } from "../../../wording/offline.ts";
import { filesIn } from "../../sent-files.ts";
import { type FactOf, factsOfKind, type Goods } from "../../tools/facts.ts";
import type { Prompt } from "../prompt.ts";
import { countsIn } from "../reading/counts.ts";
import { CLAUSE_END, isChangeOfMind, reportsFault } from "../reading/cues.ts";
import { detailOf } from "../reading/details.ts";
import { goodsIn, wordsBesideGoods } from "../reading/goods.ts";
import { variantsNamedIn, variantWanted } from "../reading/variants.ts";
import { aboutOrders } from "./orders.ts";
import { calling, type Part } from "./part.ts";

/** "换一个颜色" counts nothing. */
const A_THING = /(?<=[换改]成?)一个/g;
const LACKING = /missing|short|less|fewer|never|[少缺差漏没未]/i;
const CAME = /\b(?:got|received|only|came|arrived|counted)\b(?!.*(?:missing|short))|(?<![少没未漏])[收只]到|只有/i;
/** In "all but 2 are broken" and "2 are fine, the rest smashed", the number is of the sound ones. */
const COUNTS_THE_OTHERS = /\b(?:all but|except|rest|others?)\b|其[他它余]|剩|除了/i;
const GIVES_NEW_TOTAL =
  /\b(?:to \d|make (?:it|that)|only (?:need|want)|enough|instead|not \d|rather than)|[改减][成为到]|只要|就[够行]/i;
const HOLDS_SEVERAL = /\b(?:of|x) ?\d|\d ?(?:x|pk|pack|ct|\/)|装/i;
const PACKING = /box|case|pack|carton|bag|tray|canister|roll|[箱盒包袋罐卷]/i;
const SUBJECTS = ["address", "items", "invoice"] as const;
const KINDS_OF: Record<string, ChangeKind[]> = {
  address: ["address_change"],
  items: ["item_change", "exchange"],
  invoice: ["invoice_change"],
  ...Object.fromEntries(CLAIM_FAULTS.map((fault) => [fault, ["replacement"]])),
};

/**
 * Offers what the words spell out, and otherwise shows the form. Either way the details are read back, so a wrong
 * guess costs a press. Nothing when it is a matter for staff.
 */
export async function aboutChange(prompt: Prompt): Promise<Part | undefined> {
  const { ask, hints, language, records, orders } = prompt;
  const [order] = orders;
  if (!records.isLinked || !(ask.intent === "human/claim" || ask.intent === "human/change")) return undefined;
  // An answer to "which order?" completes what was said before it.
  const said =
    hints.detail && hints.before?.mentions.length === 0 ? `${prompt.saidLast}\n${ask.text}`.trim() : ask.text;
  // Faulty goods are a claim, whatever is asked for them.
  const isClaim = ask.intent === "human/claim" || (Boolean(order?.isDispatched) && reportsFault(ask.written));
  const namesGoods = !isClaim && order && goodsIn(said, order.items).items.length > 0;
  const given = isClaim === (ask.intent === "human/claim") ? hints.detail : undefined;
  const detail =
    given ?? detailOf(isClaim ? "human/claim" : ask.intent, ask.written) ?? (namesGoods ? "items" : undefined);
  const isOn = (subject: string): boolean => (KINDS_OF[subject] ?? []).some((kind) => records.kinds.includes(kind));
  if (detail ? !isOn(detail) : isClaim || !SUBJECTS.some(isOn)) return undefined;

  if (!detail) {
    const { subjects, whatToChange } = offerWords[language];
    const about = { kind: "clarify", intent: ask.intent, orderId: order?.orderId } as const;
    const buttons = SUBJECTS.filter(isOn).map((each): Button => ({ ...about, detail: each, label: subjects[each] }));
    return { text: whatToChange, buttons: [...buttons, humanButton(language)] };
  }
  if (!order) {
    const { buttons = [], ...asking } = await aboutOrders(prompt);
    const choices = buttons.flatMap((button) => (button.kind === "clarify" ? { ...button, detail } : []));
    return { ...asking, buttons: [...choices, humanButton(language)] };
  }
  const order_id = order.orderId;
  if (isClaim) {
    // Goods that have not left have no fault, so "scratch the cups" means something else.
    if (!order.isDispatched && detail !== "missing" && !reportsFault(said)) return undefined;
    // An order that was only guessed from its goods may be refused for a claim that nobody made.
    if (!hints.mentions[0] && !hints.before?.mentions[0] && !hints.detail && !reportsFault(said)) return undefined;
    // What is lacking may only be still to come.
    if (detail === "missing" && order.items.some(({ toCome }) => toCome)) return undefined;
    const items = goodsClaimed(said, hints.detail ? prompt.saidLast : "", await records.asSold(order.items), detail);
    if (items) return calling("propose_replacement", { order_id, items, fault: detail });
    return calling("ask_for_details", { order_id, kind: "replacement", fault: detail });
  }
  if (detail !== "items") return calling("ask_for_details", { order_id, kind: KINDS_OF[detail]?.[0] });
  const products = factsOfKind(await records.productsOf(order.items, said), "product");
  if (order.isDispatched && mayTellOfFault(said, order.items, products)) {
    const { exchangeOrClaim, causes } = offlineWords[language];
    const buttons = (["damaged", "wrong", "items"] as const).map((detail): Button => {
      const intent = detail === "items" ? "human/change" : "human/claim";
      return { kind: "clarify", intent, orderId: order_id, detail, label: causes[detail] };
    });
    return { text: exchangeOrClaim, buttons: [...buttons, humanButton(language)] };
  }
  const kind = order.isDispatched ? "exchange" : "item_change";
  const items =
    swapsWanted(said, order.items, products) ?? (order.isDispatched ? undefined : fewer(said, order.items, products));
  return items ? calling(`propose_${kind}`, { order_id, items }) : calling("ask_for_details", { order_id, kind });
}

/** "Swap them" may be a change of mind or a claim, which costs the customer less. Any word of a reason leaves that open. */
function mayTellOfFault(text: string, items: Goods[], products: FactOf<"product">[]): boolean {
  const inCatalogue = products
    .flatMap(({ lines }) => lines)
    .join()
    .toLowerCase();
  const isExplained = text.split(CLAUSE_END).filter((clause) => !isSmallTalk(clause)).length > 1;
  const hasStrangeWord = wordsBesideGoods(text, items).some((word) => !inCatalogue.includes(word));
  return !isChangeOfMind(text) && (isExplained || hasStrangeWord || detailOf("human/claim", text) !== undefined);
}

/** "Here is the photo" adds to the claim in hand, unless it also says which goods. */
export function aboutPhoto({
  hints: { before, intent, namesGoods, orders },
  request,
  language,
}: Prompt): Part | undefined {
  const isInHand = before?.intent === intent && intent === "human/claim" && orders[0]?.key === before.mentions[0]?.key;
  const adds = isInHand && (before.isOffered || (before.isOffered === false && !namesGoods));
  return adds && filesIn(request)[0] ? { text: offerWords[language].photoKept } : undefined;
}

/** Each name is looked for by itself, so that a second item is noticed. */
function goodsMeant(text: string, items: Goods[]): Goods[] {
  const { items: best, rest } = goodsIn(text, items);
  return items.length === 1 ? items : [...best, ...goodsIn(rest, items).items];
}

function countsOf(text: string, item: Goods): number[] {
  return countsIn(goodsIn(text.replace(A_THING, ""), [item]).rest).counts;
}

/** The one number that the words give for the item, where the number that was ordered is only background. */
function oneCount(text: string, item: Goods): number | undefined {
  const counts = distinct(countsOf(text, item));
  const [count = Number.NaN, another] = counts.length > 1 ? counts.filter((each) => each !== item.quantity) : counts;
  // "Six bottles" of a line of cases of twelve are not six cases.
  const isPacked = [item.name, item.unit ?? ""].some((words) => HOLDS_SEVERAL.test(words));
  const mayCountPieces = count > 1 && isPacked && !PACKING.test(text);
  return another === undefined && count > 0 && count <= item.quantity && !mayCountPieces ? count : undefined;
}

/** Of a short delivery, a number counts only if its own clause says whether so many came or are lacking. */
function goodsClaimed(text: string, before: string, items: Goods[], fault: string): object[] | undefined {
  const [item, another] = goodsMeant(goodsMeant(text, items)[0] ? text : before, items);
  if (!item || another) return undefined;
  const clauses = text.split(CLAUSE_END);
  // The clauses that tell of damage count its goods, if they hold a number.
  const faulty = fault === "missing" ? "" : clauses.filter((clause) => detailOf("human/claim", clause)).join(", ");
  if (COUNTS_THE_OTHERS.test(faulty)) return undefined;
  const count = item.quantity === 1 ? 1 : oneCount(countsOf(faulty, item)[0] ? faulty : text, item);
  if (count && fault === "missing" && item.quantity > 1) {
    const own = clauses.find((clause) => countsOf(clause, item).includes(count)) ?? "";
    const lacking = CAME.test(own) && !/never/i.test(own) ? item.quantity - count : LACKING.test(own) && count;
    return lacking ? [{ item_id: item.id, quantity: lacking }] : undefined;
  }
  return count ? [{ item_id: item.id, quantity: count }] : undefined;
}

/** The forms that the item comes in. A number may be one of their sizes, and then it counts nothing. */
function formsOf({ variantId }: Goods, products: FactOf<"product">[]): { variants: Variant[]; sizes: number[] } {
  const { variants = [] } = products.find((each) => each.variants.some(({ id }) => id === variantId)) ?? {};
  return { variants, sizes: variants.flatMap(({ options }) => options.map(({ value }) => Number.parseFloat(value))) };
}

function fewer(text: string, items: Goods[], products: FactOf<"product">[]): object[] | undefined {
  const [item, another] = goodsMeant(text, items);
  const count = item && !another && GIVES_NEW_TOTAL.test(text) && oneCount(text, item);
  if (!count) return undefined;
  const { variants, sizes } = formsOf(item, products);
  const isSame = !variants[0] || variantsNamedIn(text, variants).some(({ id }) => id === item.variantId);
  return isSame && !sizes.includes(count) && count < item.quantity
    ? [{ item_id: item.id, new_quantity: count }]
    : undefined;
}

function swapsWanted(text: string, items: Goods[], products: FactOf<"product">[]): object[] | undefined {
  const named = goodsMeant(text, items);
  const swaps = (named.length > 0 ? named : items).flatMap((item) => {
    const { variants, sizes } = formsOf(item, products);
    const current = variants.find(({ id }) => id === item.variantId);
    const wanted = current && variantWanted(text, current, variants);
    const [quantity = item.quantity, another] = countsOf(text, item).filter((count) => !sizes.includes(count));
    const isPlain = another === undefined && quantity > 0 && quantity <= item.quantity;
    return wanted && isPlain ? { item_id: item.id, quantity, variant_id: wanted.id } : [];
  });
  return swaps.length === 1 ? swaps : undefined;
}
