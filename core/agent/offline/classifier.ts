import { type Intent, type ProcedureId, procedureOf } from "../../procedures/built-in.ts";
import { chancesByWords } from "./learning/by-words.ts";
import { INTENTS } from "./learning/examples.ts";

export interface Reading {
  intent: Intent;
  /** The chance of this intent, and of its whole subject. */
  certainty: number;
  subjectCertainty: number;
}

/** The best reading, with all of them behind it, best first, and the chance that it is only a remark. */
export type Guess = Reading & { readings: Reading[]; remark?: number };
export type Guesser = (text: string) => Guess;

/** Where an order stands and where its parcel is are one subject, since either answer serves. */
export function subjectOf(intent: Intent): ProcedureId {
  return procedureOf(intent) === "delivery" ? "order-status" : procedureOf(intent);
}

export function guessIntent(text: string): Guess {
  const odds = chancesByWords(text);
  // Remarks are on any subject, so they would take from every reading. The others share what is left.
  const remark = odds[INTENTS.indexOf("other/remark")] ?? 0;
  const chances = INTENTS.flatMap((intent, at) =>
    intent === "other/remark" ? [] : { intent, subject: subjectOf(intent), certainty: (odds[at] ?? 0) / (1 - remark) },
  );
  const bySubject = new Map<ProcedureId, number>();
  for (const { subject, certainty } of chances) bySubject.set(subject, (bySubject.get(subject) ?? 0) + certainty);
  const readings = chances
    .map(({ intent, subject, certainty }) => ({ intent, certainty, subjectCertainty: bySubject.get(subject) ?? 0 }))
    // A subject with many groups of examples gathers stray chances, so its best group has a say too.
    .sort((a, b) => b.subjectCertainty + b.certainty - a.subjectCertainty - a.certainty);
  return { ...(readings[0] as Reading), readings, remark };
}

export function certainly(intent: Intent): Guess {
  const reading = { intent, certainty: 1, subjectCertainty: 1 };
  return { ...reading, readings: [reading] };
}
