import type { Tx } from "../../platform/db/store.ts";
import { changeAddress } from "../../shop/addresses/addresses.ts";
import type { Changed } from "../../shop/ledger/entries.ts";
import { reissued, replaceLines } from "../../shop/ledger/replay.ts";
import { othersBackOf } from "../../shop/ledger/standing.ts";
import { swapLines, swappedInShop } from "../../shop/ledger/swaps.ts";
import { enter } from "../../shop/orders.ts";
import type { Order } from "../../shop/tables.ts";
import { kindOfChange } from "./list.ts";
import { NO_GOODS } from "./planning/plan.ts";
import { type Change, requestOf } from "./records.ts";

/** Shows a change that has been carried out in our own copy of the order. */
export async function recordChange(tx: Tx, order: Order, change: Change): Promise<void> {
  const request = await requestOf(tx, change);
  // Erased meanwhile, so there is nothing that we may keep.
  if (!request) return;
  const { goods, newAddress, newInvoice } = kindOfChange(request.kind);
  const address = newAddress?.(request);
  if (address) return changeAddress(tx, order, address);

  // A connected shop tells the new lines and their money itself, and may have done so already.
  const isToldByShop = order.shop !== null && change.facts.executor !== "simulated";
  const { refundMinor, creditMinor = 0, owedMinor, isBilled } = isToldByShop ? NO_GOODS : change.facts.effect;
  const isSwap = goods === "swapped" || goods === "exchanged";
  const { before, after, swapped } = (isToldByShop ? swappedInShop : swapLines)(
    order.items,
    isSwap ? change.facts.effect.units : [],
    goods === "exchanged",
  );
  const entry: Changed = {
    type: "changed",
    actionId: change.id,
    at: tx.now.toISOString(),
    before,
    after,
    sent: goods === "exchanged" ? swapped : goods === "resent" ? change.lines : [],
    ...(goods === "resent" && { othersBack: othersBackOf(order, change.lines) }),
    deliveredAt: order.deliveredAt?.toISOString(),
    differenceMinor: refundMinor + creditMinor,
    ...(isBilled && { billedMinor: owedMinor }),
    invoice: newInvoice?.(request, change.facts.effect, order),
  };
  await enter(tx, order, entry, {
    items: replaceLines(order.items, before, after),
    invoice: reissued(order.invoice, entry),
    totalMinor: order.totalMinor + owedMinor,
    ...(isBilled && order.outstandingMinor !== null && { outstandingMinor: order.outstandingMinor + owedMinor }),
  });
}
