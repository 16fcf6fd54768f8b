import { and, eq, ne, sql } from "drizzle-orm";
import { rehashCases } from "../cases/search/indexing.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { listMerchantIds } from "../merchants/merchants.ts";
import { ringOf, type Store, type Tx } from "../platform/db/store.ts";
import { keyRegister } from "../platform/db/tables.ts";
import { checkKeys } from "../platform/keys/key-register.ts";
import { RINGS, type RingName } from "../platform/keys/keyring.ts";

export interface SealedTable {
  schema: string;
  name: string;
}

export type Rotation = Record<RingName, { keyId: string; rows: number }>;

const BATCH = 200;

/** Asked of the database, so that a new encrypted table cannot be forgotten. */
export async function sealedTables(store: Store): Promise<SealedTable[]> {
  return store.db.execute<{ schema: string; name: string }>(sql`
    select n.nspname as schema, c.relname as name
    from pg_attribute a join pg_class c on c.oid = a.attrelid join pg_namespace n on n.oid = c.relnamespace
    where a.attname = 'sealed' and c.relkind = 'r' and n.nspname in ('public', 'trace')
    order by 1, 2`);
}

export function listKeys(store: Store): Promise<(typeof keyRegister.$inferSelect)[]> {
  return store.db.select().from(keyRegister).orderBy(keyRegister.ring, keyRegister.firstUsedAt);
}

/**
 * Re-encrypts everything under each ring's first key, a batch at a time, then stops requiring the others.
 * Keys kept in the data folder are renewed first, unless an earlier rotation is still to be finished.
 */
export async function rotateKeys(store: Store, actor: Actor): Promise<Rotation> {
  const isResuming = (await listKeys(store)).length > RINGS.length;
  if (!isResuming) store.keys.addFreshKeys?.();
  const rings = store.keys.rings();
  await checkKeys(store.db, rings, store.clock());

  const rotation = Object.fromEntries(
    RINGS.map((ring) => [ring, { keyId: rings[ring].currentId, rows: 0 }]),
  ) as Rotation;
  const tables = await sealedTables(store);
  for (const merchantId of await listMerchantIds(store)) {
    for (const table of tables) {
      const progress = rotation[ringOf(table.name)];
      const within = (table.schema === "trace" ? store.withinTraces : store.within).bind(store);
      // Each pass walks the table once, and the last is the one that finds nothing from its start.
      for (let after: string | undefined, isDone = false; !isDone; ) {
        const ids: string[] = await within(merchantId, (tx) => resealBatch(tx, table, progress.keyId, after));
        progress.rows += ids.length;
        isDone = ids.length === 0 && after === undefined;
        after = ids.at(-1);
      }
    }
    await rehashCases(store, merchantId);
    await store.within(merchantId, (tx) =>
      audit(
        tx,
        actor,
        "keys.rotated",
        merchantId,
        Object.fromEntries(RINGS.map((ring) => [ring, rotation[ring].keyId])),
      ),
    );
  }
  for (const ring of RINGS)
    await store.db
      .delete(keyRegister)
      .where(and(eq(keyRegister.ring, ring), ne(keyRegister.keyId, rotation[ring].keyId)));
  return rotation;
}

async function resealBatch(tx: Tx, { schema, name }: SealedTable, keyId: string, after?: string): Promise<string[]> {
  const table = sql`${sql.identifier(schema)}.${sql.identifier(name)}`;
  const rows = await tx.execute<{ id: string; sealed: string }>(
    sql`select id::text, sealed from ${table} as held
      where not starts_with(sealed, ${`${keyId}:`}) and ${after === undefined ? sql`true` : sql`id > ${after}`}
      order by held.id limit ${BATCH} for no key update`,
  );
  await Promise.all(
    rows.map(({ id, sealed }) =>
      tx.execute(sql`update ${table} set sealed = ${tx.seal(name, id, tx.unseal(name, id, sealed))} where id = ${id}`),
    ),
  );
  return rows.map(({ id }) => id);
}
