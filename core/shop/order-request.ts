import type { ActionRequest } from "./action-request.ts";
import type { Address } from "./addresses/address.ts";
import type { VariantQuantity } from "./catalogue/prices.ts";

export interface WantedLine extends VariantQuantity {
  /** The price of each that the buyer's own papers state, in whole units of money. It is only ever compared. */
  statedPrice?: number;
}

export interface Freight {
  title: string;
  amountMinor: number;
}

/** Goods that a customer wants, with no price. Its shape is stored, in buttons and with proposals. */
export interface OrderRequest {
  kind: "order";
  orderId: null;
  /** An id that the catalogue lacks is taken for a description, and the buyer chooses among its matches. */
  items: WantedLine[];
  /** An earlier order to start from. `items` then add to its lines or set their quantities, and none drops one. */
  like?: string;
  purchaseOrder?: string;
  /** Left out, it is that of the earlier order, or else of the customer's last. */
  address?: Partial<Address>;
  /** Which of a company's customers it is for, when the buyer has no link of their own. */
  customerId?: string;
  /** Only the price is wanted. */
  isQuote?: boolean;
  /** It corrects the order that waits for approval in this case. */
  replaces?: boolean;
  /** Tells apart several orders that were asked for in one message. */
  nth?: number;
  /** What a connected shop asks. Each part counts only while its token still names this basket, or this address. */
  inShop?: { basket: string; unitMinors: number[]; address?: string; freight?: Freight };
}

/** Whatever is read back before the customer confirms it. */
export type ConfirmableRequest = ActionRequest | OrderRequest;

export const BLANK_ORDER: OrderRequest = { kind: "order", orderId: null, items: [] };
