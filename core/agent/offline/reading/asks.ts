import { countWords, soundOf } from "../../../cases/inbox/chatter.ts";
import { raisesLegalMatter } from "../../../cases/inbox/legal.ts";
import { reportsDanger } from "../../../cases/inbox/urgency.ts";
import { callsForAPerson, isSmallTalk } from "../../../cases/inbox/whole-message.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { findMentions, type Mention, normaliseNumbers } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";
import { certainly, type Guess, type Guesser, guessIntent, subjectOf } from "../classifier.ts";
import type { Gist } from "../hints.ts";
import { DECLINES, isChangeOfMind, namesOrder, namesRefund, POLITE, QUESTION, reportsFault, USUALLY } from "./cues.ts";
import { detailOf } from "./details.ts";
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

const [UNLIKELY, DANGER, BORNE_OUT, SURE] = [0.1, 0.18, 0.3, 0.5];
export const CLEAR = 0.65;
const [ASKS_MAX, SENTENCES_MAX, STORY_WORDS] = [4, 6, 10];
export const KEYWORDS_MAX = 4;

export const CLAUSE_END =
  /[,，。;；:：!！?？\n]|\.(?!\d)|\b(?:because|since|so)\b|因为|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu;

// A matter is seldom meant unless some word speaks of it.
const CLAIMS = /quality|fail|replace|claim|\b(?:new|another)\b|补|问题/i;
const GIVES_UP =
  /\b(?:back|credit|kill|scrap|nix|void|take.{1,20} off)\b|(?:n't|not|dont|longer) (?:want|need)|寄回|不[想需]?要|[撤废]/i;
const UNWANTED = anyOf(
  "gi",
  /\b(?:(?:i|we) )?(?:(?:do ?n['’]?t|do not|didn['’]t) (?:need|want|ask for|transfer|connect|put|pass)|no need(?: for| to)?|not asking for)\b[a-z ]{0,24}?\b(?:human|person|agent|anyone|someone|staff|manager|invoice|replacement|exchange)\b/,
  /(?:不用|不需要|不要|不必|无需|别|不是要)(?:帮我|给我)?[转找叫开]?接?(?:人工(?:客服)?|客服|真人|发票|换货|补发)(?=[,，。 了]|$)/,
);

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

/** Its words tell, or else the examples do. The fewer the words, the less those can be trusted. */
function tellsOfDanger(text: string): boolean {
  const isLearnt = guessIntent(text).danger * Math.min(1, countWords(text) / STORY_WORDS) ** 2 >= DANGER;
  return (isLearnt || reportsDanger(text)) && !isGeneral(text);
}

function isGeneral(text: string): boolean {
  return QUESTION.test(text) && SUPPOSES.test(text) && !namesOrder(text);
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

/** What the customer says that they do not want would otherwise read as the very thing that they ask for. */
function withoutUnwanted(text: string): string {
  const rest = text.replace(UNWANTED, " ");
  return rest === text || /\p{L}/u.test(rest) ? rest : "no need";
}

/** The classifier's guess, weighed by what the words plainly show. A call for a person and a fault outrank it. */
function checked(text: string, guess: Guesser): Guess {
  const [isNamed, isQuestion, supposes] = [namesOrder(text), QUESTION.test(text), isGeneral(text)];
  const signs: [shows: boolean, intents: RegExp, weight: number][] = [
    [supposes, ON_OWN_AFFAIRS, UNLIKELY ** 2],
    [isQuestion && !isNamed && !POLITE.test(text), /^human\/(?:claim|order|change)/, UNLIKELY],
    [isNamed, /^policy-question|\/(?:product|unrelated|sales)$/, UNLIKELY],
    [!namesRefund(text) && !GIVES_UP.test(text), /^refund\/(?:request|question)/, UNLIKELY],
    [DECLINES.test(text) && !isQuestion, /\/decline$/, 1 / UNLIKELY],
    [isChangeOfMind(text) || !(detailOf("human/claim", text) || CLAIMS.test(text)), /\/claim$/, UNLIKELY],
    [!raisesLegalMatter(text), /\/legal$/, UNLIKELY ** 2],
  ];
  const found = guess(text, (intent) =>
    signs.reduce((all, [shows, intents, weight]) => (shows && intents.test(intent) ? all * weight : all), 1),
  );
  // A dispute or a legal matter keeps its reason. A claim does not, since the agent would go on to arrange it.
  if (text.split(CLAUSE_END, SENTENCES_MAX).some(callsForAPerson))
    return certainly(/^human\/(?!claim)/.test(found.intent) && found.certainty >= SURE ? found.intent : "human/asked");
  if (found.remark >= SURE && !isQuestion && soundOf(text) !== "request")
    return { ...certainly("other/remark"), remark: found.remark };
  const mayReport =
    /^refund\/(?!decline)/.test(found.intent) || (!isQuestion && !/^human|\/decline/.test(found.intent));
  return mayReport && reportsFault(text) ? certainly("human/claim") : found;
}
