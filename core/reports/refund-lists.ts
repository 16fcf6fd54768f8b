import { and, eq, inArray, ne } from "drizzle-orm";
import { type Refund, readRefunds } from "../actions/refund/records.ts";
import { proposals } from "../approvals/tables.ts";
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
