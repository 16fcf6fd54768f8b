import type { ClaimFault } from "../wording/changes/refusals.ts";
import type { Address } from "./addresses/address.ts";
import type { ItemQuantity } from "./order.ts";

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
