import { countWords, soundOf } from "../../../cases/inbox/chatter.ts";
import { raisesLegalMatter } from "../../../cases/inbox/legal.ts";
import { reportsDanger } from "../../../cases/inbox/urgency.ts";
import { callsForAPerson } from "../../../cases/inbox/whole-message.ts";
import { anyOf } from "../../../values/patterns.ts";
import { certainly, chanceOfDanger, type Guess, type Guesser } from "../classifier.ts";
import {
  CLAUSE_END,
  DECLINES,
  isChangeOfMind,
  namesOrder,
  namesRefund,
  POLITE,
  QUESTION,
  reportsFault,
  USUALLY,
} from "./cues.ts";
import { detailOf } from "./details.ts";

const [UNLIKELY, DANGER, SURE] = [0.1, 0.18, 0.5];
const [CLAUSES_MAX, STORY_WORDS] = [6, 10];

const WANTS_GOODS = /replace|re-?s(?:end|hip)|\b(?:new|another)\b|补|重发|新的/i;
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
  /\bpolicy\b|\bgeneral q|\bin general\b|\bhypothetical|如果|要是|万一|假如|的话|政策|会不会|会怎|后果/,
);
/** The readings that a general question is mistaken for, since it uses the same words. */
const ON_OWN_AFFAIRS =
  /^(?:order-status|delivery|invoice|refund-status)\/|^human\/(?:claim|change|payment|sales|order|finance|delivery)/;

/** The classifier's guess, weighed by what the words plainly show. A call for a person and a fault outrank it. */
export function weighed(written: string, guess: Guesser): Guess {
  // What is said to be unwanted would otherwise read as the very thing that is asked for.
  const rest = written.replace(UNWANTED, " ");
  const text = rest === written || /\p{L}/u.test(rest) ? rest : "no need";
  const [isNamed, isQuestion, supposes] = [namesOrder(text), QUESTION.test(text), isGeneral(text)];
  const namesFault = detailOf("human/claim", text) !== undefined;
  const signs: [shows: boolean, intents: RegExp, weight: number][] = [
    [supposes, ON_OWN_AFFAIRS, UNLIKELY ** 2],
    [isQuestion && !isNamed && !POLITE.test(text), /^human\/(?:claim|order|change)/, UNLIKELY],
    [isNamed, /^policy-question|\/(?:product|unrelated|sales)$/, UNLIKELY],
    // A matter is seldom meant unless some word speaks of it.
    [!namesRefund(text) && !GIVES_UP.test(text), /^refund\/(?:request|question)/, UNLIKELY],
    [isChangeOfMind(text) || !(namesFault || WANTS_GOODS.test(text)), /\/claim$/, UNLIKELY],
    [isNamed && namesFault, /\/claim$/, 3],
    [DECLINES.test(text) && !isQuestion, /\/decline$/, 1 / UNLIKELY],
    // "Send another, I don't want a refund" turns down only the money.
    [WANTS_GOODS.test(text), /\/decline$/, UNLIKELY ** 4],
    [!raisesLegalMatter(text), /\/legal$/, UNLIKELY ** 2],
  ];
  const found = guess(text, (intent) =>
    signs.reduce((all, [shows, intents, weight]) => (shows && intents.test(intent) ? all * weight : all), 1),
  );
  // A dispute or a legal matter keeps its reason. A claim does not, since the agent would go on to arrange it.
  if (text.split(CLAUSE_END, CLAUSES_MAX).some(callsForAPerson))
    return certainly(/^human\/(?!claim)/.test(found.intent) && found.certainty >= SURE ? found.intent : "human/asked");
  if (found.remark >= SURE && !isQuestion && soundOf(text) !== "request")
    return { ...certainly("other/remark"), remark: found.remark };
  const mayReport =
    /^refund\/(?!decline)/.test(found.intent) || (!isQuestion && !/^human|\/decline/.test(found.intent));
  return mayReport && reportsFault(text) ? certainly("human/claim") : found;
}

/** Its words tell, or else the examples do. The fewer the words, the less those can be trusted. */
export function tellsOfDanger(text: string): boolean {
  const isLearnt = chanceOfDanger(text) * Math.min(1, countWords(text) / STORY_WORDS) ** 2 >= DANGER;
  return (isLearnt || reportsDanger(text)) && !isGeneral(text);
}

export function isGeneral(text: string): boolean {
  return QUESTION.test(text) && SUPPOSES.test(text) && !namesOrder(text);
}
