import type { ItemQuantity } from "../../../shop/order.ts";
import { findMentions, isBuiltLike, normaliseNumbers, numberKey } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import { isHan } from "../../../values/tokenizer.ts";
import type { FactOf, Goods } from "../../tools/facts.ts";
import { GOODS_WORD, wordsOf } from "../learning/examples.ts";
import { countsIn } from "./counts.ts";
import { CANCELS, namesRefund, ORDERS_TOO } from "./cues.ts";
import { goodsIn, isRequestWord, strangeWordsIn } from "./goods.ts";

/** How much of an order a refund is for. */
export interface Portion {
  /** Null is all of it. */
  items: ItemQuantity[] | null;
  /** Every word is accounted for. Otherwise this is the likely meaning, and must be read back. */
  isExact: boolean;
}

type Order = Pick<FactOf<"order">, "orderId" | "items" | "purchaseOrderKey">;

interface Clause {
  /** A clause of nothing but goods and counts is wanted, like the one before it. */
  role: "wanted" | "kept" | "story";
  item?: Goods;
  counts: number[];
  cancelsOrder: boolean;
  isExact: boolean;
  isVague: boolean;
  isUnclear: boolean;
}

const CLAUSE_BREAK = anyOf(
  "iu",
  /[,，。;；:：!！?？、\n+&]|\.(?!\d)|\b(?:and|plus|because|since|so)\b|因为|以及|还有|[和跟]/,
  /(?=\b(?:but|except|keep(?:ing)?)\b|除了|其[余他它]|剩[下余]|别的)/,
);
const KEEPS = anyOf(
  "i",
  /\b(?:keep|keeping|kept|except|excluding|minus|without|besides|apart from|other than|leave|(?:not|but) the|still (?:want|need)|are fine|stay)\b/,
  /\b(?:only|just) (?:need|want)\b(?!.*(?:refund|return|cancel))|\b(?:need|want) only\b|(?:n't|\bdont|\bnot) (?:refund|return|cancel)/,
  /留|除了|[以之]外|照[发常旧]|正常发|还要(?!退)|只(?:需要?|要)(?!退|取消)|[不别][要用]?(?:退|取消)/,
);
/** Other ways to say that goods are to go back. */
const UNWANTED = anyOf(
  "i",
  /(?:n't|\bdont|\bnot|\bno longer) (?:want|need)\b|\b(?:sen[dt]|sending|go)\b.*\bback\b|\btake\b.*\boff\b|不(?:需?要|用发)|寄回/,
  /\b(?:credit|spare|surplus|too many|left over|over ordered)\b|多[了出订买]|[订买拍]多/,
);
const ALL_BUT = /(\b(?:all|everything)\b[^,.;]{0,40} )(?:but|bar|save)\b(?! (?:i|we|please)\b)/i;
const THE_REST = /\b(?:others?|rest|remain\w+)\b|别|其[余他它]|剩/i;
const WHOLE = /\b(?:all|whole|entire|everything|full)\b|全|整|都/i;
const LIST_WORDS = new RegExp(
  `\\b(?:${GOODS_WORD}|order|no|but|sorry|actually|i|meant?|make|it|that|just|only|the|an?|my|our|of|them|those|these|x|` +
    "from|on|in|for|also|too|both|all|please|thanks|box(?:es)?|cases?|cs|packs?|cartons?|rolls?|bags?|bundles?|units?|pcs|pieces?)\\b|" +
    "不对|不是?$|不好意思|订单|其中|[就只是的里中那这个也把吧子\\s]",
  "g",
);
/** A sum or a charge. Only staff can refund money that belongs to no goods. */
const MONEY = anyOf(
  "i",
  /[¥$€£%]|(?:[\d十百千]|ty|ten|five|hundred) ?(?:dollars?|bucks|yuan|rmb|usd|percent|美?元|美金|块钱|块(?![一-鿿]))/,
  /(?<!\b(?:including|incl|with|plus) (?:the )?)\b(?:freight|postage|carriage|tax|vat|difference|deposit|surcharge|fees?)\b/,
  /\b(?:(?<!including )the|refund|my|our|just|only) shipping\b|\b(?:shipping|delivery) (?:charge|cost)|\d\.\d\d\b/,
  /(?<![含括连])(?:运费|邮费|快递费)|手续费|税|差价|[定押订]金/,
);
/** Without a number, these leave open how many are meant. */
const VAGUE = anyOf(
  "",
  /\b(?:some|something|few|couple|several|part|partial(?:ly)?|extras?|spares?|surplus|excess|duplicate|most|too many|over ordered)\b/,
  /\b(?:un(?:used|opened|sold)|left ?overs?)\b|部分|几[个件只箱盒]|一些|多[余出的了]|没用完|没拆|卖不/,
  new RegExp(`${GOODS_WORD} (?:that|which|we|i)\\b(?! (?:we |i )?(?:ordered|bought))`),
);
/** "The big one", "the second item". */
const DESCRIBED = /\b(?<!the |this |that |these |those |all |my |our )(?:items?|lines?|ones)\b|\bthe \w+ sometime\b|第/;
/** "Cancel the grinder order" may mean the grinders, or all that came with them. */
const NAMES_THE_ORDER = new RegExp(`\\b(?:the|my|our) ${GOODS_WORD} order\\b|${GOODS_WORD} [那这]一?单(?!里)`);
/** Beside these, a number may not be the number to refund. */
const RELATIVE = /\b(?:half|pairs?|more|less|fewer|another|each|or|to \d+|down to)\b|半|再退|各|[减改][到成为]/;
const WORDS_BESIDE_A_COUNT_MAX = 5;
const POINTED_AT = /\b(?:the|my|our|these|those|only|just|refund|return|cancel) (?=([a-z]+))/g;

/**
 * Reads a refund request that lists its goods, or those to leave out. It works nothing out: whatever else speaks of goods
 * or numbers is `unclear`, and gets buttons. `earlier` is what was last spoken of.
 */
export function portionIn(
  text: string,
  order: Order,
  earlier: ItemQuantity[] | null = null,
): Portion | "money" | "unclear" {
  const { items: held } = order;
  const plain = withoutNumbersOf(order, text).replace(ALL_BUT, "$1except");
  if (ORDERS_TOO.test(text) || (held[1] && NAMES_THE_ORDER.test(goodsIn(text, held).rest))) return "unclear";
  if (MONEY.test(plain)) return "money";
  const clauses = plain
    .split(CLAUSE_BREAK)
    .flatMap((words) => (/[\p{L}\p{N}]/u.test(words) ? clauseOf(words, held) : []));
  const firstKept = clauses.findIndex(({ role, item }) => role === "kept" && item);
  // After "not the plates", "the bowls" may be either kept or meant.
  const isTorn = firstKept >= 0 && clauses.slice(firstKept).some(({ role, item }) => role === "wanted" && item);
  if (isTorn || clauses.some(({ isUnclear }) => isUnclear)) return "unclear";

  const asked = clauses.filter(({ role, item, counts }) => role === "wanted" && (item || counts.length > 0));
  const named = held.filter((item) => asked.some((clause) => clause.item === item));
  // Goods that only the story names are the ones meant: "We overbought the soap. Can I return 2?" Whoever cancels an
  // order and gives no number is only saying why.
  const isWholeOrder = asked.length === 0 && clauses.some(({ cancelsOrder }) => cancelsOrder);
  const story = isWholeOrder
    ? []
    : clauses.filter(({ role, item }) => role === "story" && item && !named.includes(item));
  const told = held.filter((item) => story.some((clause) => clause.item === item));
  if (held.length > 1 && told[0] && (told[1] || named[0] || THE_REST.test(plain))) return "unclear";
  const wanted = asked.length > 0 || THE_REST.test(plain) ? asked : story;
  const counts = wanted.flatMap((clause) => clause.counts);
  // A number elsewhere is background only if the request has its own.
  const hasStray = clauses.some(
    (it) => !wanted.includes(it) && it.counts.length > 0 && (it.role === "kept" || !isWholeOrder),
  );
  if (hasStray && !asked.some((it) => it.counts.length > 0)) return "unclear";
  if (counts.length === 0 && clauses.some(({ isVague }) => isVague)) return "unclear";
  const before = held.filter(({ id }) => earlier?.some(({ itemId }) => itemId === id));
  // After "2 cups", "sorry, I meant vases" may be two of those or all.
  const wasPart = before.some(({ id, quantity }) => earlier?.some((it) => it.itemId === id && it.quantity < quantity));
  if (wasPart && counts.length === 0 && named.some((item) => !before.includes(item))) return "unclear";
  if (before.length > 1 && counts.length > 0 && named.length < before.length) return "unclear";
  // "3 of the 8" names the line that has eight.
  const byTotal = held.filter(({ quantity }) => counts.length > 1 && quantity === Math.max(...counts));
  const [subject] =
    (named.length > 0 ? [named] : [told, before, held, byTotal]).find(({ length }) => length === 1) ?? [];
  if (!subject && wanted.some(({ item }) => !item)) return "unclear";

  const isKept = ({ itemId }: ItemQuantity): boolean =>
    clauses.some((it) => it.role === "kept" && it.item?.id === itemId);
  const listed = held.flatMap((item) => {
    const about = wanted.filter((clause) => (clause.item ?? subject) === item);
    return about.length > 0 ? { itemId: item.id, quantity: quantityIn(about, item) } : [];
  });
  const all = (!WHOLE.test(plain) && earlier) || held.map(({ id, quantity }) => ({ itemId: id, quantity }));
  const items = listed.length > 0 ? listed : all.filter((each) => !isKept(each));
  if (items.length === 0 || items.some((each) => isKept(each) || !(each.quantity > 0))) return "unclear";
  const isWhole = held.every(({ id, quantity }) => items.some((it) => it.itemId === id && it.quantity === quantity));
  // In "2 plates and bowls", the number may be of both.
  const isOneCountEach = counts.length === 0 || counts.length === listed.length;
  return { items: isWhole ? null : items, isExact: isOneCountEach && clauses.every(({ isExact }) => isExact) };
}

/** In "2 of the 4", the number that was ordered or is still to come is only background. Nought when it cannot be told. */
function quantityIn(clauses: Clause[], { quantity: ordered, toCome }: Goods): number {
  const [least = ordered, ...others] = clauses.flatMap(({ counts }) => counts).sort((a, b) => a - b);
  return least <= ordered && others.every((count) => count === ordered || count === toCome) ? least : 0;
}

/** Whether the words only say which goods or how many: "No, only two", "just the cups", "not all, 20 of them". */
export function isOnlyAPortion(text: string, held: Goods[]): boolean {
  const { items, rest: unnamed } = goodsIn(text, held);
  const { counts, rest } = countsIn(unnamed);
  const left = wordsOf(rest.replace(/refund|return|cancel|退|取消/g, "").replace(LIST_WORDS, " "));
  if (counts.length > 0) return left.length <= WORDS_BESIDE_A_COUNT_MAX;
  return items.length > 0 && left.length === 0 && (!namesRefund(rest) || /\b(?:only|just)\b|[只就]/.test(rest));
}

/** Another number may be a product's code, so it stays as a word that nothing accounts for. */
function withoutNumbersOf({ orderId, purchaseOrderKey, items }: Order, text: string): string {
  const plain = normaliseNumbers(text).replace(/\bx(?=\d+\b)|(?<=\b\d+),(?=\d{3}\b)/gi, (mark) =>
    mark === "," ? "" : "x ",
  );
  const own = numberKey(orderId);
  return findMentions(plain)
    .sort((a, b) => b.written.length - a.written.length)
    .reduce((rest, { written, key, looksLikeOrder }) => {
      const isAnOrders = looksLikeOrder && isBuiltLike(key, [orderId]);
      if (
        isAnOrders ||
        [key, key.replace(/^PO/, "")].includes(purchaseOrderKey ?? "") ||
        (key.length > 3 && own.endsWith(key))
      )
        return rest.replace(written, " order ");
      const isInAName = items.some(({ name }) => numberKey(name).includes(key));
      return looksLikeOrder && !isInAName ? rest.replace(written, " reference ") : rest;
    }, plain)
    .replace(/\bPO(?=\W+order)/i, "");
}

function clauseOf(words: string, held: Goods[]): Clause {
  const { items, rest: unnamed, mayBeSeveral } = goodsIn(words, held);
  const [item] = items;
  const { counts, rest } = countsIn(unnamed.replace(new RegExp(`\\ban? (?=${GOODS_WORD})`), mayBeSeveral ? "" : "1 "));
  const others = wordsOf(rest.replaceAll(GOODS_WORD, " ").replace(/\bx\b|其中|(?<=^| )子/g, " "));
  const unknown = others.filter((word) => !isRequestWord(word));
  const isList = wordsOf(rest.replace(LIST_WORDS, " ")).length === 0;
  const role = KEEPS.test(rest) ? "kept" : isList || namesRefund(rest) || UNWANTED.test(rest) ? "wanted" : "story";

  const mayNameOtherGoods =
    [...rest.matchAll(POINTED_AT)].some(([, word = ""]) => unknown.includes(word)) ||
    strangeWordsIn(rest).some(isHan) ||
    DESCRIBED.test(rest);
  const isUnplaced = held.length > 1 && role !== "story" && !item && mayNameOtherGoods;
  const namesTwo = items.length > 1 || (item !== undefined && goodsIn(rest, held).items.length > 0);
  return {
    role,
    item,
    counts,
    cancelsOrder: CANCELS.test(rest) && /\border\b/.test(rest),
    isExact:
      unknown.length === 0 &&
      (role === "wanted" || counts.length === 0) &&
      !(role === "story" && item && held.length > 1) &&
      !(item && item.quantity > 1 && counts.length === 0 && !mayBeSeveral) &&
      !(counts.length > 0 && /\b(?:box|case|pack|carton)|[箱盒包]/.test(unnamed)),
    isVague: role !== "story" && VAGUE.test(rest) && (held.length > 1 || held[0]?.quantity !== 1),
    isUnclear: isUnplaced || namesTwo || (role !== "story" && RELATIVE.test(unnamed)),
  };
}
