import type { Language } from "../../../values/language.ts";
import type { Guesser } from "../classifier.ts";
import { CLAUSE_END } from "./asks.ts";

const LANGUAGE_NAME = /(?<!(?:n't|\bnot|\bno|[不别]).{0,12})(?:(english|英[文语語])|chinese|mandarin|中文|汉语)/gi;
/** Inside another request, as in "explain the warranty in Chinese". */
const TOLD_IN =
  /(?<=\b(?:reply|answer|respond|explain|say|tell)\b[\w\s']{0,40})\bin (?:english|chinese)\b|用[中英][文语](?=[回答说讲告解介])/i;
const SURE = 0.5;

/** The language that is asked for, if any, and the request without those words. */
export function languageRequestIn(text: string, guess: Guesser): { language?: Language; rest: string } {
  const asks = (clause: string): boolean => {
    const { intent, certainty } = guess(clause);
    return intent === "other/language" && certainty >= SURE && !/\d/.test(clause);
  };
  const naming = text.split(CLAUSE_END).filter((clause) => languageNamedIn(clause));
  const words = naming.findLast(asks) ?? naming.map((clause) => TOLD_IN.exec(clause)?.[0]).findLast(Boolean);
  return words ? { language: languageNamedIn(words), rest: text.replace(words, " ") } : { rest: text };
}

function languageNamedIn(text: string): Language | undefined {
  const last = [...text.matchAll(LANGUAGE_NAME)].at(-1);
  return last && (last[1] ? "en" : "zh");
}
