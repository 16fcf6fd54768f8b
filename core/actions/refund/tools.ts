import { z } from "zod";
import type { Order } from "../../shop/tables.ts";
import { unitsAffected } from "../tool.ts";
import { sidesOf } from "../units.ts";
import type { RefundRequest } from "./arrange.ts";

const units = {
  items: z
    .array(z.strictObject({ item_id: z.string().min(1).max(200), quantity: unitsAffected }))
    .min(1)
    .max(100)
    .optional()
    .describe("Only when the customer wants part of the order"),
  has_shipped: z
    .boolean()
    .optional()
    .describe("On a partly dispatched order: true to return units that they have, false to cancel those still to come"),
};

const proposal = {
  ...units,
  only_these: z
    .boolean()
    .optional()
    .describe("True when they now want only these items. Otherwise the items join those requested on this order"),
  replaces_earlier: z.boolean().optional().describe("True when this corrects the order named in their last request"),
};

export const refundTools = {
  quote_refund: {
    description: "Work out what a refund of some items would be, without requesting it. Reply once you have read it.",
    shape: units,
  },
  propose_refund: {
    description:
      "Request a refund, return or cancellation that the customer has clearly asked for, of an order or some of its " +
      "items. What is still unpaid is credited instead. It cannot refund shipping alone or a sum of your choosing.",
    shape: proposal,
  },
};

/** The refund that a call of either tool is about. Undefined when it names an item that is not in the order. */
export function refundMeant(order: Order, call: z.infer<z.ZodObject<typeof proposal>>): RefundRequest | undefined {
  const { has_shipped: hasShipped, only_these: onlyThese, replaces_earlier: replaces = false } = call;
  const named = call.items?.map(({ item_id, quantity }) => ({ itemId: item_id, quantity }));
  if (named?.some(({ itemId }) => !order.items.some(({ id }) => id === itemId))) return undefined;
  const refund = { orderId: order.id, items: named ?? null, replaces, adds: !replaces && !onlyThese };
  const side = hasShipped === undefined ? undefined : sidesOf(order)?.[hasShipped ? "shipped" : "unshipped"];
  if (!side) return refund;
  // With none left on that side, its whole lines are asked for, and the refusal says why.
  const meant = named ?? (side.length > 0 ? side : order.items.map(({ id, quantity }) => ({ itemId: id, quantity })));
  return { ...refund, items: meant.map((units) => ({ ...units, hasShipped })) };
}
