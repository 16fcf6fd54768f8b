import { countWords, soundOf } from "../../../cases/inbox/chatter.ts";
import { raisesLegalMatter } from "../../../cases/inbox/legal.ts";
import { isStated, reportsDanger } from "../../../cases/inbox/urgency.ts";
import { callsForAPerson, isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { findMentions, type Mention, normaliseNumbers } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import { certainly, type Guess, type Guesser, subjectOf } from "../classifier.ts";
import type { Gist } from "../hints.ts";
import { withNumbersAs } from "../learning/examples.ts";
import {
  isChangeOfMind,
  isPlainRequest,
  namesOrder,
  namesRefund,
  QUESTION,
  RETURNS,
  reportsFault,
  USUALLY,
  WANTS_GOODS,
} from "./cues.ts";
import { detailOf, unspokenIn } from "./details.ts";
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
  isQuestion?: boolean;
  /** It tells something, and has no sign of wanting anything. */
  isTold: boolean;
  /** The words pick out one of several orders, by its goods or as the latest. */
  isDescribed?: boolean;
  /** The section that was picked from those offered, as `policy#section`. */
  section?: string;
}

const [UNLIKELY, SURE] = [0.1, 0.5];
export const CLEAR = 0.65;
const [ASKS_MAX, SENTENCES_MAX] = [4, 6];
export const KEYWORDS_MAX = 4;

export const CLAUSE_END =
  /[,，。;；:：!！?？\n]|\.(?!\d)|\b(?:because|since|so)\b|因为|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu;

const REORDERS =
  /^\W*(?:(?:please|pls) )?(?:re-?order|repeat)\b|\b(?:you|u|we|just|please|pls) (?:duplicate|repeat)\b|\b(?:run|place) \S+ again\b|\bsame (?:again|as)\b|(?<![不别][要用]?)再[来订下]一[单份次批]/i;
const UNWANTED = anyOf(
  "gi",
  /\b(?:(?:i|we) )?(?:(?:do ?n['’]?t|do not|didn['’]t) (?:need|want|ask for|transfer|connect|put|pass)|no need(?: for| to)?|not asking for)\b[a-z ]{0,24}?\b(?:human|person|agent|anyone|someone|staff|manager|invoice|replacement|exchange)\b/,
  /(?:不用|不需要|不要|不必|无需|别|不是要)(?:帮我|给我)?[转找叫开]?接?(?:人工(?:客服)?|客服|真人|发票|换货|补发)(?=[,，。 了]|$)/,
);

const CORRECTS_A_DETAIL = /\bre-?(?:issue|do)|\b(?:needs to|should) (?:say|read)\b|\d ?(?:->|→) ?\d|重新?开|抬头/i;
const DISPUTES_DELIVERY =
  /\b(?:says?|show(?:s|ing)|marked)\b.{0,20}\bdelivered\b.{0,60}(?:\bbut|n't|\bno)|显示.{0,4}(?:签收|送达).{0,20}没/i;
const LOOKS_BACK =
  /\b(?:did|has|have|was|where)\b(?! (?:to|a|an)\b)[^.?,]{0,30}\b(?:refund|credit|money back)|\b(?:refund|credit)\b.{0,60}\b(?:through|status|yet)\b|退过|退(?:款|钱)?了(?:吗|没|多少)|退[款的].{0,12}(?:到了|到账了|进度|批了)/i;
/** A question about what would happen, or what usually does, reports nothing and is about no order. */
const SUPPOSES = anyOf(
  "i",
  /(?<!\b(?:check|see|know|ask|confirm|wondering|me|us) )\b(?:if|in case|suppose)\b|\bwhat happens\b/,
  USUALLY,
  /\bpolicy\b|如果|要是|万一|假如|的话|政策|会不会|会怎|后果/,
);
/** The readings that a general question is mistaken for, since it uses the same words. */
const ON_OWN_AFFAIRS =
  /^(?:order-status|delivery|invoice|refund-status)\/|^human\/(?:claim|change|payment|sales|order|finance|delivery)/;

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
  const read = (written: string): Ask => askOf(written, checked(withoutUnwanted(written), guess));
  const parts = partsOf(text, read).filter((part) => !isSmallTalk(part));
  const whole = read(parts.join("").trim() || text);
  // A story can drown the question after it.
  const points = parts[1] ? parts : whole.sure ? [] : [pointOf(whole.written)];
  const all = points.filter((part, at) => at < SENTENCES_MAX || QUESTION.test(part)).slice(0, 2 * SENTENCES_MAX);
  const [first, ...others] = all
    .map(read)
    .filter((ask) => isClear(ask) || asksSomething(ask.written))
    .sort(byClearWeight);
  if (!first) return [whole];
  const further = others.filter((ask) => isApart(ask, first));
  const isDrowned = !whole.sure || whole.intent.startsWith("other/") || first.intent.startsWith("human/");
  if (!further[0]) return [isDrowned && isClear(first) ? askOf(whole.written, first) : whole];
  const rest = further.reduce((left, { written }) => left.replace(written, " "), text);
  // In place of any more than are answered stands one that has no answer, so that the reply says so.
  if (further[ASKS_MAX - 1]) further.splice(ASKS_MAX - 1, Infinity, settled("other/confused"));
  return [procedureOf(first.intent) === "policy-question" ? first : askOf(rest, first), ...further];
}

/** A sentence that only tells of an order asks for no look at it. */
function isClear({ subjectCertainty, intent, isTold }: Ask): boolean {
  return (
    subjectCertainty >= CLEAR && procedureOf(intent) !== "other" && !(isTold && subjectOf(intent) === "order-status")
  );
}

