import type { RefundRules } from "../policies/revisions/document.ts";
import { type Balance, balanceOf, type RefundLine } from "../shop/ledger/balance.ts";
import { type ItemQuantity, isDispatched, quantityOf } from "../shop/order.ts";
import { isPartlyDispatched } from "../shop/state.ts";
import type { Order } from "../shop/tables.ts";
import type { Day } from "../values/dates.ts";
import { shareOf, sum, sumMinor } from "../values/money.ts";
import { factsOf, type OrderFacts } from "./facts.ts";

// Which of an order's units can be had, and what they are worth. Every kind asks here.

export function balanceIn({ items, shippingMinor, earlier }: OrderFacts): Balance {
  return balanceOf(items, shippingMinor, earlier);
}

/** The units that no action has taken. Those `resent` were sent anew, and are not known to have arrived. */
export function unitsLeft(facts: OrderFacts): Record<"shipped" | "unshipped" | "resent", ItemQuantity[]> {
  const split = balanceIn(facts).lines.map(({ itemId, quantity }, position) => {
    const unshipped = isDispatched(facts) ? Math.min(quantity, facts.items[position]?.unshipped ?? 0) : quantity;
    return { itemId, unshipped, shipped: quantity - unshipped };
  });
  const those = (side: "shipped" | "unshipped"): ItemQuantity[] =>
    split.flatMap((line) => (line[side] > 0 ? { itemId: line.itemId, quantity: line[side] } : []));
  const resent = facts.earlier.flatMap(({ inKind, lines = [] }) => (inKind ? lines : []));
  return { shipped: those("shipped"), unshipped: those("unshipped"), resent };
}

/** The same for an order that has partly left, and nothing for any other. */
export function sidesOf(order: Order): ReturnType<typeof unitsLeft> | undefined {
  // The time zone bears only on dates, which the counts do not read.
  return isPartlyDispatched(order) ? unitsLeft(factsOf(order, "UTC")) : undefined;
}

export function isWithin(asked: ItemQuantity[], units: ItemQuantity[]): boolean {
  return asked.every(({ itemId }) => quantityOf(asked, itemId) <= quantityOf(units, itemId));
}

/** Whether the shipped units are too few, and the others would make up the number. */
export function needs(others: "unshipped" | "resent", asked: ItemQuantity[], facts: OrderFacts): boolean {
  const left = unitsLeft(facts);
  return !isWithin(asked, left.shipped) && isWithin(asked, [...left.shipped, ...left[others]]);
}

/** The day from which these units' window runs: the earliest of their deliveries. Null while one is unknown. */
export function deliveryOf(asked: ItemQuantity[], facts: OrderFacts): Day | null {
  const days = facts.items
    .filter(({ id }) => quantityOf(asked, id) > 0)
    .map(({ id, resent, deliveredOn = facts.deliveredOn }) =>
      resent && quantityOf(asked, id) <= resent.quantity ? resent.deliveredOn : deliveredOn,
    );
  return days.includes(null) ? null : (days.sort()[0] ?? facts.deliveredOn);
}

/** As much of each entry as the warehouse holds, beyond what it received for earlier actions. */
export function arrivedOf<Asked extends ItemQuantity>(asked: Asked[], facts: OrderFacts): Asked[] {
  const { lines } = balanceIn(facts);
  const arrived: Asked[] = [];
  for (const each of asked) {
    const refunded = lines.find(({ itemId }) => itemId === each.itemId)?.refundedQuantity ?? 0;
    const free = quantityOf(facts.returned, each.itemId) - refunded - quantityOf(arrived, each.itemId);
    if (free > 0) arrived.push({ ...each, quantity: Math.min(free, each.quantity) });
  }
  return arrived;
}

export function isAnyDamaged(asked: ItemQuantity[], { damaged = [] }: OrderFacts): boolean {
  return asked.some(({ itemId }) => quantityOf(damaged, itemId) > 0);
}

export function excludedAmong(asked: ItemQuantity[], { items }: OrderFacts, rules: RefundRules): string[] {
  const excluded = items.filter(({ category = "" }) => rules.excludedCategories.includes(category));
  return excluded.map(({ id }) => id).filter((id) => quantityOf(asked, id) > 0);
}

/** Each entry with its share of what is left of its line. The last unit of a line takes what rounding left. */
export function valued(asked: ItemQuantity[], facts: OrderFacts): RefundLine[] {
  const { lines } = balanceIn(facts);
  return asked.flatMap(({ itemId, quantity }) => {
    const line = lines.find((each) => each.itemId === itemId);
    if (!line) return [];
    const amountMinor = shareOf(line.amountMinor, quantity, line.quantity);
    line.amountMinor -= amountMinor;
    line.quantity -= quantity;
    return { itemId, quantity, amountMinor };
  });
}

/** The tax in what is given back for some units, at the rates of their own lines. */
export function taxIn(givenMinor: number, units: RefundLine[], { items }: OrderFacts): number {
  const taxes = units.flatMap(({ itemId, amountMinor }) =>
    items.filter(({ id }) => id === itemId).map(({ taxMinor, paidMinor }) => shareOf(taxMinor, amountMinor, paidMinor)),
  );
  return shareOf(sum(taxes), givenMinor, sumMinor(units));
}
