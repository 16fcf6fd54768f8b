import { isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import { type Variant, variantName } from "../../../shop/catalogue/product.ts";
import { folded, skuTerm, termsIn } from "../../../shop/catalogue/terms.ts";
import { HAN_NUMBER, numberSpelt } from "../../../values/numerals.ts";
import { anyOf } from "../../../values/patterns.ts";
import type { Records } from "../../tools/records.ts";
import { CHARACTERS_READ } from "./message.ts";

const PURCHASE_ORDER =
  /(?:\bPO|purchase order|采购单)(?: number| is|[ #:：号是写为用])+([a-z-]*\d[\w-]*)|\b(PO-[a-z-]{0,20}\d[\w-]*)/i;

type OrderLine = { variant_id: string; quantity: number };
export type Basket = { lines: OrderLine[]; purchaseOrder?: string };

const LINES_MAX = 12;
const LINE_END =
  /(?<!\d),|,(?!\d)|[;:!。、\n+&]|\.(?!\d)|\b(?:and|plus)\b|再加|还有|以及|和|(?<=\p{sc=Han}) (?=\p{sc=Han})/u;
const POLITE_QUESTION = /(\b(?:can|could) [^?]+)\?/i;
const ADDS = /^(?:(?:oh |and )*(?:also|add|plus)\b(?: add\b)?|再加|另外|还要)/;
const NEW_QUANTITY =
  /^(?:(?:sorry|actually|oops|no|wait|不对|不好意思)[, ]*)*(?:make (?:it|that) |改[成为])([1-9]\d{0,4})个?[, ]*(?:please|pls|吧)?[.。]?$/;
/** All that an order says beside its goods. */
const ORDERING = anyOf(
  "g",
  /\b(?:(?:can|could) (?:i|we) (?:get|have|order)|(?:can|could) you|put (?:us|me) down for|(?:i|we)(?:['’](?:d|ll))?)\b/,
  /\b(?:need|want|like|take|to|(?:re)?order|send|ship|me|us|more|of(?: the)?|size|please|pls|ok|k|great|thanks|thx)\b/,
  /帮我们?|给我们?|我们?|麻烦|请|补货|下单|(?<![不别])[再那想]?[来要订发]|的|(?<=[a-z])[码号]/,
);
/** The names of one pack. A count of any other than the one that the goods are sold by is not worked out. */
const PACKS = `box|bx|盒 case|cs|carton|ctn|箱 pack|pk|包 bag|sack|袋 roll|卷 bottle|瓶 pair|双 set|套
  canister|jar|tub|pail|罐|桶`.split(/\s+/);
const AMOUNT = new RegExp(
  String.raw`^(\d{1,5})(?: ?x\b| ?(${PACKS.join("|")})(?:e?s)?\b| (?!\d)|$)|(\d{1,5}|${HAN_NUMBER})([盒箱包袋卷瓶双套罐桶])(?!装)|(\d{1,5}|${HAN_NUMBER})[个件台顶把张]`,
);

export function purchaseOrderIn(text: string): string | undefined {
  const [, given, number = given] = PURCHASE_ORDER.exec(text) ?? [];
  return number;
}

/**
 * The order in a message that says nothing but goods and their amounts. Where several variants fit, the words stand for
 * them, and the buyer is asked. A lone amount is of `inHand`. After an `earlier` one, the words must say how they change it.
 */
export async function basketIn(
  text: string,
  { earlier, inHand = [] }: { earlier?: Basket; inHand?: Variant[] },
  records: Records,
): Promise<Basket | undefined> {
  if (text.length > CHARACTERS_READ) return undefined;
  const purchaseOrder = purchaseOrderIn(text) ?? earlier?.purchaseOrder;
  const words = folded(text.replace(PURCHASE_ORDER, ",").replace(POLITE_QUESTION, "$1"));
  const [, quantity] = NEW_QUANTITY.exec(words) ?? [];
  const [only, another] = earlier?.lines ?? [];
  if (only && !another && quantity) return { lines: [{ ...only, quantity: Number(quantity) }], purchaseOrder };

  const clauses = (earlier ? words.replace(ADDS, "") : words)
    .split(LINE_END)
    .filter((clause) => !isSmallTalk(clause))
    .flatMap((clause) => clause.replace(ORDERING, " ").trim() || []);
  const isMeant = clauses[0] ? !earlier || ADDS.test(words) : earlier && purchaseOrderIn(text);
  if (!isMeant || clauses.length > LINES_MAX || !clauses.every((clause) => AMOUNT.test(clause))) return undefined;
  // A number with no word of ordering may be a size: "and 10".
  const spokenOf = clauses[1] || /^(?:and )?(?:size )?\d+\.?$/i.test(text) ? [] : inHand;
  const read = await Promise.all(clauses.map((clause) => lineOf(clause, spokenOf, records)));
  const lines = [...(earlier?.lines ?? []), ...read];
  return lines.every((line) => line !== undefined) ? { lines, purchaseOrder } : undefined;
}

async function lineOf(clause: string, inHand: Variant[], records: Records): Promise<OrderLine | undefined> {
  const [amount = "", ...parts] = AMOUNT.exec(clause) ?? [];
  const [count = "", pack] = parts.filter(Boolean);
  const words = clause.replace(amount, " ").trim();
  // The search passes over small words such as "not".
  if (words.includes("?") || words.match(/\S+/g)?.some((word) => termsIn(word).length === 0)) return undefined;
  const found = words ? await records.variants(words) : inHand;
  const [first, another] = found;
  const mayBeSize = !pack && words && found.some((each) => variantName(each, "en").match(/\d+/g)?.includes(count));
  if (!first || (another && !words) || mayBeSize) return undefined;
  // The search also tries parts of words, and "salted" is no "unsalted".
  const own = termsIn([variantName(first, "en"), variantName(first, "zh"), first.id].join(" "));
  if (skuTerm(words) !== skuTerm(first.id) && termsIn(words).some((term) => /^[a-z]/.test(term) && !own.includes(term)))
    return undefined;
  const unit = folded(first.unit ?? "");
  // "500 cups" are not 500 cases of them.
  const isAsSold = pack
    ? PACKS.some((names) => names.split("|").includes(pack) && new RegExp(`^[\\d. a-z]{0,8}?(?:${names})`).test(unit))
    : !words || !/\d/.test(unit) || skuTerm(words) === skuTerm(first.id);
  const quantity = /\d/.test(count) ? Number(count) : numberSpelt(count);
  return isAsSold && quantity > 0 ? { variant_id: another ? words : first.id, quantity } : undefined;
}
