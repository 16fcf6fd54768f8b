import { inArray } from "drizzle-orm";
import { proposals } from "../../../approvals/tables.ts";
import type { Tx } from "../../../platform/db/store.ts";
import type { OutsideRefund, ReportedTotal } from "../../../shop/order.ts";
import type { Order } from "../../../shop/tables.ts";
import { DAY_MS } from "../../../values/dates.ts";
import { groupBy } from "../../../values/groups.ts";
import { sum } from "../../../values/money.ts";
import { type Refund, readRefunds } from "../records.ts";
import type { EarlierRefund } from "./balance.ts";

export interface Earlier {
  /** Oldest first: ours that are paid or on their way, and the shop's. */
  refunds: EarlierRefund[];
  outside: OutsideRefund[];
  /** An imported total that may or may not count a refund of ours. Staff must say before another is made. */
  unclear: ReportedTotal | undefined;
}

/** The one place where the shop's refunds meet ours. One that the shop reports under our receipt is counted once. */
export function earlierRefunds(
  order: Pick<Order, "outsideRefunds" | "reportedTotals" | "amendments">,
  refunds: Refund[],
): Earlier {
  const ours = refunds.flatMap(({ payout, lines, shippingMinor }) =>
    payout && payout.status !== "failed"
      ? [{ amountMinor: payout.amountMinor, lines, shippingMinor, at: payout.createdAt.toISOString() }]
      : [],
  );
  const differences = differencesPaid(order);
  const receipts = [...refunds.map(({ payout }) => payout), ...differences].map((paid) => paid?.receiptId);
  // A connected shop reports ours under the payout's id, even before it has a receipt.
  const known = [...receipts, ...refunds.map(({ payout }) => payout?.status !== "failed" && payout?.id)];
  const outside = withoutBookings(
    order.outsideRefunds.filter(({ reference }) => !reference || !known.includes(reference)),
    refunds,
  );
  let unclear: ReportedTotal | undefined;
  for (const report of order.reportedTotals) {
    const at = report.asOf ?? report.importedAt;
    const amountsBy = (all: { amountMinor: number; at: string }[]): number[] =>
      all.filter((refund) => refund.at <= at).map(({ amountMinor }) => amountMinor);
    const amountMinor =
      report.confirmedMinor ??
      newInReport(
        report.totalMinor - sum(amountsBy(outside)),
        amountsBy([...ours, ...differences]),
        report.asOf !== null,
      );
    if (amountMinor === null) unclear ??= report;
    else if (amountMinor > 0) outside.push({ amountMinor, at });
  }
  const all: (EarlierRefund & { at: string })[] = [...outside, ...ours];
  const merged = all
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ amountMinor, lines, shippingMinor, otherChargesMinor }) => ({
      amountMinor,
      ...(lines?.length && { lines }),
      ...(shippingMinor && { shippingMinor }),
      ...(otherChargesMinor && { otherChargesMinor }),
    }));
  return { refunds: merged, outside, unclear };
}

/** The order's currency has changed since we refunded some of it, so the two amounts cannot be set against each other. */
export function mixesCurrencies(order: Pick<Order, "currency">, refunds: Refund[]): boolean {
  return refunds.some(({ payout }) => payout && payout.status !== "failed" && payout.currency !== order.currency);
}

/** Staff make or book a manual payout in the connected shop's admin, where it bears no mark of ours. */
function withoutBookings(reported: OutsideRefund[], refunds: Refund[]): OutsideRefund[] {
  const left = [...reported];
  for (const { payout } of refunds) {
    if (payout?.provider !== "manual" || payout.status === "failed") continue;
    // The shop's times have whole seconds.
    const [from, to] = [Number(payout.createdAt) - 1000, payout.paidAt ? Number(payout.paidAt) + DAY_MS : Infinity];
    const booking = left.findLastIndex(
      ({ reference, amountMinor, at }) =>
        reference?.startsWith("gid://") &&
        amountMinor === payout.amountMinor &&
        Date.parse(at) > from &&
        Date.parse(at) <= to,
    );
    if (booking >= 0) left.splice(booking, 1);
  }
  return left;
}

/** Paid back for changes. The order's lines are already the lower for them, so they reduce no balance. */
export function differencesPaid({
  amendments,
}: Pick<Order, "amendments">): { amountMinor: number; at: string; receiptId: string }[] {
  return amendments.flatMap(({ differenceMinor, refund }) =>
    refund ? { ...refund, amountMinor: differenceMinor } : [],
  );
}

/** How much of a total's unexplained part is someone else's refund. Null when that cannot be told. */
function newInReport(unexplainedMinor: number, oursBefore: number[], isDated: boolean): number | null {
  if (unexplainedMinor <= 0) return 0;
  if (oursBefore.length === 0) return unexplainedMinor;
  return isDated && unexplainedMinor >= sum(oursBefore) ? unexplainedMinor - sum(oursBefore) : null;
}

/** What has reached the customer, from us or from the shop. */
export async function withRefunded(tx: Tx, listed: Order[]): Promise<(Order & { refundedMinor: number })[]> {
  const byOrder = groupBy(
    await readRefunds(
      tx,
      inArray(
        proposals.orderId,
        listed.map(({ id }) => id),
      ),
    ),
    ({ orderId }) => orderId,
  );
  return listed.map((order) => {
    // One of ours in another currency counts only as the shop reports it.
    const refunds = (byOrder.get(order.id) ?? []).filter(({ currency }) => currency === order.currency);
    const received = [
      ...earlierRefunds(order, refunds).outside,
      ...differencesPaid(order),
      ...refunds.filter(({ status }) => status === "paid"),
    ];
    return { ...order, refundedMinor: sum(received.map(({ amountMinor }) => amountMinor)) };
  });
}
