import type { Action } from "../../approvals/records.ts";
import type { ProviderName } from "../../merchants/settings.ts";
import type { Address } from "../../shop/addresses/address.ts";
import type { Freight, OrderRequest } from "../../shop/order-request.ts";
import type { Bilingual } from "../../values/language.ts";
import { requestBehind } from "../details.ts";

export interface OrderLine {
  variantId: string;
  quantity: number;
  unitMinor: number;
}

/** What approvers approve. Stock is no part of it, since it moves all day. */
export interface NewOrderFacts {
  lines: OrderLine[];
  currency: string;
  purchaseOrder: string | null;
  /** As a connected shop quoted it. */
  freight?: Freight;
  executor: ProviderName;
  /** Stands for the sealed request, which holds the address. */
  fingerprint: string | null;
}

export interface NewOrderTerms {
  /** Whoever asked typed the address, so it is theirs to have erased. */
  isNewAddress: boolean;
  /** As the catalogue called them then, line by line. */
  goods: { name: Bilingual; unit: string | null }[];
}

export type NewOrder = Action & { actionKind: "order"; orderId: null; facts: NewOrderFacts; terms: NewOrderTerms };

/** A request with nothing left to choose, as it is read back and confirmed. */
export type SettledRequest = OrderRequest & { customerId: string; address: Address };

export function isNewOrder(action: Action | undefined): action is NewOrder {
  return action?.actionKind === "order";
}

export const settledRequestOf = requestBehind<SettledRequest>;
