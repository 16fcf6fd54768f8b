import type { ActionRequest } from "../actions/changes/request.ts";
import type { DataRequestKind } from "../cases/desk/data-requests.ts";
import type { Button } from "../cases/outbox/notice.ts";
import { type ItemQuantity, quantityOf } from "../shop/order.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";

export interface RefundRequest {
  orderId: string;
  items: ItemQuantity[] | null;
  /** The customer corrected themselves: the case's last undecided proposal gives way to this one. */
  replaces: boolean;
  /** These items join those that the case has already requested on the order. */
  adds: boolean;
  /** Something in it was inherited or guessed, so it is only offered, with a button. */
  unconfirmed?: boolean;
}

/** Null is the whole order. An item named twice keeps its larger count, so that repeating a request adds nothing. */
export function itemsOfBoth(earlier: ItemQuantity[] | null, later: ItemQuantity[] | null): ItemQuantity[] | null {
  if (!earlier || !later) return null;
  return [...new Set([...earlier, ...later].map(({ itemId }) => itemId))].map((itemId) => ({
    itemId,
    quantity: Math.max(quantityOf(earlier, itemId), quantityOf(later, itemId)),
  }));
}

/** What a step means to do. Nothing has happened until `advance` commits it. */
export interface Intention {
  /** Who wrote the text: a model's name, "offline", or "application". */
  by: string;
  text?: string;
  citedIds?: string[];
  buttons?: Button[];
  lost?: boolean;
  refunds?: RefundRequest[];
  /** To be read back for confirming. */
  changes?: ActionRequest[];
  /** From the press of its button, and from nothing else. */
  confirmed?: { request: ActionRequest; token: string };
  handOff?: { reason: HandOffReason; summary?: string };
  needsLink?: boolean;
  consentButton?: "remember" | "forget";
  /** The merchant's own procedures that applied. */
  following?: string[];
  withoutRefundButton?: boolean;
  dataRequests?: DataRequestKind[];
}

/** An intention before the loop adds who wrote it. */
export type Unsigned = Omit<Intention, "by">;

export function handedOff(reason: HandOffReason): Intention {
  return { by: "application", handOff: { reason } };
}
