import { inArray } from "drizzle-orm";
import type { Store } from "../../../platform/db/store.ts";
import { digestOf } from "../../../platform/embeddings/checksums.ts";
import { embed } from "../../../platform/embeddings/search-model.ts";
import type { Vector } from "../../../platform/embeddings/vectors.ts";
import { passageVectors } from "../../tables.ts";
import type { Entry } from "../passage-index.ts";
import { type Pieces, piecesOf } from "./pieces.ts";

/** Work is saved this often, so an interrupted indexing loses little. */
const PASSAGES_PER_BATCH = 32;

const computing = new Map<string, Promise<Vector[] | null>>();

/** The vectors of one merchant's passages, computing those that are not stored. Null if the model stops meanwhile. */
export async function vectorsOf(entries: Entry[], modelId: string, store?: Store): Promise<Pieces<Vector>[] | null> {
  const merchantId = entries[0]?.revision.merchantId ?? "";
  const found: Pieces<Vector>[] = [];
  for (let start = 0; start < entries.length; start += PASSAGES_PER_BATCH) {
    const batch = entries.slice(start, start + PASSAGES_PER_BATCH).map((entry) => {
      const { title, heading, opening, sentences } = piecesOf(entry);
      const texts = [title, heading, opening, ...sentences];
      return { texts, digest: digestOf(JSON.stringify([modelId, texts])), isDraft: entry.revision.status === "draft" };
    });
    const digests = batch.map(({ digest }) => digest);
    const rows = await store?.within(merchantId, (tx) =>
      tx.select().from(passageVectors).where(inArray(passageVectors.digest, digests)),
    );
    const stored = new Map(rows?.map(({ digest, vectors }) => [digest, vectors]));
    const fresh: { digest: string; vectors: Buffer }[] = [];
    const known = new Map<string, Vector>();
    for (const { texts, digest, isDraft } of batch) {
      const bytes = stored.get(digest);
      const vectors = bytes ? unpack(bytes, texts.length) : await computeOnce(digest, texts, known);
      if (!vectors) return null;
      if (!bytes && !isDraft) fresh.push({ digest, vectors: pack(vectors) });
      const [title, heading, opening, ...sentences] = vectors as [Vector, Vector, Vector, ...Vector[]];
      found.push({ title, heading, opening, sentences });
    }
    if (fresh.length > 0)
      await store?.within(merchantId, (tx) => tx.insert(passageVectors).values(fresh).onConflictDoNothing());
  }
  return found;
}

/** `known` spares embedding a title again for each of its passages. */
function computeOnce(digest: string, texts: string[], known: Map<string, Vector>): Promise<Vector[] | null> {
  const compute = async (): Promise<Vector[] | null> => {
    const unknown = [...new Set(texts)].filter((text) => !known.has(text));
    const vectors = await embed(unknown, "indexing");
    for (const [position, vector] of vectors?.entries() ?? []) known.set(unknown[position] as string, vector);
    return vectors && texts.map((text) => known.get(text) as Vector);
  };
  const vectors = computing.get(digest) ?? compute().finally(() => computing.delete(digest));
  computing.set(digest, vectors);
  return vectors;
}

function pack(vectors: Vector[]): Buffer {
  return Buffer.concat(
    vectors.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  );
}

function unpack(bytes: Buffer, count: number): Vector[] {
  const values = new Float32Array(Uint8Array.from(bytes).buffer);
  const width = values.length / count;
  return Array.from({ length: count }, (_, position) => values.subarray(position * width, (position + 1) * width));
}
