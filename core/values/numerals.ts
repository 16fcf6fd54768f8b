import Nzh from "nzh";

const HAN_DIGITS = "零一二三四五六七八九";
const HAN_PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000, 万: 10_000 };
export const HAN_NUMBER = "[零〇一二两三四五六七八九十百千万]{1,12}";
const HAN_UNIT =
  "[元圆块天周年]|(?<=[十百千万])刀|美[元金]|日元|欧元|英镑|工作日|自然日|日内|星期|小时|个(?:工作日|自然日|月|星期|礼拜|小时)";
/** "最后一天", "这是最晚一天" and "一块寄回" count nothing. */
const HAN_FIGURE = new RegExp(
  `(?<![\\d第每同这那哪某上下另周]|最后|任何|新的|[前后头当](?=一天)|最[晚迟早]的?(?=一天(?![一-龥])))(?!一块(?!钱)|[百千万])${HAN_NUMBER}` +
    `(?=\\s?(?:[至到~-]\\s?${HAN_NUMBER}\\s?)?(?:${HAN_UNIT}))`,
  "g",
);

const SMALL = (
  "zero one two three four five six seven eight nine ten " +
  "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
/** Up to ninety-nine. */
export const SMALL_NUMBER = String.raw`\b(?:(?:${TENS.join("|")})(?:[- ](?:${SMALL.join("|")}))?|${SMALL.join("|")})\b`;
const WORD = `(?:${[...SMALL, ...TENS, "(?:a )?hundred", "(?:a )?thousand"].join("|")})\\b`;
const ENGLISH_NUMBER = `${WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${WORD}){0,7}`;
const ENGLISH_UNIT = "(?:(?:working|business|calendar|more)[ -])?(?:hour|day|week|month|year|yuan|dollar|euro|yen)";
const ENGLISH_FIGURE = new RegExp(
  `\\b${ENGLISH_NUMBER}(?=(?: (?:to|or|and) ${ENGLISH_NUMBER})?[ -]${ENGLISH_UNIT})`,
  "gi",
);
const ARTICLE = /(?<=\b(?:within|for|about|takes?|to|have|has|lasts?|is|after) )an?(?= (?:hour|week|month|year)\b)/gi;

/** As in "dec 15". A small "may" is seldom the month. */
const SMALL_MONTH = /\b(?=(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d)[a-z]/g;
/** In "押金 $40，180 天内退回", the comma parts no thousands. */
const CLAUSE_COMMA = /(?<=\d)，(?=[1-9]\d\d(?!\d| ?[元块美]))/g;

/** Rewrites the amounts and periods that are spelt out, in either language, in digits. */
export function plainText(text: string): string {
  return text
    .replace(CLAUSE_COMMA, ", ")
    .normalize("NFKC")
    .replaceAll("’", "'")
    .replace(SMALL_MONTH, (letter) => letter.toUpperCase())
    .replace(/\b(?:a )?fortnight\b/gi, "2 weeks")
    .replace(
      /([一二两三四五六七八九]|\d)\s?个半(?=月|小时)/g,
      (_whole, count: string) => `${Number(count) || numberSpelt(count)}.5个`,
    )
    .replace(/\bhalf a year\b|半年/gi, "6 months")
    .replace(/半个月/g, "15天")
    .replace(/(?<![\d.])(\d{1,6}(?:\.\d{1,4})?)\s?([百千万])/g, (_whole, digits: string, place: string) =>
      String(Math.round(Number(digits) * (HAN_PLACES[place] ?? 1))),
    )
    .replace(ARTICLE, "1")
    .replace(HAN_FIGURE, inDigits)
    .replace(ENGLISH_FIGURE, inDigits);
}

/** Rewrites every English number, with a unit or without. */
export function allDigits(text: string): string {
  return text.replace(new RegExp(`\\b${ENGLISH_NUMBER}`, "gi"), inDigits);
}

/** A number that is spelt out, in either language. */
export function numberSpelt(written: string): number {
  if (/^[a-z]/i.test(written)) return readEnglish(written);
  const numerals = written.replaceAll("两", "二").replaceAll("〇", "零");
  // A year is spelt digit by digit.
  if (!/[十百千万]/.test(numerals)) return Number([...numerals].map((each) => HAN_DIGITS.indexOf(each)).join(""));
  // "两千四" is short for "两千四百", which the library would read as 2,004.
  const place = numerals.match(/([百千万])[一二三四五六七八九]$/)?.[1];
  return Number(Nzh.cn.decodeS(numerals + (place ? "十百千"["百千万".indexOf(place)] : "")));
}

/** "三五天" is three to five days, and "五六千元" five to six thousand yuan. */
function inDigits(written: string): string {
  const [, low, high, places] =
    /^([一二两三四五六七八九])([一二两三四五六七八九])([十百千万]{0,2})$/.exec(written) ?? [];
  return (low ? [`${low}${places}`, `${high}${places}`] : [written]).map(numberSpelt).join("-");
}

function readEnglish(written: string): number {
  let [thousands, rest] = [0, 0];
  for (const word of written.toLowerCase().split(/[ -]/)) {
    if (word === "thousand") [thousands, rest] = [rest || 1, 0];
    else if (word === "hundred") rest = (rest || 1) * 100;
    else rest += TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : Math.max(0, SMALL.indexOf(word));
  }
  return thousands * 1000 + rest;
}
