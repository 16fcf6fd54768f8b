import { and, sql } from "drizzle-orm";
import { LISTED_COLUMNS, type ListedCase } from "../../cases/cases.ts";
import { isAmong } from "../../cases/search/matching.ts";
import { cases } from "../../cases/tables.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import type { Paging } from "../../values/paging.ts";
import { actionsIn } from "./actions.ts";
import { eachFact, type Fact } from "./facts.ts";
import { DEFINITIONS, type Figure } from "./figures.ts";
import type { Scope } from "./period.ts";

type OfFigure = { figure: Figure; reason?: string };
type OfActions = { figure: "actions"; kind?: string; currency?: string; simulated?: boolean };
export type Selection = OfFigure | OfActions;

export interface CasesBehind {
  rows: (ListedCase & { measured: number | null })[];
  total: number;
  /** Counted in the figure, with no case to open. */
  gone: number;
}

type Ranking = Omit<CasesBehind, "rows"> & { page: [caseId: string, measured: number | null][] };

/** The cases that a figure was worked out from: the slowest or worst first, and then the latest. */
export async function casesBehind(tx: Tx, scope: Scope, selection: Selection, paging: Paging): Promise<CasesBehind> {
  const { total, gone, page } = await (selection.figure === "actions"
    ? rankActions(tx, scope, selection, paging)
    : rankFacts(tx, scope, selection, paging));
  const listed = await tx
    .select(LISTED_COLUMNS)
    .from(cases)
    .where(isAmong(page.map(([id]) => id)));
  const byId = new Map(listed.map((found) => [found.id, found]));
  const rows = page.flatMap(([id, measured]) => {
    const found = byId.get(id);
    return found ? { ...found, measured } : [];
  });
  return { rows, total, gone };
}

async function rankFacts(tx: Tx, scope: Scope, { figure, reason }: OfFigure, paging: Paging): Promise<Ranking> {
  const { holds, worst = () => null } = DEFINITIONS[figure];
  const order = (a: Fact, b: Fact): number =>
    (worst(b) ?? 0) - (worst(a) ?? 0) || b.openedAt - a.openedAt || (a.caseId < b.caseId ? -1 : 1);
  const end = paging.offset + paging.limit;
  let [total, gone] = [0, 0];
  let leading: Fact[] = [];
  /** Once enough are ahead of it, no case behind it can reach the page. */
  let last: Fact | undefined;
  await eachFact(tx, scope, { caseId: true }, (fact) => {
    if (!holds(fact) || (reason !== undefined && fact.reason !== reason)) return;
    total++;
    if (!fact.caseId) gone++;
    else if (!last || order(fact, last) < 0) leading.push(fact);
    if (leading.length < 2 * end) return;
    leading = leading.sort(order).slice(0, end);
    last = leading.at(-1);
  });
  const page = leading.sort(order).slice(paging.offset, end);
  return { total, gone, page: page.map((fact) => [fact.caseId, worst(fact)]) };
}

async function rankActions(tx: Tx, scope: Scope, selection: OfActions, paging: Paging): Promise<Ranking> {
  const { timeZone } = await currentMerchant(tx);
  const is = (column: string, value: string | boolean | undefined) =>
    value === undefined ? undefined : sql`${sql.identifier(column)} = ${value}`;
  return only(
    await tx.execute<Ranking>(sql`
      with chosen as materialized (
        select case_id, extract(epoch from decided_at - created_at)::int as measured, created_at
        from (${actionsIn(scope, timeZone, tx.now)}) done
        where ${and(sql`true`, is("action_kind", selection.kind), is("currency", selection.currency), is("simulated", selection.simulated))})
      select count(*)::int as total, count(*) filter (where case_id is null)::int as gone,
        (select coalesce(json_agg(json_build_array(case_id, measured)), '[]') from (
          select case_id, max(measured) as measured from chosen where case_id is not null group by 1
          order by 2 desc nulls last, max(created_at) desc, 1 limit ${paging.limit} offset ${paging.offset}) some_cases) as page
      from chosen`),
  );
}
