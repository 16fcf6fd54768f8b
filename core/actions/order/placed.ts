import { and, eq, isNull, ne } from "drizzle-orm";
import { findAction, receiptOf } from "../../approvals/records.ts";
import { payouts } from "../../approvals/tables.ts";
import { hasShop } from "../../connectors/order-shop.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { OrderInput } from "../../shop/order.ts";
import { isSameNumber, numberKey } from "../../shop/order-numbers.ts";
import { saveOrder } from "../../shop/saving/upsert.ts";
import { type Order, orders } from "../../shop/tables.ts";
import { DAY_MS, later } from "../../values/dates.ts";
import { InputError } from "../../values/input-error.ts";
import { clip } from "../../values/text.ts";
import { orderCardWords } from "../../wording/new-orders/approvers.ts";
import { accountOf } from "./for-approvers.ts";
import { type NewOrder, settledRequestOf } from "./records.ts";

/**
 * Keeps the placed order under its number, so that it can be asked about at once and the next import updates it.
 * One that an import has brought already stays as the shop tells it, and a connected shop sends its own.
 */
export async function recordPlaced(tx: Tx, action: NewOrder, number: string): Promise<void> {
  const { customerId, currency, facts, terms } = action;
  const known = await ordersNumbered(tx, number);
  if (action.payout?.provider === "manual") await refuseWrongNumber(tx, action, number, known);
  if (known.length > 0 || (facts.executor !== "simulated" && (await hasShop(tx)))) return;
  const order: OrderInput = {
    id: number,
    customerId,
    status: "unpaid",
    currency,
    placedAt: tx.now.toISOString(),
    purchaseOrder: facts.purchaseOrder,
    address: (await settledRequestOf(tx, action))?.address,
    items: facts.lines.map(({ variantId, quantity, unitMinor }, at) => ({
      id: variantId,
      variantId,
      name: clip(terms.goods[at]?.name.en ?? variantId, 200),
      nameZh: clip(terms.goods[at]?.name.zh ?? variantId, 200),
      quantity,
      paidMinor: quantity * unitMinor,
    })),
  };
  await saveOrder(tx, order, true);
}

export async function orderPlacedBy(tx: Tx, proposalId: string): Promise<Order | undefined> {
  const action = await findAction(tx, proposalId);
  const number = action && receiptOf(action)?.id;
  return number ? (await ordersNumbered(tx, number))[0] : undefined;
}

async function ordersNumbered(tx: Tx, number: string): Promise<Order[]> {
  const alike = await tx
    .select()
    .from(orders)
    .where(eq(orders.numberKey, numberKey(number)));
  return alike.filter(({ id }) => isSameNumber(id, number));
}

/** A slip of the finger must not tell the buyer that an order is placed which is not. */
async function refuseWrongNumber(tx: Tx, action: NewOrder, number: string, known: Order[]): Promise<void> {
  const refuse = (why: "taken" | "unreadable"): InputError =>
    new InputError(orderCardWords.en.numbers[why](number), orderCardWords.zh.numbers[why](number));
  if (!numberKey(number)) throw refuse("unreadable");
  const account = await accountOf(tx, action.customerId);
  const ofOthers = and(isNull(payouts.orderId), ne(payouts.proposalId, action.id));
  const recorded = await tx.select({ id: payouts.receiptId }).from(payouts).where(ofOthers);
  if (recorded.some(({ id }) => id && isSameNumber(id, number))) throw refuse("taken");
  for (const order of known) {
    // An export may give only the day of an order.
    const isOlder = order.placedAt < later(action.requestedAt, -DAY_MS);
    const isAnothers = order.customerId !== null && !(await mayRead(tx, account, order));
    if (isOlder || isAnothers) throw refuse("taken");
  }
}
