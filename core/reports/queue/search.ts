import { and, desc, sql } from "drizzle-orm";
import { LISTED_COLUMNS, type ListedCase } from "../../cases/cases.ts";
import { type Piece, passageHolding } from "../../cases/search/highlights.ts";
import { isAmong } from "../../cases/search/matching.ts";
import { textsOfCases } from "../../cases/search/terms.ts";
import { cases } from "../../cases/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { COUNT_MAX, type QueueFilter, selectionOf } from "./views.ts";

/** Of so many matches, those that the view leaves out are counted. */
const LATEST = 2 * (COUNT_MAX + 1);

export interface FoundCases {
  /** `match` is the passage that holds most of the words, where any does. */
  rows: (ListedCase & { match: Piece[] | undefined })[];
  /** Past `COUNT_MAX` it means only that there are more. */
  total: number;
  /** The matches that the view leaves out. With `isPartial` there are more than were counted. */
  leftOut: { closed: number; others: number; isPartial: boolean };
}

/** `listQueue`, with what someone who is searching needs to know. */
export async function searchQueue(tx: Tx, filter: QueueFilter): Promise<FoundCases> {
  const { limit, offset } = filter;
  const { inView, matching, order, terms } = await selectionOf(tx, filter);
  // These ids come from an index alone, and only they are read to see where they stand.
  const latestIds = tx.select({ id: cases.id }).from(cases).where(matching).orderBy(desc(cases.activeAt)).limit(LATEST);
  const [found, latest] = await Promise.all([
    tx
      .select({ id: cases.id })
      .from(cases)
      .where(and(inView, matching))
      .orderBy(...order)
      .limit(Math.max(COUNT_MAX + 1, offset + limit)),
    inView
      ? tx
          .select({ phase: cases.phase, isInView: sql<boolean | null>`${inView}` })
          .from(cases)
          .where(sql`${cases.id} = any(array${latestIds})`)
      : [],
  ]);
  const ids = found.slice(offset, offset + limit).map(({ id }) => id);
  const [listed, texts] = await Promise.all([
    tx.select(LISTED_COLUMNS).from(cases).where(isAmong(ids)),
    textsOfCases(tx, terms.length > 0 ? ids : []),
  ]);
  const outside = latest.filter(({ isInView }) => !isInView);
  const closed = outside.filter(({ phase }) => phase === "closed").length;
  return {
    rows: listed
      .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
      .map((row) => ({ ...row, match: passageHolding(terms, texts.get(row.id)?.texts ?? []) })),
    total: found.length,
    leftOut: { closed, others: outside.length - closed, isPartial: latest.length === LATEST },
  };
}
