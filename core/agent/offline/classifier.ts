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

/** The best reading, with all of them behind it, best first, and the chance that it is only a remark. */
export type Guess = Reading & { readings: Reading[]; remark: number };
export type Guesser = (text: string, weightOf?: (intent: Intent) => number) => Guess;

/** Where an order stands and where its parcel is are one subject, since either answer serves. */
export function subjectOf(intent: Intent): ProcedureId {
  return procedureOf(intent) === "delivery" ? "order-status" : procedureOf(intent);
}

const SUBJECTS = INTENTS.map(subjectOf);
/** These are on any subject, so they would take from every reading. The others share what is left. */
const [REMARK, DANGER] = [INTENTS.indexOf("other/remark"), INTENTS.indexOf("human/safety")];

/** `weightOf` says how much likelier an intent is for what else is known. */
export function guessIntent(text: string, weightOf: (intent: Intent) => number = () => 1): Guess {
  const all = chancesByWords(text);
  const odds = INTENTS.map((intent, at) => (at === REMARK || at === DANGER ? 0 : (all[at] ?? 0) * weightOf(intent)));
  const total = sum(odds);
  const bySubject = new Map<unknown, number>();
  for (const [at, subject] of SUBJECTS.entries())
    bySubject.set(subject, (bySubject.get(subject) ?? 0) + (odds[at] ?? 0));
  const readings = INTENTS.map((intent, at) => {
    const [own = 0, ofSubject = 0] = [odds[at], bySubject.get(SUBJECTS[at])];
    return { intent, certainty: own / total, subjectCertainty: ofSubject / total };
  });
  // A subject with many groups of examples gathers stray chances, so its best group has a say too.
  readings.sort((a, b) => b.subjectCertainty + b.certainty - a.subjectCertainty - a.certainty);
  return { ...(readings[0] as Reading), readings, remark: all[REMARK] ?? 0 };
}

export function chanceOfDanger(text: string): number {
  return chancesByWords(text)[DANGER] ?? 0;
}

export function certainly(intent: Intent): Guess {
  const reading = { intent, certainty: 1, subjectCertainty: 1 };
  return { ...reading, readings: [reading], remark: 0 };
}
