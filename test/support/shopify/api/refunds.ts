import { getDirectiveValues } from "graphql";
import { booksOf, currentQuantity, refundableOn, unfulfilled } from "../model/books.ts";
import { applyRefund, priceRefund, spread } from "../model/changes.ts";
import { DAY_MS, minorOf, total } from "../model/values.ts";
import { orderView, refundLineView, refundView, transactionView } from "./order-views.ts";
import { visibleOrder } from "./queries.ts";
import { refusal } from "./rules.ts";
import { Refused, withUserErrors } from "./user-errors.ts";
import { bag } from "./views.ts";

function linesAsked(order, inputs) {
  return (inputs ?? []).map(({ lineItemId, quantity, restockType, locationId }, index) => {
    const refused = (field, message) => new Refused(["refundLineItems", String(index), field], message);
    const line = order.lines.find(({ id }) => id === lineItemId);
    if (!line) throw refused("lineItemId", "Line item does not exist.");
    const asked = total(inputs, (each) => (each.lineItemId === lineItemId ? each.quantity : 0));
    if (quantity < 0 || asked > currentQuantity(line))
      throw refused("quantity", "Quantity cannot refund more items than were purchased.");
    const restockable = { CANCEL: unfulfilled(line), RETURN: line.fulfilled }[restockType];
    if (restockable < quantity) throw refused("restockType", "These units cannot be restocked in this way.");
    if (restockable !== undefined && !locationId) throw refused("locationId", "A location is needed to restock.");
    return { line, quantity, restockType };
  });
}

function shippingAsked(order, amount, isFull) {
  const left = order.shipping.price - order.shipping.refunded;
  const asked = amount === undefined || amount === null ? (isFull ? left : 0) : minorOf(amount, order.currency);
  if (!(asked >= 0 && asked <= left)) throw new Refused(["shipping"], "Shipping refund is more than was charged.");
  return asked;
}

export function suggestionView(shop, order, args) {
  const money = (minor) => bag(shop, order, minor);
  const everything = order.lines.filter(currentQuantity).map((line) => ({ line, quantity: currentQuantity(line) }));
  const { lines, shipping, worth } = priceRefund(
    order,
    args.suggestFullRefund ? everything : linesAsked(order, args.refundLineItems),
    shippingAsked(order, args.shippingAmount, args.refundShipping || args.suggestFullRefund),
  );
  const payments = spread(order, worth);
  const { net, pending } = booksOf(order);
  return {
    amountSet: money(total(payments, "amount")),
    maximumRefundableSet: money(net - pending),
    subtotalSet: money(total(lines, ({ line, quantity }) => line.price * quantity)),
    discountedSubtotalSet: money(total(lines, "subtotal")),
    totalTaxSet: money(total(lines, "tax") + shipping.tax),
    totalDutiesSet: money(0),
    refundLineItems: lines.map((each) => refundLineView(shop, order, each)),
    shipping: {
      amountSet: money(shipping.subtotal),
      taxSet: money(shipping.tax),
      maximumRefundableSet: money(order.shipping.price - order.shipping.refunded),
    },
    suggestedTransactions: payments.map(({ parent, amount }) => ({
      kind: "SUGGESTED_REFUND",
      gateway: parent.gateway,
      formattedGateway: transactionView(shop, order, parent).formattedGateway,
      amountSet: money(amount),
      maximumRefundableSet: money(refundableOn(order, parent)),
      parentTransaction: transactionView(shop, order, parent),
    })),
  };
}

/** The transactions alone decide what is paid: lines without them pay nothing. */
function paymentsAsked(order, { transactions, allowOverRefunding }) {
  const payments = (transactions ?? []).map(({ orderId, parentId, kind, amount: text }, index) => {
    const refused = (field, message) => new Refused(["transactions", String(index), field], message);
    const parent = order.transactions.find(({ id, kind }) => id === parentId && ["SALE", "CAPTURE"].includes(kind));
    const amount = minorOf(text, order.currency);
    if (kind !== "REFUND") throw refused("kind", "Kind is not a valid transaction for a refund.");
    if (!parent || orderId !== order.id) throw refused("parentId", "The parent transaction is not on this order.");
    if (!(amount > 0)) throw refused("amount", "Amount must be a positive amount of the order's currency.");
    return { parent, amount };
  });
  const askedOf = (parent) => total(payments, (each) => (each.parent === parent ? each.amount : 0));
  if (!allowOverRefunding && payments.some(({ parent }) => askedOf(parent) > refundableOn(order, parent)))
    throw new Refused(["transactions"], "Refund amount is greater than net payment received.");
  return payments;
}

function storeCreditAsked(order, { refundMethods }) {
  return (refundMethods ?? []).map(({ storeCreditRefund }) => {
    const { net, pending } = booksOf(order);
    const amount = minorOf(storeCreditRefund.amount.amount, order.currency);
    if (!order.customer || storeCreditRefund.amount.currencyCode !== order.currency || !(amount <= net - pending))
      throw new Refused(["refundMethods"], "This cannot be refunded to store credit.");
    return spread(order, amount).map((payment) => ({ ...payment, gateway: "shopify_store_credit" }));
  });
}

function createRefund(shop, input, key) {
  const order = visibleOrder(shop, input.orderId);
  if (!order) throw new Refused(["orderId"], "Order does not exist.");
  if ((input.currency ?? shop.currency) !== order.currency)
    throw new Refused(["currency"], "Currency must be the order's presentment currency.");
  const lines = linesAsked(order, input.refundLineItems);
  const shipping = shippingAsked(order, input.shipping?.amount, input.shipping?.fullRefund);
  const payments = [...paymentsAsked(order, input), ...storeCreditAsked(order, input).flat()];
  if (lines.length + shipping + payments.length === 0) throw new Refused(null, "There is nothing to refund.");
  const refund = applyRefund(shop, order, { lines, shipping, payments, note: input.note });
  shop.record("refund", "app", order, { amount: total(payments, "amount"), note: input.note, key, input });
  return { order, refund };
}

export const refundCreate = (shop) =>
  withUserErrors({ refund: null, order: null }, ({ input }, { given, mishap }, info) => {
    if (input.refundDuties?.length > 0) throw refusal("NOT_MODELLED", "The stand-in has no duties.");
    const { key } = getDirectiveValues(info.schema.getDirective("idempotent"), info.fieldNodes[0], info.variableValues);
    // Even reordered fields may count as a change, so the variables are compared as they were sent.
    const text = JSON.stringify([input, given]);
    if (!(shop.keys.get(key)?.at > shop.now() - DAY_MS)) shop.keys.set(key, { at: shop.now(), text });
    const first = shop.keys.get(key);
    if (first.text !== text) throw new Refused(null, "This idempotency key was used with different parameters.");
    first.result ??= createRefund(shop, input, key);
    if (mishap === "in progress") throw new Refused(null, "This request is currently in progress, please try again.");
    const { order, refund } = first.result;
    return { refund: refundView(shop, order, refund), order: orderView(shop, order) };
  });
