import { type SQL, sql } from "drizzle-orm";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import type { Day } from "../../values/dates.ts";
import { type Bundle, bundled } from "./bundles.ts";
import type { Period } from "./period.ts";

// A stored day is true of every case with `is_counted`. The other cases, and days that are not stored, are read as they stand.

const DAYS_A_MINUTE = 100;

const dayOpened = (timeZone: string): SQL => sql`(cases.opened_at at time zone ${timeZone})::date`;

/** The bounds are for the index, and are wide because some clocks go back at midnight. */
function openedOn(day: SQL, timeZone: string): SQL {
  return sql`cases.opened_at >= (${day} - interval '2 hours') at time zone ${timeZone}
    and cases.opened_at < (${day} + interval '26 hours') at time zone ${timeZone} and ${dayOpened(timeZone)} = ${day}`;
}

/** Each day on which a case was opened, as `days`, beside its row if it has one, as `stored`. */
function daysWithCases(timeZone: string, period?: Period): SQL {
  const edge = (end: SQL): SQL => sql`(select (${end}(opened_at) at time zone ${timeZone})::date from cases),
    (select ${end}(day) from case_totals)`;
  return sql`(select first + later as day from (select
        greatest(least(${edge(sql`min`)}, 'infinity'), ${period?.from ?? null}::date) as first,
        least(greatest(${edge(sql`max`)}, '-infinity'), ${period?.to ?? null}::date) as last offset 0) span,
      generate_series(0, case when first <= last then last - first end) later) days
    left join day_facts stored on stored.day = days.day and stored.time_zone = ${timeZone}
    join lateral (select where stored.day is not null or exists (select from case_totals where day = days.day)
      or (select true from cases where ${openedOn(sql`days.day`, timeZone)} order by opened_at limit 1)) some_case on true`;
}

/** Some of one day's cases. */
export type Part = {
  day: Day;
  bundles: Bundle[];
  /** As stored, where they were asked for or `outdated` needs them. */
  caseIds: string | null;
  /** The cases to pass over here, since another part has them as they stand. */
  outdated: string[];
};

/** One statement, so that each case is in the parts once, however it changes meanwhile. */
export async function partsOf(tx: Tx, period: Period, withIds: boolean): Promise<Part[]> {
  const { timeZone } = await currentMerchant(tx);
  const ofTheDay = sql`select id from cases where ${openedOn(sql`days.day`, timeZone)}`;
  return tx.execute<Part>(sql`
    select days.day::text, part.* from ${daysWithCases(timeZone, period)}
    cross join lateral (select case when stored.day is null then array(${ofTheDay})
      else array(${ofTheDay} and not is_counted) end as ids offset 0) unstored
    cross join lateral (
      select stored.bundles, case when ${withIds} or unstored.ids <> '{}' then stored.case_ids end as "caseIds",
        to_json(unstored.ids) as outdated
      where stored.day is not null
      union all
      select fresh.*, '[]'
      from (${bundled(timeZone, tx.now, sql`days.day`, sql`unstored.ids`, sql`stored.day is null`)}) fresh
      where stored.day is null or unstored.ids <> '{}') part
    order by days.day desc`);
}

/** The minute's check, which keeps counting off a customer's request. After an upgrade it works back through history. */
export async function countChangedDays(store: Store, merchantId: string): Promise<void> {
  const due = await store.within(merchantId, async (tx) => {
    const { timeZone } = await currentMerchant(tx);
    return tx.execute<{ day: Day }>(sql`
      select days.day::text from ${daysWithCases(timeZone)} where stored.day is null
      union select ${dayOpened(timeZone)}::text from cases where not is_counted
      order by 1 desc limit ${DAYS_A_MINUTE}`);
  });
  for (const { day } of due) await store.within(merchantId, (tx) => countDay(tx, sql`${day}::date`));
}

async function countDay(tx: Tx, day: SQL): Promise<void> {
  const { timeZone } = await currentMerchant(tx);
  const ofTheDay = sql`select id from cases where ${openedOn(day, timeZone)}`;
  await holdDays(tx, timeZone);
  // Whoever is changing a case holds a lock on it, so it stays uncounted. The next statement sees all earlier changes.
  await tx.execute(sql`
    update cases set is_counted = true where id = any(array(${ofTheDay} and not is_counted for update skip locked))`);
  await tx.execute(sql`
    insert into day_facts (day, time_zone, bundles, case_ids)
    select ${day}, ${timeZone}, fresh.* from (${bundled(timeZone, tx.now, day, sql`array(${ofTheDay})`, sql`true`)}) fresh
    on conflict (merchant_id, day) do update set bundles = excluded.bundles, case_ids = excluded.case_ids`);
}

/** For cases that are about to be deleted, so that nothing of them stays behind. */
export async function forgetDaysOf(tx: Tx, timeZone: string, going: SQL): Promise<void> {
  await holdDays(tx, timeZone);
  await tx.execute(sql`delete from day_facts where day in (select ${dayOpened(timeZone)} from cases where ${going})`);
}

/** One writer at a time. Days of another time zone would miss its change, so they go. */
async function holdDays(tx: Tx, timeZone: string): Promise<void> {
  tx.alongside({ sql: "select pg_advisory_xact_lock(hashtextextended($1, 0))", params: [`${tx.merchantId}/days`] });
  await tx.execute(sql`delete from day_facts where time_zone <> ${timeZone}`);
}
