import { type Column, or, type SQL, sql } from "drizzle-orm";
import { only, type Tx } from "../../platform/db/store.ts";
import { cases } from "../tables.ts";
import { hashersOf } from "./hashes.ts";
import { unindexedCases } from "./indexing.ts";
import { termsOfCases } from "./terms.ts";

/** Up to this many matches are fetched by their ids. With more, it is quicker to walk a list until its page is full. */
const FEW = 2000;
/** Where hardly any of the latest cases match, that walk will be long, so up to this many ids are gathered for it at once. */
const SOME = 20_000;
const [LATEST, HARDLY_ANY] = [300, 10];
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
    const [found, unindexed] = await Promise.all([allHolding(tx, wanted, amongFew), changed]);
    const fresh = [...unindexed].flatMap(([id, held]) => (terms.every((term) => held.has(term)) ? id : []));
    const ids = found && [...fresh, ...found.filter((id) => !unindexed.has(id))];
    if (ids && ids.length < FEW) return isAmong(ids);
    // `is true` has PostgreSQL hash the ids and walk the list, where it would otherwise fetch every match.
    if (ids) return sql`(${cases.id} in (select unnest(${`{${ids}}`}::uuid[]))) is true`;
    return sql`(${isAmong(fresh)} or (${holdsCommon(wanted, amongFew)} and not ${isAmong([...unindexed.keys()])}))`;
  };
}

/** Null where there are too many to gather. */
async function allHolding(tx: Tx, wanted: SQL[], amongFew: boolean): Promise<string[] | null> {
  const latest = sql`select id from cases where is_indexed order by active_at desc limit ${sql.raw(String(LATEST))}`;
  const isOfThePast = sql`(select count(*) from (${latest}) cases where ${ownRowHolds(wanted)}) < ${HARDLY_ANY}`;
  const { ids } = only(
    await tx.execute<{ ids: string[] | null }>(sql`
      select (select case when count(*) < most then coalesce(json_agg(id), '[]') end from (${lookUp(wanted, sql`most`)}) found) as ids
      from (select case when ${amongFew ? sql`false` : isOfThePast} then ${SOME}::int else ${FEW}::int end as most offset 0) cap`),
  );
  return ids;
}

function ownRowHolds(wanted: SQL[]): SQL {
  const holds = or(...wanted.map((hashes) => sql`own.hashes @> ${hashes}`));
  return sql`(select ${holds} from case_words own where own.case_id = cases.id)`;
}

function lookUp(wanted: SQL[], most: SQL): SQL {
  const lookUps = wanted.map((hashes) => sql`select cases_with_words(${hashes}, ${most}) as id`);
  return sql.join(lookUps, sql` union all `);
}

/**
 * Common words fill a page from the recent or open cases, whose own rows are asked one by one. PostgreSQL gathers all
 * the matches, which is the dear part, only if the list gets as far as an older case.
 */
function holdsCommon(wanted: SQL[], amongFew: boolean): SQL {
  const recentSince = sql`coalesce((select recent.active_at from cases recent
    order by recent.active_at desc offset ${sql.raw(String(RECENT))} limit 1), '-infinity')`;
  if (amongFew) return ownRowHolds(wanted);
  return sql`case when ${cases.handOffReason} is not null or ${cases.activeAt} >= ${recentSince} then ${ownRowHolds(wanted)}
    else ${cases.id} in (${lookUp(wanted, sql`null`)}) end`;
}

export function isAmong(ids: string[], column: Column = cases.id): SQL {
  return sql`${column} = any(${`{${ids}}`}::uuid[])`;
}
