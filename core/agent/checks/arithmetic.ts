import { addDays, type Day } from "../../values/dates.ts";
import { amountsIn, type Figure, valuesOf } from "../../values/figures.ts";
import { distinct } from "../../values/groups.ts";
import { allDigits, numberSpelt } from "../../values/numerals.ts";

const [TERMS_MAX, SCATTERED_MAX] = [8, 3];
const CENT = 0.0101;
const HOURS_IN: Record<string, number> = { "working day": 24, month: 30 * 24 };
const HAN_COUNT = /[二两三四五六七八九十]{1,3}(?=[个台件箱盒包卷只把套桶袋张次托板单瓶支根条])/g;

/** What a draft reckons with: its figures, and the counts and percentages in view. */
export interface Reckoning {
  figures: Figure[];
  factors: number[];
}

/** The counts and percentages in a text, by which an amount may be multiplied. A size or a date counts nothing. */
export function factorsIn(text: string): number[] {
  const inDigits = allDigits(text).replace(HAN_COUNT, (count) => ` ${numberSpelt(count)} `);
  const counts = (
    inDigits.match(
      /(?<![\d$¥€£.,-])\d{1,5}(?:,\d{3}|\.\d)?(?![\d%-]|[.,]\d| ?(?:[cm]m|ml|kg|g|lb|oz)\b|:\d| ?[年月日号])/gi,
    ) ?? []
  )
    .map((count) => Number(count.replace(",", "")))
    .filter((count) => count > 1);
  return distinct([...counts, ...sharesIn(text.replace(/\bhalf\b|一半|减半/gi, "50%"))]);
}

/** Each percentage, with what is left after it and what it comes to on top. */
export function sharesIn(text: string): number[] {
  const shares = text.match(/(?<!\d)\d+(?:\.\d+)?(?= ?(?:%|percent|per cent))/g) ?? [];
  return shares.map((share) => Number(share) / 100).flatMap((share) => [share, 1 - share, 1 + share]);
}

function isNear(result: number, amount: number): boolean {
  return result > 0 && Math.abs(result - amount) < CENT;
}

/** Whether the amount is the term times or over a factor, or its sum with or difference from one of the others. */
export function isOneStepFrom(amount: number, term: number, others: number[], factors: number[]): boolean {
  const isIt = (result: number): boolean => isNear(result, amount);
  return (
    factors.some((by) => isIt(term * by) || (by >= 2 && isIt(term / by))) ||
    others.some((other) => other !== term && (isIt(term + other) || isIt(Math.abs(term - other))))
  );
}

/**
 * Whether the amount is one step from a term, or a sum of a few. Anything longer, such as "2 × $165 + $65", counts only
 * where all its parts stand in `working`, the words around the amount.
 */
export function isWorkedOut(amount: number, working: string, terms: number[], factors: number[]): boolean {
  const isIt = (result: number): boolean => isNear(result, amount);
  if (isSumOf(amount, terms, SCATTERED_MAX) || terms.some((term) => isOneStepFrom(amount, term, terms, factors)))
    return true;
  const beside = valuesOf(amountsIn(working), "amount")
    .filter((term) => terms.includes(term))
    .slice(0, TERMS_MAX);
  if (isSumOf(amount, beside)) return true;
  const counts = factorsIn(working).slice(0, TERMS_MAX);
  const products = counts.flatMap((by) => beside.map((term) => ({ term, product: term * by })));
  return products.some(({ term, product }) => {
    const others = beside.filter((other) => other !== term);
    const rest = [...others, ...products.flatMap((other) => (other.term === term ? [] : other.product))];
    return (
      counts.some((by) => isIt(product * by)) ||
      rest.some((one) => isIt(product + one) || others.some((two) => one !== two && isIt(product + one + two)))
    );
  });
}

/** Whether the period is a share of one that has passed, or its sum with or difference from that or a `stated` one. */
export function isPeriodWorkedOut(figure: Figure, passed: Figure[], stated: Figure[], factors: number[]): boolean {
  const hoursOf = ({ unit, value }: Figure): number => value * (HOURS_IN[unit ?? ""] ?? 1);
  const lengthsOf = (figures: Figure[]): number[] =>
    distinct(figures.filter(({ kind }) => kind === "period").map(hoursOf));
  const [others, shares] = [lengthsOf([...passed, ...stated]), factors.filter((by) => by < 1)];
  return lengthsOf(passed).some((length) => isOneStepFrom(hoursOf(figure), length, others, shares));
}

/** Whether another amount of the draft is worked out from this figure. */
export function isReckonedWith({ kind, value, written }: Figure, { figures, factors }: Reckoning): boolean {
  if (kind === "date") return false;
  const amounts = valuesOf(figures, "amount")
    .filter((amount) => kind !== "amount" || amount !== value)
    .slice(0, TERMS_MAX * 2);
  const gives = (result: number): boolean => amounts.some((amount) => isNear(result, amount));
  if (kind === "amount")
    return (
      factors.some((by) => gives(value * by)) ||
      amounts.some((term) => gives(value - term) || gives(value + term) || isSumOf(term - value, amounts))
    );
  // A period counts whole, or less another: "8 days, of which 5 are free".
  const count = Number.parseFloat(written);
  const rests = figures.flatMap((each) => (each.kind === "period" ? count - Number.parseFloat(each.written) : []));
  return [count, ...rests].some((by) => by > 1 && amounts.some((rate) => gives(rate * by)));
}

/** Of two or more, each counted once. */
export function isSumOf(amount: number, terms: number[], most: number = TERMS_MAX): boolean {
  const sums = terms
    .filter((term) => term > 0 && term < amount)
    .slice(0, TERMS_MAX)
    .reduce(
      (found, term) => found.flatMap((each) => [each, { sum: each.sum + term, count: each.count + 1 }]),
      [{ sum: 0, count: 0 }],
    );
  return sums.some(({ sum, count }) => count <= most && Math.abs(sum - amount) < CENT / 2);
}

/** The dates that lie one of the periods after one of the days. Working days may span weekends. */
export function datesAfter(days: Day[], periods: Pick<Figure, "unit" | "value">[]): number[] {
  const offsets = periods.flatMap(({ unit, value }) => {
    if (unit !== "working day") return unit === "hour" ? Math.ceil(value / 24) : [];
    return Array.from({ length: Math.ceil(value / 5) * 2 + 1 }, (_, weekend) => value + weekend);
  });
  return days.flatMap((day) => offsets.map((offset) => Number(addDays(day, offset).slice(5).replace("-", ""))));
}
