import { VIEWS, type View } from "../../../../core/reports/queue/views.ts";
import { paging } from "../../ui/parts.tsx";
import { addressOf, currentVisit, type Fields, withQuery } from "../../visit.ts";

// The list that is shown, and one's place in it, are in the address. So they outlast a reload, Back and any change.

export const FILTERS = ["company", "assignee", "priority", "tag", "phase", "customer"] as const;

type Rows = { id: string }[];

/** A link from Slack names a case and no view, and opens beside the open cases. */
export function viewShown(): View {
  const { query, id } = currentVisit();
  return VIEWS.find((view) => view === query.view) ?? (id && !isNarrowed() ? "open" : "all");
}

export function isNarrowed(): boolean {
  return ["find", ...FILTERS].some((name) => currentVisit().query[name]);
}

export function listQuery(): Fields {
  const { query } = currentVisit();
  return { view: viewShown(), ...Object.fromEntries(["find", ...FILTERS, "page"].map((name) => [name, query[name]])) };
}

/** Any change but a turn of the page starts again at the first. */
export function listAddress(changes?: Fields): string {
  return withQuery("/admin/cases", { ...listQuery(), ...(changes && { page: undefined, ...changes }) });
}

/** It names the row below, since working a case may move it in the list or take it out. */
export function rowAddress(rows: Rows, place: number): string | undefined {
  const row = rows[place];
  return row && withQuery(addressOf("cases", row.id), { ...listQuery(), next: rows[place + 1]?.id });
}

/** Where the steps up and down the list lead, from where the case in hand stood when it was opened. */
export function stepsIn(rows: Rows): { previous?: string; next?: string } {
  const { id, query } = currentVisit();
  const [own, below] = [id, query.next].map((wanted) => rows.findIndex((row) => row.id === wanted)) as [number, number];
  const next = below >= 0 && below !== own ? below : own + 1;
  const previous = next - 1 === own ? own - 1 : next - 1;
  const { limit, offset } = paging();
  const turn = (by: number): string => listAddress({ page: String(offset / limit + 1 + by) });
  return {
    previous: rowAddress(rows, previous) ?? (offset > 0 ? turn(-1) : undefined),
    next: rowAddress(rows, next) ?? (rows.length === limit ? turn(1) : undefined),
  };
}
