import { type ItemQuantity, quantityOf } from "../../../shop/order.ts";
import { allocate, sum } from "../../../values/money.ts";
import { type Balance, balanceOf } from "../../refund/quoting/balance.ts";
import {
  type ChangeInputs,
  type ChangePlan,
  leaveToStaff,
  NO_GOODS,
  type Refused,
  refuse,
  type Stocked,
  type Units,
} from "./plan.ts";

export type Swap = ItemQuantity & { variantId: string | null };

export function balanceIn({ order }: ChangeInputs): Balance {
  return balanceOf(order.items, order.shippingMinor, order.earlier);
}

/** Units that were refunded, replaced or exchanged before cannot be asked for again. */
export function unlessHeld(asked: ItemQuantity[], inputs: ChangeInputs): Refused | undefined {
  if (asked.length === 0) return refuse({ code: "no_items" });
  const left = balanceIn(inputs).lines;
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

/** Each entry with its share of what is left of its line. The last unit of a line takes what rounding left. */
export function unitsOf(asked: ItemQuantity[], inputs: ChangeInputs, left = balanceIn(inputs).lines): Units[] {
  const rest = new Map(left.map((line) => [line.itemId, { ...line }]));
  return asked.flatMap(({ itemId, quantity }) => {
    const line = rest.get(itemId);
    const name = inputs.bought.find((each) => each.itemId === itemId)?.name;
    if (!line || !name) return [];
    const [amountMinor = 0] = allocate(line.amountMinor, [quantity, line.quantity - quantity]);
    line.amountMinor -= amountMinor;
    line.quantity -= quantity;
    return [{ itemId, quantity, amountMinor, name, to: null, differenceMinor: 0 }];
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

/** Prices swaps that `unlessHeld` and `unlessSwappable` have passed. Dearer and cheaper ones are set off. */
export function priceSwaps(swaps: Swap[], inputs: ChangeInputs): ChangePlan {
  const { order, bought, wanted } = inputs;
  const itemised = order.earlier.filter(({ lines }) => lines);
  const asPaid = balanceOf(order.items, order.shippingMinor, itemised).lines;
  const units = unitsOf(swaps, inputs, asPaid).map((each, position): Units => {
    const from = bought.find(({ itemId }) => itemId === each.itemId)?.variant;
    const to = wanted.find(({ id }) => id === swaps[position]?.variantId);
    return from && to
      ? { ...each, to: { id: to.id, name: to.name }, differenceMinor: differenceFor(each, from, to) }
      : { ...each, differenceMinor: -each.amountMinor };
  });
  const netMinor = sum(units.map(({ differenceMinor }) => differenceMinor));
  // An earlier refund that named no items may have covered these very units.
  if (units.some(({ differenceMinor }) => differenceMinor < 0) && itemised.length < order.earlier.length)
    return leaveToStaff("refunds_unclear");
  return { ...NO_GOODS, units, refundMinor: Math.max(0, -netMinor), owedMinor: Math.max(0, netMinor) };
}

/**
 * A discount, tax or a new list price sets what was paid apart from what the old variant costs today. The customer
 * owes only what the new one costs above both, and gets back only what it costs below both.
 */
function differenceFor({ quantity, amountMinor: paidMinor }: Units, from: Stocked, to: Stocked): number {
  const [oldMinor, newMinor] = [from.priceMinor * quantity, to.priceMinor * quantity];
  return Math.max(0, newMinor - Math.max(paidMinor, oldMinor)) - Math.max(0, Math.min(paidMinor, oldMinor) - newMinor);
}