function byClearWeight(a: Ask, b: Ask): number {
  const weight = (ask: Ask): number => (isClear(ask) ? WEIGHTS.indexOf(subjectOf(ask.intent)) : -1);
  return weight(b) - weight(a);
}

/** A sentence that neither asks nor names an order only tells the story behind another. */
function isApart(ask: Ask, main: Ask): boolean {
  const [subject, mainSubject] = [subjectOf(ask.intent), subjectOf(main.intent)];
  const isNamed = namesOrder(ask.written);
  if (main.intent === "human/order" && !QUESTION.test(ask.written)) return false;
  if (!asksSomething(ask.written))
    return isNamed && main.orders.length > 0 && subject !== mainSubject && subject !== "policy-question";
  // What is asked about the goods of a claim is for staff as well.
  if (mainSubject === "human")
    return isClear(ask) && (subject === "policy-question" || (isNamed && subject === "order-status"));
  if (subject === "policy-question" && !isNamed)
    return main.orders.length > 0 || QUESTION.test(main.written) || mainSubject !== subject;
  if (isClear(ask) || subject === "refund") return !mainSubject.startsWith(subject);
  return mainSubject === "policy-question" ? QUESTION.test(main.written) : strangeWordsIn(ask.text).length > 0;
}

/** What the customer says that they do not want would otherwise read as the very thing that they ask for. */
function withoutUnwanted(text: string): string {
  const rest = text.replace(UNWANTED, " ");
  return rest === text || /\p{L}/u.test(rest) ? rest : "no need";
}

/** The classifier's guess, weighed by what the words plainly show. Danger and faults outrank any guess. */
function checked(text: string, guess: Guesser): Guess {
  const isNamed = namesOrder(text);
  const [isQuestion, isGeneral] = [QUESTION.test(text), QUESTION.test(text) && SUPPOSES.test(text) && !isNamed];
  const signs: [shows: boolean, intents: RegExp, weight: number][] = [
    ...unspokenIn(text).map((matter): [boolean, RegExp, number] => [true, matter, UNLIKELY]),
    [isGeneral, ON_OWN_AFFAIRS, UNLIKELY ** 2],
    [isNamed, /^policy-question|\/(?:product|unrelated|sales)$/, isQuestion ? 0.4 : UNLIKELY],
    [!raisesLegalMatter(text), /\/legal$/, UNLIKELY ** 2],
    [isNamed && (RETURNS.test(text) || /退/.test(text)), /^refund/, 5],
    [CORRECTS_A_DETAIL.test(text), /\/change$/, 1 / UNLIKELY],
    [/\b(?:unpaid|owe|overdue|payment due)\b|欠|逾期|哪天要?付/i.test(text), /^invoice|\/late-payment$/, 1 / UNLIKELY],
    [isChangeOfMind(text), /\/claim$/, UNLIKELY],
    [isNamed && detailOf("human/claim", text) !== undefined, /\/claim$/, 3],
    [isQuestion && LOOKS_BACK.test(text), /^refund-status/, 30],
    // "The total on INV-20931 is too high" is not answered by stating that total.
    [isNamed && !isQuestion, /\/payment$/, 3],
    // "Make it 8 cases on A-4410" orders nothing new.
    [isNamed, /^human\/order$/, REORDERS.test(text) && !namesRefund(text) && !reportsFault(text) ? 1000 : UNLIKELY],
  ];
  const found = guess(text, (intent) =>
    signs.reduce((all, [shows, intents, weight]) => (shows && intents.test(intent) ? all * weight : all), 1),
  );
  // An order number or a story can drown a call for a person, a fault or a "no", so each clause is read by itself.
  const clauses = text.split(CLAUSE_END, SENTENCES_MAX).filter((clause) => clause.trim());
  const reads = (intent: Intent, least: number, clause = ""): boolean => {
    const read = guess(withNumbersAs(" ", clause));
    return read.intent === intent && read.certainty >= least;
  };
  if (reportsDanger(text) && !isGeneral && found.intent !== "human/legal") return certainly("human/safety");
  // A dispute or a legal matter keeps its reason. A claim does not, since the agent would go on to arrange it.
  if (clauses.some(callsForAPerson))
    return certainly(/^human\/(?!claim)/.test(found.intent) && found.certainty >= SURE ? found.intent : "human/asked");
  if ((found.remark ?? 0) >= SURE && !isQuestion && soundOf(text) !== "request")
    return { ...certainly("other/remark"), remark: found.remark };
  if (!isGeneral && DISPUTES_DELIVERY.test(text)) return certainly("human/delivery");
  // "Send another, I don't want a refund" turns down only the money.
  if (/^refund\/(?:decline|request)/.test(found.intent) && isStated(WANTS_GOODS, text) && !isPlainRequest(text))
    return certainly("human/claim");
  const isOnRefund = found.intent === "refund/request" || found.intent === "refund/question";
  const mayReport = isOnRefund || (!isQuestion && !/^human\/|\/decline/.test(found.intent));
  const hasFault = isOnRefund && !isChangeOfMind(text) && clauses.some((each) => reads("human/claim", CLEAR, each));
  if (hasFault || (mayReport && reportsFault(text))) return certainly("human/claim");
  const mayDecline = isOnRefund && !clauses.some((clause) => isPlainRequest(clause) || QUESTION.test(clause));
  return mayDecline && reads("refund/decline", SURE, clauses.findLast(namesRefund))
    ? certainly("refund/decline")
    : found;
}
