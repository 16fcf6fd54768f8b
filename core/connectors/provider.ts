import type { Payout } from "../approvals/tables.ts";
import type { ProviderName } from "../merchants/settings.ts";
import type { OutsideRefund } from "../shop/order.ts";
import type { Order } from "../shop/tables.ts";

export type PayoutOutcome =
  | { status: "paid"; receiptId: string }
  /** Accepted, and not yet paid. */
  | { status: "pending" }
  /** Definitely not paid, and never will be under this key. */
  | { status: "failed"; code: string }
  | { status: "unknown" };

/** Money that a provider has paid, or is paying, under one of our payout ids. */
export interface ProviderRecord {
  payoutId: string;
  receiptId: string;
  amountMinor: number;
  currency: string;
  status: "paid" | "pending";
}

export interface Provider {
  /** How long after a payout is made a repeated send is certain to be recognised by its key. */
  resendWindowMs: number;
  /** Must use the payout's id as its idempotency key. A throw counts as unknown. */
  send(payout: Payout): Promise<PayoutOutcome>;
  /** What became of earlier sends; null if the provider has no record of any. */
  lookUp(payout: Payout): Promise<PayoutOutcome | null>;
  /** Refunds of the order's payment that were made without us. */
  outsideRefunds?(order: Order): Promise<OutsideRefund[]>;
  records(merchantId: string): Promise<ProviderRecord[]>;
}

export type Providers = Record<ProviderName, Provider>;
