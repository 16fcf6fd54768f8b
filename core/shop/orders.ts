import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Tx } from "../platform/db/store.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { formatMoney, sum } from "../values/money.ts";
import type { Entry } from "./ledger/entries.ts";
import { exchangedIn, standing } from "./ledger/standing.ts";
import { lockOrder } from "./lookups.ts";
import {
  collectedOf,
  DISPATCHED,
  type ItemQuantity,
  isDispatched,
  itemName,
  itemQuantitySchema,
  type OutsideRefund,
  quantityOf,
  type Shipment,
  shippedOf,
} from "./order.ts";
import { numberKey } from "./order-numbers.ts";
import { impossibleDelivery } from "./saving/impossible.ts";
import { isSameOrder } from "./saving/upsert.ts";
import { type Order, orders } from "./tables.ts";

export async function receiveReturn(tx: Tx, actor: Actor, orderId: string, received: ItemQuantity[]): Promise<void> {
  if (received.length === 0) throw new InputError("Say how many of which items arrived", "请填写收到的商品和数量");
  await stateReturned(tx, actor, orderId, [...(await lockOrder(tx, orderId)).returned, ...received]);
}

/** All that the warehouse has received back, in good condition and damaged. Stating less corrects a mistake. */
export async function stateReturned(
  tx: Tx,
  actor: Actor,
  orderId: string,
  good: ItemQuantity[],
  unfit?: ItemQuantity[],
): Promise<void> {
  const order = await lockOrder(tx, orderId);
  const { dealings, lines } = standing(order);
  const exchanged = exchangedIn(order, dealings);
  const all = [...good, ...(unfit ?? order.damaged)];
  if (all.length > 0 && !hasLeft(order))
    throw new InputError("Nothing can come back from an order that was never dispatched", "订单尚未发货，不能登记退货");
  for (const { itemId } of parseInput(z.array(itemQuantitySchema), all)) {
    const item = order.items.find(({ id }) => id === itemId);
    // Units that were exchanged or replaced have left their line, and stay in its count.
    const gone = quantityOf(exchanged, itemId);
    const count = quantityOf(all, itemId) - gone;
    if (gone > 0 && count <= 0) continue;
    if (!item) throw new InputError(`The order has no item "${itemId}"`, `订单中没有“${itemId}”这件商品`);
    const stands = lines.find((line) => line.item === item)?.quantity;
    const bought = order.stoppedAt || !stands ? item.quantity : stands;
    const shipped = order.status === "cancelled" ? (item.shippedQuantity ?? bought) : shippedOf(order, item);
    if (shipped !== null && shipped < bought && count > shipped) {
      throw new InputError(
        `Only ${shipped} of "${item.name}" have been dispatched, so no more can have come back`,
        `“${itemName(item, "zh")}”只发出了 ${shipped} 件，退回的数量不可能更多`,
      );
    }
    if (shipped === null && count >= bought) {
      throw new InputError(
        `"${item.name}" has not all been dispatched, so it cannot all have come back`,
        `“${itemName(item, "zh")}”尚未全部发货，不可能全部退回`,
      );
    }
    if (count > bought) {
      throw new InputError(
        `That would return more of "${itemId}" than the ${bought + gone} bought`,
        `“${itemId}”的退回数量会超过购买的 ${bought + gone} 件`,
      );
    }
  }
  const byItem = (entries: ItemQuantity[]): ItemQuantity[] =>
    [...new Set([...order.items.map(({ id }) => id), ...exchanged.map(({ itemId }) => itemId)])]
      .map((itemId) => ({ itemId, quantity: quantityOf(entries, itemId) }))
      .filter(({ quantity }) => quantity > 0);
  const [returned, damaged] = [byItem(good), byItem(unfit ?? order.damaged)];
  const added = returned
    .map(({ itemId, quantity }) => ({ itemId, quantity: quantity - quantityOf(order.returned, itemId) }))
    .filter(({ quantity }) => quantity > 0);
  if (added.length > 0 && dealings.some(({ changed }) => changed?.othersBack))
    await enter(tx, order, { type: "received", at: tx.now.toISOString(), lines: added }, { returned, damaged });
  else await changeOrder(tx, order, { returned, damaged });
  await audit(tx, actor, "order.return_received", orderId, { returned, ...(damaged.length > 0 && { damaged }) });
}

/** A cancelled order may have left first, which only a parcel, a delivery or an earlier return shows. */
export function hasLeft(order: Order): boolean {
  const showsIt = order.shipments.length > 0 || order.deliveredAt !== null || order.returned.length > 0;
  return isDispatched(order) || (order.status === "cancelled" && showsIt);
}

export async function recordDelivery(tx: Tx, actor: Actor, orderId: string, deliveredAt: Date): Promise<void> {
  const order = await lockOrder(tx, orderId);
  if (!isDispatched(order) && !order.stoppedAt)
    throw new InputError("Only a dispatched order can be delivered", "只有已发货的订单才能登记签收");
  if (deliveredAt > tx.now)
    throw new InputError("The delivery date is in the future", "签收日期不能晚于今天").on("day");
  const fault = impossibleDelivery(order.placedAt, deliveredAt);
  if (fault) throw fault.on("day");
  await changeOrder(tx, order, { status: "delivered", deliveredAt });
  await audit(tx, actor, "order.delivery_recorded", orderId, { deliveredAt });
}

