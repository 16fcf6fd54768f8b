import { type Intent, procedures } from "../../../procedures/built-in.ts";
import { findMentions, normaliseNumbers } from "../../../shop/order-numbers.ts";
import { groupBy } from "../../../values/groups.ts";
import { isHan, runsOf, stem } from "../../../values/tokenizer.ts";

// Square brackets mark goods. Braces mark an example that tells a story. Their words are no part of a vocabulary.
export const MARKED_GOODS = /\[(.+?)\]/g;
const MARKED = /^\{.+\}$|\[.+?\]/g;
/** Stands for the name of anything that the customer has ordered. */
export const GOODS_WORD = "goodsname";

export const EXAMPLES = Object.values(procedures).flatMap(({ examples }) => examples);
const BY_INTENT = groupBy(EXAMPLES, ({ intent }) => intent);
export const INTENTS: Intent[] = [...BY_INTENT.keys()];

export function examplesOf(intent: Intent): string[] {
  return (BY_INTENT.get(intent) ?? []).map(({ text }) => text.replace(MARKED_GOODS, "$1"));
}

/** All order numbers read alike. */
export function withNumbersAs(standIn: string, text: string): string {
  const numbers = findMentions(text).filter(({ looksLikeOrder, written }) => looksLikeOrder || !written.includes(" "));
  return numbers.reduce((rest, { written }) => rest.replace(written, standIn), normaliseNumbers(text));
}

const chineseWords = new Intl.Segmenter("zh", { granularity: "word" });

export function wordsOf(text: string): string[] {
  return runsOf(text).flatMap((run) => (isHan(run) ? [...chineseWords.segment(run)].map((it) => it.segment) : run));
}

/** Words, and Chinese a character at a time. */
export function piecesOf(text: string): string[] {
  return runsOf(text).flatMap((run) => (isHan(run) ? [...run] : run));
}

/** Tells whether the examples of those intents use a word that many times, outside their marks. */
export function vocabularyOf(intents: RegExp, least: number = 1): (word: string) => boolean {
  let [text, uses] = ["", new Map<string, string[]>()];
  return (word) => {
    text ||= EXAMPLES.flatMap((it) => (intents.test(it.intent) ? it.text.replace(MARKED, " ") : [])).join(" ");
    if (uses.size === 0) uses = groupBy(wordsOf(text), stem);
    // Chinese is cut into words differently from one sentence to the next.
    const isWithin = isHan(word) && word.length > 1 && text.split(word, least + 1).length > least;
    return (uses.get(stem(word))?.length ?? 0) >= least || isWithin;
  };
}
