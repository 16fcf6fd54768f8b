import type { RefundLine } from "../../../shop/ledger/balance.ts";
import type { Units } from "../../../shop/ledger/swaps.ts";
import { type ItemQuantity, quantityOf } from "../../../shop/order.ts";
import { sum, sumMinor } from "../../../values/money.ts";
import type { OrderFacts } from "../../facts.ts";
import { balanceIn, valued } from "../../units.ts";
import {
  type ChangeInputs,
  type ChangePlan,
  leaveToStaff,
  NO_GOODS,
  type Refused,
  refuse,
  type Stocked,
  settling,
} from "./plan.ts";

export type Swap = ItemQuantity & { variantId: string | null };

/** Units that were refunded, replaced or exchanged before cannot be asked for again. */
export function unlessHeld(asked: ItemQuantity[], inputs: ChangeInputs): Refused | undefined {
  if (asked.length === 0) return refuse({ code: "no_items" });
  const left = balanceIn(inputs.order).lines;
  for (const { itemId, quantity } of asked) {
    const bought = inputs.order.items.find(({ id }) => id === itemId)?.quantity;
    if (!bought) return refuse({ code: "unknown_item" });
    if (!Number.isInteger(quantity) || quantity < 1) return refuse({ code: "no_items" });
    if (quantityOf(asked, itemId) > bought) return refuse({ code: "too_many", itemId, bought });
    if (quantityOf(asked, itemId) > quantityOf(left, itemId))
      return refuse({ code: "already_settled", itemId, left: quantityOf(left, itemId) });
  }
  return undefined;
}

export function unitsOf(asked: ItemQuantity[], { order, bought }: ChangeInputs, facts: OrderFacts = order): Units[] {
  return valued(asked, facts).flatMap((line) => {
    const name = bought.find(({ itemId }) => itemId === line.itemId)?.name;
    return name ? { ...line, name, to: null, differenceMinor: 0 } : [];
  });
}

export function unlessSwappable(swaps: Swap[], { bought, wanted, currency }: ChangeInputs): Refused | undefined {
  for (const { itemId, variantId } of swaps) {
    if (variantId === null) continue;
    const from = bought.find((each) => each.itemId === itemId)?.variant;
    const to = wanted.find(({ id }) => id === variantId);
    if (!to) return refuse({ code: "unknown_variant" });
    if (!from) return leaveToStaff("not_in_catalogue");
    if (to.productId !== from.productId) return refuse({ code: "other_product", itemId, variant: to.name });
    if (to.id === from.id) return refuse({ code: "same_variant", itemId });
    if (!to.available) return refuse({ code: "sold_out", variant: to.name });
    if (to.currency !== currency) return leaveToStaff("other_currency");
  }
  return undefined;
}

/** The order with its lines at their own price. Units that went for less, after an exception, took all of theirs. */
function asPaid(order: OrderFacts): OrderFacts {
  const atOwnPrice = (line: RefundLine): RefundLine => {
    const item = order.items.find(({ id }) => id === line.itemId);
    const ownMinor = item ? Math.floor((item.paidMinor * line.quantity) / item.quantity) : 0;
    return { ...line, amountMinor: Math.max(line.amountMinor, ownMinor) };
  };
  const earlier = order.earlier.map((each) => ({ ...each, amountMinor: 0, lines: each.lines?.map(atOwnPrice) }));
  return { ...order, earlier };
}

export function paidFor(asked: ItemQuantity[], order: OrderFacts): number {
  return sumMinor(valued(asked, asPaid(order)));
}

/** Prices swaps that `unlessHeld` and `unlessSwappable` have passed. Dearer and cheaper ones are set off. */
export function priceSwaps(swaps: Swap[], inputs: ChangeInputs): ChangePlan {
  const [order, units]: [OrderFacts, Units[]] = [inputs.order, []];
  for (const [position, each] of unitsOf(swaps, inputs, asPaid(order)).entries()) {
    const to = inputs.wanted.find(({ id }) => id === swaps[position]?.variantId);
    const differenceMinor = to ? differenceFor(each, to, inputs) : -each.amountMinor;
    if (differenceMinor === null) return leaveToStaff("tax_unclear");
    units.push({ ...each, to: to ? { id: to.id, name: to.name } : null, differenceMinor });
  }
  // An earlier refund that named no items may have covered these very units.
  const isLowered = sumMinor(balanceIn(order).lines) < sumMinor(balanceIn(asPaid(order)).lines);
  if (isLowered && units.some(({ differenceMinor }) => differenceMinor < 0)) return leaveToStaff("refunds_unclear");
  const netMinor = sum(units.map(({ differenceMinor }) => differenceMinor));
  return { ...NO_GOODS, units, ...settling(netMinor, order) };
}

/**
 * A discount or a new list price sets what was paid apart from what the old variant costs today. The customer owes only
 * what the new one costs above both, and gets back only what it costs below both. Null if its tax cannot be told.
 */
function differenceFor(
  { itemId, quantity, amountMinor: paidMinor }: Units,
  to: Stocked,
  inputs: ChangeInputs,
): number | null {
  const { variant: from, formerly = [] } = inputs.bought.find((each) => each.itemId === itemId) ?? {};
  const former = formerly.find(({ variantId }) => variantId === to.id);
  // There and back again costs nothing.
  if (former) return Math.round((former.paidMinor * quantity) / former.quantity) - paidMinor;
  if (!from || from.priceMinor === to.priceMinor) return 0;
  const factor = taxFactorOf(itemId, from, inputs);
  if (factor === null) return null;
  const costOf = ({ priceMinor }: Stocked): number => Math.round(priceMinor * quantity * factor);
  const [oldMinor, newMinor] = [costOf(from), costOf(to)];
  return Math.max(0, newMinor - Math.max(paidMinor, oldMinor)) - Math.max(0, Math.min(paidMinor, oldMinor) - newMinor);
}

/** What turns a catalogue price into one with the line's own tax. */
function taxFactorOf(itemId: string, from: Stocked, { order, pricesIncludeTax }: ChangeInputs): number | null {
  const line = order.items.find(({ id }) => id === itemId);
  if (!line || line.taxMinor === 0) return 1;
  const netMinor = line.paidMinor - line.taxMinor;
  const isListedAt = (minor: number): boolean => Math.abs(from.priceMinor * line.quantity - minor) <= line.quantity;
  if (pricesIncludeTax ?? isListedAt(line.paidMinor)) return 1;
  return netMinor > 0 && (pricesIncludeTax === false || isListedAt(netMinor)) ? line.paidMinor / netMinor : null;
}
