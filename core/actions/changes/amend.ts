import type { Tx } from "../../platform/db/store.ts";
import { changeAddress } from "../../shop/addresses/addresses.ts";
import { type Amendment, amended } from "../../shop/amendments.ts";
import { type Item, quantityOf } from "../../shop/order.ts";
import { changeOrder } from "../../shop/orders.ts";
import type { Order } from "../../shop/tables.ts";
import { allocate } from "../../values/money.ts";
import { addressIn } from "../address-change/plan.ts";
import { NO_GOODS, type Units } from "./planning/plan.ts";
import { type Change, requestOf } from "./records.ts";

/** Shows a change that has been carried out in our own copy of the order. */
export async function recordChange(tx: Tx, order: Order, change: Change): Promise<void> {
  const request = await requestOf(tx, change);
  // Erased meanwhile, so there is nothing that we may keep.
  if (!request) return;
  const address = request.kind === "address_change" && addressIn(request);
  if (address) return changeAddress(tx, order, address);

  const { units, invoiceNumber } = change.facts.effect;
  // A connected shop tells the new lines and their money itself, and may have done so already.
  const isToldByShop = order.shop !== null && change.facts.executor !== "simulated";
  const { refundMinor, owedMinor } = isToldByShop ? NO_GOODS : change.facts.effect;
  const isSwap = request.kind === "item_change" || request.kind === "exchange";
  const { before, after, swapped } = (isToldByShop ? swappedInShop : swapLines)(order.items, isSwap ? units : []);
  const amendment: Amendment = {
    proposalId: change.id,
    before,
    after,
    settled: request.kind === "exchange" ? swapped : request.kind === "replacement" ? change.lines : [],
    goodsMinor: change.goodsMinor,
    differenceMinor: refundMinor,
  };
  if (request.kind === "invoice_change" && invoiceNumber)
    amendment.invoice = { number: invoiceNumber, from: order.invoice?.title, to: request.title.trim() };
  const amendments = [...order.amendments, amendment];
  const { items, invoice } = amended(order, [amendment]);
  // What came back for an exchange is used up by it, and must not count toward a refund of the rest.
  const returned = order.returned
    .map(({ itemId, quantity }) => ({ itemId, quantity: quantity - (isSwap ? quantityOf(units, itemId) : 0) }))
    .filter(({ quantity }) => quantity > 0);
  const totalMinor = order.totalMinor + owedMinor;
  await changeOrder(tx, order, { items, invoice, returned, totalMinor, amendments });
}

export function recordDifference(tx: Tx, order: Order, change: Change, receiptId: string): Promise<void> {
  const refund = { at: (change.payout?.createdAt ?? tx.now).toISOString(), receiptId };
  const amendments = order.amendments.map((each) => (each.proposalId === change.id ? { ...each, refund } : each));
  return changeOrder(tx, order, { amendments });
}

interface Swapped extends Pick<Amendment, "before" | "after"> {
  swapped: Amendment["settled"];
}

/** A line that the shop has yet to tell of will go by its variant's id. */
function swappedInShop(items: Item[], all: Units[]): Swapped {
  const swapped = all.flatMap(({ to, quantity, amountMinor, differenceMinor }) => {
    const itemId = to && (items.findLast(({ variantId }) => variantId === to.id)?.id ?? to.id);
    return itemId ? { itemId, quantity, amountMinor: amountMinor + differenceMinor } : [];
  });
  return { before: [], after: [], swapped };
}

/** A line that is changed whole keeps its id. Units taken from part of one get a line of their own. */
function swapLines(items: Item[], all: Units[]): Swapped {
  const taken = new Set(items.map(({ id }) => id));
  const result: Swapped = { before: items.filter(({ id }) => quantityOf(all, id) > 0), after: [], swapped: [] };
  for (const was of result.before) {
    const priced = (quantity: number, paidMinor: number): Item => {
      const [taxMinor = 0] = was.paidMinor > 0 ? allocate(paidMinor, [was.taxMinor, was.paidMinor - was.taxMinor]) : [];
      return { ...was, quantity, paidMinor, taxMinor };
    };
    let rest = was;
    for (const { itemId, quantity, amountMinor, differenceMinor, to } of all) {
      if (itemId !== was.id) continue;
      rest = priced(rest.quantity - quantity, Math.max(0, rest.paidMinor - amountMinor));
      if (!to) continue;
      const id = rest.quantity <= 0 ? was.id : freeId(was.id, taken);
      const line = priced(quantity, amountMinor + differenceMinor);
      result.after.push({ ...line, id, variantId: to.id, name: to.name.en, nameZh: to.name.zh });
      result.swapped.push({ itemId: id, quantity, amountMinor: line.paidMinor });
    }
    if (rest.quantity > 0) result.after.push(rest);
  }
  return result;
}

function freeId(base: string, taken: Set<string>): string {
  let copy = 2;
  while (taken.has(`${base}.${copy}`)) copy++;
  taken.add(`${base}.${copy}`);
  return `${base}.${copy}`;
}
