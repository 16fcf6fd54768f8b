import { DateTime } from "luxon";
import { addDays, DAY_MS, type Day, startOfDay } from "../../values/dates.ts";
import { InputError } from "../../values/input-error.ts";

/** Days in the merchant's time zone, both ends included. */
export interface Period {
  from: Day;
  to: Day;
}

export const DIMENSIONS = ["topic", "company", "staff"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** A period, narrowed to one topic, company or member of staff where those are given. */
export type Scope = Period & Partial<Record<Dimension, string>>;

/** Stands for no company, or no member of staff. Neither's id can be this. */
export const NONE = "(none)";

const USUAL_DAYS = 30;

export function lastDays(days: number, to: Day): Period {
  return { from: addDays(to, 1 - days), to };
}

/** Without an end it runs to today, and without a start it is 30 days long. */
export function periodOf({ from, to }: Partial<Period>, today: Day): Period {
  const end = to ?? (from && from > today ? from : today);
  if (!from) return lastDays(USUAL_DAYS, end);
  if (from <= end) return { from, to: end };
  throw new InputError(
    `The period ends (${end}) before it starts (${from}).`,
    `结束日期（${end}）早于开始日期（${from}）。`,
  );
}

export function daysIn({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

/** The same number of days, or of whole months, ending the day before. */
export function periodBefore(period: Period): Period {
  const [start, next] = [period.from, addDays(period.to, 1)].map((day) => DateTime.fromISO(day, { zone: "utc" })) as [
    DateTime,
    DateTime,
  ];
  const to = addDays(period.from, -1);
  if (start.day !== 1 || next.day !== 1) return lastDays(daysIn(period), to);
  return { from: start.minus(next.diff(start, "months")).toISODate() as Day, to };
}

/** Its first moment, and the first one after it. */
export function boundsOf({ from, to }: Period, zone: string): [start: string, end: string] {
  return [startOfDay(from, zone).toISOString(), startOfDay(addDays(to, 1), zone).toISOString()];
}
