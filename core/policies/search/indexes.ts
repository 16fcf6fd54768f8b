import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Store } from "../../platform/db/store.ts";
import { searchModel } from "../../platform/embeddings/search-model.ts";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import type { InForce } from "../revisions/in-force.ts";
import { MeaningIndex } from "./meaning/meaning-index.ts";
import { vectorsOf } from "./meaning/stored-vectors.ts";
import { buildIndex, type PassageIndex } from "./passage-index.ts";

/** Enough to read stored vectors, or to embed a few changed passages. After it, a server goes on with words alone. */
const INDEXING_PATIENCE_MS = 2000;

interface Building {
  modelId: string;
  built: Promise<MeaningIndex | null>;
  patience: Promise<null>;
}

// Keyed by the revisions themselves, so a publication needs no message to reach every worker.
const indexes = new LRUCache<string, Promise<PassageIndex>>({ max: 64 });
const meanings = new WeakMap<PassageIndex, Building>();

export function wordIndexOf(revisions: InForce[]): Promise<PassageIndex> {
  const key = revisions
    .map(({ id, edition, effectiveAt, excerpt }) => `${id}/${edition}/${effectiveAt.getTime()}/${excerpt}`)
    .join();
  const building = indexes.get(key) ?? buildIndex(revisions);
  indexes.set(key, building);
  return building;
}

/** Null without the model, and in a server while the passages are still being embedded. */
export async function meaningIndexOf(index: PassageIndex, store?: Store): Promise<MeaningIndex | null> {
  const model = searchModel();
  const entries = index.passages.items;
  if (model.phase !== "ready" || entries.length === 0) return null;
  let building = meanings.get(index);
  if (building?.modelId !== model.modelId) {
    const built = vectorsOf(entries, model, store)
      .then((vectors) => vectors && MeaningIndex.over(entries, vectors))
      .catch((error: unknown) => log.error({ code: errorCode(error) }, "passages could not be indexed"))
      .then((result) => {
        if (!result) meanings.delete(index);
        return result ?? null;
      });
    building = { modelId: model.modelId, built, patience: sleep(INDEXING_PATIENCE_MS, null, { ref: false }) };
    meanings.set(index, building);
  }
  return model.inBackground ? Promise.race([building.built, building.patience]) : building.built;
}
