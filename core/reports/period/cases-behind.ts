import { and, inArray, sql } from "drizzle-orm";
import { LISTED_COLUMNS, type ListedCase } from "../../cases/cases.ts";
import { cases } from "../../cases/tables.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import type { Paging } from "../../values/paging.ts";
import { actionsIn } from "./actions.ts";
import { factsIn } from "./case-facts.ts";
import { DEFINITIONS, type Figure } from "./figures.ts";
import { boundsOf, NONE, type Scope } from "./period.ts";
import { recently } from "./recent.ts";

export type Selection =
  { figure: Figure; reason?: string } | { figure: "actions"; kind?: string; currency?: string; simulated?: boolean };

export interface CasesBehind {
  rows: (ListedCase & { measured: number | null })[];
  total: number;
  /** Counted in the figure, with no case to open. */
  gone: number;
}

interface Ranking extends Omit<CasesBehind, "rows"> {
  page: [caseId: string, measured: number | null][];
}

/** The cases that a figure was worked out from, the slowest or worst first. */
export async function casesBehind(tx: Tx, scope: Scope, selection: Selection, paging: Paging): Promise<CasesBehind> {
  return withCases(tx, await rank(tx, scope, selection, paging));
}

/** For a page, to which its reader comes back after each case. Only the order is kept, and the cases are read afresh. */
export async function casesRecentlyBehind(
  store: Store,
  tx: Tx,
  scope: Scope,
  selection: Selection,
  paging: Paging,
): Promise<CasesBehind & { countedAt?: Date }> {
  const count = async (within: Tx): Promise<Ranking & { cases: number }> => {
    const [start, end] = boundsOf(scope, (await currentMerchant(within)).timeZone);
    const isQuick = selection.figure === "actions" || (scope.company && scope.company !== NONE);
    const read = isQuick ? 0 : await within.$count(cases, sql`opened_at >= ${start} and opened_at < ${end}`);
    return { ...(await rank(within, scope, selection, paging)), cases: read };
  };
  const ranking = await recently(store, tx, scope, count, [selection, paging]);
  return { ...(await withCases(tx, ranking)), countedAt: ranking.countedAt };
}

async function rank(tx: Tx, scope: Scope, selection: Selection, paging: Paging): Promise<Ranking> {
  const { timeZone } = await currentMerchant(tx);
  const is = (column: string, value: string | boolean | undefined) =>
    value === undefined ? undefined : sql`${sql.identifier(column)} = ${value}`;
  const chosen =
    selection.figure === "actions"
      ? sql`select case_id, extract(epoch from decided_at - created_at)::int as measured, created_at as latest
          from (${actionsIn(scope, timeZone, tx.now)}) done where ${and(sql`true`, is("action_kind", selection.kind), is("currency", selection.currency), is("simulated", selection.simulated))}`
      : sql`select case_id, (${DEFINITIONS[selection.figure].worst ?? sql`null`})::int as measured, day as latest
          from (${factsIn(scope, timeZone, tx.now)}) facts
          where ${and(DEFINITIONS[selection.figure].cases, is("hand_off_reason", selection.reason))}`;
  const [found] = await tx.execute<{ total: number; gone: number; page: [string, number | null][] }>(sql`
    with chosen as materialized (${chosen})
    select count(*)::int as total, count(*) filter (where case_id is null)::int as gone,
      (select coalesce(json_agg(json_build_array(case_id, measured)), '[]') from (
        select case_id, max(measured) as measured from chosen where case_id is not null group by 1
        order by 2 desc nulls last, max(latest) desc, 1 limit ${paging.limit} offset ${paging.offset}) some_cases) as page
    from chosen`);
  return found ?? { total: 0, gone: 0, page: [] };
}

async function withCases(tx: Tx, { total, gone, page }: Ranking): Promise<CasesBehind> {
  const listed = await tx
    .select(LISTED_COLUMNS)
    .from(cases)
    .where(
      inArray(
        cases.id,
        page.map(([id]) => id),
      ),
    );
  const rows = page.flatMap(([id, measured]) =>
    listed.filter((found) => found.id === id).map((found) => ({ ...found, measured })),
  );
  return { rows, total, gone };
}
