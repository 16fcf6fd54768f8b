import { LRUCache } from "lru-cache";
import type { Language } from "../language/language.ts";
import { sum } from "../language/money.ts";
import type { InForce } from "./in-force.ts";
import { type Entry, fieldsOf, PassageIndex } from "./passage-index.ts";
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
/** Past this many passages, lone Chinese characters match nearly everything and only cost time. */
const LARGE_INDEX = 2000;

// Keyed by the revisions themselves, so a publication needs no message to reach every worker.
const indexes = new LRUCache<string, Promise<PassageIndex>>({ max: 64 });

export async function searchPolicies(revisions: InForce[], query: Query): Promise<Hit[]> {
  const key = revisions.map(({ id, edition, effectiveAt }) => `${id}/${edition}/${effectiveAt.getTime()}`).join();
  const building = indexes.get(key) ?? PassageIndex.build(revisions);
  indexes.set(key, building);
  const index = await building;

  const topics = topicsOf(query.text);
  const hits = new Map<string, Hit>();
  for (const entry of await rank(index, query, topics)) {
    if (hits.size === query.limit) break;
    const passage = passageOf(entry.revision, entry.section, query.language ?? entry.language, query.timeZone);
    if (!hits.has(passage.source)) hits.set(passage.source, { ...passage, coverage: coverageOf(index, entry, topics) });
  }
  return [...hits.values()];
}

async function rank(index: PassageIndex, { text, limit }: Query, topics: Topic[]): Promise<Entry[]> {
  const all = [...new Set(termsOf(text))];
  const telling = all.filter((term) => !(isHan(term) && term.length === 1) && index.countWith(term) > 0);
  const terms = index.entries.length > LARGE_INDEX && telling.length > 0 ? telling : all;
  const synonyms = [...new Set(topics.flatMap(({ spellings }) => spellings.flat()))].filter(
    (term) => !all.includes(term),
  );

  const depth = Math.max(CANDIDATES, limit * 2);
  const scores = await index.score(terms, depth);
  for (const [entry, score] of await index.score(synonyms, depth))
    scores.set(entry, (scores.get(entry) ?? 0) + score * SYNONYM_WEIGHT);
  return [...scores].sort(([, a], [, b]) => b - a).map(([entry]) => entry);
}

function coverageOf(index: PassageIndex, entry: Entry, topics: Topic[]): number {
  const terms = new Set(termsOf(Object.values(fieldsOf(entry)).join("\n")));
  const rarity = ({ spellings, weight }: Topic): number => {
    const passages = Math.max(
      ...spellings.map((spelling) => Math.min(...spelling.map((term) => index.countWith(term)))),
    );
    return weight * Math.log(2 + index.entries.length / (passages + 1));
  };
  return sum(topics.filter((topic) => mentions(terms, topic)).map(rarity)) / (sum(topics.map(rarity)) || 1);
}
