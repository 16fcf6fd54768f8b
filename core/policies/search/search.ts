import type { Store } from "../../platform/db/store.ts";
import type { Language } from "../../values/language.ts";
import type { InForce } from "../revisions/in-force.ts";
import { findCandidates } from "./candidates.ts";
import { fitsOf, JUDGED } from "./judgement.ts";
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
const FIT_WEIGHT = 0.2;

/** `store` keeps the passages' vectors between processes. Call this outside any transaction. */
export async function searchPolicies(revisions: InForce[], query: Query, store?: Store): Promise<Hit[]> {
  const candidates = await findCandidates(revisions, query.text, Math.max(query.limit, JUDGED), store);
  const fits = fitsOf(candidates);
  return candidates
    .map(({ entry, score }, position) => ({ entry, score, fit: fits[position] ?? 0 }))
    .sort((a, b) => b.score - a.score + FIT_WEIGHT * (b.fit - a.fit))
    .slice(0, query.limit)
    .map(({ entry: { revision, section, language }, fit }) => ({
      ...passageOf(revision, section, query.language ?? language, query.timeZone),
      fit,
    }));
}