/** An event that is sent twice is kept once. The first for a parcel marks its order as shipped. */
export async function recordShipmentEvent(
  tx: Tx,
  orderId: string,
  trackingNumber: string,
  event: Shipment["events"][number],
  { isDelivery = false }: { isDelivery?: boolean } = {},
): Promise<void> {
  const order = await lockOrder(tx, orderId);
  const parcel = order.shipments.find((each) => each.trackingNumber === trackingNumber) ?? {
    trackingNumber,
    events: [],
  };
  const events = [...parcel.events.filter(({ at, text }) => at !== event.at || text !== event.text), event].sort(
    (a, b) => a.at.localeCompare(b.at),
  );
  // Only where the shop states what is outstanding does that stay known once the status moves on.
  const isOnTerms = order.status === "unpaid" && order.outstandingMinor !== null;
  await changeOrder(tx, order, {
    status:
      order.status === "paid" || isOnTerms || (order.stoppedAt && !isDispatched(order)) ? "shipped" : order.status,
    shipments: [
      ...order.shipments.filter((each) => each !== parcel),
      { ...parcel, events, ...(isDelivery && { deliveredAt: event.at }) },
    ],
    trackingKeys: [...new Set([...order.trackingKeys, numberKey(trackingNumber)])],
  });
}

/** Refunds that the payment provider knows of, and we did not make. */
export async function noteOutsideRefunds(tx: Tx, orderId: string, found: OutsideRefund[]): Promise<void> {
  const order = await lockOrder(tx, orderId);
  const fresh = found.filter(({ reference }) => !order.outsideRefunds.some((known) => known.reference === reference));
  await changeOrder(tx, order, {
    outsideRefunds: [...order.outsideRefunds, ...fresh].sort((a, b) => a.at.localeCompare(b.at)),
  });
}

/** Staff say how much of an imported total is a refund that was not yet listed. */
export async function confirmReportedTotal(
  tx: Tx,
  actor: Actor,
  orderId: string,
  totalMinor: number,
  confirmedMinor: number,
): Promise<void> {
  const order = await lockOrder(tx, orderId);
  if (confirmedMinor > totalMinor)
    throw new InputError("That is more than the export reported", "这超过了导出文件中的退款总额").on("amount");
  const reportedTotals = order.reportedTotals.map((report, position) => {
    if (report.totalMinor !== totalMinor) return report;
    const { outsideRefunds } = standing({ ...order, reportedTotals: order.reportedTotals.slice(0, position) });
    const known = outsideRefunds.filter(({ at }) => at <= (report.asOf ?? report.importedAt));
    return { ...report, confirmedMinor, othersMinor: confirmedMinor + sum(known.map((each) => each.amountMinor)) };
  });
  await changeOrder(tx, order, { reportedTotals });
  await audit(tx, actor, "order.refunds_confirmed", orderId, { totalMinor, confirmedMinor });
}

/** An approver says which of our credits a fall in the shop's balance stands for. The rest of it was paid. */
export async function confirmBalance(tx: Tx, actor: Actor, orderId: string, shownIds: string[]): Promise<void> {
  const order = await lockOrder(tx, orderId);
  const { unclearCredits, unclearCreditsMinor } = standing(order);
  if (unclearCredits.length === 0)
    throw new InputError("This order's balance needs no confirming", "这个订单的未付金额无需核对");
  const shown = unclearCredits.filter(({ actionId }) => shownIds.includes(actionId));
  if (sum(shown.map(({ creditMinor }) => creditMinor)) > unclearCreditsMinor) {
    const most = formatMoney(unclearCreditsMinor, order.currency);
    throw new InputError(
      `The balance has fallen by only ${most}, so it cannot have all of those credits taken off`,
      `未付金额只减少了 ${most}，不可能已扣除所选的全部冲减`,
    );
  }
  const actionIds = shown.map(({ actionId }) => actionId);
  await enter(tx, order, {
    type: "confirmed",
    at: tx.now.toISOString(),
    actionIds,
    collectedMinor: collectedOf(order),
  });
  await audit(tx, actor, "order.balance_confirmed", orderId, { actionIds });
}

/** Appends to the ledger as the database has it, which a payout may have added to since the order was read. */
export async function enter(tx: Tx, order: Order, entry: Entry, changes: Partial<Order> = {}): Promise<void> {
  const ledger = sql`${orders.ledger} || ${JSON.stringify([entry])}::text::jsonb`;
  await tx
    .update(orders)
    .set({ ...changes, ledger, version: order.version + 1 })
    .where(eq(orders.id, order.id));
  await tx.enqueue("recheck_order", order.id);
}

/** Nothing is left to send. One that has left meanwhile keeps its status, and is found by `takeUnstopped`. */
export function stopDispatch(tx: Tx, order: Order): Promise<void> {
  // The status may have been all that said it was unpaid.
  const outstandingMinor = order.outstandingMinor ?? (order.status === "unpaid" ? order.totalMinor : null);
  return changeOrder(tx, order, {
    outstandingMinor,
    stoppedAt: tx.now,
    status: isDispatched(order) ? order.status : "cancelled",
  });
}

/** The ids of orders that were dispatched though we had stopped them. Each is given only once. */
export async function takeUnstopped(tx: Tx, orderId?: string): Promise<string[]> {
  const leftAnyway = and(isNotNull(orders.stoppedAt), inArray(orders.status, DISPATCHED));
  const taken = await tx
    .update(orders)
    .set({ stoppedAt: null })
    .where(and(leftAnyway, orderId ? eq(orders.id, orderId) : undefined))
    .returning({ id: orders.id });
  return taken.map(({ id }) => id);
}

export async function changeOrder(tx: Tx, order: Order, changes: Partial<Order>): Promise<void> {
  if (isSameOrder({ ...order, ...changes }, order)) return;
  await tx
    .update(orders)
    .set({ ...changes, version: order.version + 1 })
    .where(eq(orders.id, order.id));
  await tx.enqueue("recheck_order", order.id);
}
