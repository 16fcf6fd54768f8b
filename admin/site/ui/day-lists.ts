import { addDays, type Day, readDay } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";

const RANGE_DAYS_MAX = 62;

/** One day or range a line, as "2027-02-05 ~ 2027-02-11". */
export function daysIn(written: string = "", field: string): Day[] {
  const lines = written.split(/[\n;；、]/).flatMap((line) => line.trim() || []);
  return [...new Set(lines.flatMap((line) => rangeIn(line, field)))].sort();
}

function rangeIn(line: string, field: string): Day[] {
  const ends = line.split(/[~～–—至到]| - | to /).map(readDay);
  const [first, last] = [ends[0], ends.at(-1)];
  if (!first || !last || ends.length > 2)
    throw new InputError(
      `“${line}” is not a clear date. Write 2027-10-01, or 2027-10-01 ~ 2027-10-07.`,
      `“${line}”不是明确的日期，请写成 2027-10-01 或 2027-10-01 ~ 2027-10-07。`,
    ).on(field);
  if (last < first || last >= addDays(first, RANGE_DAYS_MAX))
    throw new InputError(
      `“${line}” must run forward, for at most ${RANGE_DAYS_MAX} days.`,
      `“${line}”的结束日期不能早于开始日期，且最长 ${RANGE_DAYS_MAX} 天。`,
    ).on(field);
  const days = [first];
  for (let day = addDays(first, 1); day <= last; day = addDays(day, 1)) days.push(day);
  return days;
}

/** Sorted days, with those that follow each other as one range. */
export function writeDays(days: Day[]): string[] {
  const ranges: Day[][] = [];
  for (const day of days) {
    const range = ranges.at(-1);
    if (range?.at(-1) === addDays(day, -1) && range.length < RANGE_DAYS_MAX) range.push(day);
    else ranges.push([day]);
  }
  return ranges.map((range) => [...new Set([range[0], range.at(-1)])].join(" ~ "));
}
