import type { Tx } from "../../platform/db/store.ts";
import { changesIn } from "../ledger/entries.ts";
import { reissued, withOurChanges } from "../ledger/replay.ts";
import { statedCreditsOf } from "../ledger/reported.ts";
import {
  type InShop,
  type ItemQuantity,
  isDispatched,
  ORDER_STATUSES,
  type OrderAccount,
  type OutsideRefund,
  quantityOf,
  type ReportedTotal,
  type Shipment,
  totalOf,
} from "../order.ts";
import { numberKey } from "../order-numbers.ts";
import type { Order } from "../tables.ts";
import { dispatchAfter, parcelsAfter, progressByCounts } from "./dispatch.ts";

/** What a table can tell of an order. It gives refunds and credits as totals, and may lack columns that the API has. */
export interface Exported {
  refundedMinor?: number;
  creditedMinor?: number;
  asOf: string | null;
  listsRefunds?: boolean;
  listsCredits?: boolean;
  tellsDelivery?: boolean;
  /** Its parcels count all of a line that has shipped so far. */
  countsSoFar?: boolean;
}

export type Upsert = OrderAccount & {
  exported?: Exported;
  isNumberTyped?: boolean;
  shop?: InShop /** What the shop has had back. */;
  received?: ItemQuantity[];
};

