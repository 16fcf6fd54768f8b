import { isHan, runsOf, stem } from "../../../policies/search/words/tokenizer.ts";
import type { Intent } from "../../../procedures/built-in.ts";
import { EXAMPLES, examplesOf } from "./examples.ts";

const chineseWords = new Intl.Segmenter("zh", { granularity: "word" });

export function wordsOf(text: string): string[] {
  return runsOf(text).flatMap((run) =>
    isHan(run) ? [...chineseWords.segment(run)].map(({ segment }) => segment) : run,
  );
}

/** Tells whether the chosen examples use a word for anything but goods. */
export function vocabularyOf(chooses: (intent: Intent) => boolean): (word: string) => boolean {
  let known: { text: string; words: Set<string> } | undefined;
  return (word) => {
    if (!known) {
      const texts = EXAMPLES.filter(({ intent }) => chooses(intent)).map(({ withoutGoods }) => withoutGoods);
      known = { text: texts.join(" "), words: new Set([...new Set(texts.flatMap(wordsOf))].map(stem)) };
    }
    // Chinese is cut into words differently from one sentence to the next.
    return known.words.has(stem(word)) || (isHan(word) && word.length > 1 && known.text.includes(word));
  };
}

/** Whether the text is nothing but examples of that intent, with at least one, and words that only soften them. */
export function consistsOf(text: string, intent: Intent, softeners: string[] = []): boolean {
  const spaced = (words: string): string =>
    runsOf(words)
      .map((run) => (isHan(run) ? [...run].map((character) => ` ${character} `).join("") : ` ${run} `))
      .join("");
  const without = (rest: string, phrases: string[]): string =>
    phrases
      .map(spaced)
      .sort((a, b) => b.length - a.length)
      .reduce((left, phrase) => left.replaceAll(phrase, ""), rest);
  const whole = spaced(text);
  const rest = without(
    whole,
    examplesOf(intent).map((example) => example.text),
  );
  return rest !== whole && without(rest, softeners) === "";
}
