import { dayOf } from "../values/dates.ts";
import type { Language } from "../values/language.ts";
import { formatMoney } from "../values/money.ts";
import { orderWords } from "../wording/orders.ts";
import { collectedOf, type Item, type Payable } from "./order.ts";
import type { Order } from "./tables.ts";

type Standing = Payable & { items: Item[] };

export function isPartlyDispatched({ status, items }: Standing): boolean {
  return ["shipped", "fulfilled", "delivered"].includes(status) && items.some(({ awaitsDispatch }) => awaitsDispatch);
}

/** What is still to be paid. Nothing is owed on a cancelled order. */
export function owedOn(order: Payable): number {
  return order.status === "cancelled" ? 0 : order.totalMinor - collectedOf(order);
}

export function describeDebt(order: Order, language: Language, zone: string): string | false {
  const dueOn = order.paymentDueAt && dayOf(order.paymentDueAt, zone);
  return owedOn(order) > 0 && orderWords[language].owed(formatMoney(owedOn(order), order.currency), dueOn);
}

/** The status in words, with what it alone would hide: goods still to be sent, and money still to be paid. */
export function describeState(order: Standing, language: Language): string {
  const words = orderWords[language];
  const collectedMinor = collectedOf(order);
  const status = isPartlyDispatched(order) ? words.partlyDispatched : words.status[order.status];
  if (collectedMinor === order.totalMinor) return status;
  if (order.status === "cancelled") return collectedMinor > 0 ? status : words.withPayment(status, words.neverPaid);
  const payment = collectedMinor > 0 ? words.partlyPaid : words.status.unpaid;
  if (order.status !== "unpaid" && order.status !== "paid") return words.withPayment(status, payment);
  return collectedMinor > 0 ? words.withPayment(payment, words.notDispatched) : payment;
}
