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
const WORTH_OFFERING_FIT = 0.12;
const OFFERS_MAX = 3;

type Weights = Partial<Signals> & { base: number };

// Both sets are what `npm run bench -- questions fit` prints. Fit them again after changing a signal.
const BY_WORDS: Weights = {
  base: -4.14,
  words: 1.81,
  expected: 1.3,
  headed: 1.92,
  unexpected: -3.03,
  opens: 0.87,
  overview: 3.18,
  covered: 1.26,
  inHeading: 1.06,
  ofHeading: 1.1,
  evidence: 4.58,
  elsewhere: -1.3,
  absent: -2.53,
  strange: -0.74,
};
const BY_MEANING_TOO: Weights = {
  base: -5.38,
  words: 0.57,
  expected: 0.6,
  headed: 1.53,
  unexpected: -2,
  opens: 1.33,
  overview: 3.81,
  covered: 1.88,
  inHeading: 0.52,
  ofHeading: 0.8,
  evidence: 2.44,
  elsewhere: -1.4,
  absent: -2.83,
  strange: -0.31,
  heading: 1.46,
  opening: 3.83,
  sentence: 0.23,
  whole: 4.28,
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
