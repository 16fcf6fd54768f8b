import { z } from "zod";
import { KINDS } from "../../actions/kinds.ts";
import { unitsMeant } from "../../actions/refund/arrange.ts";
import { requestsLike } from "../../actions/requests.ts";
import { type RequestTool, unitsAffected } from "../../actions/tool.ts";
import type { RuledKind } from "../../policies/revisions/document.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import type { ConfirmableRequest } from "../../shop/order-request.ts";
import { arranging, NOT_LINKED, orderTool, type Tool, type ToolResult, tool, withOrder } from "./tool.ts";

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

function unitsNamed(given: z.infer<typeof items>): ItemQuantity[] | undefined {
  return given?.map(({ item_id, quantity }) => ({ itemId: item_id, quantity }));
}

const declared = Object.values(KINDS).flatMap(({ requests }) => Object.entries(requests.tools));

/** A refund's tools, and those that every other kind of action declares. */
export const requestTools = {
  quote_refund: orderTool(
    "Work out what a refund of some items would be, without requesting it.",
    { items, has_shipped },
    async (order, input, records) => {
      const wanted = unitsMeant(order, unitsNamed(input.items), input.has_shipped);
      const facts = await records.describe(order, wanted);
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
      const wanted = unitsMeant(order, unitsNamed(input.items), input.has_shipped);
      if (wanted === undefined) return { outcome: "unknown_item", facts: await records.describe(order) };
      const replaces = input.replaces_earlier ?? false;
      const adds = !replaces && !input.only_these;
      return arranging({ refunds: [{ orderId: order.id, items: wanted, replaces, adds }] });
    },
  ),
  ...Object.fromEntries(declared.map(([name, each]) => [name, offering(each)])),
};

/** Those that a merchant's rules leave no use for. */
export function toolsTurnedOff(on: RuledKind[]): string[] {
  return declared.flatMap(([name, { rules }]) => (rules?.every((rule) => !on.includes(rule)) ? name : []));
}

export function offering({ description, shape, read }: RequestTool): Tool {
  const resultOf = (request: ConfirmableRequest | string): ToolResult =>
    typeof request === "string" ? { outcome: "invalid_arguments", detail: request } : arranging({ changes: [request] });
  return tool(description, shape, (input, records) => {
    const request = read(input);
    if (typeof request === "string") return resultOf(request);
    // A kind that is off is for staff, whoever asks for it.
    const reason = requestsLike(request).unlessOn(request, records.kinds);
    if (reason) return { outcome: "not_allowed", arranges: { handOff: { reason } } };
    if (request.orderId === null) return records.isLinked ? resultOf(request) : NOT_LINKED;
    return withOrder(records, request.orderId, (order) => resultOf(read({ ...input, order_id: order.id }, order)));
  });
}
