import type { ProviderName } from "../merchants/settings.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Address } from "../shop/addresses/address.ts";
import type { ItemQuantity, OutsideRefund } from "../shop/order.ts";
import type { Freight } from "../shop/order-request.ts";
import type { Order } from "../shop/tables.ts";

/** Records are read and compared this many at a time. */
export const PAGE_SIZE = 500;

/** What a provider is asked to do. It was committed before the first send, and never changes. */
export interface Instruction {
  /** The idempotency key. */
  id: string;
  proposalId: string;
  merchantId: string;
  orderId: string | null;
  amountMinor: number;
  currency: string;
  paymentReference: string | null;
  createdAt: Date;
  sendBy: Date;
  /** Counts this attempt. Above one, an earlier send may have succeeded unseen. */
  sends: number;
  status: PayoutOutcome["status"];
  receiptId: string | null;
  paidAt: Date | null;
  /** The reason that came with the latest outcome. */
  pendingReason: string | null;
  /** What a shop is to do to the order, when no money moves. */
  change?: ShopChange;
  /** What a new order holds, at the prices that were approved. */
  sale?: {
    customerId: string;
    lines: { variantId: string; quantity: number; unitMinor: number }[];
    purchaseOrder: string | null;
    freight?: Freight;
  };
  address?: Address;
  /** What a refund is for, and whether it calls off some units or the whole order. */
  covers?: { units: ItemQuantity[]; shipping: boolean; cancels?: "units" | "order" };
  /** All that had gone back when this was approved. More than that is a refund that approvers did not see. */
  refundedBeforeMinor?: number;
}

export interface ShopChange {
  kind: string;
  /** Each with the variant that takes its place, if one does. */
  units: { itemId: string; quantity: number; variantId: string | null }[];
}

export type PayoutOutcome =
  /** Done, whether or not it was money. A remark is a code for what staff should still look at. */
  | { status: "paid"; receiptId: string; remark?: string }
  /** Accepted, and not yet paid. With a link, it waits for the customer to pay there. */
  | { status: "pending"; reason?: string; paymentUrl?: string }
  /** Definitely not paid, and never will be under this key. */
  | { status: "failed"; code: string }
  /** A reason, once given, stands until the outcome is known. */
  | { status: "unknown"; reason?: string };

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
  /** The same provider for one step, having read its credentials in a transaction that is open anyway. */
  readyIn?(tx: Tx): Promise<Provider>;
  /** A throw counts as unknown. */
  send(payout: Instruction): Promise<PayoutOutcome>;
  /** What became of earlier sends; null if the provider has no record of any. */
  lookUp(payout: Instruction): Promise<PayoutOutcome | null>;
  /** Refunds of the order's payment that were made without us. */
  outsideRefunds?(order: Order): Promise<OutsideRefund[]>;
  /** Every record under these payouts' ids. */
  recordsOf(merchantId: string, payouts: Instruction[]): Promise<ProviderRecord[]>;
  /** All that it has recorded for the merchant since then, a page at a time. */
  records(merchantId: string, since: Date): AsyncIterable<ProviderRecord[]>;
}

/** A connected shop also keeps the orders. */
export interface ShopProvider extends Provider {
  /** Brings our copy up to date, outside any transaction. False while the shop cannot be reached. */
  readAgain(merchantId: string, orderId: string): Promise<boolean>;
}

export type Providers = Record<ProviderName, Provider> & { shopify: ShopProvider };
