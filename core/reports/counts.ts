import { and, eq, inArray, isNotNull, isNull, lte, type SQL, sql, type Table } from "drizzle-orm";
import { proposals } from "../approvals/tables.ts";
import { workingOrder } from "../cases/queue/working-order.ts";
import { cases } from "../cases/tables.ts";
import { people } from "../customers/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { orders } from "../shop/tables.ts";

/** Counting stops here, so that a huge backlog cannot slow a page. */
export const COUNT_MAX = 1000;

function counter(table: Table, matching: SQL = sql`true`): (tx: Tx) => Promise<number> {
  return async (tx) => {
    const [row] = await tx.execute<{ count: number }>(
      sql`select count(*)::int from (select from ${table} where ${matching} limit ${COUNT_MAX}) some_rows`,
    );
    return row?.count ?? 0;
  };
}

export const countUndecided = counter(proposals, eq(proposals.status, "pending"));
export const countUnpaid = counter(proposals, inArray(proposals.status, ["approved", "paying"]));
export const countWithStaff = counter(cases, eq(cases.phase, "with_staff"));
export const countLooseEnds = (tx: Tx): Promise<number> => counter(cases, lte(cases.looseAt, tx.now))(tx);
export const countOrders = counter(orders);
export const countLinkedPeople = counter(people, and(isNotNull(people.slackId), isNotNull(people.customerId)));

/** Every page shows these, so they stop much sooner. */
export const WAITING_MAX = 99;

export interface Waiting {
  cases: number;
  requests: number;
}

/** The open cases and the undecided requests, in one query that stays on their two indexes. */
export async function countWaiting(tx: Tx): Promise<Waiting> {
  const isOpen = and(isNotNull(cases.handOffReason), isNull(cases.snoozedUntil));
  const [row] = await tx.execute<{ cases: number; requests: number }>(sql`select
    (select count(*)::int from (select from ${cases} where ${isOpen}
      order by ${sql.join(workingOrder(cases), sql`, `)} limit ${WAITING_MAX + 1}) first) as cases,
    (select count(*)::int from (select from ${proposals} where ${eq(proposals.status, "pending")}
      order by ${proposals.dueAt} limit ${WAITING_MAX + 1}) first) as requests`);
  return row ?? { cases: 0, requests: 0 };
}
