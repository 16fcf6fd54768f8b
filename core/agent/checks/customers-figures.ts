import { type Figure, figuresIn, impliedIn, isSameFigure, wordsAround } from "../../values/figures.ts";
import { HAN_NUMBER, numberSpelt, plainText } from "../../values/numerals.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Said } from "./statements.ts";

// There are endless ways to adopt a customer's figure ("Done, $52 it is"), and few to leave it theirs. So a draft that
// repeats one must show whose it is.

/** What they wrote, every number in it, and the figures that a reply may reckon with. */
export type Customer = { text: string; values: Set<number>; terms: Figure[] };

const TYPED_MAX = 20;
const isNegated = wordsAround(
  anyOf(
    "i",
    /(?:n't|\b(?:not|cannot|unable to|never|no))\b(?! (?:worry|problem|only|more|later|less|need))(?!.*\bwe(?:'ll| will)\b)/,
    /\b(?:rather than|instead of)\b(?!.*\b(?:we|you(?! \w+ed\b)|it)\b)/,
    /(?:不是|并非|而非|[无没]法|不能|不会|不支持|没有(?!问题)|并无|不到|不足|未找到)(?!.*(?:而是|只[要需收]))/,
  ),
  anyOf(
    "i",
    /\b(?:isn't|is not|doesn't|does not) (?:right|correct|what|the|match|appear|apply|possible|in|on|something)\b/,
    /\b(?:is (?:more than|incorrect|wrong|too)|exceeds|can(?:'t|not) be)\b|不对|有误|不符|不正确|不准确|超[过出]了/,
  ),
);
/** Time that has passed or is left, rather than time that the merchant allows or promises. */
export const isElapsed = wordsAround(
  /\b(?:been|had|waited|only|since|expected)\b|已经?|才|还[有剩]|过[去了]|预计/i,
  /^ ?(?:ago|(?:is |are )?left|remain|since|from (?:now|today)|away|have passed|is (?:still |well )?(?:with|in|out|past|beyond)|[前了]|[还仍]在)/i,
);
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
    /^ ?(?:\w+ )?(?:budget|request|requirement|target|estimate|of goods|you(?:'re| were)? (?:mention|ask|request|quot|want|expect))/,
    /^ ?(?:的?预算|[×x*的] ?(?:[\d.]+%|[01]\.\d|\(1 ))/,
    /^[^,]{0,8}的话|^.{0,4}算(?![我是])|^[^,]{0,20}算,$|[低高]于|还差|恐怕|[未没不](?![问错用必会含])/,
  ),
);
/** What follows doubts it or weighs it against something. */
const WEIGHED = /\b(?:would|could|might|under|over|below|above|short of|exceeds?|than|is not|isn't)\b/i;
/** The words right beside it make it the merchant's: owed, paid, a price or a promise. */
const isVouchedFor = wordsAround(
  anyOf(
    "i",
    /\b(?:owe[ds]?|pa(?:y|id)|get|give|offer|receive|refund|return|credit|costs?|charge[ds]?|from|takes?|have|(?:with)?in|for you|it's|but only)(?: you| your| the| about| only| just)? $/,
    /\b(?:price|total|balance|fee|limit|refund|credit|charge|stand|start|minimum)[ds]?(?::| (?:is|was|will be|of|at))(?: about| only| just)? $/,
    /(?:[付欠退收送][款了您]?|[价费额款][格用度]?[是为:]?|而是|只[要需])约? ?$/,
  ),
  /^ ?(?:(?:each|apiece|per|back|refund|credit|balance|limit|fee|to return|(?:is|will be) (?:due|owed|returned|refunded|paid))\b|[内后]|就?[到发]|送达|[一每][个件箱])/i,
);
const FOR_STAFF =
  /\b(?:team|staff|colleague|manager)\b.{0,40}\b(?:look|check|review|decide|confirm)|(?:同事|经理|财务|客服).{0,12}(?:核[实查对]|决定|确认|审)/i;

/** A denial reaches as far as the next figure of the kind, unless the two are listed: "neither $40 nor $50". */
export function isDenied(figure: Figure): boolean {
  const alike = (text: string): Figure[] => figuresIn(text).filter(({ kind }) => kind === figure.kind);
  const previous = alike(figure.before).findLast(({ after }) => !/^ ?(?:n?or|[-或和、+×])/.test(after));
  const next = alike(figure.after).find(({ before }) => !/(?:\bn?or|[-或和、]) ?$/.test(before));
  return isNegated({ ...figure, before: previous?.after ?? figure.before, after: next?.before ?? figure.after });
}

export function customerOf(written: string): Customer {
  const text = plainText(written);
  const figures = [...figuresIn(text), ...impliedIn(text)];
  // They leave out the currency, and write "4k", "3 grand" or "五千".
  const numbers = [...text.matchAll(/(\d+(?:,\d{3}\b)*(?:\.\d+)?)(?: ?(k|grand|w)\b)?/gi)].map(
    ([, digits = "", short]) => Number(digits.replaceAll(",", "")) * (!short ? 1 : /w/i.test(short) ? 10_000 : 1000),
  );
  const spelt = (text.match(new RegExp(HAN_NUMBER, "g")) ?? []).filter((each) => /.[百千万]/.test(each));
  const bare = [...numbers, ...spelt.map(numberSpelt)];
  // A small bare number is more likely a count than a sum.
  const sums = bare.flatMap((value) => (value >= 100 ? figuresIn(`$${value}`) : []));
  const values = new Set([...figures.map(({ value }) => value), ...bare]);
  return { text, values, terms: [...figures.slice(0, TYPED_MAX), ...sums.slice(0, TYPED_MAX)] };
}

export function isTyped(figure: Figure, { values, terms }: Customer): boolean {
  // They write a date as "12/21", "the 21st" or "may 12", so its day is enough.
  return (
    values.has(figure.kind === "date" ? figure.value % 100 : figure.value) ||
    terms.some((each) => isSameFigure(figure, each))
  );
}

/**
 * Whether a draft leaves a customer's figure theirs. It `standsApart` if it is reckoned with, or set against a figure of
 * the merchant's in its sentence.
 */
export function isOnlyRepeated(figure: Said, standsApart: boolean): boolean {
  if (figure.kind === "period" && isElapsed(figure)) return true;
  // A clause that names it twice is judged by the first: "on $2,400 you'd pay just the $2,400".
  if (isLeftTheirs(figure) || figuresIn(figure.before).some(({ written }) => written === figure.written)) return true;
  return (standsApart || WEIGHED.test(figure.after) || FOR_STAFF.test(figure.sentence)) && !isVouchedFor(figure);
}
