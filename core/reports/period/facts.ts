import { type CompanyFinder, companyFinder } from "../../customers/writers.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Day } from "../../values/dates.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import type { Outcome } from "./bundles.ts";
import { type Dimension, NONE, type Scope } from "./period.ts";
import { type Part, partsOf } from "./stored-days.ts";

/** What the figures need to know of one case, whether it is still here or has left only its totals. */
export interface Fact extends Record<Dimension, string> {
  /** Empty for a deleted case. */
  caseId: string;
  day: Day;
  /** In milliseconds. */
  openedAt: number;
  outcome: Outcome;
  reason: HandOffReason | null;
  satisfied: boolean | null;
  firstReply: number | null;
  staffReply: number | null;
  resolution: number | null;
  targetsMet: number;
  targetsMissed: number;
  tokens: number;
}

/** These cost more, so they are filled in only for those who ask. */
interface Wanted {
  caseId?: boolean;
  company?: boolean;
}

/** Visits the cases opened in a scope, the latest day first. A list of them all would keep the garbage collector busy. */
export async function eachFact(tx: Tx, scope: Scope, wanted: Wanted, visit: (fact: Fact) => void): Promise<void> {
  const [parts, companyOf] = await Promise.all([
    partsOf(tx, scope, wanted.caseId ?? false),
    wanted.company || scope.company
      ? companyFinder(tx, scope.company === NONE ? undefined : scope.company)
      : () => null,
  ]);
  for (const part of parts) unpack(part, scope, companyOf, Number(tx.now), visit);
}

function unpack(part: Part, scope: Scope, companyOf: CompanyFinder, now: number, visit: (fact: Fact) => void): void {
  const { day } = part;
  const [ids, outdated, dayStart] = [part.caseIds?.split(","), new Set(part.outdated), Date.parse(day)];
  let place = 0;
  for (const bundle of part.bundles) {
    const { topic, reason, satisfied, writers } = bundle;
    const staff = bundle.staff ?? NONE;
    const first = place;
    place += writers.length;
    if ((scope.topic && scope.topic !== topic) || (scope.staff && scope.staff !== staff)) continue;
    for (let at = 0; at < writers.length; at++) {
      const caseId = ids?.[first + at] ?? "";
      if (outdated.size > 0 && outdated.has(caseId)) continue;
      const writer = writers[at];
      const openedAt = dayStart + (bundle.opened?.[at] ?? 0);
      const company = (typeof writer === "number" ? companyOf(writer, openedAt) : writer) ?? NONE;
      if (scope.company && scope.company !== company) continue;
      const settlesAt = bundle.settlesAt?.[at] ?? null;
      visit({
        caseId,
        day,
        openedAt,
        topic,
        company,
        staff,
        outcome: settlesAt !== null && settlesAt <= now ? "assumed" : bundle.outcome,
        reason,
        satisfied,
        firstReply: bundle.firstReply?.[at] ?? null,
        staffReply: bundle.staffReply?.[at] ?? null,
        resolution: settlesAt !== null && settlesAt > now ? null : (bundle.resolution?.[at] ?? null),
        targetsMet: bundle.targetsMet?.[at] ?? 0,
        targetsMissed: bundle.targetsMissed?.[at] ?? 0,
        tokens: bundle.tokens?.[at] ?? 0,
      });
    }
  }
}
