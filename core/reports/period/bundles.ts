import { type SQL, sql } from "drizzle-orm";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { liveFacts } from "./case-facts.ts";

export type Outcome = "handed_off" | "under_way" | "confirmed" | "unsettled" | "assumed";

/** One value for each case, or null in place of nothing but nulls. */
type Each = (number | null)[] | null;

/** A day's cases that went the same way. Days are stored in this form, so a change to it must empty `day_facts`. */
export interface Bundle {
  topic: string;
  staff: string | null;
  outcome: Outcome;
  reason: HandOffReason | null;
  satisfied: boolean | null;
  /** The person's `position`, since a case follows its writer to another company; a deleted case has its company's id. */
  writers: (number | string | null)[];
  /** Milliseconds from the day's start in UTC. */
  opened: Each;
  /** Milliseconds from 1970. Until then the case is under way, and has no resolution. */
  settlesAt: Each;
  firstReply: Each;
  staffReply: Each;
  resolution: Each;
  targetsMet: Each;
  targetsMissed: Each;
  tokens: Each;
}

const each = (value: string, name: keyof Bundle): SQL =>
  sql.raw(`case when count(${value}) > 0 then array_agg(${value}) end as "${name}"`);

/** One row of `bundles` and `case_ids`, for these cases of one day, and with `withTotals` for its deleted ones too. */
export function bundled(timeZone: string, now: Date, day: SQL, caseIds: SQL, withTotals: SQL): SQL {
  return sql`
    select coalesce(json_agg(bundle), '[]') as bundles, coalesce(string_agg(case_ids, ','), '') as case_ids from (
      select topic, staff_id, outcome, hand_off_reason, satisfied, string_agg(case_id, ',') as case_ids,
        to_json(array_agg(writer)) as writers, ${sql.join(
          [
            each("opened", "opened"),
            each("settles_at", "settlesAt"),
            each("first_reply_seconds", "firstReply"),
            each("staff_reply_seconds", "staffReply"),
            each("resolution_seconds", "resolution"),
            each("nullif(targets_met, 0)", "targetsMet"),
            each("nullif(targets_missed, 0)", "targetsMissed"),
            each("nullif(tokens, 0)", "tokens"),
          ],
          sql`, `,
        )}
      from (
        select case_id::text, staff_id, (select to_json(position) from people where id = person_id) as writer,
          floor(1000 * extract(epoch from opened_at - (day::timestamp at time zone 'UTC')))::int as opened,
          ceil(1000 * extract(epoch from settles_at))::bigint as settles_at,
          case when settles_at is null then resolution_seconds else answered_seconds end as resolution_seconds,
          topic, outcome, hand_off_reason, satisfied, first_reply_seconds, staff_reply_seconds, targets_met, targets_missed, tokens
        from (${liveFacts(timeZone, now, sql`cases.id = any(${caseIds})`)}) live
        union all
        select '', null, to_json(company_id), null, null, resolution_seconds,
          topic, outcome, hand_off_reason, satisfied, first_reply_seconds, staff_reply_seconds, targets_met, targets_missed, tokens
        from case_totals where case_totals.day = ${day} and ${withTotals}) facts
      group by 1, 2, 3, 4, 5) alike,
      lateral (select topic, staff_id as staff, outcome, hand_off_reason as reason, satisfied, writers, opened, "settlesAt",
        "firstReply", "staffReply", resolution, "targetsMet", "targetsMissed", tokens) bundle`;
}
