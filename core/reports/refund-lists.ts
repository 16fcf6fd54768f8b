import { and, eq, inArray, ne } from "drizzle-orm";
import { isRefund, type Refund, readRefunds } from "../actions/refund/records.ts";
import { type Action, readActions } from "../approvals/records.ts";
import { proposals } from "../approvals/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import type { ActionStatus } from "../wording/actions.ts";

export interface RefundFilter extends Paging {
  orderId?: string;
  statuses?: ActionStatus[];
}

/** Newest first, as are the lists below. */
export async function listRefunds(tx: Tx, filter: RefundFilter): Promise<Refund[]> {
  return (await listActions(tx, { ...filter, kind: "refund" })).filter(isRefund);
}

export function listActions(
  tx: Tx,
  { kind, orderId, statuses, ...paging }: RefundFilter & { kind?: string },
): Promise<Action[]> {
  const matching = and(
    kind ? eq(proposals.actionKind, kind) : undefined,
    orderId ? eq(proposals.orderId, orderId) : undefined,
    statuses && inArray(proposals.status, statuses),
  );
  return readActions(tx, matching, paging);
}

/** Every refund but those that still wait for their goods. */
export function proposedRefunds(tx: Tx): Promise<Refund[]> {
  return readRefunds(tx, ne(proposals.status, "waiting_return"));
}
