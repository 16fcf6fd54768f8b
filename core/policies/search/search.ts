import { LRUCache } from "lru-cache";
import type { Language } from "../../values/language.ts";
import { sum } from "../../values/money.ts";
import { suitabilityFor } from "../revisions/expectations.ts";
import type { InForce } from "../revisions/in-force.ts";
import type { Bm25 } from "./bm25.ts";
import { buildIndex, type Entry, fieldsOf, LARGE_INDEX, type PassageIndex } from "./passage-index.ts";
import { type Passage, passageOf } from "./passages.ts";
import { isHan, termsOf } from "./tokenizer.ts";
import { mentions, type Topic, topicsOf } from "./topics.ts";

export interface Hit extends Passage {
  /** The share of the question's topics, weighted by rarity, that the passage mentions. */
  coverage: number;
}

export interface Query {
  text: string;
  limit: number;
  timeZone: string;
  /** The language to return a section in. By default, the one that matched. */
  language?: Language;
}

const SYNONYM_WEIGHT = 0.3;
const CANDIDATES = 50;
const COMMON_SHARE = 0.2;
/** The policy as a whole says most about where the answer is; a section's own score picks the place within it. */
const POLICY_WEIGHT = 4;
/** Each further section gets less of its policy's score, so that one long policy cannot crowd out the rest. */
const NEXT_SECTION_SHARE = 0.75;

// Keyed by the revisions themselves, so a publication needs no message to reach every worker.
const indexes = new LRUCache<string, Promise<PassageIndex>>({ max: 64 });

export async function searchPolicies(revisions: InForce[], query: Query): Promise<Hit[]> {
  const key = revisions.map(({ id, edition, effectiveAt }) => `${id}/${edition}/${effectiveAt.getTime()}`).join();
  const building = indexes.get(key) ?? buildIndex(revisions);
  indexes.set(key, building);
  const index = await building;

  const topics = topicsOf(query.text);
  const hits = new Map<string, Hit>();
  for (const entry of await rank(index, query, topics)) {
    if (hits.size === query.limit) break;
    const passage = passageOf(entry.revision, entry.section, query.language ?? entry.language, query.timeZone);
    if (!hits.has(passage.source))
      hits.set(passage.source, { ...passage, coverage: coverageOf(index.passages, entry, topics) });
  }
  return [...hits.values()];
}

async function rank({ passages, policies }: PassageIndex, { text, limit }: Query, topics: Topic[]): Promise<Entry[]> {
  const all = [...new Set(termsOf(text))];
  // In a large index, lone Chinese characters and the commonest words match nearly everything and only cost time.
  const isRare = (term: string): boolean =>
    passages.countWith(term) > 0 && passages.countWith(term) < passages.items.length * COMMON_SHARE;
  const telling = all.filter((term) => !(isHan(term) && term.length === 1) && isRare(term));
  const terms = passages.items.length > LARGE_INDEX && telling.length > 0 ? telling : all;
  const synonyms = [...new Set(topics.flatMap(({ spellings }) => spellings.flat()))].filter(
    (term) => !all.includes(term),
  );
  const depth = Math.max(CANDIDATES, limit * 2);
  const scoresIn = async <Item>(index: Bm25<Item>): Promise<Map<Item, number>> => {
    const scores = await index.score(terms, depth);
    for (const [item, score] of await index.score(synonyms, depth))
      scores.set(item, (scores.get(item) ?? 0) + score * SYNONYM_WEIGHT);
    return scores;
  };
  const ofPolicy = policies && (await scoresIn(policies));
  const suitability = suitabilityFor(text, topics);
  return [...(await scoresIn(passages))]
    .map(([entry, score]) => ({ entry, score: score * suitability(entry) }))
    .sort((a, b) => b.score - a.score)
    .map(({ entry, score }) => {
      const inherited = ofPolicy?.get(entry.revision) ?? 0;
      ofPolicy?.set(entry.revision, inherited * NEXT_SECTION_SHARE);
      return { entry, score: score + POLICY_WEIGHT * inherited };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

function coverageOf(index: Bm25<Entry>, entry: Entry, topics: Topic[]): number {
  const terms = new Set(termsOf(Object.values(fieldsOf(entry)).join("\n")));
  const rarity = ({ spellings, weight }: Topic): number => {
    const passages = Math.max(
      ...spellings.map((spelling) => Math.min(...spelling.map((term) => index.countWith(term)))),
    );
    return weight * Math.log(2 + index.items.length / (passages + 1));
  };
  return sum(topics.filter((topic) => mentions(terms, topic)).map(rarity)) / (sum(topics.map(rarity)) || 1);
}
