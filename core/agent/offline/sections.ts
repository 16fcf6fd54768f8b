import { LRUCache } from "lru-cache";
import { mentions, type Topic, topicsOf } from "../../policies/search/words/topics.ts";
import { detectLanguage } from "../../values/language.ts";
import { sum } from "../../values/money.ts";
import { termsOf } from "../../values/tokenizer.ts";
import { type FactOf, factsOfKind } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { guessIntent, type Reading } from "./classifier.ts";
import { examplesOf, vocabularyOf, wordsOf } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";
import { USUALLY } from "./reading/cues.ts";
import { pointOf } from "./reading/parts.ts";

/** `fit` is the chance that it answers. It `leavesOut` a word that may be the point, as in "a discount for charities?" */
export type Section = FactOf<"passage"> & { fit: number; leavesOut?: boolean; isCarried?: boolean };

const [SEARCHED, KEPT, TOPICS_MAX] = [8, 4, 3];
/** A question with no more subjects than this may carry on from the words before it. */
const FOLLOW_UP_TOPICS_MAX = 3;
const SURE_TOPIC = 0.7;
const SURE_SCORE = 6;
const CARRIES_ON =
  /^\W*(?:and(?! how| wh| can| is| do)|but|what if|(?:what|how) about)\b|\b(?:it|that)\W*$|^那|呢\W*$/i;
const CHARACTERS_CLASSIFIED = 800;
const UNDOING = topicsOf("refund return exchange cancel");
const isKnownWord = vocabularyOf(/./, 3);
// The same sections and examples are read for one question after another.
const termsIn = new LRUCache<string, Set<string>>({ max: 2000, memoMethod: (text) => new Set(termsOf(text)) });
const topicsIn = new LRUCache<string, Reading[]>({
  max: 2000,
  memoMethod: (text) => guessIntent(text, (intent) => Number(intent.startsWith("policy-question/"))).readings,
});

/**
 * The sections that may answer an ask, best first. They compete with each other and with "none of them". The weights
 * are a logistic fit to the questions of nineteen fictional shops.
 */
export async function sectionsFor(ask: Ask, before: string, records: Records, placedAt?: string): Promise<Section[]> {
  // A notice tells of an exception, in the words of the rule.
  const exceptions = USUALLY.test(ask.text) && !ask.section ? (await records.notices()).map(({ id }) => id) : [];
  const search = async (text: string | undefined, at?: string): Promise<FactOf<"passage">[]> =>
    factsOfKind(text ? await records.passages(text, at, SEARCHED) : [], "passage").filter(
      ({ id }) => !exceptions.includes(id),
    );
  // One that was picked is found again by its heading, so that it is read as it stands now.
  if (ask.section)
    return (await search(ask.text))
      .filter(({ passage }) => `${passage?.policy}#${passage?.section}` === ask.section)
      .map((section) => ({ ...section, fit: 1 }));

  const subjectsOf = (text: string): Topic[] => topicsOf(text).filter(({ word }) => !/^(?:a|what)$|几/.test(word));
  // "Is that from you?" is about the story before it.
  const asked = [pointOf(ask.text), ask.text].map(subjectsOf).find(({ length }) => length > 0) ?? [];
  const leansOnBefore = asked.length === 0 || ask.certainty < SURE_TOPIC || CARRIES_ON.test(ask.text);
  const carries = ask.text && leansOnBefore && weightOf(asked) <= FOLLOW_UP_TOPICS_MAX;
  const carried = wordsOf(carries ? before : "").filter((word) => topicsOf(word)[0]);
  const query = [...carried, ask.text].join(" ");
  const isCarried = carried.length > 0 && CARRIES_ON.test(ask.text);
  const { readings } = isCarried ? guessIntent(query) : ask;
  const topics = readings.filter(({ intent }) => /^policy-question\/(?!question)/.test(intent)).slice(0, TOPICS_MAX);
  const examples = topics[0] ? examplesOf(topics[0].intent) : [];
  // The wording that opens a topic's examples is nearer to how a policy puts it.
  const plain = examples.find((text) => detectLanguage(text) === (detectLanguage(ask.text) ?? "en"));
  const [asWritten, plainly] = await Promise.all([search(query, placedAt), search(ask.text && plain, placedAt)]);
  const inExamples = saidIn(...examples);
  const isOnUndoing = UNDOING.some((topic) => mentions(new Set(termsOf(`${ask.text}\n${before}`)), topic));
  const prior = -3.8 + 0.65 * Math.log1p(weightOf(topicsOf(ask.text)));

  const found = [...new Map([...asWritten, ...plainly].map((it) => [it.id, it])).values()].map((section) => {
    const { id, title, passage, lines } = section;
    const [own = 0, plain = 0] = [asWritten, plainly].map((hits) => hits.find((it) => it.id === id)?.found?.fit);
    // The classifier reads the section too. That it is on the question's topic shows in any words and either language.
    const text = [passage?.heading, ...lines].join(" ").slice(0, CHARACTERS_CLASSIFIED);
    const chanceOf = new Map(topicsIn.memo(text).map(({ intent, certainty }) => [intent, certainty]));
    const likeness = sum(topics.map(({ intent, certainty }) => Math.sqrt(certainty * (chanceOf.get(intent) ?? 0))));
    const inSection = saidIn(title, ...lines);
    const left = asked.filter((each) => !inSection(each));
    const isStrange = left.some(({ word }) => !isKnownWord(word));
    // How a refund is paid says nothing of how to pay.
    const isAside = isOnUndoing ? 0 : [title, passage?.heading ?? ""].filter((it) => UNDOING.some(saidIn(it))).length;
    const score = prior + 5.2 * own + plain + 5 * likeness - 1.8 * Number(isStrange) - isAside;
    const leavesOut = isCarried || isStrange || left.some((each) => each.isInGlossary && !inExamples(each));
    // A section that staff drafted for a question has that question as its heading.
    const heading = passage?.heading ?? "";
    const isItsOwn = asked.length > 1 && asked.every(saidIn(heading)) && subjectsOf(heading).every(saidIn(ask.text));
    return { ...section, leavesOut, isCarried, odds: Math.exp(isItsOwn ? Math.max(score, SURE_SCORE) : score) };
  });
  const total = 1 + sum(found.map(({ odds }) => odds));
  return found
    .map(({ odds, ...section }) => ({ ...section, fit: odds / total, found: { fit: odds / total } }))
    .sort((a, b) => b.fit - a.fit)
    .slice(0, KEPT);
}

function weightOf(topics: Topic[]): number {
  return sum(topics.map(({ weight }) => weight));
}

function saidIn(...texts: string[]): (topic: Topic) => boolean {
  const terms = termsIn.memo(texts.join("\n"));
  return (topic) => mentions(terms, topic);
}
