import { z } from "zod";
import { unitsMeant } from "../../actions/refund/arrange.ts";
import type { Wanted } from "../../actions/refund/quoting/quote.ts";
import { unitsAffected } from "../../actions/tool.ts";
import type { Order } from "../../shop/tables.ts";
import { orderTool } from "./order-tools.ts";
import type { Tool } from "./tool.ts";

const items = z
  .array(z.strictObject({ item_id: z.string().min(1).max(200), quantity: unitsAffected }))
  .min(1)
  .max(100)
  .optional()
  .describe("Only when the customer wants part of the order");

const has_shipped = z
  .boolean()
  .optional()
  .describe("On a partly dispatched order: true to return units that they have, false to cancel those still to come");

function itemsIn(
  order: Order,
  input: { items?: z.infer<typeof items>; has_shipped?: boolean },
): Wanted[] | null | undefined {
  const named = input.items?.map(({ item_id, quantity }) => ({ itemId: item_id, quantity }));
  return unitsMeant(order, named, input.has_shipped);
}

export const refundTools = {
  quote_refund: orderTool(
    "Work out what a refund of some items would be, without requesting it.",
    { items, has_shipped },
    async (order, input, records) => {
      const wanted = itemsIn(order, input);
      const facts = await records.describe(order, wanted ?? null);
      return { outcome: wanted === undefined ? "unknown_item" : "ok", facts };
    },
  ),
  propose_refund: orderTool(
    "Request a refund, return or cancellation that the customer has clearly asked for, of an order or some of its " +
      "items. What is still unpaid is credited instead. It cannot refund shipping alone or a sum of your choosing.",
    {
      items,
      has_shipped,
      only_these: z
        .boolean()
        .optional()
        .describe("True when they now want only these items. Otherwise the items join those requested on this order"),
      replaces_earlier: z
        .boolean()
        .optional()
        .describe("True when this corrects the order named in their last request"),
    },
    async (order, input, records) => {
      const wanted = itemsIn(order, input);
      if (wanted === undefined) return { outcome: "unknown_item", facts: await records.describe(order, null) };
      const replaces = input.replaces_earlier ?? false;
      const adds = !replaces && !input.only_these;
      const refunds = [{ orderId: order.id, items: wanted, replaces, adds }];
      return { outcome: "ok", arranges: { refunds } };
    },
  ),
} satisfies Record<string, Tool>;
