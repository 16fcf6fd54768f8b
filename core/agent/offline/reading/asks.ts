import { countWords, soundOf } from "../../../cases/inbox/chatter.ts";
import { isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { findMentions, type Mention, normaliseNumbers } from "../../../shop/order-numbers.ts";
import { certainly, chanceOfDanger, type Guess, type Guesser, subjectOf } from "../classifier.ts";
import type { Gist } from "../hints.ts";
import { namesOrder, ORDERS_TOO, QUESTION } from "./cues.ts";
import { detailOf } from "./details.ts";
import { strangeWordsIn } from "./goods.ts";
import { asksSomething, clausesOf, partsOf, pointOf } from "./parts.ts";
import { isGeneral, tellsOfDanger, weighed } from "./signs.ts";

/** One thing that is wanted. */
export interface Ask extends Guess {
  sure: boolean;
  written: string;
  /** The words of it, less order numbers: what policy is searched for. */
  text: string;
  /** What it is about: the numbers in it, or else an order that was inherited or guessed. */
  orders: Mention[];
  isQuestion?: boolean;
  /** It tells something, and has no sign of wanting anything. */
  isTold: boolean;
  /** The words pick out one of several orders, by its goods or as the latest. */
  isDescribed?: boolean;
  /** The section that was picked from those offered, as `policy#section`. */
  section?: string;
}

const [BORNE_OUT, MAY_BE_DANGER, SURE] = [0.3, 0.3, 0.5];
export const CLEAR = 0.65;
const [ASKS_MAX, SENTENCES_MAX] = [4, 6];
export const KEYWORDS_MAX = 4;

/** What a request's subjects weigh: the weightiest is its procedure. */
const WEIGHTS = ["other", "policy-question", "invoice", "order-status", "refund-status", "refund", "human"];

function askOf(written: string, guess: Guess): Ask {
  const orders = findMentions(written);
  const text = orders.reduce(
    (rest, mention) => (mention.looksLikeOrder ? rest.replace(mention.written, " ") : rest),
    normaliseNumbers(written),
  );
  const isTold = countWords(text) > KEYWORDS_MAX && !QUESTION.test(text) && soundOf(written) !== "request";
  const [sure, isQuestion] = [guess.subjectCertainty >= SURE, QUESTION.test(written.trim())];
  return { ...guess, sure, isQuestion, written: written.trim(), text: text.trim(), orders, isTold };
}

/** A request that leaves nothing to guess. */
export function settled(intent: Intent, more: Partial<Gist> = {}): Gist {
  return { written: "", text: "", orders: [], ...more, ...certainly(intent), sure: true, isTold: false };
}

/** One ask for each thing that is wanted. The weightiest comes first. */
export function asksIn(text: string, guess: Guesser): [Ask, ...Ask[]] {
  const read = (written: string): Ask => askOf(written, weighed(written, guess));
  const parts = partsOf(text, read).filter((part) => !isSmallTalk(part));
  const whole = read(parts.join("").trim() || text);
  if (tellsOfDanger(text) && whole.intent !== "human/legal") return [askOf(text, certainly("human/safety"))];
  // Cut from its message, a clause reads as many things: "I only need 3" orders nothing if a question follows.
  const isClear = (ask: Ask): boolean => isSure(ask) && (standsAlone(ask) || chanceOf(ask.intent, whole) >= BORNE_OUT);
  const weight = (ask: Ask): number => (isClear(ask) ? WEIGHTS.indexOf(subjectOf(ask.intent)) : -1);
  // A story can drown the question after it.
  const points = parts[1] ? parts : whole.sure ? [] : [pointOf(whole.written)];
  const all = points.filter((part, at) => at < SENTENCES_MAX || QUESTION.test(part)).slice(0, 2 * SENTENCES_MAX);
  const [first, ...others] = all
    .map(read)
    .filter((ask) => isClear(ask) || asksSomething(ask.written))
    .sort((a, b) => weight(b) - weight(a));
  if (!first) return [whole];
  const further = others.filter((ask) => isApart(ask, first, isClear(ask)));
  const isDrowned = !whole.sure || whole.intent.startsWith("other/") || first.intent.startsWith("human/");
  if (!further[0]) return [isDrowned && isClear(first) ? askOf(whole.written, first) : whole];
  const rest = further.reduce((left, { written }) => left.replace(written, " "), text);
  // In place of any more than are answered stands one that has no answer, so that the reply says so.
  if (further[ASKS_MAX - 1]) further.splice(ASKS_MAX - 1, Infinity, settled("other/confused"));
  return [procedureOf(first.intent) === "policy-question" ? first : askOf(rest, first), ...further];
}

/**
 * One sure answer must not hide the rest of a message. Staff see what may tell of danger, and a clause that wants
 * something else stands as an ask with no answer, so that the reply says so.
 */
export function leftOver(text: string, asks: Ask[], guess: Guesser): Ask[] {
  const subjects = asks.map(({ intent }) => subjectOf(intent));
  const clauses = clausesOf(text).filter((clause) => countWords(clause) > 1);
  if (subjects.includes("human") || !clauses[1] || isGeneral(text)) return [];
  if (clauses.some((clause) => chanceOfDanger(clause) >= MAY_BE_DANGER)) return [settled("human/cannot_help")];
  const wantsElse = (clause: string): boolean => {
    const { intent, certainty } = weighed(clause, guess);
    // "They are too small" only gives a reason.
    const isChange = intent === "human/change" && (soundOf(clause) === "request" || detailOf(intent, clause));
    return (
      certainty >= CLEAR && !subjects.includes(subjectOf(intent)) && Boolean(isChange || /asked|unpaid/.test(intent))
    );
  };
  const isLeftOut = ORDERS_TOO.test(text) || clauses.some((each) => !namesOrder(each) && wantsElse(each));
  return isLeftOut && asks.some(({ orders }) => orders[0]) ? [settled("other/confused")] : [];
}

/** A sentence that only tells of an order asks for no look at it. */
function isSure({ subjectCertainty, intent, isTold }: Ask): boolean {
  return subjectCertainty >= CLEAR && !/^other/.test(intent) && !(isTold && subjectOf(intent) === "order-status");
}

function standsAlone({ intent, written }: Ask): boolean {
  return procedureOf(intent) === "policy-question" || namesOrder(written);
}

function chanceOf(intent: Intent, { readings }: Guess): number {
  return readings.find((each) => each.intent === intent)?.certainty ?? 0;
}

/** A sentence that neither asks nor names an order only tells the story behind another. */
function isApart(ask: Ask, main: Ask, isClear: boolean): boolean {
  const [subject, mainSubject] = [subjectOf(ask.intent), subjectOf(main.intent)];
  const isNamed = namesOrder(ask.written);
  if (main.intent === "human/order" && !QUESTION.test(ask.written)) return false;
  if (!asksSomething(ask.written))
    return isNamed && main.orders.length > 0 && subject !== mainSubject && subject !== "policy-question";
  // What is asked about the goods of a claim is for staff as well.
  if (mainSubject === "human")
    return isClear && (subject === "policy-question" || (isNamed && subject === "order-status"));
  if (mainSubject === "policy-question" && !isNamed) return QUESTION.test(main.written);
  if (isClear || (isNamed && subject === "refund")) return !mainSubject.startsWith(subject);
  return subject === "policy-question" || strangeWordsIn(ask.text).length > 0;
}
