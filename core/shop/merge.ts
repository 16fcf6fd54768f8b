import type { Tx } from "../platform/db/store.ts";
import {
  isDispatched,
  ORDER_STATUSES,
  type OrderAccount,
  type OutsideRefund,
  type Shipment,
  totalOf,
} from "./order.ts";
import { numberKey } from "./order-numbers.ts";
import type { Order } from "./tables.ts";

/** What a table can tell of an order. It gives refunds as a total, and may lack columns that the API has. */
export interface Exported {
  refundedMinor?: number;
  asOf: string | null;
  listsRefunds?: boolean;
  tellsDelivery?: boolean;
}

export type Upsert = OrderAccount & { exported?: Exported };

/** What our warehouse received, and any refund that was ever reported, stay whatever the shop now says. */
export function rowFor(tx: Tx, { exported, ...account }: Upsert, before: Order | undefined): Order {
  const stated = {
    ...account,
    placedAt: new Date(account.placedAt),
    deliveredAt: account.deliveredAt ? new Date(account.deliveredAt) : null,
  };
  const order = before ? { ...stated, ...keepingProgress(stated, before) } : stated;
  const reportedTotals = before?.reportedTotals ?? [];
  const totalMinor = exported?.refundedMinor ?? 0;
  const isNews = totalMinor > (reportedTotals.at(-1)?.totalMinor ?? 0);
  const refundKey = ({ reference, at, amountMinor }: OutsideRefund): string => reference ?? `${at}/${amountMinor}`;
  const stillReported = new Set(order.outsideRefunds.map(refundKey));
  const outsideRefunds = [
    ...(before?.outsideRefunds ?? []).filter((refund) => !stillReported.has(refundKey(refund))),
    ...order.outsideRefunds,
  ];
  return {
    ...order,
    merchantId: tx.merchantId,
    numberKey: numberKey(order.id),
    trackingKeys: order.shipments.flatMap(({ trackingNumber }) => (trackingNumber ? [numberKey(trackingNumber)] : [])),
    totalMinor: totalOf(order),
    outsideRefunds: outsideRefunds.sort((a, b) => a.at.localeCompare(b.at)),
    reportedTotals: isNews
      ? [...reportedTotals, { totalMinor, asOf: exported?.asOf ?? null, importedAt: tx.now.toISOString() }]
      : reportedTotals,
    returned: before?.returned ?? [],
    stoppedAt: before?.stoppedAt ?? null,
    version: before?.version ?? 0,
  };
}

type Stated = Omit<OrderAccount, "placedAt" | "deliveredAt"> & Pick<Order, "placedAt" | "deliveredAt">;

/** Money that was once collected stays collected, unless the order itself has changed. */
function outstandingOf(stated: Stated, before: Order): number | null {
  if (stated.outstandingMinor === null)
    return before.status === "unpaid" && stated.status !== "unpaid" ? null : before.outstandingMinor;
  const known = before.outstandingMinor ?? (stated.status === "unpaid" && before.status !== "unpaid" ? 0 : null);
  return known !== null && totalOf(stated) === before.totalMinor
    ? Math.min(known, stated.outstandingMinor)
    : stated.outstandingMinor;
}

/** An account may be older than what we hold, or come from a source that knows less. */
function keepingProgress(stated: Stated, before: Order): Partial<Stated> {
  const reached = ORDER_STATUSES.indexOf(stated.status) < ORDER_STATUSES.indexOf(before.status) ? before : stated;
  // A cancellation of ours does not outrank the shop's word that the parcel has left.
  const leftAnyway = before.stoppedAt && before.status === "cancelled" && isDispatched(stated);
  const knownParcel = (parcel: Shipment): Shipment | undefined =>
    before.shipments.find(({ trackingNumber }) => trackingNumber === parcel.trackingNumber);
  return {
    status: leftAnyway ? stated.status : reached.status,
    outstandingMinor: outstandingOf(stated, before),
    deliveredAt: stated.deliveredAt ?? before.deliveredAt,
    items: stated.items.map((item) => ({
      ...item,
      category: item.category ?? before.items.find(({ id }) => id === item.id)?.category,
    })),
    shipments:
      stated.shipments.length > 0
        ? stated.shipments.map((parcel) => ({
            ...parcel,
            events: parcel.events.length > 0 ? parcel.events : (knownParcel(parcel)?.events ?? []),
          }))
        : before.shipments,
    invoice: stated.invoice ?? before.invoice,
    paymentReference: stated.paymentReference ?? before.paymentReference,
  };
}
