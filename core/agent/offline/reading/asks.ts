import { countWords, soundOf } from "../../../cases/inbox/chatter.ts";
import { raisesLegalMatter } from "../../../cases/inbox/legal.ts";
import { reportsDanger } from "../../../cases/inbox/urgency.ts";
import { callsForAPerson, isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import { topicsOf } from "../../../policies/search/words/topics.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { findMentions, type Mention, normaliseNumbers } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import { certainly, type Guess, type Guesser, subjectOf } from "../classifier.ts";
import { withNumbersAs } from "../learning/examples.ts";
import { wordsOf } from "../learning/vocabulary.ts";
import {
  disputesDelivery,
  INVOICE,
  isChangeOfMind,
  isGeneralQuestion,
  isPlainRequest,
  namesRefund,
  QUESTION,
  RETURNS,
  reportsFault,
} from "./cues.ts";
import { detailOf, isSpokenOf } from "./details.ts";
import { strangeWordsIn } from "./goods.ts";
import { asksSomething, partsOf, pointOf } from "./parts.ts";

/** One thing that is wanted. */
export interface Ask extends Guess {
  sure: boolean;
  written: string;
  /** The words of it, less order numbers: what policy is searched for. */
  text: string;
  /** What it is about: the numbers in it, or else an order that was inherited or guessed. */
  orders: Mention[];
  /** It tells something, and has no sign of wanting anything. */
  isTold: boolean;
  /** The words pick out one of several orders, by its goods or as the latest. */
  isDescribed?: boolean;
  /** The section that was picked from those offered, as `policy#section`. */
  section?: string;
}

const SURE = 0.5;
const COMPLAINT = 0.25;
const CLEAR = 0.65;
const SENTENCES_MAX = 6;
const ASKS_MAX = 4;
export const KEYWORDS_MAX = 4;

export const CLAUSE_END =
  /[,，。;；:：!！?？\n]|\.(?!\d)|\b(?:because|since|so)\b|因为|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu;

const REORDERS =
  /^\W*(?:(?:please|pls) )?(?:re-?order|repeat|(?:the )?same as)\b|(?<![不别][要用]?)再[来订下]一[单份次批]/i;
const A_COST = /\b(?:a )?(?:fee|charge|cost)\b|收费/i;
const UNWANTED = anyOf(
  "gi",
  /\b(?:(?:i|we) )?(?:(?:do ?n['’]?t|do not|didn['’]t) (?:need|want|ask for|transfer|connect|put|pass)|no need(?: for| to)?|not asking for)\b[a-z ]{0,24}?\b(?:human|person|agent|anyone|someone|staff|manager|invoice|replacement|exchange)\b/,
  /(?:不用|不需要|不要|不必|无需|别|不是要)(?:帮我|给我)?[转找叫开]?接?(?:人工(?:客服)?|客服|真人|发票|换货|补发)(?=[,，。 了]|$)/,
);

/** The readings that a general question is mistaken for, since it uses the same words. */
const ON_OWN_AFFAIRS =
  /^(?:order-status|delivery|invoice|refund-status)\/|^human\/(?:claim|change|payment|sales|order|finance|delivery)/;

/** What a request's subjects weigh: the weightiest is its procedure. */
const WEIGHTS = ["other", "policy-question", "invoice", "order-status", "refund-status", "refund", "human"];

export function askOf(written: string, guess: Guess): Ask {
  const orders = findMentions(written);
  const text = orders.reduce(
    (rest, mention) => (mention.looksLikeOrder ? rest.replace(mention.written, " ") : rest),
    normaliseNumbers(written),
  );
  const isTold = countWords(text) > KEYWORDS_MAX && !QUESTION.test(text) && soundOf(written) !== "request";
  const sure = guess.subjectCertainty >= SURE;
  return { ...guess, sure, written: written.trim(), text: text.trim(), orders, isTold };
}

/** One ask for each thing that is wanted. The weightiest comes first. */
export function asksIn(text: string, guess: Guesser): [Ask, ...Ask[]] {
  const read = (written: string): Ask =>
    askOf(written, heedingCallForPerson(written, checked(withoutUnwanted(written), guess)));
  const parts = partsOf(text, read).filter((part) => !isSmallTalk(part));
  const whole = read(parts.join("").trim() || text);
  if (parts.length < 2) {
    // A story before the comma can drown the question after it.
    const point = whole.sure ? whole : read(pointOf(whole.written));
    return [isClear(point) ? askOf(whole.written, point) : whole];
  }

  const all = parts
    .filter((part, at) => at < SENTENCES_MAX || QUESTION.test(part))
    .slice(0, 2 * SENTENCES_MAX)
    .map(read);
  const [first, ...others] = all.filter((ask) => isClear(ask) || asksSomething(ask.written)).sort(byClearWeight);
  if (!first) return [whole];
  const further = others.filter((ask) => isApart(ask, first));
  if (further.length === 0) {
    const isDrowned = !whole.sure || procedureOf(whole.intent) === "other" || procedureOf(first.intent) === "human";
    return [isDrowned && isClear(first) ? askOf(whole.written, first) : whole];
  }
  const rest = further.reduce((left, { written }) => left.replace(written, " "), text);
  const main = procedureOf(first.intent) === "policy-question" ? first : askOf(rest, first);
  const completed = further.map((ask) => withSubject(ask, all[all.indexOf(ask) - 1], read));
  return [main, ...withinLimit(completed)];
}

/** The further asks that are answered. In place of any more stands one that has no answer, so that the reply says so. */
function withinLimit(further: Ask[]): Ask[] {
  if (further.length < ASKS_MAX) return further;
  return [...further.slice(0, ASKS_MAX - 1), askOf("", certainly("other/confused"))];
}

function isClear({ subjectCertainty, intent }: Ask): boolean {
  return subjectCertainty >= CLEAR && procedureOf(intent) !== "other";
}

function byClearWeight(a: Ask, b: Ask): number {
  const weight = (ask: Ask): number => (isClear(ask) ? WEIGHTS.indexOf(subjectOf(ask.intent)) : -1);
  return weight(b) - weight(a);
}

/** A sentence that neither asks nor names an order only tells the story behind another. */
function isApart(ask: Ask, main: Ask): boolean {
  const [subject, mainSubject] = [subjectOf(ask.intent), subjectOf(main.intent)];
  const namesOrder = ask.orders.some(({ looksLikeOrder }) => looksLikeOrder);
  if (main.intent === "human/order" && !QUESTION.test(ask.written)) return false;
  // The catalogue's one line gives both price and stock.
  const isOnStock = (it: Ask): boolean => !isClear(it) && Boolean(detailOf("other/product", it.text));
  if ([ask, main].some(({ intent }) => intent === "other/product") && [ask, main].every(isOnStock)) return false;
  if (!asksSomething(ask.written)) return namesOrder && subject !== mainSubject && subject !== "policy-question";
  // What is asked about the goods of a claim is for staff as well.
  if (mainSubject === "human")
    return isClear(ask) && (subject === "policy-question" || (namesOrder && subject === "order-status"));
  if (subject === "policy-question" && !namesOrder)
    return main.orders.length > 0 || QUESTION.test(main.written) || mainSubject !== subject;
  if (isClear(ask)) return subject !== mainSubject;
  return mainSubject === "policy-question" ? QUESTION.test(main.written) : strangeWordsIn(ask.text).length > 0;
}

/** "How much is it?" and "is there a fee?" are about whatever the question before it was. */
function withSubject(ask: Ask, last: Ask | undefined, read: (written: string) => Ask): Ask {
  if (!last || last.orders.length > 0 || topicsOf(ask.text.replace(A_COST, "")).length > 0) return ask;
  const subject = wordsOf(last.text).filter((word) => topicsOf(word).length > 0);
  return read(`${subject.join(" ")} ${ask.written}`);
}

/** What the customer says that they do not want would otherwise read as the very thing that they ask for. */
function withoutUnwanted(text: string): string {
  const rest = text.replace(UNWANTED, " ");
  return rest === text || /\p{L}/u.test(rest) ? rest : "no need";
}

/** An order number or a story can drown "I want a person", so each clause is read by itself. */
function heedingCallForPerson(text: string, found: Guess): Guess {
  if (!text.split(CLAUSE_END, SENTENCES_MAX).some(callsForAPerson)) return found;
  // A dispute or a legal matter keeps its reason. A claim does not, since the agent would go on to arrange it.
  const keepsReason =
    procedureOf(found.intent) === "human" && found.intent !== "human/claim" && found.certainty >= SURE;
  return certainly(keepsReason ? found.intent : "human/asked");
}

/** A fault outranks the refund that is asked for it, and anger is no legal threat. */
function checked(text: string, guess: Guesser): Guess {
  const first = guess(text);
  const namesOrder = findMentions(text).some(({ looksLikeOrder }) => looksLikeOrder);
  const isOnGoods = namesOrder && !INVOICE.test(text);
  const readings = first.readings.filter(({ intent }) => isOnGoods || isSpokenOf(intent, text));
  const isHinted = (hint: Intent): boolean => readings.some((it) => it.intent === hint && it.certainty >= COMPLAINT);
  // The other matters for staff gain nothing by one that nobody spoke of.
  const left = readings[0]?.intent === first.intent ? {} : { subjectCertainty: readings[0]?.certainty ?? 0 };
  const found = { ...first, ...readings[0], ...left, readings };
  const isGeneral = isGeneralQuestion(text) && !namesOrder;
  if (reportsDanger(text) && !isGeneral && found.intent !== "human/legal") return certainly("human/safety");
  const isRemark = (first.remark ?? 0) >= SURE && !QUESTION.test(text) && soundOf(text) !== "request";
  if (isRemark) return { ...certainly("other/remark"), remark: first.remark };
  if (isGeneral && ON_OWN_AFFAIRS.test(found.intent)) return onPolicy(found);
  // "The total on INV-20931 is too high" is not answered by stating that total.
  if (isHinted("human/payment") && procedureOf(found.intent) === "invoice" && !QUESTION.test(text))
    return certainly("human/payment");
  if (namesOrder && REORDERS.test(text) && !namesRefund(text) && !reportsFault(text)) return certainly("human/order");
  // "Make it 8 cases on A-4410" orders nothing new.
  if (found.intent === "human/order" && findMentions(text)[0] && isHinted("human/change"))
    return certainly("human/change");
  if (disputesDelivery(text)) return certainly("human/delivery");
  const mayBeSound = isChangeOfMind(text) && !detailOf("human/claim", text);
  if (found.intent === "human/claim" && mayBeSound && RETURNS.test(text)) return certainly("refund/request");
  if (found.intent === "human/legal" && !raisesLegalMatter(text)) return { ...found, intent: "human/asked" };
  const isOnRefund = found.intent === "refund/request" || found.intent === "refund/question";
  const mayReport = isOnRefund || (!QUESTION.test(text) && !/^human\/|\/decline/.test(found.intent));
  if (mayReport && reportsFault(text)) return certainly("human/claim");
  if (!isOnRefund) return found;
  const tellsOfFault = (clause: string): boolean => {
    const { intent, certainty } = guess(clause);
    return !isChangeOfMind(clause) && intent === "human/claim" && certainty >= CLEAR;
  };
  const clauses = text.split(CLAUSE_END).filter((clause) => clause.trim());
  if (clauses.slice(0, SENTENCES_MAX).some(tellsOfFault)) return certainly("human/claim");
  return endsInDeclining(clauses.slice(0, SENTENCES_MAX), guess) ? certainly("refund/decline") : found;
}

/** An order number or a story can drown "no refund needed", so the last word on a refund is read by itself. */
function endsInDeclining(clauses: string[], guess: Guesser): boolean {
  const last = clauses.findLast(namesRefund);
  if (!last || clauses.some((clause) => isPlainRequest(clause) || QUESTION.test(clause))) return false;
  const { intent, certainty } = guess(withNumbersAs(" ", last));
  return intent === "refund/decline" && certainty >= SURE;
}

/** The same guess, among the topics of policy alone. */
function onPolicy({ readings }: Guess): Guess {
  const topics = readings.filter(({ intent }) => procedureOf(intent) === "policy-question");
  const scaled = topics.map(({ intent, certainty, subjectCertainty }) => ({
    intent,
    certainty: certainty / subjectCertainty,
    subjectCertainty: 1,
  }));
  return { ...certainly("policy-question/question"), ...scaled[0], readings: scaled };
}

export function withIntent(ask: Ask, intent: Intent): Ask {
  return { ...ask, ...certainly(intent), sure: true, isTold: false };
}
