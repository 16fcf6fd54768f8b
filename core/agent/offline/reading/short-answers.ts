import { isCourtesy } from "../../../cases/inbox/whole-message.ts";
import type { Intent } from "../../../procedures/built-in.ts";
import { examplesOf, piecesOf } from "../learning/examples.ts";

const CHARACTERS_MAX = 60;
const spaced = (words: string): string => piecesOf(words).reduce((all, piece) => `${all} ${piece} `, "");
const longestFirst = (phrases: string[]): string[] => phrases.map(spaced).sort((a, b) => b.length - a.length);
const without = (text: string, phrases: string[]): string =>
  phrases.reduce((left, it) => left.replaceAll(it, ""), text);
const SOFTENERS = longestFirst(
  "please pls then and oh well now 那 就 请 麻烦 帮我 你 了 吧 的 啊 呀 呢 哈 亲".split(" "),
);
const ANSWERS: Intent[] = ["other/no", "other/yes", "other/thanks"];
const PHRASES = ANSWERS.map((intent) => longestFirst(examplesOf(intent)));

/** A message that is wholly a yes, a no or thanks. Anything more, even a question mark, makes it something else. */
export function shortAnswerIn(text: string): Intent | undefined {
  if (text.length > CHARACTERS_MAX) return undefined;
  const whole = spaced(text);
  if (/[?？]/.test(text)) return whole ? undefined : "other/confused";
  const at = PHRASES.map((each) => without(whole, each)).findIndex(
    (rest) => rest !== whole && !without(rest, SOFTENERS),
  );
  return ANSWERS[at] ?? (isCourtesy(text) ? "other/thanks" : undefined);
}
