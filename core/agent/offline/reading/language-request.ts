import type { Language } from "../../../values/language.ts";
import type { Guesser } from "../classifier.ts";
import { CLAUSE_END } from "./cues.ts";

const LANGUAGE_NAME = /(english|英[文语語])|chinese|mandarin|中文|汉语/gi;
const AGAINST =
  /n't\b|\b(?:dont|cant|cannot|not|no|never|stop|quit|enough|instead of|rather than|from(?! now))\b|[不别別]|停止/i;
const ANSWERING = /\b(?:repl|answer|respond|writ|speak|talk|us(?:e|ing)\b|read|understand)|[用说讲回懂]/i;
/** Inside another request, as in "explain the warranty in Chinese". */
const TOLD_IN =
  /(?<=\b(?:reply|answer|respond|explain|say|tell)\b[\w\s']{0,40})\bin (?:english|chinese)\b|用[中英][文语](?=[回答说讲告解介])/i;
const SURE = 0.5;

/** The language that is asked for, if any, and the request without those words. */
export function languageRequestIn(text: string, guess: Guesser): { language?: Language; rest: string } {
  const asks = (clause: string): boolean => {
    const { intent, certainty } = guess(clause);
    const isRefusal = AGAINST.test(clause) && ANSWERING.test(clause) && !/remember|sav|stor|[记記存]/i.test(clause);
    const isLikely =
      intent === "other/language" ? certainty >= SURE : ["other/forget", "other/no"].includes(intent) && isRefusal;
    return isLikely && !/\d/.test(clause);
  };
  const naming = text.split(CLAUSE_END).filter((clause) => languageNamedIn(clause));
  const words = naming.findLast(asks) ?? naming.map((clause) => TOLD_IN.exec(clause)?.[0]).findLast(Boolean);
  return words ? { language: languageNamedIn(words), rest: text.replace(words, " ") } : { rest: text };
}

/** There are two languages, so to refuse one is to ask for the other. */
function languageNamedIn(clause: string): Language | undefined {
  const names = [...clause.matchAll(LANGUAGE_NAME)];
  const [first, second] = names.map(({ 1: english, index }, at): Language => {
    const isRefused = AGAINST.test(clause.slice(names[at - 1]?.index ?? 0, index));
    return Boolean(english) === isRefused ? "zh" : "en";
  });
  return second ?? first;
}
