import { searchModel } from "../../platform/embeddings/search-model.ts";
import { sum } from "../../values/money.ts";
import { type Candidate, type Signals, weigh } from "./candidates.ts";

export interface Judgement<Found> {
  /** `sure` has one answer, `torn` one to three that are worth offering, and `none` has none. */
  verdict: "sure" | "torn" | "none";
  best: Found[];
}

/** How many of the best candidates compete. */
export const JUDGED = 8;
/** High, because a wrong section stated as the answer is far worse than a choice of buttons. */
const SURE_FIT = 0.7;
export const WORTH_OFFERING_FIT = 0.12;
const OFFERS_MAX = 3;

type Weights = Partial<Signals> & { base: number };

// Both sets are what `npm run bench -- questions fit` prints. Fit them again after changing a signal.
const BY_WORDS: Weights = {
  base: -4.51,
  words: 1.96,
  expected: 0.6,
  headed: 1.76,
  unexpected: -2.96,
  opens: 0,
  overview: 3.61,
  covered: 0.15,
  complete: 0.67,
  inHeading: 0.98,
  ofHeading: 1.18,
  evidence: 5.17,
  elsewhere: -1.16,
  absent: -1.74,
  strange: -0.41,
};
const BY_MEANING_TOO: Weights = {
  base: -5.43,
  words: 0.72,
  expected: 0,
  headed: 1.19,
  unexpected: -2.49,
  opens: 0.08,
  overview: 4.38,
  covered: 0,
  complete: 1.34,
  inHeading: 0.16,
  ofHeading: 0.68,
  evidence: 3.21,
  elsewhere: -1.33,
  absent: -2.56,
  strange: -0.42,
  heading: 2.03,
  opening: 4,
  sentence: 0.17,
  whole: 4.19,
};

/**
 * The candidates compete with each other and with "none of them", so a fit falls when a rival is as good and when
 * nothing is good. Likeness counts only for the default model: each model has a scale of its own.
 */
export function fitsOf(candidates: Candidate[]): number[] {
  const model = searchModel();
  const hasLikeness = model.phase === "ready" && model.isDefault && candidates[0]?.signals.whole !== undefined;
  const { base, ...weights } = hasLikeness ? BY_MEANING_TOO : BY_WORDS;
  const odds = candidates.slice(0, JUDGED).map(({ signals }) => Math.exp(base + weigh(signals, weights)));
  const total = 1 + sum(odds);
  return odds.map((each) => each / total);
}

/** Of the hits of one search, or of whatever was made from them. */
export function judge<Found>(found: Found[], fitOf: (each: Found) => number): Judgement<Found> {
  const best = found.filter((each) => fitOf(each) >= WORTH_OFFERING_FIT).sort((a, b) => fitOf(b) - fitOf(a));
  const [first] = best;
  if (first === undefined) return { verdict: "none", best };
  return fitOf(first) >= SURE_FIT
    ? { verdict: "sure", best: [first] }
    : { verdict: "torn", best: best.slice(0, OFFERS_MAX) };
}
