import { and, count, eq, gt, gte, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import { payouts, proposals } from "../approvals/tables.ts";
import { cases, notes, outbox } from "../cases/tables.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import { addDays, dayOf, startOfDay } from "../values/dates.ts";

export const OVERVIEW_DAYS = 30;

export type Counted = { key: string; value: number };

export interface Figures {
  casesByDay: Counted[];
  handOffs: Counted[];
  /** By the position of their band among the given bounds. */
  firstReplies: Counted[];
  decisions: Counted[];
  ratings: Counted[];
  paid: { currency: string; simulated: boolean; refunds: number; amountMinor: number }[];
}

export const REPLY_BOUNDS_S = [5, 30, 120];
export const DECISION_BOUNDS_S = [900, 3600, 4 * 3600, 24 * 3600];

export async function loadFigures(tx: Tx): Promise<Figures> {
  const { timeZone } = await currentMerchant(tx);
  const since = startOfDay(addDays(dayOf(tx.now, timeZone), 1 - OVERVIEW_DAYS), timeZone);
  const tally = (key: SQL, table: object, matching: SQL | undefined): Promise<Counted[]> =>
    tx.execute<Counted>(
      sql`select (${key})::text as key, count(*)::int as value from ${table} where ${matching} group by 1 order by 2 desc`,
    );
  const band = (span: SQL, bounds: number[]): SQL =>
    sql`width_bucket(extract(epoch from ${span}), ${`{${bounds}}`}::numeric[])`;
  const recentCases = gte(cases.openedAt, since);
  const simulated = sql<boolean>`${payouts.provider} = 'simulated'`;
  return {
    casesByDay: await tally(sql`(${cases.openedAt} at time zone ${timeZone})::date`, cases, recentCases),
    handOffs: await tally(sql`${notes.about}`, notes, and(eq(notes.kind, "handed_off"), gte(notes.at, since))),
    firstReplies: await tally(
      band(sql`${cases.firstReplyAt} - ${cases.openedAt}`, REPLY_BOUNDS_S),
      cases,
      and(recentCases, isNotNull(cases.firstReplyAt)),
    ),
    decisions: await tally(
      band(sql`${proposals.decidedAt} - ${proposals.createdAt}`, DECISION_BOUNDS_S),
      proposals,
      and(
        gte(proposals.createdAt, since),
        inArray(proposals.status, ["approved", "paying", "paid", "failed", "rejected"]),
      ),
    ),
    ratings: await tally(sql`${outbox.helpful}`, outbox, and(isNotNull(outbox.helpful), gte(outbox.at, since))),
    paid: await tx
      .select({
        currency: payouts.currency,
        simulated,
        refunds: count(),
        amountMinor: sql`sum(${payouts.amountMinor})`.mapWith(Number),
      })
      .from(payouts)
      .where(and(eq(payouts.status, "paid"), gt(payouts.amountMinor, 0), gte(payouts.paidAt, since)))
      .groupBy(payouts.currency, simulated),
  };
}
