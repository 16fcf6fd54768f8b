import { HAN_NUMBER, numberSpelt, SMALL_NUMBER } from "../../values/numerals.ts";

/** A number in a policy's text. */
export interface Quantity {
  value: number;
  unit?: Unit;
  /** With its unit, as in "14 天". */
  written: string;
  /** The words around it, which say what it measures. */
  clause: string;
}

/** Tried in this order, on what follows the number. */
const UNITS = {
  working_day: /个?工作[日天]|(?:working|business) days?|work ?days?/,
  day: /个?(?:自然|日历)?[天日]|(?:calendar |natural |full )?days?/,
  week: /个?(?:周(?!年|岁)|星期|礼拜)|weeks?/,
  month: /个?(?:自然)?月|(?:calendar )?months?/,
  year: /周?[年岁]|years?/,
  hour: /个?(?:工作)?小时|(?:working |business )?(?:hours?|hrs?)/,
  minute: /分钟|min(?:ute)?s?/,
  percent: /%|per ?cent/,
  USD: /美元|美金|(?:us )?dollars?|usd/,
  EUR: /欧元|euros?|eur/,
  GBP: /英镑|gbp/,
  HKD: /港[元币]|hkd/,
  CNY: /元|块钱?|yuan|rmb|cny/,
  kilogram: /公斤|千克|kgs?|kilo(?:gram)?s?/,
  gram: /克|g(?:rams?)?/,
  pound: /磅|lbs?/,
  kilometre: /公里|千米|km|kilomet(?:re|er)s?/,
  mile: /英里|miles?/,
  centimetre: /厘米|公分|cm|centimet(?:re|er)s?/,
  millimetre: /毫米|mm|millimet(?:re|er)s?/,
  inch: /英寸|inch(?:es)?/,
};
type Unit = keyof typeof UNITS;

const SIGNS: [RegExp, Unit][] = [
  [/(?:hk\$|hkd) ?$/i, "HKD"],
  [/(?:(?:us)?\$|usd) ?$/i, "USD"],
  [/(?:¥|rmb|cny) ?$/i, "CNY"],
  [/(?:€|eur) ?$/i, "EUR"],
  [/(?:£|gbp) ?$/i, "GBP"],
];
const SIZES: Partial<Record<Unit, [times: number, base: Unit]>> = {
  hour: [60, "minute"],
  day: [24 * 60, "minute"],
  week: [7 * 24 * 60, "minute"],
  year: [12, "month"],
  kilogram: [1000, "gram"],
  centimetre: [10, "millimetre"],
};

const MONTHS = "January February March April May June July August September October November December".split(" ");

const WRITTEN = String.raw`\d+(?:,\d{3})*(?:\.\d+)?|${HAN_NUMBER}|${SMALL_NUMBER}`;
const NUMBER = new RegExp(`${WRITTEN}|半`, "gi");
const REST_OF_RANGE = new RegExp(String.raw`^\s*(?:[-–—~至到或]|to|or)\s*(?:${WRITTEN})`, "i");
const UNIT_PATTERNS = Object.entries(UNITS).map(
  ([unit, { source }]) => [new RegExp(`^[- ]?(?:${source})(?![a-z])`, "i"), unit as Unit] as const,
);
const NOT_A_COUNT = /(?:最后|任何|[第每同这那前另])$/;
const REACH = 40;

export function quantitiesIn(written: string): Quantity[] {
  const clauses = withPlainDates(written.normalize("NFKC")).split(/[;。!?\n]|[,.](?!\d)|(?<!\d),|\b(?:and|but)\b/);
  return clauses.flatMap((clause) =>
    [...clause.matchAll(NUMBER)].flatMap(({ 0: number, index }): Quantity[] => {
      const before = clause.slice(Math.max(0, index - REACH), index);
      const after = clause.slice(index + number.length, index + number.length + REACH);
      const [sign = "", signed] = firstMatch(SIGNS, before);
      const [name = "", named] = firstMatch(UNIT_PATTERNS, after.replace(REST_OF_RANGE, ""));
      // A number in words counts only before a unit: "一般", "最后一天" and "no one" hold none.
      if (!/^\d/.test(number) && (!named || NOT_A_COUNT.test(before))) return [];
      if (number === "半" && named !== "year" && named !== "hour") return [];
      return [{ value: numberOf(number), unit: named ?? signed, written: `${sign}${number}${name}`, clause }];
    }),
  );
}

function firstMatch(patterns: (readonly [RegExp, Unit])[], text: string): [string?, Unit?] {
  const [pattern, unit] = patterns.find(([each]) => each.test(text)) ?? [];
  return [pattern?.exec(text)?.[0], unit];
}

/** The 月 of "3 月 1 日" is no length of time, and "March" is a number. */
function withPlainDates(text: string): string {
  const month = MONTHS.join("|");
  return text
    .replace(/(\d{4}) ?年/g, "$1/")
    .replace(/(\d{1,2}) ?月 ?(\d{1,2}) ?[日号]/g, "$1/$2/")
    .replace(new RegExp(String.raw`(?<=\d(?:st|nd|rd|th)? )(?:${month})\b|\b(?:${month})(?= \d)`, "g"), (name) =>
      String(MONTHS.indexOf(name) + 1),
    );
}

function numberOf(number: string): number {
  if (/^\d/.test(number)) return Number(number.replaceAll(",", ""));
  return number === "半" ? 0.5 : numberSpelt(number);
}

type Measure = Pick<Quantity, "value" | "unit">;

/** Two weeks are 14 days. A number with no unit may be of any. */
export function isSame(a: Measure, b: Measure): boolean {
  if (!a.unit || !b.unit) return a.value === b.value;
  const [[timesA, baseA], [timesB, baseB]] = [SIZES[a.unit] ?? [1, a.unit], SIZES[b.unit] ?? [1, b.unit]];
  return baseA === baseB && a.value * timesA === b.value * timesB;
}
