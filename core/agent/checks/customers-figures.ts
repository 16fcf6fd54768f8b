import { type Figure, figuresIn, wordsAround } from "../../values/figures.ts";
import { HAN_NUMBER, numberSpelt } from "../../values/numerals.ts";
import { anyOf } from "../../values/patterns.ts";
import { isReckonedWith, type Reckoning } from "./arithmetic.ts";
import type { Statement } from "./statements.ts";

/** Words that may make a figure of their sentence the merchant's own: as owed, paid, a price or a promise. */
const VOUCHES = anyOf(
  "i",
  /\b(?:refund|back|return|pa(?:y|id)|owe|due|balance|credited|price|cost|charge|fee|free|total|discount|get|receive)/,
  /\d (?:each|apiece|per)\b/,
  /\b(?:arriv|deliver|ship|dispatch|take|within|expect|warrant|cover|be there|you have|limit is|approved)/,
  /退|付|欠|价|费|包邮|折|到|发货|送达|保修|[天日月年周]内|额度[是为]/,
);
/** Words right beside a figure that do make it so. */
const isVouchedFor = wordsAround(
  anyOf(
    "i",
    /\b(?:owe[ds]?|pa(?:y|id)|get|give|offer|receive|refund|return|credit|costs?|charge[ds]?|from|takes?|have|(?:with)?in)(?: you| your| the| about| only)? $/,
    /(?:\b(?:is|are|was|be|to)|'s|(?:price|total|balance|fee|limit|refund|credit|charge|stand|start)[ds]?(?::| of| at))(?: about| only)? $/,
    /[付欠退收价费额是为需][款了约:]? ?$/,
  ),
  /^ ?(?:(?:each|apiece|per|back|refund|credit|balance|limit|fee|to return|(?:is|will be) (?:due|owed|returned|refunded|paid))\b|[内后]|就?[到发]|送达|[一每][个件箱])/i,
);
/** The customer's own supposition, as in "an order of ¥150 is under the threshold". */
const isSupposed = wordsAround(
  /(?:\b(?:an order|a basket|spend(?:ing)?)(?: of)?|\b(?:on|at|with)|^\W*(?:for|after))(?: about| around| roughly| your)? $|按 ?$|(?:\bif\b|如果|要是|假[如设])[^,]*$/i,
  /^ ?(?:order|basket|of goods|is (?:under|over|below|above|less|short)|late\b|overdue|'s? |(?:左右)?的(?:订单|货|话)|来?计?算|[未不已]满|[低高]于|还差)/i,
);
/** As in "手续费是 $4,000 × 2.5%", where the words before it speak of the result. */
const IS_A_BASE = /^ ?(?:[×x*的] ?[\d.]+%|来?计?算)/;

/** Every number that the customer wrote. They leave out the currency, and write "4k", "3 grand" or "五千". */
export function numbersIn(typed: string): Set<number> {
  const numbers = [...typed.matchAll(/(\d+(?:,\d{3}\b)*(?:\.\d+)?)(?: ?(k|grand|w)\b)?/gi)].map(
    ([, digits = "", short]) => Number(digits.replaceAll(",", "")) * (!short ? 1 : /w/i.test(short) ? 10_000 : 1000),
  );
  const spelt = (typed.match(new RegExp(HAN_NUMBER, "g")) ?? []).filter((each) => /.[百千万]/.test(each));
  return new Set([...figuresIn(typed).map(({ value }) => value), ...numbers, ...spelt.map(numberSpelt)]);
}

/** A customer's own figure may be repeated, supposed or reckoned with, but never stated as the merchant's. */
export function isOnlyRepeated(figure: Figure, { sentence, lead, namesOrder }: Statement, inDraft: Reckoning): boolean {
  if (!VOUCHES.test(sentence)) return true;
  if (namesOrder || figure.kind === "date") return false;
  const isTheirs = (each: Figure): boolean => !isVouchedFor(each) || IS_A_BASE.test(each.after);
  // Once supposed, it stays theirs to the end of the sentence: "on $2,400 you'd pay just the $2,400".
  const soFar = figuresIn(lead + figure.before).filter(({ value }) => value === figure.value);
  return (
    [...soFar, figure].some((each) => isTheirs(each) && isSupposed(each)) ||
    (isTheirs(figure) && isReckonedWith(figure, inDraft))
  );
}
