import { anyOf } from "../../../values/patterns.ts";

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORTH = new Map<string, number>([
  ...UNITS.map((word, at): [string, number] => [word, at]),
  ...TENS.map((word, at): [string, number] => [word, (at + 2) * 10]),
  ...[..."零一二三四五六七八九"].map((numeral, at): [string, number] => [numeral, at]),
  ...Object.entries({ 两: 2, 俩: 2, 仨: 3 }),
]);
const TIMES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1000, 打: 12, 十: 10, 百: 100, 千: 1000 }));

const WORD = `(?:\\d+|${[...UNITS, ...TENS].join("|")}|dozen|hundred|thousand)\\b`;
const MEASURE = "[个件只条张把套盒箱包瓶台双支袋卷桶罐块片本份组根顶副对盏米斤]";
/** A lone 一 counts only before a measure word: 一下 and 一起 count nothing. */
const COUNT = new RegExp(
  `\\b${WORD}(?: (?:dozen|hundred|thousand)\\b| ${WORD}(?<!\\d))*(?: ?打| ?${MEASURE})?|` +
    `(?:[零一二两俩仨三四五六七八九十百千]{2,8}|[二两俩仨三四五六七八九十]|一(?=打|${MEASURE}))(?:打|${MEASURE})?`,
  "g",
);
/** Times, dates and places in a row. They tell a story, and count no goods. */
const NO_COUNT = anyOf(
  "g",
  new RegExp(`\\b${WORD} (?:working |business )?(?:hour|day|week|month|year|time|st|nd|rd|th|am|pm)s?\\b`),
  /(?<=\b(?:the|this|that|wrong) |\b(?:the|an?|this|that) [a-z]+ )(?<!only |just )one\b|\d{7,}/,
  /[\d一二两三四五六七八九十]{1,4} ?个?(?:[天周月年号日点次遍]|星期|小时)|(?:周|星期|第)[一二三四五六七八九]|十分/,
);

/** The numbers of things in words that `runsOf` has cut and spaces have joined, and the words without them. */
export function countsIn(words: string): { counts: number[]; rest: string } {
  const counts: number[] = [];
  const rest = words.replace(NO_COUNT, " sometime ").replace(COUNT, (written) => {
    counts.push(worthOf(written));
    return " ";
  });
  return { counts, rest };
}

/** Not a number when it is a range such as 三五, or short for one such as 一百五. */
function worthOf(written: string): number {
  if (/[一二两三四五六七八九]{2}|[百千][一二三四五六七八九](?![十百])/.test(written)) return Number.NaN;
  let [total, pending] = [0, 0];
  for (const word of written.match(/\d+|[a-z]+|\S/g) ?? []) {
    const times = TIMES.get(word);
    if (times === 12) [total, pending] = [(total + pending || 1) * times, 0];
    else if (times) [total, pending] = [total + (pending || 1) * times, 0];
    else pending += WORTH.get(word) ?? (Number(word) || 0);
  }
  return total + pending;
}
