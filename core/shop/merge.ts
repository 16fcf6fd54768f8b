import type { Tx } from "../platform/db/store.ts";
import { amended } from "./amendments.ts";
import {
  type InShop,
  isDispatched,
  ORDER_STATUSES,
  type OrderAccount,
  type OutsideRefund,
  type ReportedTotal,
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

export type Upsert = OrderAccount & { exported?: Exported; shop?: InShop };

/** What our warehouse received, and any refund that was ever reported, stay whatever the shop now says. */
export function rowFor(tx: Tx, account: Upsert, before: Order | undefined): Order {
  const purchaseOrder = account.purchaseOrder ?? before?.purchaseOrder ?? null;
  // Field by field: spreading an order costs several times as much, and an import makes a million.
  const stated: Order = {
    merchantId: tx.merchantId,
    id: account.id,
    numberKey: numberKey(account.id),
    trackingKeys: trackingKeysOf(account.shipments),
    customerId: account.customerId,
    status: account.status,
    currency: account.currency,
    placedAt: new Date(account.placedAt),
    deliveredAt: account.deliveredAt ? new Date(account.deliveredAt) : null,
    items: account.items,
    shippingMinor: account.shippingMinor,
    otherChargesMinor: account.otherChargesMinor,
    totalMinor: totalOf(account),
    outstandingMinor: account.outstandingMinor,
    amountsUnclear: account.amountsUnclear,
    shipments: account.shipments,
    invoice: account.invoice,
    outsideRefunds: withEarlier(account.outsideRefunds, before?.outsideRefunds ?? []),
    reportedTotals: withReported(before?.reportedTotals ?? [], account.exported, tx.now),
    returned: before?.returned ?? [],
    amendments: before?.amendments ?? [],
    damaged: before?.damaged ?? [],
    paymentReference: account.paymentReference,
    paymentMethod: account.paymentMethod ?? before?.paymentMethod ?? null,
    transactionNumber: account.transactionNumber ?? before?.transactionNumber ?? null,
    disputed: account.disputed ?? before?.disputed ?? false,
    shop: account.shop ?? before?.shop ?? null,
    purchaseOrder,
    purchaseOrderKey: purchaseOrder && numberKey(purchaseOrder),
    stoppedAt: before?.stoppedAt ?? null,
    version: before?.version ?? 0,
  };
  if (!before) return stated;
  const current = amended(stated, before.amendments);
  const order = { ...current, ...keepingProgress(current, before) };
  return { ...order, trackingKeys: trackingKeysOf(order.shipments) };
}

function trackingKeysOf(shipments: Shipment[]): string[] {
  return shipments.flatMap(({ trackingNumber }) => (trackingNumber ? [numberKey(trackingNumber)] : []));
}

function withEarlier(stated: OutsideRefund[], earlier: OutsideRefund[]): OutsideRefund[] {
  if (stated.length === 0) return earlier;
  const keyOf = ({ reference, at, amountMinor }: OutsideRefund): string => reference ?? `${at}/${amountMinor}`;
  const stillReported = new Set(stated.map(keyOf));
  const all = [...earlier.filter((refund) => !stillReported.has(keyOf(refund))), ...stated];
  return all.sort((a, b) => a.at.localeCompare(b.at));
}

function withReported(totals: ReportedTotal[], exported: Exported | undefined, now: Date): ReportedTotal[] {
  const totalMinor = exported?.refundedMinor ?? 0;
  if (totalMinor <= (totals.at(-1)?.totalMinor ?? 0)) return totals;
  return [...totals, { totalMinor, asOf: exported?.asOf ?? null, importedAt: now.toISOString() }];
}

/** Money that was once collected stays collected, unless the order itself has changed. */
function outstandingOf(stated: Order, before: Order): number | null {
  if (stated.outstandingMinor === null)
    return before.status === "unpaid" && stated.status !== "unpaid" ? null : before.outstandingMinor;
  const known = before.outstandingMinor ?? (stated.status === "unpaid" && before.status !== "unpaid" ? 0 : null);
  return known !== null && totalOf(stated) === before.totalMinor
    ? Math.min(known, stated.outstandingMinor)
    : stated.outstandingMinor;
}

/** An account may be older than what we hold, or come from a source that knows less. */
function keepingProgress(stated: Order, before: Order): Partial<Order> {
  const reached = ORDER_STATUSES.indexOf(stated.status) < ORDER_STATUSES.indexOf(before.status) ? before : stated;
  // A cancellation of ours does not outrank the shop's word that the parcel has left.
  const leftAnyway = before.stoppedAt && before.status === "cancelled" && isDispatched(stated);
  const knownParcel = (parcel: Shipment): Shipment | undefined =>
    before.shipments.find(({ trackingNumber }) => trackingNumber === parcel.trackingNumber);
  return {
    status: leftAnyway ? stated.status : reached.status,
    outstandingMinor: outstandingOf(stated, before),
    deliveredAt: stated.deliveredAt ?? before.deliveredAt,
    items: stated.items.map((item) => {
      const known = before.items.find(({ id }) => id === item.id);
      return { ...item, category: item.category ?? known?.category, variantId: item.variantId ?? known?.variantId };
    }),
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
