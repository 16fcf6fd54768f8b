import { allocate, shareOf, sum } from "../../values/money.ts";
import type { Item, ItemQuantity } from "../order.ts";

export interface RefundLine extends ItemQuantity {
  amountMinor: number;
}

/** A refund or credit already made or on its way, ours or the shop's. */
export interface EarlierRefund {
  amountMinor: number;
  /** The part of it that came off an unpaid balance. */
  creditMinor?: number;
  /** Absent when it names no items. A lowered refund keeps its quoted lines, so the rest is not offered again. */
  lines?: RefundLine[];
  shippingMinor?: number;
  /** A tip, an overpayment, a sum that was due back or goods already taken off, which takes nothing from the lines. */
  otherChargesMinor?: number;
  /** Why its units never came back. */
  unreturned?: "cancellation" | "claim";
  /** No money went back: these units were sent anew, and are not known to have arrived. */
  inKind?: true;
}

export interface Balance {
  lines: (RefundLine & { refundedQuantity: number })[];
  shippingMinor: number;
}

/** What is left of each line, and of the shipping, after the earlier refunds in the order they were made. */
export function balanceOf(
  items: Pick<Item, "id" | "quantity" | "paidMinor">[],
  shippingMinor: number,
  earlier: EarlierRefund[],
): Balance {
  const balance: Balance = {
    lines: items.map(({ id, quantity, paidMinor }) => ({
      itemId: id,
      quantity,
      amountMinor: paidMinor,
      refundedQuantity: 0,
    })),
    shippingMinor,
  };
  for (const refund of earlier) {
    const shipping = Math.min(refund.shippingMinor ?? 0, balance.shippingMinor);
    balance.shippingMinor -= shipping;
    let unplaced = refund.amountMinor - shipping - (refund.otherChargesMinor ?? 0);
    for (const { itemId, quantity, amountMinor } of refund.lines ?? []) {
      const line = balance.lines.find((each) => each.itemId === itemId);
      if (!line) continue;
      // A unit that is sent anew carries its share of what is left, whatever it was worth on the day.
      const worth = refund.inKind ? shareOf(line.amountMinor, quantity, line.quantity || 1) : amountMinor;
      const taken = Math.min(worth, line.amountMinor);
      line.amountMinor -= taken;
      if (!refund.inKind && !refund.unreturned) line.refundedQuantity += quantity;
      line.quantity = Math.max(0, line.quantity - quantity);
      unplaced -= taken;
    }
    if (unplaced > 0 && !refund.inKind) spread(balance, unplaced);
  }
  return balance;
}

/** An amount that names no items reduces every line in proportion, and the shipping only after them. */
function spread(balance: Balance, amountMinor: number): void {
  const values = balance.lines.map((line) => line.amountMinor);
  const fromLines = Math.min(amountMinor, sum(values));
  const shares = allocate(fromLines, values);
  for (const [position, line] of balance.lines.entries()) line.amountMinor -= shares[position] ?? 0;
  balance.shippingMinor = Math.max(0, balance.shippingMinor - (amountMinor - fromLines));
}
