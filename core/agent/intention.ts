import type { Button } from "../cases/outbox/notice.ts";
import type { ItemQuantity } from "../shop/order.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";

export interface RefundRequest {
  orderId: string;
  items: ItemQuantity[] | null;
  /** The customer corrected themselves: the case's last undecided proposal gives way to this one. */
  replaces: boolean;
}

/** What a step means to do. Nothing has happened until `advance` commits it. */
export interface Intention {
  /** Who wrote the text: a model's name, "offline", or "application". */
  by: string;
  text?: string;
  citedIds?: string[];
  buttons?: Button[];
  refunds?: RefundRequest[];
  handOff?: { reason: HandOffReason; summary?: string };
  needsLink?: boolean;
  uncovered?: boolean;
}

/** An intention before the loop adds who wrote it. */
export type Unsigned = Omit<Intention, "by">;

export function handedOff(reason: HandOffReason): Intention {
  return { by: "application", handOff: { reason } };
}
