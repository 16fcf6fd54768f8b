import { DAY_MS, type Day } from "../../values/dates.ts";
import { type Figure, wordsAround } from "../../values/figures.ts";
import { distinct } from "../../values/groups.ts";
import { allDigits, numberSpelt } from "../../values/numerals.ts";
import type { Said } from "./statements.ts";

export const TERMS_MAX = 8;
const CENT = 0.0099;
const HAN_COUNT = /[二两三四五六七八九十]{1,3}(?=[个台件箱盒包卷只把套桶袋张次托板单瓶支根条])/g;
const COUNT = /(?<![\d$¥€£.,-])\d{1,5}(?:,\d{3}|\.\d)?(?![\d%-]|[.,]\d| ?(?:[cm]m|ml|kg|g|lb|oz)\b|:\d| ?[年月日号])/gi;
/** "Takes 5 business days" says how long a thing takes, and no price goes by it. */
const LEAD_TIME = /\b\d{1,3} ?(?:(?:business|working) days?|个?工作日)/gi;

/** As in "40 days count as 2 months". */
const COUNTS_AS = /(?:\b(?:as|rounds? up to)|按|计|算作?) ?$/i;
const isRounded = wordsAround(/(?:\b(?:about|around|roughly|approximately)|[≈~约]|大概) ?$/i, /^ ?左右/);

const WEEKDAY_NAMES = { Sun: "日天", Mon: "一", Tue: "二", Wed: "三", Thu: "四", Fri: "五", Sat: "六" };
const WEEKDAYS = Object.entries(WEEKDAY_NAMES).map(([english, chinese]) => {
  const name = `(?:\\b${english}(?:[a-z]{0,3}day)?\\b|(?:周|星期)[${chinese}])`;
  return wordsAround(new RegExp(`${name}[ ,(]{0,2}$`), new RegExp(`^[ (]{0,2}${name}`));
});

/** The kinds of figure whose sum or difference gives each kind. */
const PARTS: [result: Figure["kind"], one: Figure["kind"], other: Figure["kind"]][] = [
  ["amount", "amount", "amount"],
  ["period", "period", "period"],
  ["period", "date", "date"],
  ["date", "date", "period"],
];

/** The counts and percentages in a text, by which a figure may be multiplied. A size or a date counts nothing. */
export function factorsIn(text: string): number[] {
  const inDigits = allDigits(text).replace(HAN_COUNT, (count) => ` ${numberSpelt(count)} `);
  const counts = (inDigits.replace(LEAD_TIME, " ").match(COUNT) ?? []).map((count) => Number(count.replace(",", "")));
  return distinct([
    ...counts.filter((count) => count > 1),
    ...sharesIn(text.replace(/\bhal(?:f|ved)\b|一半|减半/gi, "50%")),
  ]);
}

/** Each percentage, with what is left after it and what it comes to on top. */
export function sharesIn(text: string): number[] {
  const shares = text.match(/(?<!\d)\d+(?:\.\d+)?(?= ?(?:%|percent|per cent))/g) ?? [];
  return shares.map((share) => Number(share) / 100).flatMap((share) => [share, 1 - share, 1 + share]);
}

/** What a figure counts for on the way to a `result`. Time goes in days, and on a calendar its length may vary. */
export function sizesOf({ kind, value, count, unit, written }: Figure, result: Figure["kind"], today: Day): number[] {
  const [thisYear = 0, thisMonth = 0] = today.split("-").map(Number);
  if (kind === "date") {
    const month = Math.floor(value / 100);
    const year = Number(/\d{4}/.exec(written)?.[0] ?? thisYear + Math.round((thisMonth - month) / 12));
    return [Date.UTC(year, month - 1, value % 100) / DAY_MS];
  }
  if (kind === "amount" || result === "amount") return [count];
  if (unit === "hour") return [result === "date" ? Math.ceil(value / 24) : value / 24];
  if (result === "period") return [unit === "month" ? value * 30 : value];
  const fromMonth = (month: number): number => (Date.UTC(thisYear, month + value) - Date.UTC(thisYear, month)) / DAY_MS;
  if (unit === "month") return distinct(Array.from({ length: 12 }, (_, month) => fromMonth(month)));
  return Array.from({ length: Math.ceil(value / 5) * 2 + 1 }, (_, weekend) => value + weekend);
}

/** Null where no weekday stands beside the date. */
export function fitsItsWeekday(date: Said, today: Day): boolean | null {
  const [day = 0] = sizesOf(date, "date", today);
  const named = WEEKDAYS.flatMap((isNamed, weekday) =>
    isNamed({ ...date, before: date.lead + date.before }) ? weekday : [],
  );
  return named.length > 0 ? named.includes(new Date(day * DAY_MS).getUTCDay()) : null;
}

/** How far a figure may lie from the exact result. */
export function slackOf(figure: Figure): number {
  return figure.kind === "amount" && Number.isInteger(figure.value) && isRounded(figure) ? 0.5 + CENT : CENT;
}

/** Whether the figure is one of the `starts` times or over a factor, or plus or minus one of the `others`. */
export function isAStep(figure: Figure, starts: Figure[], others: Figure[], factors: number[], today: Day): boolean {
  const sizes = (figures: Figure[], wanted: Figure["kind"]): number[] =>
    distinct(figures.flatMap((each) => (each.kind === wanted ? sizesOf(each, figure.kind, today) : [])));
  const [size = 0] = sizesOf(figure, figure.kind, today);
  const slack = slackOf(figure);
  const isIt = (result: number): boolean => Math.abs(result - size) < slack;
  // Among all the counts in view, one would stretch a period to any length.
  const scales = factors.filter((by) => figure.kind === "amount" || (figure.kind === "period" && by < 1));
  const isScaled = (start: number): boolean => scales.some((by) => isIt(start * by) || (by >= 2 && isIt(start / by)));
  // A span may count both its ends, unless it is time gone by.
  const isSpan = (a: number, b: number): boolean => a > b && a !== Date.parse(today) / DAY_MS && isIt(a - b + 1);
  const mayRoundUp = figure.kind === "period" && COUNTS_AS.test(figure.before);
  const isRoundedUp = (start: number): boolean => start < size && start > size - size / figure.count;
  return (
    sizes(starts, figure.kind).some((start) => isScaled(start) || (mayRoundUp && isRoundedUp(start))) ||
    PARTS.filter(([result]) => result === figure.kind).some(([, one, other]) => {
      const seconds = sizes(others, other);
      const joins = (a: number, b: number): boolean =>
        isIt(a + b) || isIt(Math.abs(a - b)) || (other === "date" && (isSpan(a, b) || isSpan(b, a)));
      return sizes(starts, one).some((a) => seconds.some((b) => a !== b && joins(a, b)));
    })
  );
}

/** Whether the amount is a bill of at most so many lines: each one of the terms, alone or times one of the counts. */
export function isBillOf(
  amount: number,
  terms: number[],
  linesMax: number = TERMS_MAX,
  counts: number[] = [],
): boolean {
  const addsUp = (rest: number, [term, ...others]: number[], lines: number): boolean =>
    Math.abs(rest) < CENT / 2 ||
    (term !== undefined &&
      rest > 0 &&
      lines > 0 &&
      (addsUp(rest, others, lines) || [1, ...counts].some((by) => addsUp(rest - term * by, others, lines - 1))));
  const smaller = terms.filter((term) => term > 0 && term < amount);
  return amount > 0 && addsUp(amount, smaller.slice(0, TERMS_MAX), linesMax);
}
