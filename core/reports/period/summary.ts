import { type SQL, sql } from "drizzle-orm";
import { currentMerchant } from "../../merchants/merchants.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import type { Day } from "../../values/dates.ts";
import { groupBy } from "../../values/groups.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { type ActionTotal, actionsIn, actionTotals } from "./actions.ts";
import { eachFact, type Fact } from "./facts.ts";
import type { Counts, Figure, Figures } from "./figures.ts";
import type { Dimension, Period, Scope } from "./period.ts";
import { Count, Tally } from "./tally.ts";

export interface Summary extends Period, Figures {
  handOffs: { reason: HandOffReason; count: number }[];
  actions: ActionTotal[];
  /** From a request to its last approval, of the actions above. */
  approvalMedianSeconds: number | null;
  approvalP90Seconds: number | null;
}

export const CHARTED = [
  "confirmedResolved",
  "assumedResolved",
  "handedOff",
  "underWay",
  "unresolved",
] as const satisfies Figure[];

export type DayCounts = { day: Day } & Counts;
export type Group = Figures & { key: string; name: string | null };

export interface ByDay extends Summary {
  /** Only the days that had a case. */
  days: DayCounts[];
}

export type Report = ByDay & Record<Dimension, Group[]>;

type OfActions = Pick<Summary, "actions" | "approvalMedianSeconds" | "approvalP90Seconds">;

async function actionsOf(tx: Tx, scope: Scope): Promise<OfActions> {
  const { timeZone } = await currentMerchant(tx);
  const waited = sql`within group (order by extract(epoch from decided_at - created_at))`;
  return only(
    await tx.execute<OfActions>(sql`
      select round(percentile_cont(0.5) ${waited}) as "approvalMedianSeconds",
        round(percentile_cont(0.9) ${waited}) as "approvalP90Seconds",
        (select coalesce(json_agg(found), '[]') from (${actionTotals(scope, timeZone, tx.now)}) found) as actions
      from (${actionsIn(scope, timeZone, tx.now)}) done`),
  );
}

function entryOf<Key, Value>(all: Map<Key, Value>, key: Key, Fresh: new () => Value): Value {
  return all.get(key) ?? (all.set(key, new Fresh()).get(key) as Value);
}

const byName = (a: string, b: string): number => (a < b ? -1 : 1);

/** Each case is tallied once, by its topic and staff together. The whole and both breakdowns are sums of those. */
type Cells = Map<string, Map<string, Tally>>;

/** With `alsoVisit`, the facts have their companies. */
async function tallied(tx: Tx, scope: Scope, alsoVisit?: (fact: Fact) => void): Promise<[ByDay, Cells]> {
  const [cells, days, reasons]: [Cells, Map<Day, Count>, Map<HandOffReason, Count>] = [new Map(), new Map(), new Map()];
  const [actions] = await Promise.all([
    actionsOf(tx, scope),
    eachFact(tx, scope, { company: Boolean(alsoVisit) }, (fact) => {
      entryOf(entryOf(cells, fact.topic, Map<string, Tally>), fact.staff, Tally).add(fact);
      entryOf(days, fact.day, Count).add(fact);
      if (fact.reason) entryOf(reasons, fact.reason, Count).add(fact);
      alsoVisit?.(fact);
    }),
  ]);
  const summary = {
    from: scope.from,
    to: scope.to,
    ...Tally.figuresOf([...cells.values()].flatMap((byStaff) => [...byStaff.values()])),
    ...actions,
    handOffs: [...reasons]
      .map(([reason, { cases }]) => ({ reason, count: cases }))
      .sort((a, b) => b.count - a.count || byName(a.reason, b.reason)),
    days: [...days].reverse().map(([day, count]) => ({ day, ...count })),
  };
  return [summary, cells];
}

export async function summaryByDay(tx: Tx, scope: Scope): Promise<ByDay> {
  return (await tallied(tx, scope))[0];
}

export async function summaryOf(tx: Tx, scope: Scope): Promise<Summary> {
  const { days: _, ...summary } = await summaryByDay(tx, scope);
  return summary;
}

/** The summary, with its days and its breakdowns. */
export async function reportOf(tx: Tx, scope: Scope): Promise<Report> {
  const company = new Map<string, Tally>();
  const [[summary, cells], companyNames, staffNames] = await Promise.all([
    tallied(tx, scope, (fact) => entryOf(company, fact.company, Tally).add(fact)),
    namesIn(tx, sql`companies`, sql`id`),
    namesIn(tx, sql`staff`, sql`slack_id`),
  ]);
  const all = [...cells].flatMap(([topic, byStaff]) => [...byStaff].map(([staff, tally]) => ({ topic, staff, tally })));
  const summedBy = (by: "topic" | "staff"): [string, Tally[]][] =>
    [...groupBy(all, (cell) => cell[by])].map(([key, own]) => [key, own.map(({ tally }) => tally)]);
  const byCompany = [...company].map(([key, tally]): [string, Tally[]] => [key, [tally]]);
  return {
    ...summary,
    topic: breakdown(summedBy("topic")),
    company: breakdown(byCompany, companyNames),
    staff: breakdown(summedBy("staff"), staffNames),
  };
}

async function namesIn(tx: Tx, table: SQL, id: SQL): Promise<Map<string, string>> {
  const query = sql`select json_agg(array[${id}, name]) as names from ${table}`;
  return new Map(only(await tx.execute<{ names: [string, string][] | null }>(query)).names);
}

/** The largest first. */
function breakdown(tallies: [string, Tally[]][], names?: Map<string, string>): Group[] {
  return tallies
    .map(([key, parts]) => Object.assign(Tally.figuresOf(parts), { key, name: names?.get(key) ?? null }))
    .sort((a, b) => b.cases - a.cases || byName(a.key, b.key));
}
