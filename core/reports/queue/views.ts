import { and, desc, eq, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import { type CaseFilter, LISTED_COLUMNS, type ListedCase, withinFilter } from "../../cases/cases.ts";
import { isOwnCase } from "../../cases/desk/routes.ts";
import { workingOrder } from "../../cases/queue/working-order.ts";
import { termFinder } from "../../cases/search/matching.ts";
import { termOfTag } from "../../cases/search/terms.ts";
import { cases } from "../../cases/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { HOUR_MS, later } from "../../values/dates.ts";
import type { Priority } from "../../values/priority.ts";
import { casesMatching } from "./matching.ts";

const COUNTED = ["open", "mine", "unassigned", "due", "waiting", "snoozed", "loose"] as const;
export const VIEWS = [...COUNTED, "passed", "all"] as const;
export type View = (typeof VIEWS)[number];

/** Shorter than the usual target for a reply, or every new case would be due soon. */
export const DUE_SOON_HOURS = 2;
/** Counting stops past this, so that a backlog does not slow the page. */
export const COUNT_MAX = 999;

const isAwake = and(isNotNull(cases.handOffReason), isNull(cases.snoozedUntil));

/** Only the latest, so that the view never walks through every case to find them. */
const hasPassedOver = sql`${cases.id} = any(array(
  select case_id from inbox where passed_over and not left_to_staff order by at desc limit 100))`;

/** Each is one stretch of one index, already in order. */
async function viewsOf(tx: Tx, staffId: string): Promise<Record<View, { holds?: SQL; order: SQL[] }>> {
  const { now } = tx;
  const isOwn = await isOwnCase(tx, staffId);
  const byHolder = [sql`${cases.claimedBy}`, ...workingOrder(cases)];
  const by = (column: "dueAt" | "awaitsCustomerSince" | "snoozedUntil" | "looseAt"): SQL[] => [
    sql`${cases[column]}`,
    sql`${cases.id}`,
  ];
  return {
    open: { holds: isAwake, order: workingOrder(cases) },
    mine: { holds: and(isAwake, isOwn), order: workingOrder(cases) },
    unassigned: { holds: and(isAwake, isNull(cases.claimedBy)), order: byHolder },
    due: { holds: lte(cases.dueAt, later(now, DUE_SOON_HOURS * HOUR_MS)), order: by("dueAt") },
    waiting: {
      holds: and(isNotNull(cases.awaitsCustomerSince), isNull(cases.snoozedUntil)),
      order: by("awaitsCustomerSince"),
    },
    snoozed: { holds: isNotNull(cases.snoozedUntil), order: by("snoozedUntil") },
    loose: { holds: lte(cases.looseAt, now), order: by("looseAt") },
    passed: { holds: hasPassedOver, order: [desc(cases.activeAt)] },
    all: { order: [desc(cases.activeAt)] },
  };
}

export interface QueueFilter extends CaseFilter {
  view: View;
  /** Whose "mine" it is. */
  staffId: string;
  /** Names, numbers of orders, tags and words of the conversation, in any mixture. */
  find?: string;
  assignee?: string;
  priority?: Priority;
  tag?: string;
}

interface Selection {
  inView: SQL | undefined;
  /** All that the filter asks besides the view. */
  matching: SQL | undefined;
  order: SQL[];
  terms: string[];
}

export async function selectionOf(tx: Tx, filter: QueueFilter): Promise<Selection> {
  const { view, staffId, find, assignee, priority, tag } = filter;
  const holding = termFinder(tx);
  const [views, sought, isTagged] = await Promise.all([
    viewsOf(tx, staffId),
    find ? casesMatching(tx, find, holding) : undefined,
    tag ? holding([termOfTag(tag)]) : undefined,
  ]);
  const matching = and(
    sought?.holds,
    isTagged,
    withinFilter(filter),
    assignee ? and(isNotNull(cases.handOffReason), eq(cases.claimedBy, assignee)) : undefined,
    priority && eq(cases.priority, priority),
  );
  return { inView: views[view].holds, matching, order: views[view].order, terms: sought?.terms ?? [] };
}

export async function listQueue(tx: Tx, filter: QueueFilter): Promise<ListedCase[]> {
  const { inView, matching, order } = await selectionOf(tx, filter);
  return tx
    .select(LISTED_COLUMNS)
    .from(cases)
    .where(and(inView, matching))
    .orderBy(...order)
    .limit(filter.limit)
    .offset(filter.offset);
}

export async function countViews(tx: Tx, staffId: string): Promise<Partial<Record<View, number>>> {
  const views = await viewsOf(tx, staffId);
  const counting = COUNTED.map(async (view) => {
    const { holds, order } = views[view];
    // The order keeps the planner on the view's index.
    const first = tx
      .select({ one: sql`1`.as("one") })
      .from(cases)
      .where(holds)
      .orderBy(...order)
      .limit(COUNT_MAX + 1);
    return [view, await tx.$count(first.as("first"))] as const;
  });
  return Object.fromEntries(await Promise.all(counting));
}
