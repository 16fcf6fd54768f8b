import type { Entry } from "../search/passage-index.ts";
import { termsOf } from "../search/tokenizer.ts";
import { mentions, type Topic } from "../search/topics.ts";

/** What the form of a question says about its answer: "how long" wants a span of time, "how much" a price. */
const EXPECTATIONS = [
  {
    asks: /\bhow (?:long|soon|fast|many (?:days|weeks|months))\b|\bwhen (?:do|does|will)\b|多久|多长|几天|多少天|什么时候/i,
    holds: /\d\s*(?:(?:working|business) )?(?:hours?|days?|weeks?|months?|years?|个?(?:工作日|小时|天|周|月))/i,
  },
  { asks: /\bhow much\b|多少钱|费.{0,2}多少/i, holds: /[¥$€£]\s*\d|\d\s*元/ },
];

const FITTING_WEIGHT = 2;
const OPENING_WEIGHT = 2.5;

/** How much to favour a passage, beyond its words, for being the kind of answer that is wanted. */
export function suitabilityFor(question: string, topics: Topic[]): (entry: Entry) => number {
  const expected = EXPECTATIONS.find(({ asks }) => asks.test(question));
  return ({ revision: { document }, section, language }) => {
    if (expected) return expected.holds.test(section[language]?.text ?? "") ? FITTING_WEIGHT : 1;
    if (section !== document.sections[0] || document.sections.length === 1) return 1;
    // A question that names only the policy, as in "what is your return policy", is best met by its opening.
    const title = new Set(termsOf(document.title[language] ?? ""));
    return topics.length === 1 && topics.every((topic) => mentions(title, topic)) ? OPENING_WEIGHT : 1;
  };
}
