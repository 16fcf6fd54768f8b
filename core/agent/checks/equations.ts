import type { Figure } from "../../values/figures.ts";
import { sizesOf, slackOf } from "./arithmetic.ts";
import type { Sources } from "./sources.ts";
import type { Statement } from "./statements.ts";

export interface Equation {
  written: string;
  /** The figures to the left of its sign. */
  terms: Figure[];
  result: Figure;
  isRight: boolean;
}

/** One way to read some working. It `isSourced` if nothing was added to it from nowhere. */
type Reading = { value: number; isSourced: boolean; isShare?: boolean };

const [EQUATIONS_MAX, SIDE_CHARACTERS, READINGS_MAX] = [10, 160, 40];
const NUMBER = /(?<![\w.]|[a-wyz]-)\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,4})?(?: ?%|(?![\w.]?\d))/gi;
const BARE = { kind: "amount", unit: null, isLowEnd: false, before: "", after: "" } as const;
/** Back to a colon, a dash, another equation or an open bracket. */
const LEFT_SIDE = /(?:[^:=—()]|\((?:[^()=]|\([^()=]*\))*\))*$/;

const times = (a: Reading, b: Reading, by: number = b.value): Reading => ({
  value: a.value * by,
  isSourced: a.isSourced || b.isSourced,
});
/** "$1,200 − 2%" takes off a share of the $1,200. */
function plus(a: Reading, b: Reading, sign: number): Reading {
  if (b.isShare && !a.isShare) return times(a, b, 1 + sign * b.value);
  return { value: a.value + sign * b.value, isSourced: a.isSourced && b.isSourced };
}

