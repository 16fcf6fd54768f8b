import { type SQL, sql } from "drizzle-orm";
import { cases } from "../../cases/tables.ts";
import { companyAt } from "../../customers/writers.ts";
import { DAY_MS, later } from "../../values/dates.ts";

// docs/reference/reports.md says in words what these say in SQL. A change to any column that they read must clear
// `cases.is_counted`, as the triggers in migrations/0038_day_facts.sql do.

/** An answer is taken to have helped only when the customer has let it stand this long. */
const SILENCE_MS = DAY_MS;

const seconds = (span: string): SQL => sql.raw(`round(extract(epoch from ${span}))::int`);

/** One row for each matching case that asked for anything, worked out from its records as they stand. Nothing is decrypted. */
export function liveFacts(timeZone: string, now: Date, matching: SQL | undefined): SQL {
  return sql`
    select cases.id as case_id, (cases.opened_at at time zone ${timeZone})::date as day,
      coalesce(cases.topic, known.hand_off_reason, 'other') as topic,
      ${companyAt(cases.personId, cases.openedAt)} as company_id,
      coalesce(cases.claimed_by, desk.last_holder) as staff_id,
      judged.outcome, known.hand_off_reason, known.satisfied, cases.tokens,
      ${seconds("least(case when said.was_sent then cases.first_reply_at end, cases.first_staff_reply_at) - cases.opened_at")}
        as first_reply_seconds,
      case when cases.first_staff_reply_at >= desk.asked_at
        then ${seconds("cases.first_staff_reply_at - desk.asked_at")} end as staff_reply_seconds,
      case when judged.outcome in ('confirmed', 'assumed') or (judged.outcome = 'handed_off' and cases.phase = 'closed')
        then ${seconds("cases.answered_at - cases.opened_at")} end as resolution_seconds,
      targets.met as targets_met, targets.missed as targets_missed, cases.person_id, cases.opened_at,
      -- Of a case that needs only silence to be settled: from when it will be, and how long it will have taken.
      case when judged.outcome = 'under_way' and cases.phase in ('answered', 'closed')
        then cases.answered_at + ${sql.raw(`interval '${SILENCE_MS} ms'`)} end as settles_at,
      ${seconds("cases.answered_at - cases.opened_at")} as answered_seconds
    from cases
    cross join lateral (
      select count(*) filter (where outcome = 'met')::int as met, count(*) filter (where outcome = 'missed')::int as missed
      from case_targets where case_id = cases.id) targets
    cross join lateral (
      select (array_agg(case when kind = 'handed_off' then about else 'staff_joined' end order by position))[1] as reason,
        min(at) filter (where kind = 'handed_off') as asked_at,
        (array_agg(case when kind = 'assigned' then about else substr(actor, length('staff:') + 1) end
          order by position desc) filter (where kind <> 'handed_off'))[1] as last_holder
      from notes where case_id = cases.id and kind in ('handed_off', 'claimed', 'assigned', 'reopened')) desk
    cross join lateral (
      select max(at) as last_at, (array_agg(uncovered order by position desc))[1] as is_uncovered
      from inbox where case_id = cases.id and staff_id is null) asked
    cross join lateral (
      select bool_or(status not in ('held', 'failed')) as was_sent,
        (array_agg(status in ('held', 'failed') order by position desc))[1] as is_stuck,
        coalesce((array_agg(helpful order by position desc))[1],
          (array_agg(helpful order by position desc) filter (where helpful is not null and at >= asked.last_at))[1]) as rating
      from outbox where case_id = cases.id and type = 'reply') said
    cross join lateral (
      select coalesce(desk.reason, cases.hand_off_reason) as hand_off_reason,
        coalesce(cases.satisfied, case when coalesce(desk.reason, cases.hand_off_reason) is null then said.rating end)
          as satisfied) known
    cross join lateral (
      select case
        when known.hand_off_reason is not null then 'handed_off'
        when cases.phase not in ('answered', 'closed') then 'under_way'
        when cases.loose_end is not null then 'unsettled'
        when known.satisfied then 'confirmed'
        when not known.satisfied or asked.is_uncovered or cases.awaiting_link or said.is_stuck is not false then 'unsettled'
        when cases.answered_at > ${later(now, -SILENCE_MS).toISOString()} then 'under_way'
        else 'assumed' end as outcome) judged
    where ${matching}
      and (cases.answered_at is not null or known.hand_off_reason is not null or cases.phase not in ('answered', 'closed'))`;
}
