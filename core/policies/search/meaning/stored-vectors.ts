import { setTimeout as sleep } from "node:timers/promises";
import { inArray, sql } from "drizzle-orm";
import type { Store, Tx } from "../../../platform/db/store.ts";
import { digestOf } from "../../../platform/embeddings/checksums.ts";
import { embed, type ReadyModel, searchModel } from "../../../platform/embeddings/search-model.ts";
import type { Vector } from "../../../platform/embeddings/vectors.ts";
import { inTurn } from "../../../values/in-turn.ts";
import { passageVectors } from "../../tables.ts";
import type { Entry } from "../passage-index.ts";
import { type Pieces, piecesOf } from "./pieces.ts";

/** Work is saved this often, so an interrupted indexing loses little. */
const PASSAGES_PER_BATCH = 32;
const OTHERS_POLL_MS = 250;

interface Passage {
  texts: string[];
  digest: string;
  isDraft: boolean;
}

/** By text, so that a title or a stock sentence is embedded once for all its passages. */
type Known = Map<string, Vector>;

/** Embedding holds a connection, so a process does one batch at a time. */
const embedInTurn = inTurn();

/** The vectors of one merchant's passages, computing those that are not stored. Null if the model stops meanwhile. */
export async function vectorsOf(entries: Entry[], model: ReadyModel, store?: Store): Promise<Pieces<Vector>[] | null> {
  const merchantId = entries[0]?.revision.merchantId ?? "";
  const known: Known = new Map();
  const found: Pieces<Vector>[] = [];
  let hasWaited = false;
  while (found.length < entries.length) {
    const batch = entries
      .slice(found.length, found.length + PASSAGES_PER_BATCH)
      .map((entry) => passageOf(entry, model));
    const published = batch.filter(({ isDraft }) => !isDraft);
    while (
      store &&
      (await store.within(merchantId, (tx) => readStored(tx, batch, known))).some(({ isDraft }) => !isDraft)
    ) {
      hasWaited = true;
      const isOurs = await embedInTurn(() => store.within(merchantId, (tx) => tryToEmbed(tx, published, known)));
      if (isOurs || searchModel() !== model) break;
      await sleep(OTHERS_POLL_MS);
    }
    if (!(await embedUnknown(batch, known))) return null;
    for (const { texts } of batch) {
      const [title, heading, opening, ...sentences] = texts.map((text) => known.get(text) as Vector);
      found.push({ title, heading, opening, sentences } as Pieces<Vector>);
    }
    if (hasWaited && entries.length > PASSAGES_PER_BATCH)
      model.onIndexed?.({ merchantId, done: found.length, total: entries.length });
  }
  return found;
}

function passageOf(entry: Entry, { modelId }: ReadyModel): Passage {
  const { title, heading, opening, sentences } = piecesOf(entry);
  const texts = [title, heading, opening, ...sentences];
  return { texts, digest: digestOf(JSON.stringify([modelId, texts])), isDraft: entry.revision.status === "draft" };
}

/** Adds what is stored to `known`, and returns the other passages. */
async function readStored(tx: Tx, passages: Passage[], known: Known): Promise<Passage[]> {
  const digests = passages.map(({ digest }) => digest);
  const rows = await tx.select().from(passageVectors).where(inArray(passageVectors.digest, digests));
  const stored = new Map(rows.map(({ digest, vectors }) => [digest, vectors]));
  for (const { texts, digest } of passages) {
    const bytes = stored.get(digest);
    for (const [at, vector] of bytes ? unpack(bytes, texts.length).entries() : [])
      known.set(texts[at] as string, vector);
  }
  return passages.filter(({ digest }) => !stored.has(digest));
}

/** False while another process is embedding for this merchant, since it is likely to store these very passages. */
async function tryToEmbed(tx: Tx, passages: Passage[], known: Known): Promise<boolean> {
  const [lock] = await tx.execute<{ taken: boolean }>(
    sql`select pg_try_advisory_xact_lock(hashtext(${`embedding ${tx.merchantId}`})) as taken`,
  );
  if (!lock?.taken) return false;
  // Long enough for any batch. A process that hangs then loses the lock.
  await tx.execute(sql`set local idle_in_transaction_session_timeout = '5min'`);
  const missing = await readStored(tx, passages, known);
  if (missing.length > 0 && (await embedUnknown(missing, known))) {
    const rows = missing.map(({ digest, texts }) => ({
      digest,
      vectors: pack(texts.map((text) => known.get(text) as Vector)),
    }));
    await tx.insert(passageVectors).values(rows).onConflictDoNothing();
  }
  return true;
}

async function embedUnknown(passages: Passage[], known: Known): Promise<boolean> {
  const unknown = [...new Set(passages.flatMap(({ texts }) => texts))].filter((text) => !known.has(text));
  const vectors = await embed(unknown, "indexing");
  for (const [at, vector] of vectors?.entries() ?? []) known.set(unknown[at] as string, vector);
  return vectors !== null;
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
