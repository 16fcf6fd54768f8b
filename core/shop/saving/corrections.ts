import { sum } from "../../values/money.ts";
import type { Order } from "../tables.ts";
import type { Upsert } from "./merge.ts";

/** One fact on which an account is behind what we hold: either it is old, or we hold a mistake. */
export interface Difference {
  orderId: string;
  currency: string;
  field: "status" | "deliveredAt" | "refunded" | "outstanding";
  from: string | number | null;
  to: string | number | null;
}

/** The order if the account is right in all that its source can tell. Our own refunds are never touched. */
export function asCorrected(merged: Order, { exported, ...stated }: Upsert, now: Date): Order {
  const { refundedMinor, asOf = null, listsRefunds = true, tellsDelivery = true } = exported ?? {};
  const isDispatched = stated.status === "fulfilled" || stated.status === "delivered";
  // A source that never tells of delivery does not deny one by being silent.
  const isSilent = merged.status === "delivered" && isDispatched && !tellsDelivery;
  const wasCancelledByUs = merged.status === "cancelled" && merged.stoppedAt !== null;
  const deliveredAt = stated.deliveredAt ? new Date(stated.deliveredAt) : null;
  const lower = merged.reportedTotals.filter(({ totalMinor }) => totalMinor <= (refundedMinor ?? totalMinor));
  const isNews = refundedMinor !== undefined && refundedMinor > (lower.at(-1)?.totalMinor ?? 0);
  return {
    ...merged,
    ...(!isSilent && !wasCancelledByUs && { status: stated.status, deliveredAt }),
    outstandingMinor: stated.outstandingMinor ?? (stated.status === merged.status ? merged.outstandingMinor : null),
    outsideRefunds: listsRefunds ? stated.outsideRefunds : merged.outsideRefunds,
    reportedTotals: isNews ? [...lower, { totalMinor: refundedMinor, asOf, importedAt: now.toISOString() }] : lower,
  };
}

function factsOf(order: Order): Record<Difference["field"], Difference["to"]> {
  const listedMinor = sum(order.outsideRefunds.map(({ amountMinor }) => amountMinor));
  return {
    status: order.status,
    deliveredAt: order.deliveredAt?.toISOString() ?? null,
    refunded: Math.max(listedMinor, order.reportedTotals.at(-1)?.totalMinor ?? 0),
    outstanding: order.outstandingMinor ?? 0,
  };
}

export function differencesBetween(merged: Order, corrected: Order): Difference[] {
  const [from, to] = [factsOf(merged), factsOf(corrected)];
  return (["status", "deliveredAt", "refunded", "outstanding"] as const)
    .filter((field) => from[field] !== to[field])
    .map((field) => ({ orderId: merged.id, currency: merged.currency, field, from: from[field], to: to[field] }));
}
