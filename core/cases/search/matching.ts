import { type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { cases } from "../tables.ts";
import { hashersOf } from "./hashes.ts";
import { unindexedCases } from "./indexing.ts";
import { termsAsked, termsOfCases } from "./terms.ts";

/** Up to this many matches are fetched by their ids. With more, it is quicker to walk a list until its page is full. */
const FEW = 2000;

/** A condition on `cases`: every one of these words was said in it. */
export async function holdingWords(tx: Tx, find: string): Promise<SQL> {
  const terms = termsAsked(find);
  if (terms.length === 0) return sql`false`;
  // While a key is being rotated, some cases are indexed under one and some under the other.
  const lookUp = (most: number | null): SQL =>
    sql.join(
      hashersOf(tx).map(({ hash }) => sql`select cases_with_words(${`{${hash(terms)}}`}::int[], ${most}::int) as id`),
      sql` union all `,
    );
  const [found, changed] = await Promise.all([tx.execute<{ id: string }>(lookUp(FEW)), unindexedCases(tx)]);
  const isIndexedSo = found.length < FEW ? isAmong(found.map(({ id }) => id)) : sql`${cases.id} in (${lookUp(null)})`;

  // What the index has not caught up with is read as it stands, so a message is found as soon as it is stored.
  const changedIds = changed.map(({ id }) => id);
  const fresh = [...(await termsOfCases(tx, changedIds))].flatMap(([id, held]) =>
    terms.every((term) => held.has(term)) ? [id] : [],
  );
  return sql`(${isAmong(fresh)} or (${isIndexedSo} and not ${isAmong(changedIds)}))`;
}

function isAmong(ids: string[]): SQL {
  return sql`${cases.id} = any(${sql.param(ids)}::uuid[])`;
}
