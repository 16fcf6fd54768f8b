import { and, eq, gte, inArray, ne, or } from "drizzle-orm";
import { readActions, receiptOf } from "../../approvals/records.ts";
import { LIVE, proposals } from "../../approvals/tables.ts";
import { isReadBy, type Reader } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { VariantQuantity } from "../../shop/catalogue/prices.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import { orders } from "../../shop/tables.ts";
import { DAY_MS, later } from "../../values/dates.ts";
import { basketToday, isSameBasket } from "./basket.ts";
import { isNewOrder } from "./records.ts";

/** Short enough that a weekly standing order is not taken for a slip. */
const JUST_ORDERED_MS = 3 * DAY_MS;
const NAMED_MAX = 3;

export interface Repeat {
  of: "purchase_order" | "basket";
  /** Null for one that is not placed yet. */
  number: string | null;
  at: Date;
}

interface Wanted {
  items: VariantQuantity[];
  purchaseOrder?: string | null;
  /** A proposal that does not count: itself, or the one that it replaces. */
  exceptId?: string;
}

/** The reader's orders, placed or on their way to it, that this one may be doubling. */
export async function repeatsOf(tx: Tx, reader: Reader, { items, purchaseOrder, exceptId }: Wanted): Promise<Repeat[]> {
  const since = later(tx.now, -JUST_ORDERED_MS);
  const key = purchaseOrder ? numberKey(purchaseOrder) : "";
  const isNear = or(gte(orders.placedAt, since), key ? eq(orders.purchaseOrderKey, key) : undefined);
  const isOnItsWay = or(
    inArray(proposals.status, LIVE),
    and(eq(proposals.status, "paid"), gte(proposals.decidedAt, since)),
  );
  const [placed, requested] = await Promise.all([
    tx
      .select()
      .from(orders)
      .where(and(isReadBy(orders.customerId, reader), ne(orders.status, "cancelled"), isNear)),
    readActions(tx, and(isReadBy(proposals.customerId, reader), eq(proposals.actionKind, "order"), isOnItsWay)),
  ]);
  const inShop = await Promise.all(
    placed.map(async (order) => ({
      number: order.id,
      at: order.placedAt,
      lines: await basketToday(tx, order),
      their: order.purchaseOrder,
    })),
  );
  const others = [
    ...inShop,
    ...requested
      .filter(isNewOrder)
      .filter((action) => action.id !== exceptId && placed.every(({ id }) => id !== receiptOf(action)?.id))
      .map((action) => ({
        number: receiptOf(action)?.id ?? null,
        at: action.createdAt,
        lines: action.facts.lines,
        their: action.facts.purchaseOrder,
      })),
  ];
  const repeats = others.flatMap(({ number, at, lines, their }): Repeat[] => {
    if (key && numberKey(their ?? "") === key) return [{ of: "purchase_order", number, at }];
    return isSameBasket(lines, items) ? [{ of: "basket", number, at }] : [];
  });
  return repeats.sort((a, b) => Number(b.at) - Number(a.at)).slice(0, NAMED_MAX);
}