/** What may stand between two numbers, and how tightly it binds them. The first that fits applies. */
type Joint = [pattern: RegExp, rank: number, read: (a: Reading, b: Reading) => Reading[]];
const SIGNS: Joint[] = [
  [/\+/, 1, (a, b) => [plus(a, b, 1)]],
  [/−|(?<![a-z])[-–][ (]*$/i, 1, (a, b) => [plus(a, b, -1)]],
  [/[×*乘]|\b(?:x|times)\b/i, 2, (a, b) => [times(a, b)]],
  [/[÷⁄]|\/[ (]*$|\bdivided by\b|除以/i, 2, (a, b) => [times(a, b, 1 / b.value)]],
];
const WORDS: Joint[] = [
  // These may only lead up to the equation, as in "$405 plus 10 × $9 = $90".
  [/\bplus\b|[加和]/i, 0, (a, b) => [b, plus(a, b, 1)]],
  [/\b(?:less|minus)\b|[减扣]/i, 0, (a, b) => [b, plus(a, b, -1)]],
];
/** "2 cases at $30" is a product, and in "$35 for 48 states" one number is an aside. */
const OTHER_WORDS: Joint = [/^/, 3, (a, b) => [b, a, times(a, b)]];

/**
 * Judges the equations in a clause, such as "$145 for one pallet + 2 × $55 = $255" or "Dec 21 + 14 days = January 4",
 * and leaves out those whose words put the sum in doubt.
 */
export function equationsIn({ text, figures }: Statement, { cited, records, customer, today }: Sources): Equation[] {
  return [...text.matchAll(/=/g)].slice(0, EQUATIONS_MAX).flatMap(({ index: sign }) => {
    const side = LEFT_SIDE.exec(text.slice(Math.max(0, sign - SIDE_CHARACTERS), sign))?.[0] ?? "";
    const left = termsIn(text, figures, sign - side.length, sign);
    const [result] = termsIn(text, figures, sign, sign + SIDE_CHARACTERS);
    const gaps = left.map(({ index }, at) => text.slice(endOf(left[at - 1]) || sign - side.length, index));
    const firstSign = gaps.findIndex((gap) => SIGNS.some(([pattern]) => pattern.test(gap)));
    // "Bleach × 8 = $208" shows no price, and in "= $220 + $55" the working goes on.
    if (!result || firstSign < 1 || /^ ?[-–+−×*÷] ?\W?\d/.test(text.slice(endOf(result)))) return [];

    const known = [...customer.terms, ...[...cited, ...records].flatMap((each) => each.figures)];
    const isCount = result.kind === "amount" && !result.unit;
    const readAs = (kind: Figure["kind"], slack: number): (Reading & { fits: boolean })[] => {
      const isSourced = (term: Figure): boolean =>
        term.kind === "date" ||
        term.unit !== null ||
        known.some((each) => each.kind === result.kind && each.count === term.count);
      const read = (term: Figure): Reading[] =>
        sizesOf(term, kind, today).map((value) => ({
          value,
          isSourced: isSourced(term),
          isShare: /%/.test(term.written),
        }));
      const [size = 0] = sizesOf(result, kind, today);
      return readingsOf(left.map(read), gaps).map((each) => ({ ...each, fits: Math.abs(each.value - size) < slack }));
    };
    // Whole boxes are rounded either way, and so is a period that changes its unit: "40 days ÷ 30 = 2 months".
    const changesUnit = result.kind === "period" && !left.some((term) => term.unit && unitOf(term) === unitOf(result));
    const readings = [
      ...readAs(result.kind, isCount ? 1 : slackOf(result)),
      ...(changesUnit ? readAs("amount", 1) : []),
    ];
    // A count may be in another measure, as in "4 × 500 ml = 2 L".
    const judged = readings.filter(({ isSourced, fits }) =>
      isCount ? fits || /[\d)%] ?$/.test(side) : isSourced || (changesUnit && fits),
    );
    const isRight = judged.some(({ fits }) => fits);
    if (judged.length === 0 || (!isRight && readings.some(({ fits }) => fits))) return [];
    const terms = figures.filter((figure) => left.includes(figure));
    return { written: text.slice(left[0]?.index, endOf(result)), terms, result, isRight };
  });
}

function unitOf({ unit, value, count }: Figure): string {
  return `${value / count} ${unit}`;
}

function endOf(term: Figure | undefined): number {
  return term ? term.index + term.written.length : 0;
}

/** The figures in a stretch of the text, and its bare numbers as amounts of no currency. */
function termsIn(text: string, figures: Figure[], start: number, end: number): Figure[] {
  const within = figures.filter(({ index, isLowEnd }) => index >= start && index < end && !isLowEnd);
  const bare = [...text.slice(start, end).matchAll(NUMBER)].map(({ 0: written, index }): Figure => {
    const value = Number(written.replace(/[, %]/g, "")) / (written.endsWith("%") ? 100 : 1);
    return { ...BARE, value, count: value, written, index: start + index };
  });
  const isApart = ({ index }: Figure): boolean =>
    !within.some((figure) => figure.index <= index && index < endOf(figure));
  return [...within, ...bare.filter(isApart)].sort((a, b) => a.index - b.index);
}

/** Splits at the joint that binds loosest: the last of the lowest rank, inside the fewest brackets. */
function readingsOf(terms: Reading[][], gaps: string[]): Reading[] {
  let depth = 0;
  const opened = (text: string): number => text.split("(").length - text.split(")").length;
  const joints = gaps.slice(1).map((gap, at) => {
    const [pattern, rank, read] = [...SIGNS, ...WORDS].find(([each]) => each.test(gap)) ?? OTHER_WORDS;
    const binding = (depth + opened(gap.slice(0, gap.search(pattern)))) * SIGNS.length + rank;
    depth += opened(gap);
    return { at: at + 1, read, binding };
  });
  const [loosest] = joints.sort((a, b) => a.binding - b.binding || b.at - a.at);
  if (!loosest) return terms[0]?.slice(0, READINGS_MAX) ?? [];
  const part = (from: number, to?: number): Reading[] => readingsOf(terms.slice(from, to), gaps.slice(from, to));
  const [lefts, rights] = [part(0, loosest.at), part(loosest.at)];
  return lefts.flatMap((a) => rights.flatMap((b) => loosest.read(a, b))).slice(0, READINGS_MAX);
}
