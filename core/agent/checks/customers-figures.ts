import { type Figure, figuresIn, wordsAround } from "../../values/figures.ts";
import { HAN_NUMBER, numberSpelt } from "../../values/numerals.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Statement } from "./statements.ts";

// There are endless ways to adopt a customer's figure ("Done, $52 it is"), and few to leave it theirs. So a draft that
// repeats one must show whose it is.

/** Its clause supposes it, asks about it, or says that they gave it. */
const isLeftTheirs = wordsAround(
  anyOf(
    "i",
    /\b(?:if|assuming|suppos\w+|say|whether|their|noted)\b(?!.*\bwe\b)|如果|要是|假[如设]|若|是否|能否|请问|记下/,
    /(?<!\bas )\byou(?:'re| are| were|'ve| have|'d)? (?:mention|sa(?:y|id)|ask|quot|wrote|expect|request|want|need(?! to)|see|report|hop|told|like)(?!.*\bwe\b)/,
    /(?<!按)您(?:提到|所?说|要求|希望|反映|[出报要]的|想)/,
    /(?:^\W*(?:(?:so|and|but) )?(?:on|at|with|for|after|paying|spending)|\ban order of)(?: \w+){0,3} $/,
  ),
  anyOf(
    "i",
    /^ ?(?:\w+ )?(?:budget|request|requirement|target|estimate|of goods|you(?:'re| were)? (?:mention|ask|request|quot|want|expect))|^ ?(?:的?预算|[×x*的] ?[\d.]+%)/,
    /^[^,]{0,8}的话|^.{0,4}算(?![我是])|[低高]于|还差|恐怕|[未没不](?![问错用必会含])/,
  ),
);
/** What follows doubts it or weighs it against something. */
const WEIGHED = /\b(?:would|could|might|under|over|below|above|short of|exceeds?|than|is not|isn't)\b/i;
/** The words right beside it make it the merchant's: owed, paid, a price or a promise. */
const isVouchedFor = wordsAround(
  anyOf(
    "i",
    /\b(?:owe[ds]?|pa(?:y|id)|get|give|offer|receive|refund|return|credit|costs?|charge[ds]?|from|takes?|have|(?:with)?in|for you)(?: you| your| the| about| only| just)? $/,
    /\b(?:price|total|balance|fee|limit|refund|credit|charge|stand|start|minimum)[ds]?(?::| (?:is|was|will be|of|at))(?: about| only| just)? $/,
    /(?:[付欠退收送][款了您]?|[价费额款][格用度]?[是为:]?)约? ?$/,
  ),
  /^ ?(?:(?:each|apiece|per|back|refund|credit|balance|limit|fee|to return|(?:is|will be) (?:due|owed|returned|refunded|paid))\b|[内后]|就?[到发]|送达|[一每][个件箱])/i,
);
const FOR_STAFF =
  /\b(?:team|staff|colleague|manager)\b.{0,40}\b(?:look|check|review|decide|confirm)|(?:同事|经理|财务|客服).{0,12}(?:核[实查对]|决定|确认|审)/i;

/** Every number that the customer wrote. They leave out the currency, and write "4k", "3 grand" or "五千". */
export function numbersIn(typed: string): number[] {
  const numbers = [...typed.matchAll(/(\d+(?:,\d{3}\b)*(?:\.\d+)?)(?: ?(k|grand|w)\b)?/gi)].map(
    ([, digits = "", short]) => Number(digits.replaceAll(",", "")) * (!short ? 1 : /w/i.test(short) ? 10_000 : 1000),
  );
  const spelt = (typed.match(new RegExp(HAN_NUMBER, "g")) ?? []).filter((each) => /.[百千万]/.test(each));
  return [...numbers, ...spelt.map(numberSpelt)];
}

/**
 * Whether a draft leaves a customer's figure theirs. It `standsApart` if it is reckoned with, or set against a figure of
 * the merchant's in its sentence.
 */
export function isOnlyRepeated(figure: Figure, { sentence }: Statement, standsApart: boolean): boolean {
  // A clause that names it twice is judged by the first: "on $2,400 you'd pay just the $2,400".
  if (isLeftTheirs(figure) || figuresIn(figure.before).some(({ written }) => written === figure.written)) return true;
  return (standsApart || WEIGHED.test(figure.after) || FOR_STAFF.test(sentence)) && !isVouchedFor(figure);
}