/** What our warehouse received, and any refund that was ever reported, stay whatever the shop now says. */
export function rowFor(tx: Tx, account: Upsert, before: Order | undefined): Order {
  // A file knows less than a connected shop, and is older. It adds only an invoice, which the shop does not have.
  if (before?.shop && !account.shop)
    return withDerived({
      ...before,
      invoice: changesIn(before.ledger).reduce(reissued, account.invoice ?? before.invoice),
    });
  const purchaseOrder = account.purchaseOrder ?? before?.purchaseOrder ?? null;
  const asOf = account.exported?.asOf ?? null;
  // Field by field: spreading an order costs several times as much, and an import makes a million.
  const stated: Order = {
    merchantId: tx.merchantId,
    id: account.id,
    numberKey: numberKey(account.id),
    isNumberTyped: before?.isNumberTyped ?? account.isNumberTyped ?? false,
    trackingKeys: [],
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
    paymentDueAt: account.paymentDueAt ? new Date(account.paymentDueAt) : (before?.paymentDueAt ?? null),
    amountsUnclear: account.amountsUnclear,
    shipments: account.shipments,
    invoice: account.invoice,
    invoiceKey: null,
    outsideRefunds: withEarlier(account.outsideRefunds, before?.outsideRefunds ?? []),
    reportedTotals: withReported(before?.reportedTotals ?? [], account.exported?.refundedMinor, asOf, tx.now),
    outsideCredits: withEarlier(account.outsideCredits, before?.outsideCredits ?? []),
    reportedCredits: withReported(before?.reportedCredits ?? [], account.exported?.creditedMinor, asOf, tx.now),
    creditedMinor: 0,
    returned: withReceived(before, account.received),
    ledger: before?.ledger ?? [],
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
  if (!before) return withDerived(stated);
  const current = withOurChanges(stated, before);
  const order = {
    ...current,
    ...keepingProgress(current, before, account.shop !== undefined),
    ...(account.shop && asShopSays(account, before)),
  };
  return withDerived({ ...order, ...progressByCounts(current, before, order.shipments) });
}

/** Fills in, in place, the columns that only repeat others for the database's sake. */
export function withDerived(order: Order): Order {
  order.trackingKeys = trackingKeysOf(order.shipments);
  order.invoiceKey = order.invoice && numberKey(order.invoice.number);
  order.creditedMinor = statedCreditsOf(order);
  return order;
}

/** A connected shop has just been read, so it may also take back a refund that failed or a parcel that never left. */
function asShopSays(account: Upsert, before: Order): Partial<Order> {
  const { status, outstandingMinor, outsideRefunds, shipments } = account;
  const hasLeft = isDispatched(account);
  // Shopify hears of few deliveries, and of our cancellation only once that has been carried out there.
  const knowsLess = hasLeft
    ? before.status === "delivered"
    : before.status === "cancelled" && before.stoppedAt !== null;
  return {
    status: knowsLess ? before.status : status,
    outstandingMinor,
    outsideRefunds,
    reportedTotals: [],
    ...(!hasLeft && { shipments }),
    ...(!hasLeft && status !== "cancelled" && { deliveredAt: null }),
  };
}

/** The shop and our own warehouse page may both have counted a parcel, so the higher count stands. */
function withReceived(before: Order | undefined, received: ItemQuantity[] = []): ItemQuantity[] {
  const { returned = [], damaged = [] } = before ?? {};
  const more = received
    .map(({ itemId, quantity }) => ({ itemId, quantity: quantity - quantityOf(damaged, itemId) }))
    .filter(({ itemId, quantity }) => quantity > quantityOf(returned, itemId));
  return more.length > 0 ? [...returned.filter(({ itemId }) => quantityOf(more, itemId) === 0), ...more] : returned;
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

function withReported(
  totals: ReportedTotal[],
  totalMinor: number | undefined,
  asOf: string | null,
  now: Date,
): ReportedTotal[] {
  if (!totalMinor || totalMinor <= (totals.at(-1)?.totalMinor ?? 0)) return totals;
  return [...totals, { totalMinor, asOf, importedAt: now.toISOString() }];
}

/** Money that was once collected stays collected, unless the order itself has changed. */
function outstandingOf(stated: Order, before: Order): number | null {
  if (stated.outstandingMinor === null) {
    if (before.status !== "unpaid" || stated.status === "unpaid") return before.outstandingMinor;
    // On terms, that the goods have left says nothing of payment.
    const isOnTerms = stated.paymentDueAt !== null || before.outstandingMinor !== null || stated.status === "cancelled";
    return isOnTerms && stated.status !== "paid" ? (before.outstandingMinor ?? before.totalMinor) : null;
  }
  const known = before.outstandingMinor ?? (stated.status === "unpaid" && before.status !== "unpaid" ? 0 : null);
  return known !== null && stated.totalMinor === before.totalMinor
    ? Math.min(known, stated.outstandingMinor)
    : stated.outstandingMinor;
}

function invoiceAfter(stated: Order["invoice"], known: Order["invoice"]): Order["invoice"] {
  if (!stated || stated.number !== known?.number) return stated ?? known;
  return { ...stated, issuedAt: stated.issuedAt ?? known.issuedAt, title: stated.title ?? known.title };
}

/** The shop may know only of the first delivery, where we hold that of goods sent again. */
function deliveryAfter(stated: Date | null, { deliveredAt: known, ledger }: Order): Date | null {
  if (!stated || !known) return stated ?? known;
  const isOfFirst = changesIn(ledger).some(
    ({ sent, at, deliveredAt = at }) =>
      sent.length > 0 && stated <= new Date(deliveredAt) && new Date(deliveredAt) < known,
  );
  return isOfFirst ? known : stated;
}

/** An account may be older than what we hold, or come from a source that knows less. */
function keepingProgress(stated: Order, before: Order, isCurrent: boolean): Partial<Order> {
  const reached = ORDER_STATUSES.indexOf(stated.status) < ORDER_STATUSES.indexOf(before.status) ? before : stated;
  // A cancellation of ours does not outrank the shop's word that the parcel has left.
  const leftAnyway = before.stoppedAt && before.status === "cancelled" && isDispatched(stated);
  return {
    status: leftAnyway ? stated.status : reached.status,
    outstandingMinor: outstandingOf(stated, before),
    deliveredAt: deliveryAfter(stated.deliveredAt, before),
    items: stated.items.map((item) => {
      const known = before.items.find(({ id }) => id === item.id);
      return {
        ...item,
        ...(!isCurrent && dispatchAfter(stated, item, before)),
        category: item.category ?? known?.category,
        variantId: item.variantId ?? known?.variantId,
      };
    }),
    shipments: parcelsAfter(stated.shipments, before.shipments),
    invoice: invoiceAfter(stated.invoice, before.invoice),
    paymentReference: stated.paymentReference ?? before.paymentReference,
  };
}
