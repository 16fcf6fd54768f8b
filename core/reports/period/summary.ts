import { sql } from "drizzle-orm";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Day } from "../../values/dates.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { type ActionTotal, actionsIn, actionTotals } from "./actions.ts";
import { DIMENSION_KEYS, factsIn } from "./case-facts.ts";
import { FIGURES, type Figure, type Figures, selecting } from "./figures.ts";
import { DIMENSIONS, type Dimension, type Period, type Scope } from "./period.ts";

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

export type DayCounts = { day: Day } & Pick<Figures, "cases" | (typeof CHARTED)[number]>;
export type Group = Figures & { key: string; name: string | null };

export interface Report extends Summary, Record<Dimension, Group[]> {
  /** Only the days that had a case. */
  days: DayCounts[];
}

const NAMES = {
  topic: sql`null`,
  company: sql`(select name from companies where id = key)`,
  staff: sql`(select name from staff where slack_id = key)`,
};

const DETAILS = sql.join(
  [
    sql`(select coalesce(json_agg(found order by day), '[]') from (
      select day, ${selecting(["cases", ...CHARTED])} from facts group by day) found) as days`,
    ...DIMENSIONS.map(
      (by) => sql`(select coalesce(json_agg(found order by cases desc, key), '[]') from (
        select *, ${NAMES[by]} as name from (
          select ${DIMENSION_KEYS[by]} as key, ${selecting(FIGURES)} from facts group by 1) grouped
      ) found) as ${sql.identifier(by)}`,
    ),
  ],
  sql`, `,
);

/** One statement, so that its parts agree with each other while cases change. */
async function read<Result extends Summary>(tx: Tx, scope: Scope, withDetails: boolean): Promise<Result> {
  const { timeZone } = await currentMerchant(tx);
  const waited = sql`within group (order by extract(epoch from decided_at - created_at))`;
  const [row] = await tx.execute(sql`
    with facts as materialized (${factsIn(scope, timeZone, tx.now)})
    select totals.*, approvals.*,
      (select coalesce(json_agg(found order by count desc, reason), '[]') from (
        select hand_off_reason as reason, count(*) from facts where outcome = 'handed_off' group by 1) found) as "handOffs",
      (select coalesce(json_agg(found), '[]') from (${actionTotals(scope, timeZone, tx.now)}) found) as actions
      ${withDetails ? sql`, ${DETAILS}` : sql``}
    from (select ${selecting(FIGURES)} from facts) totals,
      (select round(percentile_cont(0.5) ${waited}) as "approvalMedianSeconds",
        round(percentile_cont(0.9) ${waited}) as "approvalP90Seconds"
        from (${actionsIn(scope, timeZone, tx.now)}) done) approvals`);
  return { from: scope.from, to: scope.to, ...row } as Result;
}

export function summaryOf(tx: Tx, scope: Scope): Promise<Summary> {
  return read(tx, scope, false);
}

/** The summary, with its days and its breakdowns. */
export function reportOf(tx: Tx, scope: Scope): Promise<Report> {
  return read(tx, scope, true);
}
