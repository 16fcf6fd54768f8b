import type { ChangeKind } from "../../policies/revisions/document.ts";
import type { Address } from "../../shop/addresses/address.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import type { ClaimFault } from "../../wording/changes/refusals.ts";
import type { RequestKind } from "../../wording/changes/requests.ts";

/** What a customer can ask for beside a refund. Its shape is stored, in buttons and with proposals. */
export type ActionRequest = { orderId: string } & (
  | { kind: "address_change"; address: Partial<Address> }
  /** Units with no variant are taken off the order. */
  | { kind: "item_change"; items: (ItemQuantity & { variantId: string | null })[] }
  | { kind: "exchange"; items: (ItemQuantity & { variantId: string })[] }
  /** A claim is settled with the same goods again, or with their price. */
  | { kind: "replacement" | "claim_refund"; items: ItemQuantity[]; fault: ClaimFault }
  | { kind: "invoice_change"; title: string; taxNumber?: string }
);

export type { RequestKind };
export type RequestOf<Kind extends RequestKind> = ActionRequest & { kind: Kind };

/** The rule that turns a request's kind on, and that its quote cites. */
export function ruleOf(kind: RequestKind): ChangeKind {
  return kind === "claim_refund" ? "replacement" : kind;
}

/** These hold an address or a tax number, so they are kept sealed and go with their case. */
export function isPersonal(request: ActionRequest): request is RequestOf<"address_change" | "invoice_change"> {
  return request.kind === "address_change" || request.kind === "invoice_change";
}

export function isBeforeDispatch(kind: RequestKind): boolean {
  return kind === "address_change" || kind === "item_change";
}
