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

type Time = "firstReply" | "staffReply" | "resolution" | "staffResolution";

const PERCENTILES = (["firstReply", "staffReply", "resolution", "staffResolution"] satisfies Time[]).flatMap((time) => [
  { figure: `${time}MedianSeconds` as const, time, at: 0.5 },
  { figure: `${time}P90Seconds` as const, time, at: 0.9 },
]);

/** Every figure of some cases, taken one by one. */
export class Tally {
  readonly #count = new Count();
  readonly #times: Record<Time, number[]> = { firstReply: [], staffReply: [], resolution: [], staffResolution: [] };

  add(fact: Fact): void {
    const { firstReply, staffReply, resolution } = fact;
    this.#count.add(fact);
    if (firstReply !== null) this.#times.firstReply.push(firstReply);
    if (staffReply !== null) this.#times.staffReply.push(staffReply);
    if (resolution !== null) this.#times.resolution.push(resolution);
    if (resolution !== null && fact.outcome === "handed_off") this.#times.staffResolution.push(resolution);
  }

  /** The figures of these cases together. A page shows few of the percentiles, so each is found when it is read. */
  static figuresOf(parts: Tally[]): Figures {
    const count = new Count();
    for (const name of Object.keys(count) as (keyof Counts)[]) count[name] = sum(parts.map((it) => it.#count[name]));
    const figures = {
      ...count,
      targetsMetShare: share(count.targetsMet, count.targetsMissed),
      satisfiedShare: share(count.satisfied, count.dissatisfied),
      tokensPerCase: count.cases > 0 ? Math.round(count.tokens / count.cases) : null,
    };
    const joined: Partial<Record<Time, number[]>> = {};
    for (const { figure, time, at } of PERCENTILES) {
      const get = (): number | null => {
        joined[time] ??= ([] as number[]).concat(...parts.map((it) => it.#times[time]));
        return percentile(joined[time], at);
      };
      Object.defineProperty(figures, figure, { enumerable: true, get });
    }
    return figures as Figures;
  }
}

/** Between 0 and 1, or null when there is nothing to divide by. */
function share(part: number, rest: number): number | null {
  return part + rest > 0 ? Math.round((10_000 * part) / (part + rest)) / 10_000 : null;
}
