import type { ActionRequest, RequestKind } from "../../actions/changes/request.ts";
import type { ClaimFault } from "../../wording/changes/refusals.ts";

/** A request with no details yet. Quoting it tells whether they are worth asking for. */
export function blankRequest(kind: RequestKind, orderId: string, fault: ClaimFault = "damaged"): ActionRequest {
  switch (kind) {
    case "address_change":
      return { kind, orderId, address: {} };
    case "invoice_change":
      return { kind, orderId, title: "" };
    case "item_change":
    case "exchange":
      return { kind, orderId, items: [] };
    case "replacement":
    case "claim_refund":
      return { kind, orderId, items: [], fault };
  }
}

export function isBlank(request: ActionRequest): boolean {
  if (request.kind === "address_change") return Object.keys(request.address).length === 0;
  return request.kind === "invoice_change" ? request.title === "" : request.items.length === 0;
}
