import type { Store } from "../../platform/db/store.ts";
import type { Language } from "../../values/language.ts";
import type { InForce } from "../revisions/in-force.ts";
import { findCandidates } from "./candidates.ts";
import { fitsOf, JUDGED, WORTH_OFFERING_FIT } from "./judgement.ts";
import { type Passage, passageOf } from "./passages.ts";

export interface Hit extends Passage {
  /** The chance, from 0 to 1, that this is the section that answers. `judge` turns it into a verdict. */
  fit: number;
}

export interface Query {
  text: string;
  limit: number;
  timeZone: string;
  /** The language to return a section in. By default, the one that matched. */
  language?: Language;
}

/** Lets a section that clearly answers pass one that is merely as near. */
const FIT_WEIGHT = 0.1;
/** For each better section of the same policy, so that one long policy cannot crowd out the rest. */
const CROWDING_COST = 0.04;

/** `store` keeps the passages' vectors between processes. Call this outside any transaction. */
export async function searchPolicies(revisions: InForce[], query: Query, store?: Store): Promise<Hit[]> {
  const candidates = await findCandidates(revisions, query.text, Math.max(query.limit * 2, JUDGED), store);
  const fits = fitsOf(candidates);
  return candidates
    .map(({ entry, score }, position) => {
      const fit = fits[position] ?? 0;
      const ahead = candidates.slice(0, position).filter((other) => other.entry.revision === entry.revision).length;
      // A section that is worth offering must not fall past the limit.
      return { entry, fit, score: score + FIT_WEIGHT * fit - (fit < WORTH_OFFERING_FIT ? CROWDING_COST * ahead : 0) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, query.limit)
    .map(({ entry: { revision, section, language }, fit }) => ({
      ...passageOf(revision, section, query.language ?? language, query.timeZone),
      fit,
    }));
}
