import { and, eq, gte, inArray, isNull, lt, ne, or } from "drizzle-orm";
import { type Refund, readRefunds } from "../actions/refund/records.ts";
import { payouts, proposals } from "../approvals/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import type { ActionStatus } from "../wording/actions.ts";

export interface RefundFilter extends Paging {
  orderId?: string;
  statuses?: ActionStatus[];
}

/** Newest first. */
export function listRefunds(tx: Tx, { orderId, statuses, ...paging }: RefundFilter): Promise<Refund[]> {
  const matching = and(
    orderId ? eq(proposals.orderId, orderId) : undefined,
    statuses && inArray(proposals.status, statuses),
  );
  return readRefunds(tx, matching, paging);
}

/** Every refund but those that still wait for their goods, newest first. */
export function proposedRefunds(tx: Tx): Promise<Refund[]> {
  return readRefunds(tx, ne(proposals.status, "waiting_return"));
}

/** What was paid in a period, what was approved but unpaid at its end, and what failed in it. Each oldest first. */
export async function refundStatement(
  tx: Tx,
  start: Date,
  end: Date,
): Promise<Record<"paid" | "approved_unpaid" | "failed", Refund[]>> {
  const oldestFirst = async (...matching: Parameters<typeof and>): Promise<Refund[]> =>
    (await readRefunds(tx, and(...matching))).reverse();
  const { status, decidedAt } = proposals;
  return {
    paid: await oldestFirst(eq(status, "paid"), gte(payouts.paidAt, start), lt(payouts.paidAt, end)),
    approved_unpaid: await oldestFirst(
      inArray(status, ["approved", "paying", "paid"]),
      or(isNull(payouts.paidAt), gte(payouts.paidAt, end)),
      lt(decidedAt, end),
    ),
    failed: await oldestFirst(eq(status, "failed"), gte(decidedAt, start), lt(decidedAt, end)),
  };
}
