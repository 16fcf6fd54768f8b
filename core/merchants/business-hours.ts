import { DateTime } from "luxon";
import { addDays, DAY_MS, type Day, dayOf, later } from "../values/dates.ts";
import type { Merchant } from "./merchants.ts";

interface Shift {
  opens: Date;
  closes: Date;
}

const ROUND_THE_CLOCK = { days: [1, 2, 3, 4, 5, 6, 7], opens: "00:00", closes: "00:00" };
/** With a minute's work a week, a long target would otherwise be counted out for centuries. */
const HORIZON_MS = 3660 * DAY_MS;

/** The working time from then on. A shift belongs to the day on which it starts, and so does a holiday. */
function* shiftsFrom({ settings, timeZone: zone }: Merchant, from: Date): Generator<Shift> {
  const { businessHours, holidays, makeUpDays } = settings;
  const horizon = later(from, HORIZON_MS);
  if (!businessHours && holidays.length === 0) return yield { opens: from, closes: horizon };
  const hours = businessHours ?? ROUND_THE_CLOCK;
  const at = (day: Day, time: string): Date => DateTime.fromISO(`${day}T${time}`, { zone }).toJSDate();
  for (let day = addDays(dayOf(from, zone), -1); new Date(day) < horizon; day = addDays(day, 1)) {
    const isUsual = hours.days.includes(new Date(day).getUTCDay() || 7) && !holidays.includes(day);
    if (!isUsual && !makeUpDays.includes(day)) continue;
    const [opens, closes] = [
      at(day, hours.opens),
      at(hours.closes > hours.opens ? day : addDays(day, 1), hours.closes),
    ];
    if (closes > from && closes > opens) yield { opens: opens > from ? opens : from, closes };
  }
}

/** When staff are next in, or null if they are in now. */
export function staffReturnAt(merchant: Merchant, now: Date): Date | null {
  const [next] = shiftsFrom(merchant, now);
  return next && next.opens > now ? next.opens : null;
}

/** That moment, or the start of the next shift if staff are out then. */
export function whenStaffAreIn(merchant: Merchant, at: Date): Date {
  return staffReturnAt(merchant, at) ?? at;
}

export function afterBusinessTime(merchant: Merchant, from: Date, ms: number): Date {
  let left = Math.max(ms, 0);
  for (const { opens, closes } of shiftsFrom(merchant, from)) {
    if (later(opens, left) <= closes) return later(opens, left);
    left -= Number(closes) - Number(opens);
  }
  return later(from, HORIZON_MS);
}

export function businessMsBetween(merchant: Merchant, from: Date, to: Date): number {
  let total = 0;
  for (const { opens, closes } of shiftsFrom(merchant, from)) {
    if (opens >= to) break;
    total += Math.min(Number(closes), Number(to)) - Number(opens);
  }
  return total;
}
