import {
  type Item,
  isDispatched,
  ORDER_STATUSES,
  type OrderAccount,
  quantityOf,
  type Shipment,
  totalOf,
} from "../order.ts";
import type { Order } from "../tables.ts";

/** Makes the status agree with the counts, which know better. What the status said of payment is kept as a balance. */
export function withCountsAgreed<Account extends OrderAccount>(account: Account): Account {
  const { status } = account;
  const items = countedByParcels(account);
  if (status === "cancelled" || items.every(({ shippedQuantity }) => shippedQuantity === undefined)) return account;
  const counted = items.map((item) => item.shippedQuantity ?? (isDispatched(account) ? item.quantity : 0));
  if (counted.every((count) => count === 0))
    return {
      ...account,
      status: status === "unpaid" || account.outstandingMinor ? "unpaid" : "paid",
      // Without counts, a carrier's first event can still mark it all as sent.
      items: items.map((item) => ({ ...item, shippedQuantity: undefined, awaitsDispatch: undefined })),
    };
  const lines = items.map((item, position) =>
    item.awaitsDispatch && item.shippedQuantity === undefined ? item : { ...item, shippedQuantity: counted[position] },
  );
  if (isDispatched(account)) return { ...account, items: lines };
  return {
    ...account,
    status: account.deliveredAt ? "delivered" : "fulfilled",
    outstandingMinor: account.outstandingMinor ?? (status === "unpaid" ? totalOf(account) : null),
    items: lines,
  };
}

/** Parcels that all list their contents count the lines that have no count of their own. */
function countedByParcels({ status, items, shipments }: OrderAccount): Item[] {
  if (!isDispatched({ status }) || shipments.length === 0 || shipments.some(({ lines }) => !lines?.length))
    return items;
  const packed = shipments.flatMap(({ lines = [] }) => lines);
  return items.map((item) =>
    item.awaitsDispatch ? item : { ...item, shippedQuantity: item.shippedQuantity ?? quantityOf(packed, item.id) },
  );
}

/**
 * Counts tell a newer account from an older one better than a status does. When a backorder leaves, an order that was
 * delivered is on its way again, and its delivery date stays with the parcels that it was about.
 */
export function progressByCounts(stated: Order, before: Order, shipments: Shipment[]): Partial<Order> {
  if (!isDispatched(stated) || !isDispatched(before)) return {};
  const changes = stated.items.flatMap(({ id, quantity, shippedQuantity }) => {
    const known = before.items.find((item) => item.id === id)?.shippedQuantity;
    return known === undefined || shippedQuantity === undefined ? [] : [shippedQuantity - Math.min(known, quantity)];
  });
  const hasMore = changes.some((change) => change > 0);
  const earlierDate = hasMore ? before.deliveredAt?.toISOString() : undefined;
  const parcels = shipments.map((parcel, position) =>
    sameAs(parcel, position, before.shipments) ? { ...parcel, deliveredAt: parcel.deliveredAt ?? earlierDate } : parcel,
  );
  // A file has one date for the order, and may go on giving that of its first parcel.
  const hasOldDate =
    !stated.shop &&
    stated.deliveredAt !== null &&
    parcels.some(({ deliveredAt }) => deliveredAt === stated.deliveredAt?.toISOString()) &&
    parcels.some(({ lines, deliveredAt }) => lines?.length && !deliveredAt);
  if (hasMore && hasOldDate) return { status: "fulfilled", deliveredAt: null, shipments: parcels };
  if (hasMore) return { status: stated.status, deliveredAt: stated.deliveredAt, shipments: parcels };
  const hasFewer = changes.some((change) => change < 0);
  const asKnown = { status: before.status, deliveredAt: before.deliveredAt };
  // An older file has not heard of the later parcels either.
  if (hasFewer && !stated.shop) return { ...asKnown, shipments: before.shipments };
  return hasOldDate || hasFewer ? asKnown : {};
}

/** An older account does not take back what has left. One with no count leaves ours, unless its status has moved on. */
export function dispatchAfter(stated: Order, item: Item, before: Order): Partial<Item> {
  const known = before.items.find(({ id }) => id === item.id);
  const progress = ORDER_STATUSES.indexOf(stated.status) - ORDER_STATUSES.indexOf(before.status);
  if (!known) return isDispatched(before) && !isDispatched(stated) ? { shippedQuantity: 0 } : {};
  if (known.shippedQuantity === undefined)
    return isDispatched(before) && progress < 0
      ? { shippedQuantity: undefined, awaitsDispatch: known.awaitsDispatch }
      : {};
  const hasMovedOn = progress > 0 && isDispatched(stated) && !item.awaitsDispatch;
  const count = item.shippedQuantity ?? (hasMovedOn ? item.quantity : known.shippedQuantity);
  const shippedQuantity = Math.min(Math.max(count, known.shippedQuantity), item.quantity);
  const isCurrent = item.shippedQuantity !== undefined && count >= known.shippedQuantity;
  const expectedAt = isCurrent ? item.expectedAt : known.expectedAt;
  return { shippedQuantity, expectedAt: shippedQuantity < item.quantity ? expectedAt : undefined };
}

/** What an account does not say of a parcel stays as it was known. */
export function parcelsAfter(stated: Shipment[], before: Shipment[]): Shipment[] {
  if (stated.length === 0) return before;
  return stated.map((parcel, position) => {
    const known = sameAs(parcel, position, before);
    return {
      ...parcel,
      deliveredAt: parcel.deliveredAt ?? known?.deliveredAt,
      lines: parcel.lines ?? known?.lines,
      events: parcel.events.length > 0 ? parcel.events : (known?.events ?? []),
    };
  });
}

/** A parcel with no number is known by its place. */
function sameAs({ trackingNumber }: Shipment, position: number, known: Shipment[]): Shipment | undefined {
  return known.find((each, at) => each.trackingNumber === trackingNumber && (trackingNumber || at === position));
}

/** A table's row has all that has shipped so far beside its latest parcel, which so holds only what no other does. */
export function withEarlierParcels(stated: Shipment[], before: Shipment[]): Shipment[] {
  const parcels = before.filter(({ lines }) => lines);
  if (parcels.length === 0 || stated.some(({ lines }) => !lines)) return stated;
  const packed = parcels.flatMap(({ lines = [] }) => lines);
  const isNamed = (parcel: Shipment): boolean => stated.some((each) => each.trackingNumber === parcel.trackingNumber);
  for (const { lines = [], ...parcel } of stated) {
    const beyond = lines.map(({ itemId, quantity }) => ({ itemId, quantity: quantity - quantityOf(packed, itemId) }));
    const more = beyond.filter(({ quantity }) => quantity > 0);
    let at = parcels.findIndex(({ trackingNumber }) => trackingNumber === parcel.trackingNumber);
    // The same goods under another number: the number was put right.
    if (at < 0 && beyond.length > 0 && beyond.every(({ quantity }) => quantity === 0))
      at = parcels.findLastIndex(
        (each) => !isNamed(each) && lines.some(({ itemId }) => quantityOf(each.lines ?? [], itemId)),
      );
    const held = [...(parcels[at]?.lines ?? []), ...more];
    const ids = [...new Set(held.map(({ itemId }) => itemId))];
    parcels[at < 0 ? parcels.length : at] = {
      ...parcel,
      lines: ids.map((itemId) => ({ itemId, quantity: quantityOf(held, itemId) })),
    };
  }
  return parcels;
}
