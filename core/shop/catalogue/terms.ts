import { stopwords } from "@orama/stopwords/english";
import { isHan, pairsOf, simplified, stem } from "../../values/tokenizer.ts";
import type { Product } from "./product.ts";

// A catalogue and its buyers abbreviate differently, so the words of both are brought to one spelling.

function spelledAs(groups: string): Map<string, string> {
  const spellings = groups.split(",").map((group) => group.trim().split(" "));
  return new Map(spellings.flatMap((group) => group.map((word) => [word, group[0] as string])));
}

const MEASURES = spelledAs(`oz ounce ounces 盎司, in inch inches " ” ′′ 寸 英寸, ft foot feet, lb lbs pound pounds,
  gal gallon gallons, qt quart quarts, ml 毫升, cl, l ltr litre litres liter liters 升, g gram grams 克, kg kilo kilos 公斤 千克,
  mm 毫米, cm 厘米, m metre metres meter meters 米, ply, mil, gsm, w watt, v volt`);
const SHORTHAND = spelledAs(`s sm sml small, m md med medium, l lg lge lrg large, black blk, white wht, blue blu,
  green grn, brown brn, yellow ylw, clear clr, grey gray gry, natural nat, regular reg, heavy hvy, assorted asst,
  stainless ss, aluminium aluminum alum, container cont ctnr, bottle btl, compartment comp cmpt`);

const MEASURE = [...MEASURES.keys()].sort((a, b) => b.length - a.length).join("|");
const SIZE = String.raw`\d+(?:[./]\d+)?(?:\s?[x×*]\s?\d+(?:\.\d+)?)*`;
const WORD = new RegExp(
  String.raw`(${SIZE})(?:[ -]?(${MEASURE})(?![a-z]))?|\p{Script=Han}+|[^\P{L}\p{Script=Han}]+(?:['’][a-z]+)?`,
  "gu",
);
const PACKS =
  "cs|cases?|ctns?|cartons?|bx|box(?:es)?|pks?|packs?|plts?|pallets?|slvs?|sleeves?|dz|doz|dozen|ea|pcs?|pieces?|units?";
/** "6 cs of", "x6" or "六箱": how many are wanted, which is no part of a name. */
const AMOUNT = new RegExp(
  String.raw`\b\d[\d,]{0,11}\s?(?:(?:${PACKS})\b\.?(?: of\b)?|[x×] (?!\d))|\bmany [a-z]+ of\b|(?<!\d)(?:^|\s)[x×]\s?\d+$|[\d一二两三四五六七八九十百千]{1,12}\s?[箱件包盒袋个只套卷瓶桶把打条台](?!装)`,
  "gu",
);
const SKU = /[a-z\d]+(?:[-_./][a-z\d]+)*/g;

const STOP_WORDS = new Set(stopwords);
const TERM_MAX = 60;
const PART_MIN = 3;

export function folded(text: string): string {
  return simplified(text.normalize("NFKC")).toLowerCase();
}

export function withoutAmounts(text: string, instead: string = " "): string {
  return folded(text).replace(AMOUNT, instead);
}

interface Word {
  /** Only the same word has the same terms. Chinese has no spaces, so it goes by pairs of characters. */
  terms: string[];
  /** What it may be a part of a longer word or size by. */
  parts: string[];
}

function wordsIn(text: string): Word[] {
  return [...folded(text).matchAll(WORD)].flatMap(([whole, size, measure = ""]): Word | [] => {
    if (size) {
      const term = size.replace(/\s?[x×*]\s?/g, "x") + (MEASURES.get(measure) ?? "");
      return { terms: [term.slice(0, TERM_MAX)], parts: [term.slice(0, TERM_MAX)] };
    }
    if (isHan(whole)) return { terms: [...whole].length > 1 ? pairsOf(whole) : [whole], parts: [...whole] };
    if (STOP_WORDS.has(whole) && !SHORTHAND.has(whole)) return [];
    const word = SHORTHAND.get(whole) ?? [...whole].slice(0, TERM_MAX).join("");
    return { terms: [stem(word)], parts: [word.replace(/(?<=[a-z]{3})e?s$/, "")] };
  });
}

export function termsIn(text: string): string[] {
  return wordsIn(text).flatMap(({ terms }) => terms);
}

/** Terms that also find "clamshell" by "clam", "teapot" by "pot" and "12 oz" by "12". */
export function looseTermsIn(text: string): string[] {
  return wordsIn(text).flatMap(({ parts }) => parts.map((part) => `~${part}`));
}

/** A SKU is the same in any case, and with or without its hyphens. */
export function skuTerm(written: string): string {
  return `#${folded(written).replace(/[^\p{L}\p{N}]/gu, "")}`;
}

/** Whatever in a message is built like a SKU. A short plain number is more likely a quantity. */
export function skusIn(text: string): string[] {
  return (folded(text).match(SKU) ?? []).filter((word) => /[-_./\d]/.test(word) && !/^\d{1,3}$/.test(word));
}

/** All that a product is found by. */
export function termsOfProduct({ id, name, nameZh, category, variants }: Product): string[] {
  const values = new Set(variants.flatMap(({ options }) => options.flatMap(({ value, valueZh }) => [value, valueZh])));
  const described = [name, nameZh, ...values].join("\n");
  const ids = [id, ...variants.map((variant) => variant.id)];
  return [
    ...new Set([
      ...termsIn(described),
      ...ids.map(skuTerm),
      ...looseTermsIn([described, category, ...ids].join("\n")),
      ...(folded(described).match(/\p{L}+|\d+(?:\.\d+)?/gu) ?? []).flatMap(endsOf),
      ...(folded(described).match(new RegExp(SIZE, "g")) ?? []).flatMap(looseTermsIn),
    ]),
  ];
}

function endsOf(word: string): string[] {
  if (!/^[a-z]+$/.test(word)) return /^\d/.test(word) ? looseTermsIn(word) : [];
  const lengths = Array.from({ length: Math.min(word.length, TERM_MAX) - PART_MIN }, (_, n) => n + PART_MIN);
  return lengths.flatMap((length) => looseTermsIn(`${word.slice(0, length)} ${word.slice(-length)}`));
}
