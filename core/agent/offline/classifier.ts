import { type Intent, type ProcedureId, procedureOf } from "../../procedures/built-in.ts";
import { sum } from "../../values/money.ts";
import { chancesByWords } from "./learning/by-words.ts";
import { INTENTS } from "./learning/examples.ts";

export interface Reading {
  intent: Intent;
  /** The chance of this intent, and of its whole subject. */
  certainty: number;
  subjectCertainty: number;
}

/** The best reading, with all of them behind it, best first, and the chances that it is a remark or tells of danger. */
export type Guess = Reading & { readings: Reading[]; remark: number; danger: number };
export type Guesser = (text: string, weightOf?: (intent: Intent) => number) => Guess;

/** Where an order stands and where its parcel is are one subject, since either answer serves. */
export function subjectOf(intent: Intent): ProcedureId {
  return procedureOf(intent) === "delivery" ? "order-status" : procedureOf(intent);
}

const SUBJECTS = INTENTS.map(subjectOf);
/** These are on any subject, so they would take from every reading. The others share what is left. */
const APART = [INTENTS.indexOf("other/remark"), INTENTS.indexOf("human/safety")];

/** `weightOf` says how much likelier an intent is for what else is known. */
export function guessIntent(text: string, weightOf: (intent: Intent) => number = () => 1): Guess {
  const all = chancesByWords(text);
  const odds = INTENTS.map((intent, at) => (APART.includes(at) ? 0 : (all[at] ?? 0) * weightOf(intent)));
  const total = sum(odds);
  const bySubject = new Map([...new Set(SUBJECTS)].map((it) => [it, sum(odds.filter((_, at) => SUBJECTS[at] === it))]));
  const readings = INTENTS.map((intent, at) => {
    const [own = 0, ofSubject = 0] = [odds[at], bySubject.get(subjectOf(intent))];
    return { intent, certainty: own / total, subjectCertainty: ofSubject / total };
  });
  // A subject with many groups of examples gathers stray chances, so its best group has a say too.
  readings.sort((a, b) => b.subjectCertainty + b.certainty - a.subjectCertainty - a.certainty);
  const [remark = 0, danger = 0] = APART.map((at) => all[at]);
  return { ...(readings[0] as Reading), readings, remark, danger };
}

export function certainly(intent: Intent): Guess {
  const reading = { intent, certainty: 1, subjectCertainty: 1 };
  return { ...reading, readings: [reading], remark: 0, danger: 0 };
}
