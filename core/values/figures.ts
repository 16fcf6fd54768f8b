import { allDigits, plainText } from "./numerals.ts";

/** An amount, a period or a date, as it stands in a text. */
export interface Figure {
  kind: "amount" | "period" | "date";
  /** For a date, its month times 100 plus its day. */
  value: number;
  /** The number as written: the 2 of "2 weeks". */
  count: number;
  /** Null for an amount that names no currency. */
  unit: string | null;
  /** The 3 of "3 to 5 days", which alone would promise too much. */
  isLowEnd: boolean;
  written: string;
  index: number;
  /** The few words on either side, which say what the figure is for. */
  before: string;
  after: string;
}

const CONTEXT_CHARACTERS = 48;
const NUMBER = String.raw`(?<![\d.]|\d,(?=\d{3}))\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,4})?(?!\d)`;
const CODES = "CNY|RMB|JPY|USD|HKD|CAD|AUD|SGD|TWD|EUR|GBP";
const AMOUNT = new RegExp(
  String.raw`([¥$€£]|\b(?:${CODES})|人民币)\s{0,2}(${NUMBER})` +
    String.raw`|(${NUMBER})\s{0,2}([元圆块円€]|[美日欧港]元|英镑|(?:yuan|dollars?|bucks|yen|euros?|${CODES})\b)` +
    String.raw`|(?!(?<=[×*] ?)[01]\.)(${NUMBER})(?<=\.\d\d)(?!\.\d|\s?(?:%|kg|cm|l\b))`,
  "gi",
);
/** Currencies that share a sign are one family. */
const CURRENCIES: [family: string, names: RegExp][] = [
  ["$", /\$|dollar|bucks|[美港]元|[A-Z]{2}D$/i],
  ["€", /€|eur|欧元/i],
  ["£", /£|GBP|英镑/i],
  ["¥", /./],
];

const PERIOD_UNITS: [unit: string, times: number, names: string][] = [
  ["working day", 1, "(?:working|business)[ -]days?\\b|个?工作日"],
  ["hour", 1, "(?:hour|hr)s?\\b|个?小时"],
  ["hour", 24, "(?:calendar |more )?days?\\b|天|个?自然日|日(?=[内以之无])"],
  ["hour", 24 * 7, "(?:week|wk)s?\\b|周|个?星期|个礼拜"],
  ["month", 1, "months?\\b|个月"],
  ["month", 12, "(?:year|yr)s?\\b|年"],
];
const PERIOD = new RegExp(
  String.raw`(?<![\w.月第-]|[月第] )(?:(\d{1,3}) ?(?:to|or|and|[-–—~至到]) ?)?(\d{1,3}(?:\.\d)?)[ -]?` +
    `(?:${PERIOD_UNITS.map(([, , names]) => `(${names})`).join("|")})`,
  "gi",
);

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MONTH = String.raw`\b(${MONTHS.join("|")})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?\b`;
const DATE = new RegExp(
  String.raw`\b\d{4}-(\d\d)-(\d\d)\b|(?:\d{4} ?年 ?)?(\d\d?) ?月 ?(\d\d?) ?[日号]|(?:${MONTH} ${DAY}|\b${DAY} (?:of )?${MONTH})(?:,? 20\d\d\b)?`,
  "g",
);

/** Reads text whose numerals are already digits. Periods come in hours, working days or months. */
export function figuresIn(text: string): Figure[] {
  const placed = ({ 0: written, index }: RegExpExecArray): Pick<Figure, "written" | "index" | "before" | "after"> => ({
    written,
    index,
    before: text.slice(Math.max(0, index - CONTEXT_CHARACTERS), index),
    after: text.slice(index + written.length, index + written.length + CONTEXT_CHARACTERS),
  });
  const amounts = [...text.matchAll(AMOUNT)].map((match): Figure => {
    const [, signBefore, afterSign, beforeSign, signAfter, bare] = match;
    const sign = signBefore ?? signAfter ?? "";
    const unit = CURRENCIES.find(([, names]) => names.test(sign))?.[0] ?? null;
    const value = Number((afterSign ?? beforeSign ?? bare)?.replaceAll(",", ""));
    return { kind: "amount", value, count: value, unit, isLowEnd: false, ...placed(match) };
  });
  const periods = [...text.matchAll(PERIOD)].flatMap((match) => {
    const [, low, high, ...names] = match;
    const [unit = null, times = 1] = PERIOD_UNITS[names.findIndex(Boolean)] ?? [];
    const end = (count: number, isLowEnd: boolean): Figure[] =>
      count >= 0 ? [{ kind: "period", value: count * times, count, unit, isLowEnd, ...placed(match) }] : [];
    return [...end(Number(low), true), ...end(Number(high), false)];
  });
  const dates = [...text.matchAll(DATE)].map((match): Figure => {
    const [first = "", second = ""] = match.slice(1).filter(Boolean);
    const [month, day] = MONTHS.includes(second) ? [second, first] : [first, second];
    const value = (Number(month) || MONTHS.indexOf(month) + 1) * 100 + Number(day);
    return { kind: "date", value, count: value, unit: null, isLowEnd: false, ...placed(match) };
  });
  return [...amounts, ...periods, ...dates];
}

/** Tests the words just before a figure, and those just after. */
export function wordsAround(before: RegExp, after: RegExp): (figure: Figure) => boolean {
  return (figure) => before.test(figure.before) || after.test(figure.after);
}

export function amountsIn(text: string): Figure[] {
  return figuresIn(plainText(text)).filter(({ kind }) => kind === "amount");
}

/**
 * In "five years, and drivers for three", the bare number takes the unit beside it, or else just `before`. "Net 30" is
 * days, and "part of a month" counts as one.
 */
export function impliedIn(sentence: string, before: string = ""): Figure[] {
  const bare =
    /(?<![\d$¥€£.,-])\b\d{1,3}(?: ?(?:to|[-–]) ?\d{1,3})?\b(?=\s*(?:[,.;)]|$|(?:for|on|if|in|when|and|or|to(?! \d)|with|by|from)\b))/g;
  const terms = [...sentence.matchAll(/\bNet ?(\d{1,3})\b|\bpart of a (week|month|year)\b/gi)].flatMap(
    ([, days, unit]) => figuresIn(`${days ?? 1} ${unit ?? "days"}`),
  );
  const [, , , ...names] = [...sentence.matchAll(PERIOD)][0] ?? [...before.matchAll(PERIOD)].at(-1) ?? [];
  const unit = names.find(Boolean);
  if (!unit) return terms;
  return [...terms, ...[...allDigits(sentence).matchAll(bare)].flatMap(([count]) => figuresIn(`${count} ${unit}`))];
}

/** A month is 30 days only where the first figure is given roughly. */
export function isSameFigure(a: Figure, b: Figure): boolean {
  const hours = ({ unit, value }: Figure): number => (unit === "month" ? value * 30 * 24 : value);
  if (a.unit !== b.unit && [a.unit, b.unit].sort().join() === "hour,month")
    return hours(a) === hours(b) && /\b(?:about|around|roughly)\b|大约|大概|左右/i.test(a.before + a.after);
  return a.kind === b.kind && a.value === b.value && (a.unit === b.unit || !a.unit || !b.unit);
}
