import { and, arrayOverlaps, desc, eq, inArray, or } from "drizzle-orm";
import type { Tx } from "../db/store.ts";
import { InputError } from "../language/input-error.ts";
import { type Order, orders } from "./tables.ts";

/** The only way from a customer's words to an order. Someone else's order is simply not found. */
export async function ownOrdersByKey(tx: Tx, customerId: string, keys: string[]): Promise<Order[]> {
  if (keys.length === 0) return [];
  const named = or(inArray(orders.numberKey, keys), arrayOverlaps(orders.trackingKeys, keys));
  return tx
    .select()
    .from(orders)
    .where(and(eq(orders.customerId, customerId), named));
}

export function hasKey(order: Order, key: string): boolean {
  return order.numberKey === key || order.trackingKeys.includes(key);
}

export function recentOrders(tx: Tx, customerId: string, limit: number): Promise<Order[]> {
  return tx.select().from(orders).where(eq(orders.customerId, customerId)).orderBy(desc(orders.placedAt)).limit(limit);
}

/** For staff, who may see any of the merchant's orders. */
export async function findOrder(tx: Tx, id: string): Promise<Order | undefined> {
  return (await tx.select().from(orders).where(eq(orders.id, id)))[0];
}

/** Every change to an order or its refunds starts here, so they happen one at a time. */
export async function lockOrder(tx: Tx, id: string): Promise<Order> {
  const [order] = await tx.select().from(orders).where(eq(orders.id, id)).for("no key update");
  if (!order) throw new InputError(`There is no order "${id}"`, `没有编号为“${id}”的订单`);
  return order;
}
