import { mentions, type Topic, topicsOf } from "../../policies/search/words/topics.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import { sum } from "../../values/money.ts";
import { termsOf } from "../../values/tokenizer.ts";
import { type FactOf, factsOfKind } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { EXAMPLES, examplesOf, plainWording } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";
import { pointOf } from "./reading/parts.ts";

export type Section = FactOf<"passage"> & { fit: number };

/** How well a section fits the customer's words, and the plain wording of the topic that they seem to be on. */
interface Found {
  section: Section;
  own: number;
  plainly: number;
}

const SECTIONS_MAX = 4;
const [LIKELY_TOPIC, SURE_TOPIC, FIRM_TOPIC] = [0.25, 0.4, 0.6];
/** `AGREED` is quoted. The others leave a section worth a button. */
const [AGREED, DOUBTFUL, UNSUPPORTED, FAINT] = [0.8, 0.6, 0.5, 0.1];
/** How much a good rival takes from a section's fit, which is already held lower than the search holds it. */
const [RIVALRY, CAUTION] = [0.2, 0.94];
const UNDOING = topicsOf("refund return exchange cancel");
const ABOUT_BUYING = /^policy-question\/(?:payment-methods|shipping-cost|delivery-area|carrier|question)$/;
/** The rest of the question is in the message before. */
const CARRIES_ON =
  /^\W*(?:(?:and|but|what) if\b.{0,30}\b(?:that|it|this)|(?:and|(?:and )?(?:what|how) about)(?: \w+){1,3}|那.{1,6}呢)\W*$/i;
const ASKS_A_PARTICULAR = /\b(?:what|who|which|where)|多少|什么|哪/i;

let inAnyExample: Said | undefined;

/**
 * The sections that may answer an ask. An everyday question is searched twice: as it was written, and in the plain
 * wording that opens its group of examples, which is nearer to how a policy puts it.
 */
export async function sectionsFor(asked: Ask, before: string, records: Records, placedAt?: string): Promise<Section[]> {
  const ask = CARRIES_ON.test(asked.text) ? { ...asked, text: `${before} ${asked.text}` } : asked;
  const search = async (text: string | undefined, at?: string): Promise<Section[]> =>
    factsOfKind(text ? await records.passages(text, at) : [], "passage").map((it) => ({
      ...it,
      fit: it.found?.fit ?? 0,
    }));
  // One that was picked is found again by its heading, so that it is read as it stands now.
  if (ask.section)
    return (await search(ask.text))
      .filter(({ passage }) => `${passage?.policy}#${passage?.section}` === ask.section)
      .map((section) => ({ ...section, fit: 1 }));

  const topic = ask.readings.find(({ intent }) => procedureOf(intent) === "policy-question");
  const isEveryday = ask.text && topic && topic.certainty >= LIKELY_TOPIC && !topic.intent.endsWith("/question");
  const [plain, certainty] = isEveryday ? [plainWording(topic.intent, ask.text), topic.certainty] : [undefined, 0];
  const [asWritten, byTopic] = await Promise.all([search(ask.text, placedAt), search(plain, placedAt)]);
  const found = [...new Map([...asWritten, ...byTopic].map((it) => [it.id, it])).values()].map((section): Found => {
    const [own = 0, plainly = 0] = [asWritten, byTopic].map((hits) => hits.find(({ id }) => id === section.id)?.fit);
    return { section, own, plainly };
  });
  const inExamples = saidIn(...(isEveryday ? examplesOf(topic.intent) : []).map(({ text }) => text));
  return found
    .map((each, at) => {
      const inSection = saidIn(each.section.title, ...each.section.lines);
      const joinsBoth = ask === asked || [before, asked.text].every((text) => topicsOf(text).some(inSection));
      const fit = Math.min(
        onReading(each, found.toSpliced(at, 1), ask, certainty, inExamples),
        joinsBoth ? 1 : DOUBTFUL,
      );
      return { ...each.section, fit, found: { query: ask.text, fit } };
    })
    .sort((a, b) => b.fit - a.fit)
    .slice(0, SECTIONS_MAX);
}

