import { and, type SQL, sql } from "drizzle-orm";
import { liveFacts } from "./case-facts.ts";
import { boundsOf, DIMENSIONS, NONE, type Scope } from "./period.ts";

/** Currencies are never added together, nor simulated money to real. */
export interface ActionTotal {
  kind: string;
  currency: string;
  simulated: boolean;
  count: number;
  /** Money paid back. */
  amountMinor: number;
  /** Taken off unpaid balances. */
  creditMinor: number;
  /** The value of goods sent free. */
  goodsMinor: number;
}

const KEYS = { topic: sql`topic`, company: sql`company_id`, staff: sql`staff_id` };

/** The actions that were finished in a scope. They are financial records, so they outlive their cases by themselves. */
export function actionsIn(scope: Scope, timeZone: string, now: Date): SQL {
  const [start, end] = boundsOf(scope, timeZone);
  const narrowing = and(
    ...DIMENSIONS.map((by) => (scope[by] ? sql`coalesce(${KEYS[by]}, ${NONE}) = ${scope[by]}` : undefined)),
  );
  const caseMatches = sql`exists (
    select from (${liveFacts(timeZone, now, sql`cases.id = proposals.case_id`)}) facts where ${narrowing})`;
  return sql`
    select proposals.*, payouts.provider = 'simulated' as simulated
    from payouts join proposals on proposals.id = payouts.proposal_id and payouts.step = proposals.steps - 1
    where payouts.status = 'paid' and payouts.paid_at >= ${start} and payouts.paid_at < ${end}
      and ${narrowing ? caseMatches : sql`true`}`;
}

export function actionTotals(scope: Scope, timeZone: string, now: Date): SQL {
  return sql`
    select action_kind as kind, currency, simulated, count(*)::int as count,
      sum(amount_minor)::float8 as "amountMinor", sum(credit_minor)::float8 as "creditMinor",
      sum(goods_minor)::float8 as "goodsMinor"
    from (${actionsIn(scope, timeZone, now)}) done group by 1, 2, 3 order by 4 desc, 1, 2, 3`;
}
