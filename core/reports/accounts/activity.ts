import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { withinFilter } from "../../cases/cases.ts";
import { cases } from "../../cases/tables.ts";
import { isReadBy } from "../../customers/companies/sharing.ts";
import { people } from "../../customers/tables.ts";
import { companyAt, peopleOfCompanies, type Writer, writerColumns } from "../../customers/writers.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { orders } from "../../shop/tables.ts";
import { addDays, type Day, dayOf, startOfDay } from "../../values/dates.ts";
import { sum } from "../../values/money.ts";
import { caseTotals } from "../period/tables.ts";

const WEEKS = 12;

export interface Week {
  from: Day;
  to: Day;
  cases: number;
  /** In the merchant's own currency, without what was cancelled. */
  orderedMinor: number;
}

/** Oldest first, and the last ends today. Deleted cases count by the totals that they left. */
export async function trendOf(tx: Tx, companyId: string): Promise<Week[]> {
  const { timeZone, currency } = await currentMerchant(tx);
  const first = addDays(dayOf(tx.now, timeZone), 1 - 7 * WEEKS);
  const since = startOfDay(first, timeZone).toISOString();
  const days = await tx.execute<{ day: Day; opened: number; ordered: number }>(sql`
    select day::text, sum(opened)::int as opened, sum(ordered)::float as ordered from (
      select (opened_at at time zone ${timeZone})::date as day, 1 as opened, 0 as ordered from cases
        where ${withinFilter({ companyId })} and opened_at >= ${since}
      union all select day, 1, 0 from ${caseTotals} where company_id = ${companyId} and day >= ${first}
      union all select (placed_at at time zone ${timeZone})::date, 0, total_minor from orders
        where ${isReadBy(orders.customerId, { customerId: null, sharedCompanyId: companyId })}
          and placed_at >= ${since} and currency = ${currency} and status <> 'cancelled') happened
    group by day`);
  return Array.from({ length: WEEKS }, (_, week) => {
    const [from, to] = [addDays(first, 7 * week), addDays(first, 7 * week + 6)];
    const own = days.filter(({ day }) => day >= from && day <= to);
    return {
      from,
      to,
      cases: sum(own.map(({ opened }) => opened)),
      orderedMinor: sum(own.map(({ ordered }) => ordered)),
    };
  });
}

export function countCasesWithStaff(tx: Tx, companyId: string): Promise<number> {
  return tx.$count(cases, and(withinFilter({ companyId }), isNotNull(cases.handOffReason), isNull(cases.snoozedUntil)));
}

export type Contact = Writer & { id: string; wroteAt: Date | null };

/** Its people in Slack, whether a link or the binding makes them so. Whoever wrote last comes first. */
export function contactsOf(tx: Tx, companyId: string): Promise<Contact[]> {
  const now = sql`'infinity'`;
  const wroteAt = sql`(select max(opened_at) from cases where person_id = people.id)`.mapWith(cases.openedAt);
  return tx
    .select({ id: people.id, ...writerColumns(people.id, now), wroteAt })
    .from(people)
    .where(
      and(
        sql`${people.id} = any(array(${peopleOfCompanies(sql`array[${companyId}::text]`)}))`,
        eq(companyAt(people.id, now), companyId),
        isNotNull(people.slackId),
      ),
    )
    .orderBy(sql`${wroteAt} desc nulls last`, people.position);
}
