import { KINDS } from "../../actions/kinds.ts";
import { refundMeant, refundTools } from "../../actions/refund/tools.ts";
import { requestsLike } from "../../actions/requests.ts";
import type { RequestTool } from "../../actions/tool.ts";
import type { RuledKind } from "../../policies/revisions/document.ts";
import type { ConfirmableRequest } from "../../shop/order-request.ts";
import { type Done, NOT_LINKED, orderTool, type Tool, tool, withOrder } from "./tool.ts";

const declared = Object.values(KINDS).flatMap(({ requests }) => Object.entries(requests.tools));

/** A refund's tools, and those that every other kind of action declares. */
export const requestTools = {
  quote_refund: onRefund("quote_refund"),
  propose_refund: onRefund("propose_refund"),
  ...Object.fromEntries(declared.map(([name, each]) => [name, offering(each)])),
};

/** Those that a merchant's rules leave no use for. */
export function toolsTurnedOff(on: RuledKind[]): string[] {
  return declared.flatMap(([name, { rules }]) => (rules?.every((rule) => !on.includes(rule)) ? name : []));
}

function onRefund(name: keyof typeof refundTools): Tool {
  return orderTool(refundTools[name].description, refundTools[name].shape, async (order, input, records) => {
    const refund = refundMeant(order, input);
    if (refund && name === "propose_refund") return { arranges: { refunds: [refund] } };
    return { outcome: refund ? "ok" : "unknown_item", facts: await records.describe(order, refund?.items) };
  });
}

export function offering({ description, shape, read }: RequestTool): Tool {
  const resultOf = (request: ConfirmableRequest | string): Done =>
    typeof request === "string"
      ? { outcome: "invalid_arguments", detail: request }
      : { arranges: { changes: [request] } };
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
