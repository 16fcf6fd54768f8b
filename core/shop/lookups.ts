import { and, desc, eq, gt, sql } from "drizzle-orm";
import { rowById, statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import { numberKey } from "./order-numbers.ts";
import { type Order, orders } from "./tables.ts";

const ordersByKey = statement((db, customerId, keys) => {
  const invoiceKey = sql`regexp_replace(upper(${orders.invoice}->>'number'), '[^[:alnum:]]', '', 'g')`;
  const byOtherNumber = sql`${orders.trackingKeys} && ${keys} or ${invoiceKey} = any(${keys})`;
  const named = sql`(${orders.numberKey} = any(${keys}) or ${orders.purchaseOrderKey} = any(${keys})
    or ${byOtherNumber})`;
  return db
    .select()
    .from(orders)
    .where(and(eq(orders.customerId, customerId), named));
});

/** The only way from a customer's words to an order. Someone else's order is simply not found. */
export async function ownOrdersByKey(tx: Tx, customerId: string, keys: string[]): Promise<Order[]> {
  return keys.length === 0 ? [] : ordersByKey(tx, customerId, keys);
}

export function hasKey(order: Order, key: string): boolean {
  const invoiceKey = order.invoice && numberKey(order.invoice.number);
  return [order.numberKey, order.purchaseOrderKey, ...order.trackingKeys, invoiceKey].includes(key);
}

export function recentOrders(tx: Tx, customerId: string, limit: number): Promise<Order[]> {
  return tx.select().from(orders).where(eq(orders.customerId, customerId)).orderBy(desc(orders.placedAt)).limit(limit);
}

const orderById = rowById(orders);

/** For staff, who may see any of the merchant's orders. */
export function findOrder(tx: Tx, id: string): Promise<Order | undefined> {
  return orderById(tx, id);
}

/** In the order of their ids, for walking through all of them. */
export function ordersAfter(tx: Tx, afterId: string, limit: number): Promise<Order[]> {
  return tx.select().from(orders).where(gt(orders.id, afterId)).orderBy(orders.id).limit(limit);
}

const lockedOrderById = rowById(orders, { locks: true });

/** Every change to an order or its refunds starts here, so they happen one at a time. */
export async function lockOrder(tx: Tx, id: string): Promise<Order> {
  const order = await lockedOrderById(tx, id);
  if (!order) throw new InputError(`There is no order "${id}"`, `没有编号为“${id}”的订单`);
  return order;
}
