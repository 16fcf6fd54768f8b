import { KINDS } from "../../actions/kinds.ts";
import { requestsLike } from "../../actions/requests.ts";
import type { RequestTool } from "../../actions/tool.ts";
import type { RuledKind } from "../../policies/revisions/document.ts";
import type { ConfirmableRequest } from "../../shop/order-request.ts";
import { withOrder } from "./order-tools.ts";
import { NOT_LINKED, type Tool, type ToolResult, tool } from "./tool.ts";

const declared = Object.values(KINDS).flatMap(({ requests }) => Object.entries(requests.tools));

/** The tools of every kind of action. */
export const requestTools = Object.fromEntries(declared.map(([name, each]) => [name, offering(each)]));

/** Those that a merchant's rules leave no use for. */
export function toolsTurnedOff(on: RuledKind[]): string[] {
  return declared.flatMap(([name, { rules }]) => (rules?.every((rule) => !on.includes(rule)) ? name : []));
}

export function offering({ description, shape, read }: RequestTool): Tool {
  const resultOf = (request: ConfirmableRequest | string): ToolResult =>
    typeof request === "string"
      ? { outcome: "invalid_arguments", detail: request }
      : { outcome: "ok", arranges: { changes: [request] } };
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
