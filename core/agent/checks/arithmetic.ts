import { addDays, type Day } from "../../values/dates.ts";
import type { Figure } from "../../values/figures.ts";

const TERMS_MAX = 8;
const CENT = 0.0101;

/** The counts and percentages in a text, by which an amount may be multiplied. A size counts nothing. */
export function factorsIn(text: string): number[] {
  const counts = (text.match(/(?<![\d$¥€£.,-])\d{1,5}(?![\d%-]|[.,]\d| ?(?:[cm]m|ml|kg|g|lb|oz)\b)/gi) ?? [])
    .map(Number)
    .filter((count) => count > 1);
  const shares = (text.match(/(?<!\d)\d+(?:\.\d+)?(?= ?(?:%|percent|per cent))/g) ?? []).map(
    (share) => Number(share) / 100,
  );
  return [...new Set([...counts, ...shares.flatMap((share) => [share, 1 - share, 1 + share])])];
}

/** Whether the amount is a sum of some of the terms, a difference of two, or one of them times a factor. */
export function isWorkedOut(amount: number, terms: number[], factors: number[]): boolean {
  const isIt = (result: number): boolean => result > 0 && Math.abs(result - amount) < CENT;
  return (
    isSumOf(amount, terms) ||
    terms.some((term) => factors.some((by) => isIt(term * by)) || terms.some((other) => isIt(term - other)))
  );
}

/** Of two or more, each counted once. */
export function isSumOf(amount: number, terms: number[]): boolean {
  const sums = terms
    .filter((term) => term > 0 && term < amount)
    .slice(0, TERMS_MAX)
    .reduce((found, term) => found.flatMap((sum) => [sum, sum + term]), [0]);
  return sums.some((sum) => Math.abs(sum - amount) < CENT / 2);
}

/** The dates that lie one of the periods after one of the days. Working days may span weekends. */
export function datesAfter(days: Day[], periods: Pick<Figure, "unit" | "value">[]): number[] {
  const offsets = periods.flatMap(({ unit, value }) => {
    if (unit !== "working day") return unit === "hour" ? Math.ceil(value / 24) : [];
    return Array.from({ length: Math.ceil(value / 5) * 2 + 1 }, (_, weekend) => value + weekend);
  });
  return days.flatMap((day) => offsets.map((offset) => Number(addDays(day, offset).slice(5).replace("-", ""))));
}
