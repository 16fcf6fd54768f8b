import { share, total } from "./values.ts";

export const currentQuantity = (line) => line.quantity - line.refunded;
export const unfulfilled = (line) => (line.isTip ? 0 : line.quantity - line.fulfilled - line.withdrawn);

/** What the next units of a line are worth, after every discount. */
export function worthOf(line, quantity, before = line.refunded) {
  const part = (amount) => share(amount, line.quantity, before, quantity);
  return { subtotal: part(line.price * line.quantity - line.discount - line.orderDiscount), tax: part(line.tax) };
}

export const gross = (order, { subtotal, tax }) => subtotal + (order.taxesIncluded ? 0 : tax);

const sumOf = (transactions, kinds, statuses) =>
  total(transactions, ({ kind, status, amount }) => (kinds.includes(kind) && statuses.includes(status) ? amount : 0));

export const paidBy = (refund) => sumOf(refund.transactions, ["REFUND"], ["SUCCESS"]);

export function refundableOn(order, payment) {
  const children = order.transactions.filter(({ parent }) => parent === payment);
  return sumOf([payment], ["SALE", "CAPTURE"], ["SUCCESS"]) - sumOf(children, ["REFUND"], ["SUCCESS", "PENDING"]);
}

function financialStatus(order, { received, refunded, authorized, outstanding }) {
  if (refunded > 0) return refunded >= received ? "REFUNDED" : "PARTIALLY_REFUNDED";
  if (received > 0) return outstanding > 0 ? "PARTIALLY_PAID" : "PAID";
  if (order.cancelledAt) return "VOIDED";
  if (authorized > 0) return "AUTHORIZED";
  return outstanding > 0 ? "PENDING" : "PAID";
}

function fulfillmentStatus({ lines, isPacking }) {
  if (lines.some(({ fulfilled }) => fulfilled)) return lines.some(unfulfilled) ? "PARTIALLY_FULFILLED" : "FULFILLED";
  return isPacking ? "IN_PROGRESS" : "UNFULFILLED";
}

/** An order's money and state, in minor units of the buyer's currency. */
export function booksOf(order) {
  const { lines, shipping, transactions, refunds } = order;
  const whole =
    total(lines, (line) => gross(order, worthOf(line, line.quantity, 0))) +
    gross(order, { subtotal: shipping.price, tax: shipping.tax });
  const currentTotal = whole - total(refunds, "worth");
  const received = sumOf(transactions, ["SALE", "CAPTURE"], ["SUCCESS"]);
  const refunded = sumOf(transactions, ["REFUND"], ["SUCCESS"]);
  const pending = sumOf(transactions, ["REFUND"], ["PENDING"]);
  const held = sumOf(transactions, ["AUTHORIZATION"], ["SUCCESS"]);
  const money = {
    total: whole,
    currentTotal,
    received,
    refunded,
    pending,
    authorized: Math.max(0, held - sumOf(transactions, ["CAPTURE", "VOID"], ["SUCCESS"])),
    net: received - refunded,
    outstanding: currentTotal - received + refunded + pending - order.adjustment,
  };
  return { ...money, financialStatus: financialStatus(order, money), fulfillmentStatus: fulfillmentStatus(order) };
}
