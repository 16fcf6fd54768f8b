import { and, desc, eq, gt, inArray, ne, sql } from "drizzle-orm";
import type { Store, Tx } from "../../platform/db/store.ts";
import { cases } from "../tables.ts";
import { hashersOf } from "./hashes.ts";
import { caseWords } from "./tables.ts";
import { termsOfCases } from "./terms.ts";

const BATCH = 100;
const BATCHES_A_MINUTE = 100;

/** The latest of the cases that have changed since their words were indexed. */
export function unindexedCases(tx: Tx) {
  return tx
    .select({ id: cases.id })
    .from(cases)
    .where(sql`not ${cases.isIndexed}`)
    .orderBy(desc(cases.activeAt))
    .limit(BATCH);
}

/** The minute's check, which keeps indexing off a customer's request. After an upgrade it works back through history. */
export async function indexChangedCases(store: Store, merchantId: string): Promise<void> {
  for (let batches = 0, indexed = BATCH; indexed === BATCH && batches < BATCHES_A_MINUTE; batches++)
    indexed = await store.within(merchantId, async (tx) => {
      const locked = await unindexedCases(tx).for("no key update", { skipLocked: true });
      return (await index(tx, locked)).length;
    });
}

/** For key rotation: afterwards no hash is left that an older key made. */
export async function rehashCases(store: Store, merchantId: string): Promise<void> {
  for (let after: string | undefined, isDone = false; !isDone; ) {
    const ids: string[] = await store.within(merchantId, async (tx) => {
      const locked = await tx
        .select({ id: cases.id })
        .from(caseWords)
        .innerJoin(cases, eq(cases.id, caseWords.caseId))
        .where(and(ne(caseWords.keyId, hashersOf(tx)[0].keyId), after ? gt(caseWords.caseId, after) : undefined))
        .orderBy(caseWords.caseId)
        .limit(BATCH)
        .for("no key update", { of: cases });
      return index(tx, locked);
    });
    isDone = ids.length === 0;
    after = ids.at(-1);
  }
}

async function index(tx: Tx, locked: { id: string }[]): Promise<string[]> {
  const ids = locked.map(({ id }) => id);
  if (ids.length === 0) return ids;
  const [{ keyId, hash }] = hashersOf(tx);
  const rows = [...(await termsOfCases(tx, ids))].map(([caseId, terms]) => ({ caseId, keyId, hashes: hash(terms) }));
  await tx
    .insert(caseWords)
    .values(rows)
    .onConflictDoUpdate({ target: caseWords.caseId, set: { keyId, hashes: sql`excluded.hashes` } });
  await tx.update(cases).set({ isIndexed: true }).where(inArray(cases.id, ids));
  return ids;
}
