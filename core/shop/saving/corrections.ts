import { sum } from "../../values/money.ts";
import { dealingOf } from "../ledger/entries.ts";
import { DISPATCHED, type ReportedTotal, shippedOf, statedSumOf } from "../order.ts";
import type { Order } from "../tables.ts";
import { parcelsAfter } from "./dispatch.ts";
import { type Upsert, withDerived } from "./merge.ts";

const FIELDS = ["status", "deliveredAt", "shipped", "refunded", "credited", "outstanding"] as const;

/** One fact on which an account is behind what we hold: either it is old, or we hold a mistake. */
export interface Difference {
  orderId: string;
  currency: string;
  field: (typeof FIELDS)[number];
  from: string | number | null;
  to: string | number | null;
}

/** The order if the account is right in all that its source can tell. Our own refunds are never touched. */
export function asCorrected(merged: Order, { exported, ...stated }: Upsert, now: Date): Order {
  const {
    refundedMinor,
    creditedMinor,
    asOf = null,
    listsRefunds = true,
    listsCredits = true,
    tellsDelivery = true,
  } = exported ?? {};
  const isDispatched = stated.status === "fulfilled" || stated.status === "delivered";
  // A source that never tells of delivery does not deny one by being silent.
  const isSilent = merged.status === "delivered" && isDispatched && !tellsDelivery;
  const wasCancelledByUs = merged.status === "cancelled" && merged.stoppedAt !== null;
  const deliveredAt = stated.deliveredAt ? new Date(stated.deliveredAt) : null;
  const endingAt = (totals: ReportedTotal[], totalMinor: number | undefined): ReportedTotal[] => {
    if (totalMinor === undefined) return totals;
    const lower = totals.filter((each) => each.totalMinor <= totalMinor);
    const isNews = totalMinor > (lower.at(-1)?.totalMinor ?? 0);
    return isNews ? [...lower, { totalMinor, asOf, importedAt: now.toISOString() }] : lower;
  };
  const items = merged.items.map((item) => {
    const given = stated.items.find(({ id }) => id === item.id);
    const tells = given && (given.shippedQuantity !== undefined || !DISPATCHED.includes(stated.status));
    return tells ? { ...item, shippedQuantity: given.shippedQuantity, expectedAt: given.expectedAt } : item;
  });
  // What was read from the lines is in no list of the shop's, and the lines are not corrected.
  const inLines = merged.outsideCredits.filter(
    ({ reference }) =>
      reference && dealingOf(merged, reference) && !stated.outsideCredits.some((each) => each.reference === reference),
  );
  return withDerived({
    ...merged,
    items,
    shipments: parcelsAfter(stated.shipments, merged.shipments),
    ...(!isSilent && !wasCancelledByUs && { status: stated.status, deliveredAt }),
    outstandingMinor: stated.outstandingMinor ?? (stated.status === merged.status ? merged.outstandingMinor : null),
    outsideRefunds: listsRefunds ? stated.outsideRefunds : merged.outsideRefunds,
    reportedTotals: endingAt(merged.reportedTotals, refundedMinor),
    outsideCredits: listsCredits ? [...stated.outsideCredits, ...inLines] : merged.outsideCredits,
    reportedCredits: endingAt(merged.reportedCredits, creditedMinor),
  });
}

function factsOf(order: Order): Record<Difference["field"], Difference["to"]> {
  return {
    status: order.status,
    deliveredAt: order.deliveredAt?.toISOString() ?? null,
    shipped: sum(order.items.map((item) => shippedOf(order, item) ?? 0)),
    refunded: statedSumOf(order.outsideRefunds, order.reportedTotals),
    credited: order.creditedMinor,
    outstanding: order.outstandingMinor ?? 0,
  };
}

export function differencesBetween(merged: Order, corrected: Order): Difference[] {
  const [from, to] = [factsOf(merged), factsOf(corrected)];
  return FIELDS.filter((field) => from[field] !== to[field] && (field !== "shipped" || from.status === to.status)).map(
    (field) => ({ orderId: merged.id, currency: merged.currency, field, from: from[field], to: to[field] }),
  );
}
