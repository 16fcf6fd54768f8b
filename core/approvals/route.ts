import type { Order } from "../shop/tables.ts";
import type { Language } from "../values/language.ts";
import { routeWords } from "../wording/staff/routes.ts";
import type { Action } from "./records.ts";

/** How the money goes back. Staff who pay it by hand also need to find the payment. */
export function describeRoute(order: Order, { amountMinor, provider }: Action, language: Language): string[] {
  if (amountMinor === 0 || provider === "simulated") return [];
  const words = routeWords[language];
  const number = provider === "manual" && (order.transactionNumber ?? order.paymentReference);
  return [
    words.paidBy[provider],
    order.paymentMethod && words.method(order.paymentMethod),
    number && words.transaction(number),
  ].filter((line) => typeof line === "string");
}
