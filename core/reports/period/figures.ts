import type { Fact } from "./facts.ts";

/** Which cases stand behind a figure. */
interface Definition {
  holds(fact: Fact): boolean;
  /** Its list starts with the highest of these. */
  worst?(fact: Fact): number | null;
}

const counting = (holds: Definition["holds"]): Definition => ({ holds });
const summing = (worst: (fact: Fact) => number): Definition => ({ holds: (fact) => worst(fact) > 0, worst });
const timing = (worst: (fact: Fact) => number | null): Definition => ({ holds: (fact) => worst(fact) !== null, worst });

function sharing(part: Definition, rest: Definition): Definition {
  return { holds: (fact) => part.holds(fact) || rest.holds(fact), worst: (fact) => Number(rest.holds(fact)) };
}

const COUNTS = {
  cases: counting(() => true),
  resolvedByAgent: counting(({ outcome }) => outcome === "confirmed" || outcome === "assumed"),
  confirmedResolved: counting(({ outcome }) => outcome === "confirmed"),
  assumedResolved: counting(({ outcome }) => outcome === "assumed"),
  handedOff: counting(({ outcome }) => outcome === "handed_off"),
  unresolved: counting(({ outcome }) => outcome === "unsettled"),
  underWay: counting(({ outcome }) => outcome === "under_way"),
  targetsMet: summing(({ targetsMet }) => targetsMet),
  targetsMissed: summing(({ targetsMissed }) => targetsMissed),
  satisfied: counting(({ satisfied }) => satisfied === true),
  dissatisfied: counting(({ satisfied }) => satisfied === false),
  tokens: summing(({ tokens }) => tokens),
};

const RATES = {
  firstReplyMedianSeconds: timing(({ firstReply }) => firstReply),
  firstReplyP90Seconds: timing(({ firstReply }) => firstReply),
  staffReplyMedianSeconds: timing(({ staffReply }) => staffReply),
  staffReplyP90Seconds: timing(({ staffReply }) => staffReply),
  resolutionMedianSeconds: timing(({ resolution }) => resolution),
  resolutionP90Seconds: timing(({ resolution }) => resolution),
  staffResolutionMedianSeconds: timing(({ outcome, resolution }) => (outcome === "handed_off" ? resolution : null)),
  staffResolutionP90Seconds: timing(({ outcome, resolution }) => (outcome === "handed_off" ? resolution : null)),
  targetsMetShare: sharing(COUNTS.targetsMet, COUNTS.targetsMissed),
  satisfiedShare: sharing(COUNTS.satisfied, COUNTS.dissatisfied),
  tokensPerCase: COUNTS.tokens,
};

export type Counts = Record<keyof typeof COUNTS, number>;
export type Figures = Counts & Record<keyof typeof RATES, number | null>;
export type Figure = keyof Figures;

export const DEFINITIONS: Record<Figure, Definition> = { ...COUNTS, ...RATES };
export const FIGURES = Object.keys(DEFINITIONS) as Figure[];

export function isCount(figure: Figure): boolean {
  return figure in COUNTS;
}
