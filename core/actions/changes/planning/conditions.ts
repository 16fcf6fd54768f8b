import type { RefundRules } from "../../../policies/revisions/document.ts";
import { type ItemQuantity, isDispatched } from "../../../shop/order.ts";
import { addDays } from "../../../values/dates.ts";
import { balanceOf } from "../../refund/quoting/balance.ts";
import type { OrderFacts } from "../../refund/quoting/quote.ts";
import { type ChangeInputs, leaveToStaff, type Refused, refuse } from "./plan.ts";

// What several kinds ask of an order. Each gives nothing when it is met.

export function unlessUndispatched(order: OrderFacts): Refused | undefined {
  if (isDispatched(order)) return refuse({ code: "dispatched" });
  const { lines } = balanceOf(order.items, order.shippingMinor, order.earlier);
  const isCalledOff = order.status === "cancelled" || lines.every(({ quantity }) => quantity === 0);
  return isCalledOff ? refuse({ code: "cancelled" }) : undefined;
}

/** Goods are valued at what was paid for them, so that must be known. */
export function unlessPaid({ status, obstacle, unclear }: OrderFacts): Refused | undefined {
  if (status === "unpaid" || obstacle === "not_paid") return refuse({ code: "not_paid" });
  if (obstacle) return leaveToStaff(obstacle);
  return unclear && leaveToStaff("refunds_unclear");
}

export function unlessDeliveredWithin(days: number, { order, requestedOn }: ChangeInputs): Refused | undefined {
  if (order.status === "cancelled") return refuse({ code: "cancelled" });
  if (order.status !== "delivered" && order.status !== "fulfilled") return refuse({ code: "not_delivered" });
  if (!order.deliveredOn) return leaveToStaff("delivery_unknown");
  const lastDay = addDays(order.deliveredOn, days);
  return requestedOn > lastDay ? refuse({ code: "window_closed", days, lastDay }) : undefined;
}

export function unlessCovered(asked: ItemQuantity[], order: OrderFacts, rules: RefundRules): Refused | undefined {
  const excluded = order.items.find(
    ({ id, category = "" }) => rules.excludedCategories.includes(category) && asked.some(({ itemId }) => itemId === id),
  );
  return excluded && refuse({ code: "excluded", itemId: excluded.id });
}
