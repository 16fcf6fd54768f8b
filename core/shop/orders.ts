import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { requireCustomer } from "../customers/customers.ts";
import type { Tx } from "../db/store.ts";
import { InputError, parseInput } from "../language/input-error.ts";
import { sum } from "../language/money.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { lockOrder } from "./lookups.ts";
import { type ItemQuantity, itemQuantitySchema, type OrderInput, orderSchema, quantityOf } from "./order.ts";
import { numberKey } from "./order-numbers.ts";
import { type Order, orders } from "./tables.ts";

/** Saves the shop's account of an order. What our warehouse received is ours, and stays. */
export async function saveOrder(tx: Tx, input: OrderInput): Promise<void> {
  const { placedAt, deliveredAt, ...order } = parseInput(orderSchema, input);
  if (order.customerId) await requireCustomer(tx, order.customerId);
  const row = {
    ...order,
    placedAt: new Date(placedAt),
    deliveredAt: deliveredAt ? new Date(deliveredAt) : null,
    numberKey: numberKey(order.id),
    trackingKeys: order.shipments.flatMap(({ trackingNumber }) => (trackingNumber ? [numberKey(trackingNumber)] : [])),
    totalMinor: sum(order.items.map(({ paidMinor }) => paidMinor)) + order.shippingMinor,
  };
  const { count } = await tx.insert(orders).values(row).onConflictDoNothing();
  if (count === 0) await change(tx, await lockOrder(tx, order.id), row);
}

export async function receiveReturn(tx: Tx, actor: Actor, orderId: string, received: ItemQuantity[]): Promise<void> {
  const order = await lockOrder(tx, orderId);
  const all = [...order.returned, ...parseInput(z.array(itemQuantitySchema), received)];
  if (received.length === 0) throw new InputError("Say how many of which items arrived", "请填写收到的商品和数量");
  for (const { itemId } of received) {
    const bought = order.items.find(({ id }) => id === itemId)?.quantity ?? 0;
    if (quantityOf(all, itemId) > bought) {
      throw new InputError(
        `That would return more of "${itemId}" than the ${bought} bought`,
        `“${itemId}”的退回数量会超过购买的 ${bought} 件`,
      );
    }
  }
  const returned = order.items
    .map(({ id }) => ({ itemId: id, quantity: quantityOf(all, id) }))
    .filter(({ quantity }) => quantity > 0);
  await change(tx, order, { returned });
  await audit(tx, actor, "order.return_received", orderId, { received });
}

export async function recordDelivery(tx: Tx, actor: Actor, orderId: string, deliveredAt: Date): Promise<void> {
  const order = await lockOrder(tx, orderId);
  if (order.status !== "shipped" && order.status !== "delivered") {
    throw new InputError("Only a dispatched order can be delivered", "只有已发货的订单才能登记签收");
  }
  if (deliveredAt > tx.now) throw new InputError("The delivery date is in the future", "签收日期不能晚于今天");
  await change(tx, order, { status: "delivered", deliveredAt });
  await audit(tx, actor, "order.delivery_recorded", orderId, { deliveredAt });
}

async function change(tx: Tx, order: Order, changes: Partial<Order>): Promise<void> {
  const asStored = (value: Order): unknown => JSON.parse(JSON.stringify(value));
  if (isDeepStrictEqual(asStored(order), asStored({ ...order, ...changes }))) return;
  await tx
    .update(orders)
    .set({ ...changes, version: order.version + 1 })
    .where(eq(orders.id, order.id));
  await tx.enqueue("recheck_order", order.id);
}
