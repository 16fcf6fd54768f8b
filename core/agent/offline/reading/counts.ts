import { allDigits, numberSpelt } from "../../../values/numerals.ts";

const MEASURE = "[个件只条张把套盒箱包瓶台双支袋卷桶罐块片本份组根顶副对盏米斤壶板]";
/** A lone 一 counts only before a measure word: 一下 and 一起 count nothing. */
const HAN = `[零一二两三四五六七八九十百千]{2,8}|[二两三四五六七八九十]|一(?=打|${MEASURE})`;
const COUNT = new RegExp(`(\\b\\d+\\b|${HAN})( ?(?:dozen|打))?(?: ?${MEASURE})?`, "g");
const THE_ONE = /(?<=\b(?:the|this|that|wrong) |\b(?:the|an?|this|that) [a-z]+ )(?<!only |just )one\b/g;
/** Times, dates and places in a row. They tell a story, and count no goods. */
const NO_COUNT =
  /\b\d+ (?:working |business )?(?:hour|day|week|month|year|time|st|nd|rd|th|am|pm)s?\b|\d{7,}|[\d一二两三四五六七八九十]{1,4} ?个?(?:[天周月年号日点次遍]|星期|小时)|(?:周|星期|第)[一二三四五六七八九]|十分/g;
const RANGE = /[一二两三四五六七八九]{2}/;

/** The numbers of things in words that `runsOf` has cut and spaces have joined, and the words without them. */
export function countsIn(words: string): { counts: number[]; rest: string } {
  const counts: number[] = [];
  const plain = allDigits(words.replace(THE_ONE, " sometime ")).replace(/(?<!\d )\bdozen/g, "1 dozen");
  const rest = plain
    .replaceAll("俩", "两")
    .replace(NO_COUNT, " sometime ")
    .replace(COUNT, (_all, number: string, dozen?: string) => {
      counts.push(
        RANGE.test(number) ? Number.NaN : (/\d/.test(number) ? Number(number) : numberSpelt(number)) * (dozen ? 12 : 1),
      );
      return " ";
    });
  return { counts, rest };
}
