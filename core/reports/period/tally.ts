import { sum } from "../../values/money.ts";
import type { Fact } from "./facts.ts";
import type { Counts, Figures } from "./figures.ts";
import { percentile } from "./percentile.ts";

/** The counts of some cases, taken one by one. */
export class Count implements Counts {
  cases = 0;
  resolvedByAgent = 0;
  confirmedResolved = 0;
  assumedResolved = 0;
  handedOff = 0;
  unresolved = 0;
  underWay = 0;
  targetsMet = 0;
  targetsMissed = 0;
  satisfied = 0;
  dissatisfied = 0;
  tokens = 0;

  add(fact: Fact): void {
    const { outcome } = fact;
    this.cases++;
    if (outcome === "assumed") this.assumedResolved++;
    else if (outcome === "confirmed") this.confirmedResolved++;
    else if (outcome === "handed_off") this.handedOff++;
    else if (outcome === "unsettled") this.unresolved++;
    else this.underWay++;
    this.resolvedByAgent = this.confirmedResolved + this.assumedResolved;
    if (fact.satisfied === true) this.satisfied++;
    if (fact.satisfied === false) this.dissatisfied++;
    this.targetsMet += fact.targetsMet;
    this.targetsMissed += fact.targetsMissed;
    this.tokens += fact.tokens;
  }
}

/** Every figure of some cases, taken one by one. */
export class Tally {
  readonly #count = new Count();
  #firstReply: number[] = [];
  #staffReply: number[] = [];
  #resolution: number[] = [];
  #staffResolution: number[] = [];

  static of(parts: Tally[]): Tally {
    const whole = new Tally();
    const joined = (times: (part: Tally) => number[]): number[] => ([] as number[]).concat(...parts.map(times));
    for (const name of Object.keys(whole.#count) as (keyof Counts)[])
      whole.#count[name] = sum(parts.map((part) => part.#count[name]));
    whole.#firstReply = joined((part) => part.#firstReply);
    whole.#staffReply = joined((part) => part.#staffReply);
    whole.#resolution = joined((part) => part.#resolution);
    whole.#staffResolution = joined((part) => part.#staffResolution);
    return whole;
  }

  add(fact: Fact): void {
    const { firstReply, staffReply, resolution } = fact;
    this.#count.add(fact);
    if (firstReply !== null) this.#firstReply.push(firstReply);
    if (staffReply !== null) this.#staffReply.push(staffReply);
    if (resolution !== null) this.#resolution.push(resolution);
    if (resolution !== null && fact.outcome === "handed_off") this.#staffResolution.push(resolution);
  }

  figures(): Figures {
    const count = this.#count;
    return {
      cases: count.cases,
      resolvedByAgent: count.resolvedByAgent,
      confirmedResolved: count.confirmedResolved,
      assumedResolved: count.assumedResolved,
      handedOff: count.handedOff,
      unresolved: count.unresolved,
      underWay: count.underWay,
      targetsMet: count.targetsMet,
      targetsMissed: count.targetsMissed,
      satisfied: count.satisfied,
      dissatisfied: count.dissatisfied,
      tokens: count.tokens,
      firstReplyMedianSeconds: percentile(this.#firstReply, 0.5),
      firstReplyP90Seconds: percentile(this.#firstReply, 0.9),
      staffReplyMedianSeconds: percentile(this.#staffReply, 0.5),
      staffReplyP90Seconds: percentile(this.#staffReply, 0.9),
      resolutionMedianSeconds: percentile(this.#resolution, 0.5),
      resolutionP90Seconds: percentile(this.#resolution, 0.9),
      staffResolutionMedianSeconds: percentile(this.#staffResolution, 0.5),
      staffResolutionP90Seconds: percentile(this.#staffResolution, 0.9),
      targetsMetShare: share(count.targetsMet, count.targetsMissed),
      satisfiedShare: share(count.satisfied, count.dissatisfied),
      tokensPerCase: count.cases > 0 ? Math.round(count.tokens / count.cases) : null,
    };
  }
}

/** Between 0 and 1, or null when there is nothing to divide by. */
function share(part: number, rest: number): number | null {
  return part + rest > 0 ? Math.round((10_000 * part) / (part + rest)) / 10_000 : null;
}
