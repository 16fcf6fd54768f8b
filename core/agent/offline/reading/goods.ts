import { isHan, runsOf, stem, termsOf } from "../../../policies/search/words/tokenizer.ts";
import { procedureOf } from "../../../procedures/built-in.ts";
import type { ItemQuantity } from "../../../shop/order.ts";
import type { Goods } from "../../tools/facts.ts";
import { withNumbersAs } from "../learning/examples.ts";
import { vocabularyOf, wordsOf } from "../learning/vocabulary.ts";
import { CLAUSE_END } from "./asks.ts";
import { namesRefund } from "./cues.ts";

// No list can hold every product. So any word that the examples do not use may be one, and the cost of taking it for
// one is a press.
const isRequestWord = vocabularyOf((intent) =>
  ["refund/request", "other/order-number", "other/yes", "other/thanks", "other/greeting"].includes(intent),
);
const isEverydayWord = vocabularyOf(
  (intent) => procedureOf(intent) !== "policy-question" && intent !== "other/product",
);

const POINTERS = new Set("the my our this that these those both 0 这 那 这个 那个 个 的 里 我的 买的 把".split(" "));
const COUNTS = ["one 一", "two 两 二", "three 三", "four 四", "five 五"].map((words) => words.split(" "));
const COUNT =
  /(?<![\w.¥$-])(\d{1,2}|one|two|three|four|five)\b(?!\s*(?:days?|weeks?|months?|yuan|天|元|块|%))|([一两二三四五])[个只件套盒把]/i;
export const KEPT = /\b(?:keep|keeping|except|not the)\b|留|除了|不退/i;

/**
 * The phrases of a refund request that may name goods, whether or not any order holds them: every strange word beside
 * the request itself, and elsewhere those that open a clause or are pointed at.
 */
export function goodsNamedIn(text: string): string[] {
  // With its prefix, if that was typed apart: "qh 1001".
  const plain = withNumbersAs(" 0 ", text.replace(/\b(?!for|the|of|on|is|in)[a-z]{2,3} (?=\d{4})/gi, ""));
  const sentences = plain.split(/[.!\n]\s/);
  const request = sentences.findIndex(namesRefund);
  return sentences.flatMap((sentence, at) =>
    sentence.split(CLAUSE_END).flatMap((clause) => goodsInClause(clause, request >= 0 && at > request)),
  );
}

/** In English, a remark after the request opens with a name or a signature far more often than with bare goods. */
function goodsInClause(clause: string, isRemark: boolean): string[] {
  const isAboutGoods = namesRefund(clause) || KEPT.test(clause);
  const isKnown = isAboutGoods ? isRequestWord : isEverydayWord;
  const words = wordsOf(clause);
  const phrases: string[] = [];
  let isInPhrase = false;
  for (const [at, word] of words.entries()) {
    const isPointedAt = words.slice(Math.max(0, at - (isHan(word) ? 1 : 2)), at).some((each) => POINTERS.has(each));
    const opensClause = at === 0 && (!isRemark || isHan(word) || words.includes("only"));
    const mayStart = isAboutGoods || opensClause || isPointedAt;
    const isStrange: boolean = !Number.isFinite(Number(word)) && !isKnown(word) && (mayStart || isInPhrase);
    if (isStrange) phrases.push(isInPhrase ? `${phrases.pop()}${isHan(word) ? "" : " "}${word}` : word);
    isInPhrase = isStrange;
  }
  return phrases;
}

/** The items whose name holds the whole phrase. */
export function itemsCalled(phrase: string, items: Goods[]): string[] {
  const holds = (name: string): boolean =>
    isHan(phrase)
      ? runsOf(name).join(" ").includes(phrase)
      : runsOf(phrase).every((word) => termsOf(name).includes(stem(word)));
  return items.filter((item) => holds(namesOf(item))).map(({ id }) => id);
}

/** How strongly the words point at an item, from 0. A Chinese name ends in what the thing is. */
export function pointsAt(text: string, item: Goods): number {
  const said = new Set(termsOf(text));
  const shared = tellingTerms(namesOf(item)).filter((term) => said.has(term));
  const kind = termsOf(item.nameZh ?? item.name).findLast((term) => isHan(term) && term.length === 1);
  const isOfKind = kind !== undefined && said.has(kind) && !isEverydayWord(kind);
  const strange = wordsOf(text).filter((word) => !isEverydayWord(word));
  const isTelling = (term: string): boolean => (isHan(term) ? !isEverydayWord(term) : !isRequestWord(term));
  return shared.filter(isTelling).length + (isOfKind && strange.some((word) => word.includes(kind)) ? 0.5 : 0);
}

/** Which of an order's items the words pick out. Null means the whole order. */
export function itemsNamedIn(text: string, items: Goods[]): ItemQuantity[] | null {
  const names = items.map((item) => new Set(tellingTerms(namesOf(item))));
  const chosen = new Map<string, number>();
  const kept = new Set<string>();

  for (const clause of text.split(/[,，.。;；、]|\band\b|和|(?=\b(?:but|except)\b|除了)/i)) {
    const terms = tellingTerms(clause);
    // A word that two of the items share picks neither.
    const item = items.find((_, position) =>
      terms.some((term) => names[position]?.has(term) && names.filter((name) => name.has(term)).length === 1),
    );
    if (!item) continue;
    if (KEPT.test(clause)) kept.add(item.id);
    else chosen.set(item.id, countIn(clause, item) ?? item.quantity);
  }
  if (chosen.size === 0) for (const { id, quantity } of items) if (!kept.has(id)) chosen.set(id, quantity);
  const isWhole = chosen.size === 0 || items.every(({ id, quantity }) => chosen.get(id) === quantity);
  return isWhole ? null : [...chosen].map(([itemId, quantity]) => ({ itemId, quantity }));
}

export function countIn(text: string, { name, nameZh = "" }: Goods): number | undefined {
  const [, english, chinese] = COUNT.exec(text.replace(name, " ").replace(nameZh, " ")) ?? [];
  const count = (english ?? chinese ?? "").toLowerCase();
  return COUNTS.findIndex((words) => words.includes(count)) + 1 || Number(count) || undefined;
}

/** The words that no request uses, and that may therefore name a product. */
export function strangeWordsIn(text: string): string[] {
  return wordsOf(text).filter((word) => (word.length > 1 || isHan(word)) && !isEverydayWord(word));
}

function namesOf({ name, nameZh = "" }: Goods): string {
  return `${name} ${nameZh}`;
}

function tellingTerms(words: string): string[] {
  return termsOf(words).filter((term) => term.length > 1 && !Number.isFinite(Number(term)));
}
