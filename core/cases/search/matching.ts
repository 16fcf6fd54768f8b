import { type Column, or, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { cases } from "../tables.ts";
import { hashersOf } from "./hashes.ts";
import { unindexedCases } from "./indexing.ts";
import { termsOfCases } from "./terms.ts";

/** Up to this many matches are fetched by their ids. With more, it is quicker to walk a list until its page is full. */
const FEW = 2000;
const RECENT = 3000;

/** Gives a condition on `cases`: every one of these terms is in it. `amongFew` says that another condition leaves few. */
export type TermFinder = (terms: string[], amongFew?: boolean) => Promise<SQL>;

export function termFinder(tx: Tx): TermFinder {
  // What the index has not caught up with is read as it stands, so a message is found as soon as it is stored.
  let changed: Promise<Map<string, Set<string>>> | undefined;
  return async (terms, amongFew = false) => {
    if (terms.length === 0) return sql`false`;
    changed ??= unindexedCases(tx).then((rows) =>
      termsOfCases(
        tx,
        rows.map(({ id }) => id),
      ),
    );
    // While a key is being rotated, some cases are indexed under one and some under the other.
    const wanted = hashersOf(tx).map(({ hash }) => sql`${`{${hash(terms)}}`}::int[]`);
    const [found, unindexed] = await Promise.all([tx.execute<{ id: string }>(lookUp(wanted, FEW)), changed]);
    const fresh = [...unindexed].flatMap(([id, held]) => (terms.every((term) => held.has(term)) ? id : []));
    if (found.length < FEW) return isAmong([...fresh, ...found.flatMap(({ id }) => (unindexed.has(id) ? [] : id))]);
    return sql`(${isAmong(fresh)} or (${holdsCommon(wanted, amongFew)} and not ${isAmong([...unindexed.keys()])}))`;
  };
}

function lookUp(wanted: SQL[], most: number | null): SQL {
  const lookUps = wanted.map((hashes) => sql`select cases_with_words(${hashes}, ${most}::int) as id`);
  return sql.join(lookUps, sql` union all `);
}

/**
 * Common words fill a page from the recent or open cases, whose own rows are asked one by one. PostgreSQL gathers all
 * the matches, which is the dear part, only if the list gets as far as an older case.
 */
function holdsCommon(wanted: SQL[], amongFew: boolean): SQL {
  const recentSince = sql`coalesce((select recent.active_at from cases recent
    order by recent.active_at desc offset ${sql.raw(String(RECENT))} limit 1), '-infinity')`;
  const holds = or(...wanted.map((hashes) => sql`own.hashes @> ${hashes}`));
  const ownRowHolds = sql`(select ${holds} from case_words own where own.case_id = cases.id)`;
  if (amongFew) return ownRowHolds;
  return sql`case when ${cases.handOffReason} is not null or ${cases.activeAt} >= ${recentSince} then ${ownRowHolds}
    else ${cases.id} in (${lookUp(wanted, null)}) end`;
}

export function isAmong(ids: string[], column: Column = cases.id): SQL {
  return sql`${column} = any(${`{${ids}}`}::uuid[])`;
}
