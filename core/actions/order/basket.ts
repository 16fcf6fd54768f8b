import type { Reader } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { VariantQuantity } from "../../shop/catalogue/prices.ts";
import { variantName } from "../../shop/catalogue/product.ts";
import { variantsMatching } from "../../shop/catalogue/search.ts";
import { ordersCalled, ownOrdersByKey } from "../../shop/lookups.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import type { OrderRequest, WantedLine } from "../../shop/order-request.ts";
import type { Order } from "../../shop/tables.ts";
import { groupBy } from "../../values/groups.ts";
import { sum } from "../../values/money.ts";

export const LINES_MAX = 75;
export const QUANTITY_MAX = 100_000;

/** One line for each variant, in the order first named. */
export function addedUp(items: WantedLine[]): WantedLine[] {
  return [...groupBy(items, ({ variantId }) => variantId)].map(([variantId, same]) => ({
    ...same[0],
    variantId,
    quantity: sum(same.map(({ quantity }) => quantity)),
  }));
}

/** A line from a source that names no variant goes by its name. */
export function basketOf({ items }: Pick<Order, "items">): VariantQuantity[] {
  return addedUp(items.map(({ variantId, name, quantity }) => ({ variantId: variantId ?? name, quantity })));
}

/** A name that only one variant bears stands for it. Of any other, the buyer is asked what it is today. */
export async function basketToday(tx: Tx, { items }: Pick<Order, "items">): Promise<VariantQuantity[]> {
  const known = items.map(async (item, at) =>
    item.variantId || at >= LINES_MAX ? item : { ...item, variantId: await onlyVariantCalled(tx, item.name) },
  );
  return basketOf({ items: await Promise.all(known) });
}

async function onlyVariantCalled(tx: Tx, name: string): Promise<string | undefined> {
  const [only, another] = (await variantsMatching(tx, name)).filter((variant) =>
    [variant.name, variantName(variant, "en"), variantName(variant, "zh")].includes(name),
  );
  return another ? undefined : only?.id;
}

/** The later quantity of a variant counts. */
export function amended(basket: WantedLine[], changes: WantedLine[]): WantedLine[] {
  return [...new Map([...basket, ...addedUp(changes)].map((line) => [line.variantId, line])).values()];
}

/** Two wishes in one request are one order, unless they differ in more than their goods. */
export function joined(earlier: OrderRequest, later: OrderRequest): OrderRequest | undefined {
  const isOne = JSON.stringify({ ...earlier, items: [] }) === JSON.stringify({ ...later, items: [] });
  return isOne ? { ...later, items: amended(earlier.items, later.items) } : undefined;
}

export function isSameBasket(one: VariantQuantity[], other: VariantQuantity[]): boolean {
  const has = (line: VariantQuantity): boolean =>
    other.some(({ variantId, quantity }) => variantId === line.variantId && quantity === line.quantity);
  return one.length === other.length && one.every(has);
}

/** Someone else's order is simply not found, and neither is a purchase order that covers several. */
export async function patternFor(tx: Tx, reader: Reader, written: string): Promise<Order | undefined> {
  const found = ordersCalled(written, await ownOrdersByKey(tx, reader, [numberKey(written)]));
  return found.length === 1 ? found[0] : undefined;
}
