import { allocate, shareOf, sum } from "../../values/money.ts";
import { type Item, type OutsideCredit, quantityOf } from "../order.ts";
import type { Order } from "../tables.ts";
import { type Dealing, dealingsIn } from "./entries.ts";
import { creditsInBalance, othersCredits } from "./reported.ts";

/**
 * Staff may carry out a credit by lowering prices. The ledger takes that sum off already, so as much of a discount as
 * our credits explain goes back on the lines, and is stated as the credit. The rest is the shop's own. Goods that leave
 * a connected shop's order for a credit that names none stay off the lines, and their price stays in the total.
 */
export function withDiscountsAsCredits(account: Order, held: Order): Order {
  if (account.currency !== held.currency) return account;
  const known = ({ id, variantId }: Item): Item | undefined =>
    held.items.find((was) => was.id === id && (!variantId || !was.variantId || was.variantId === variantId));
  const shippingFallMinor = Math.max(0, held.shippingMinor - account.shippingMinor);
  const falls = [...account.items.map((item) => fallOf(item, known(item))), shippingFallMinor];
  let restMinor = sum(falls);
  let [usedMinor, offTheLinesMinor] = [0, 0];
  const credits = mayBeInPrices(account).flatMap((dealing): OutsideCredit[] => {
    const { actionId, creditMinor, moneyMinor, at } = dealing;
    const { amountMinor: knownMinor = 0, removedMinor: earlierMinor = 0 } = discountFor(account, actionId) ?? {};
    const partMinor = Math.min(Math.max(0, creditMinor - earlierMinor), restMinor);
    const openMinor = creditMinor + moneyMinor - partMinor - earlierMinor;
    const newMinor = Math.max(0, Math.min(openMinor, removedFor(dealing, account, held) - usedMinor));
    const removedMinor = earlierMinor + newMinor;
    const shownMinor = Math.min(creditMinor, partMinor + removedMinor);
    restMinor -= partMinor;
    usedMinor += newMinor;
    offTheLinesMinor += shownMinor - partMinor;
    // A file may be an old one. A connected shop has just been read, and may have taken its discount back.
    const amountMinor = Math.max(shownMinor, account.shop ? 0 : knownMinor);
    const credit = { amountMinor, at, reference: actionId, isDiscount: true as const };
    return amountMinor > 0 ? [{ ...credit, ...(removedMinor > 0 && { removedMinor }) }] : [];
  });
  const restored = allocate(sum(falls) - restMinor, falls);
  return {
    ...account,
    items: account.items.map((item, position) => {
      const [was, paidMinor] = [known(item), item.paidMinor + (restored[position] ?? 0)];
      if (!was || paidMinor === item.paidMinor) return item;
      return { ...item, paidMinor, taxMinor: Math.round((was.taxMinor * paidMinor) / was.paidMinor) };
    }),
    shippingMinor: account.shippingMinor + (restored.at(-1) ?? 0),
    totalMinor: account.totalMinor + sum(restored) + offTheLinesMinor,
    outsideCredits: [...account.outsideCredits.filter(({ isDiscount }) => !isDiscount), ...credits],
  };
}

/** A line whose count has changed may differ by rounding alone. */
function fallOf({ quantity, paidMinor }: Item, was: Item | undefined): number {
  if (!was) return 0;
  const fallMinor = Math.round((was.paidMinor * quantity) / was.quantity) - paidMinor;
  return fallMinor > (quantity === was.quantity ? 0 : quantity) ? fallMinor : 0;
}

/** The price of the units that have just left a connected shop's order, for no other goods and no other action. */
function removedFor({ lines, at }: Dealing, account: Order, held: Order): number {
  const countIn = ({ items }: Order, itemId: string): number => items.find(({ id }) => id === itemId)?.quantity ?? 0;
  const isSwap = account.items.some(({ id, quantity }) => quantity > countIn(held, id));
  if (!account.shop || lines.length > 0 || isSwap) return 0;
  const takenByOthers = dealingsIn(held.ledger)
    .filter((other) => (other.isRefund ? other.at >= at : !other.hasFailed && (other.changed?.at ?? at) >= at))
    .flatMap((other) => other.lines);
  const prices = held.items.map(({ id, quantity, paidMinor }) =>
    shareOf(paidMinor, Math.max(0, quantity - countIn(account, id) - quantityOf(takenByOthers, id)), quantity),
  );
  return sum(prices);
}

function discountFor({ outsideCredits }: Order, actionId: string): OutsideCredit | undefined {
  return outsideCredits.find(({ reference, isDiscount }) => isDiscount && reference === actionId);
}

/** An invoice is lowered by its credit note and not in its lines, except in a connected shop, which has no other way. */
function mayBeInPrices(order: Order): Dealing[] {
  const ours = dealingsIn(order.ledger).filter(
    ({ isRefund, creditMinor, currency }) => isRefund && creditMinor > 0 && currency === order.currency,
  );
  const { unstated } = othersCredits(order, ours);
  const { confirmed } = creditsInBalance(order, unstated);
  return ours.filter((dealing) => {
    const isUnseen = unstated.includes(dealing) && !confirmed.includes(dealing);
    return discountFor(order, dealing.actionId) || (isUnseen && (order.shop || !dealing.creditNote));
  });
}
