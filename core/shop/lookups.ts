import { and, desc, eq, gt, sql } from "drizzle-orm";
import { isReadBy, type Reader, readsAny } from "../customers/companies/sharing.ts";
import { rowById, statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import { isSameNumber, numberKey } from "./order-numbers.ts";
import { type Order, orders } from "./tables.ts";

const ordersByKey = statement((db, customerId, sharedCompanyId, keys) => {
  const byOtherNumber = sql`${orders.trackingKeys} && ${keys} or ${orders.invoiceKey} = any(${keys})`;
  const named = sql`(${orders.numberKey} = any(${keys}) or ${orders.purchaseOrderKey} = any(${keys})
    or ${byOtherNumber})`;
  return db
    .select()
    .from(orders)
    .where(and(isReadBy(orders.customerId, { customerId, sharedCompanyId }), named))
    .orderBy(desc(orders.placedAt), orders.id);
});

/** The only way from a customer's words to an order. Someone else's order is simply not found. */
export async function ownOrdersByKey(tx: Tx, reader: Reader, keys: string[]): Promise<Order[]> {
  return keys.length > 0 && readsAny(reader) ? ordersByKey(tx, reader.customerId, reader.sharedCompanyId, keys) : [];
}

export function hasKey(order: Order, key: string): boolean {
  return [order.numberKey, order.purchaseOrderKey, ...order.trackingKeys, order.invoiceKey].includes(key);
}

/** The order with that number or, failing that, all that go by it otherwise: a purchase order may cover several. */
export function ordersCalled(written: string, among: Order[]): Order[] {
  const key = numberKey(written);
  const named = among.find(({ id }) => id === written) ?? among.find((order) => order.numberKey === key);
  return named ? [named] : among.filter((order) => hasKey(order, key));
}

export function recentOrders(tx: Tx, customerId: string, limit: number): Promise<Order[]> {
  return tx.select().from(orders).where(eq(orders.customerId, customerId)).orderBy(desc(orders.placedAt)).limit(limit);
}

const orderById = rowById(orders);

/** For staff, who may see any of the merchant's orders. */
export function findOrder(tx: Tx, id: string): Promise<Order | undefined> {
  return orderById(tx, id);
}

/** Of the shop's numbers, those that staff have typed in another way, each with the id that the order is held under. */
export async function typedOtherwise(tx: Tx, numbers: string[]): Promise<Map<string, string>> {
  const keys = numbers.map(numberKey);
  const typed = await tx
    .select({ id: orders.id, key: orders.numberKey })
    .from(orders)
    .where(sql`${orders.isNumberTyped} and ${orders.numberKey} = any(${sql.param(keys)}::text[])`);
  return new Map(
    typed.flatMap(({ id, key }) => {
      const number = numbers.find((each, at) => keys[at] === key && isSameNumber(each, id));
      return number === undefined || numbers.includes(id) ? [] : [[number, id] as const];
    }),
  );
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
