import type { ChangeKind, RuledKind } from "../../policies/revisions/document.ts";
import type { ActionRequest } from "../../shop/action-request.ts";
import type { ClaimFault } from "../../wording/changes/refusals.ts";
import type { RequestKind } from "../../wording/changes/requests.ts";

export type { ActionRequest, RequestKind };
export type RequestOf<Kind extends RequestKind> = ActionRequest & { kind: Kind };

/** The rule that turns a request's kind on, and that its quote cites. */
export function ruleOf<Kind extends RequestKind | RuledKind>(
  kind: Kind,
): Exclude<Kind, "claim_refund"> | "replacement" {
  return kind === "claim_refund" ? "replacement" : (kind as Exclude<Kind, "claim_refund">);
}

/** The name that its proposal is stored under. */
export function actionKindOf(kind: string): string {
  return kind === "claim_refund" ? "refund" : kind;
}

/** A request with no details yet. Quoting it tells whether they are worth asking for. */
export function blankRequest(kind: ChangeKind, orderId: string, fault: ClaimFault = "damaged"): ActionRequest {
  if (kind === "address_change") return { kind, orderId, address: {} };
  if (kind === "invoice_change") return { kind, orderId, title: "" };
  return kind === "replacement" ? { kind, orderId, items: [], fault } : { kind, orderId, items: [] };
}

export function isBlank(request: ActionRequest): boolean {
  if (request.kind === "address_change") return Object.keys(request.address).length === 0;
  return request.kind === "invoice_change" ? request.title === "" : request.items.length === 0;
}
