import { LRUCache } from "lru-cache";
import { digestOf } from "../platform/embeddings/checksums.ts";
import { embed, searchModel } from "../platform/embeddings/search-model.ts";
import { similarity, type Vector } from "../platform/embeddings/vectors.ts";
import { topicsOf } from "../policies/search/words/topics.ts";

interface Gist {
  text: string;
  topics: Set<string>;
  vector?: Vector;
}

/** Both are high: a question wrongly put under another is closed with it, unseen. */
const SHARED_TOPICS_MIN = 0.6;
const LIKENESS_MIN = 0.75;

const vectors = new LRUCache<string, Vector>({ max: 5000, ttl: 3_600_000 });

/**
 * Each text joins the first group whose opening text it rewords: by its topics or, with the search model, by its
 * meaning. Call this outside any transaction.
 */
export async function groupRewordings<Item extends { text: string }>(items: Item[]): Promise<Item[][]> {
  const groups: { gist: Gist; items: Item[] }[] = [];
  for (const item of items) {
    const gist = await gistOf(item.text);
    const group = groups.find((each) => isRewording(each.gist, gist));
    if (group) group.items.push(item);
    else groups.push({ gist, items: [item] });
  }
  return groups.map((group) => group.items);
}

async function gistOf(text: string): Promise<Gist> {
  const topics = new Set(topicsOf(text).map(({ spellings }) => spellings.flat().sort().join()));
  const model = searchModel();
  // Each model has a scale of its own.
  if (model.phase !== "ready" || !model.isDefault) return { text, topics };
  const key = digestOf(text);
  const vector = vectors.get(key) ?? (await embed([text]))?.[0];
  vectors.set(key, vector);
  return { text, topics, vector };
}

function isRewording(a: Gist, b: Gist): boolean {
  const shared = [...a.topics].filter((topic) => b.topics.has(topic)).length;
  if (a.text === b.text) return true;
  // Nearly the same words with one put for another, as "dishwasher" for "microwave", ask something else.
  if (shared / (a.topics.size + b.topics.size - shared) >= SHARED_TOPICS_MIN)
    return shared === Math.min(a.topics.size, b.topics.size);
  return a.vector !== undefined && b.vector !== undefined && similarity(a.vector, b.vector) >= LIKENESS_MIN;
}