/** The question's own words must find the section too, and it is sure when both searches put it first. */
function fitAmong(found: Found, rivals: Found[], certainty: number): number {
  const support = ({ own, plainly }: Found): number => 1 - (1 - own) * (1 - certainty * plainly);
  const weighed = CAUTION * support(found) * (1 - RIVALRY * Math.max(0, ...rivals.map(support)));
  const isAgreed = found.plainly >= AGREED && certainty >= SURE_TOPIC && rivals.every(({ own }) => own < found.own);
  const isDisputed = rivals.some(({ plainly }) => plainly > Math.max(found.plainly, UNSUPPORTED));
  const ceiling = found.own < FAINT ? UNSUPPORTED : isDisputed ? DOUBTFUL : 1;
  return Math.min(ceiling, Math.max(weighed, isAgreed ? AGREED : 0));
}

/**
 * The search finds the nearest section even when a shop has none on the matter. So a section is quoted only if it
 * accounts for the words of the question, or the question is plainly the everyday one that it answers.
 */
function onReading(found: Found, rivals: Found[], ask: Ask, certainty: number, inExamples: Said): number {
  const [{ section, own, plainly }, fit] = [found, fitAmong(found, rivals, certainty)];
  const { passage, lines } = section;
  const [inHeading, inSection] = [saidIn(passage?.heading), saidIn(passage?.title, passage?.heading, ...lines)];
  const point = pointOf(ask.text);
  const asked = topicsOf(point).filter(({ word }) => !/^(?:a|what)$|几/.test(word));
  const mentioned = asked.filter(inSection).length;
  inAnyExample ??= saidIn(...EXAMPLES.map(({ withoutGoods }) => withoutGoods));
  // A word of trade is excused only by this topic's examples, and any other by being everyday, unless one word is all
  // that ties the section to the question.
  const isExcused = (topic: Topic): boolean | undefined =>
    topic.isInGlossary
      ? plainly >= UNSUPPORTED && inExamples(topic)
      : (certainty > 0 || mentioned > 1) && inAnyExample?.(topic);
  const left = asked.filter((topic) => !inSection(topic) && !isExcused(topic));
  const [leftOver, all] = [sum(left.map(({ weight }) => weight)), sum(asked.map(({ weight }) => weight))];
  // How a refund is paid says nothing of how to pay.
  const isOnUndoing = UNDOING.some(inHeading) && !UNDOING.some(saidIn(ask.text)) && !asked.some(inHeading);
  if (ask.certainty >= UNSUPPORTED && ABOUT_BUYING.test(ask.intent) && isOnUndoing)
    return asked.every(inSection) ? fit * DOUBTFUL : 0;
  // In "is there a fee if the overdue one goes on a Visa?", the word that is left over is the point.
  const inRivals = saidIn(...rivals.flatMap((rival) => rival.section.lines));
  const isElsewhere = left.some((topic) => topic.isInGlossary && inRivals(topic));
  const isOnProduct = ask.intent === "other/product" && ask.sure && (leftOver > 0 || mentioned < 2);
  // Another word of trade, or only the shape of the question, may have found it.
  const isOffSubject = mentioned === 0 && asked.some((topic) => topic.isInGlossary);
  if (ask.isTold || isOffSubject || isElsewhere || isOnProduct) return Math.min(fit, DOUBTFUL);

  const isItsSubject = asked.some(inHeading) || mentioned > 2;
  const isAccountedFor = 3 * leftOver < (all || 1);
  const heading = topicsOf(passage?.heading ?? "").map(saidIn(ask.text));
  const isNamed = mentioned > 1 || (heading.includes(true) && (leftOver === 0 || !heading.includes(false)));
  // Words that are no terms of trade are the buyer's story, once the heading and a second word tie the section in.
  const isStory = left.every((topic) => !topic.isInGlossary) && (leftOver <= 1 || (mentioned > 1 && isItsSubject));
  if (own >= AGREED && isNamed && isStory) return Math.max(fit, AGREED);
  // A word in passing may settle "do you take cheques?", but not whom to make one out to.
  const isAnswer = isAccountedFor && (isItsSubject || certainty > 0 || !ASKS_A_PARTICULAR.test(point));
  return isAnswer || (isStory && mentioned > 1 && isItsSubject) || (certainty >= FIRM_TOPIC && plainly >= DOUBTFUL)
    ? fit
    : Math.min(fit, DOUBTFUL);
}

type Said = (topic: Topic) => boolean;

function saidIn(...texts: (string | undefined)[]): Said {
  const terms = new Set(termsOf(texts.join("\n")));
  return (topic) => mentions(terms, topic);
}
