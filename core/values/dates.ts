import { LRUCache } from "lru-cache";
import { DateTime, IANAZone } from "luxon";
import { z } from "zod";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** A calendar day in the merchant's time zone, as YYYY-MM-DD. */
export type Day = string;

export const timeZoneSchema = z.string().refine(IANAZone.isValidZone, "not an IANA time zone, such as Asia/Shanghai");

const [FIRST_YEAR, LAST_YEAR] = [1900, 2999];

/** Other years are slips or placeholders, and PostgreSQL cannot hold them all. */
export function isInOurYears(written: string): boolean {
  const year = Number(written.slice(0, 4));
  return year >= FIRST_YEAR && year <= LAST_YEAR;
}

const OTHER_YEAR = `the year must be from ${FIRST_YEAR} to ${LAST_YEAR}`;
export const daySchema = z.iso.date({ abort: true }).refine(isInOurYears, OTHER_YEAR);
export const momentSchema = z.iso.datetime({ offset: true, abort: true }).refine(isInOurYears, OTHER_YEAR);

// Asking ICU for a zone's offset is slow, and a request asks about the same few instants many times.
const days = new LRUCache<string, Day>({ max: 10_000 });

export function dayOf(instant: Date | string, zone: string): Day {
  const key = `${zone}/${Math.floor(new Date(instant).getTime() / MINUTE_MS)}`;
  const day = days.get(key) ?? DateTime.fromJSDate(new Date(instant), { zone }).toFormat("yyyy-MM-dd");
  days.set(key, day);
  return day;
}

export function startOfDay(day: Day, zone: string): Date {
  return DateTime.fromISO(day, { zone }).toJSDate();
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function formatTime(instant: Date | string, zone: string): string {
  return DateTime.fromJSDate(new Date(instant), { zone }).toFormat("yyyy-MM-dd HH:mm");
}

export function later(instant: Date, ms: number): Date {
  return new Date(instant.getTime() + ms);
}
