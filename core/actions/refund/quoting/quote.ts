import type { RefundRules, RuleName } from "../../../policies/revisions/document.ts";
import { type Item, type ItemQuantity, type OrderStatus, quantityOf } from "../../../shop/order.ts";
import { addDays, type Day } from "../../../values/dates.ts";
import { allocate, sum } from "../../../values/money.ts";
import type { Refusal, Review } from "../../../wording/refunds.ts";
import { type Balance, balanceOf, type EarlierRefund, type RefundLine } from "./balance.ts";

/** All that a quote reads of an order, and so all that the digest covers of it. */
export interface OrderFacts {
  status: OrderStatus;
  deliveredOn: Day | null;
  items: Pick<Item, "id" | "category" | "quantity" | "paidMinor" | "taxMinor">[];
  shippingMinor: number;
  returned: ItemQuantity[];
  /** Came back unfit to sell. */
  damaged?: ItemQuantity[];
  earlier: EarlierRefund[];
  /** What changes have cost: differences paid back, which the lines already leave out, and goods sent free. */
  changes?: { differencesMinor: number; goodsMinor: number };
  /** An imported refund total awaits staff's confirmation. */
  unclear?: true;
  /** Why the lines do not tell what can be refunded. */
  obstacle?: "not_paid" | "partly_paid" | "partly_dispatched" | "amounts_unclear" | "disputed";
}

export interface QuoteInputs {
  facts: OrderFacts;
  /** Null asks for everything that can be refunded. */
  wanted: ItemQuantity[] | null;
  /** The day of the first request, so that our delay never costs the customer. */
  requestedOn: Day;
}

export interface Offer {
  outcome: "eligible" | "awaiting_return";
  kind: "return" | "cancellation";
  lines: RefundLine[];
  shippingMinor: number;
  amountMinor: number;
  taxMinor: number;
  excludedItemIds: string[];
  lastDay: Day | null;
}

export type Quote = Offer | { outcome: "refused"; refusal: Refusal } | { outcome: "review"; review: Review };

const refuse = (refusal: Refusal): Quote => ({ outcome: "refused", refusal });

/** Pure, so that a saved quote can be replayed under other rules. */
export function quote({ facts, wanted, requestedOn }: QuoteInputs, rules: RefundRules | null): Quote {
  const { obstacle = facts.status === "unpaid" ? "not_paid" : undefined } = facts;
  if (obstacle === "not_paid") return refuse({ code: obstacle });
  const balance = balanceOf(facts.items, facts.shippingMinor, facts.earlier);
  const left = balance.lines.filter(({ quantity }) => quantity > 0);
  if (sum(left.map(({ amountMinor }) => amountMinor)) + balance.shippingMinor === 0 || left.length === 0)
    return whyNothingIsLeft(facts, wanted);
  if (obstacle) return { outcome: "review", review: obstacle };
  if (facts.status === "cancelled") return { outcome: "review", review: "order_cancelled" };
  if (!rules) return { outcome: "review", review: "no_rules" };
  if (facts.status === "shipped") return refuse({ code: "in_transit" });
  if (facts.status === "paid" && !rules.cancelBeforeDispatch) return refuse({ code: "no_cancellation" });

  const asked = wanted
    ? [...new Set(wanted.map(({ itemId }) => itemId))].map((itemId) => ({
        itemId,
        quantity: quantityOf(wanted, itemId),
      }))
    : left;
  if (asked.every(({ itemId }) => quantityOf(left, itemId) === 0)) return whyNothingIsLeft(facts, wanted);
  if (asked.some(({ itemId, quantity }) => quantity > quantityOf(left, itemId))) return refuse({ code: "too_many" });
  const isExcluded = (itemId: string): boolean =>
    facts.items.some(({ id, category = "" }) => id === itemId && rules.excludedCategories.includes(category));
  const excludedItemIds = asked.map(({ itemId }) => itemId).filter(isExcluded);
  const allowed = asked.filter(({ itemId }) => !isExcluded(itemId));
  if (allowed.length === 0) return refuse({ code: "excluded", itemIds: excludedItemIds });

  const offer = (
    terms: Pick<Offer, "outcome" | "kind" | "lastDay">,
    chosen: ItemQuantity[],
    withShipping: boolean,
  ): Quote => {
    const price = priceOf(facts, balance, chosen, withShipping, terms.kind === "return" ? rules.restockingPercent : 0);
    return price.amountMinor > 0 ? { ...terms, ...price, excludedItemIds } : refuse({ code: "nothing_left" });
  };
  if (facts.status === "paid")
    return offer({ outcome: "eligible", kind: "cancellation", lastDay: null }, allowed, true);

  if (!facts.deliveredOn) return { outcome: "review", review: "delivery_unknown" };
  const lastDay = addDays(facts.deliveredOn, rules.windowDays);
  if (requestedOn > lastDay)
    return refuse({ code: "window_closed", deliveredOn: facts.deliveredOn, lastDay, windowDays: rules.windowDays });
  const arrived = rules.needsReturn ? arrivedOf(allowed, facts.returned, balance) : allowed;
  if (arrived.length === 0 && isAnyDamaged(facts, allowed)) return { outcome: "review", review: "return_damaged" };
  return arrived.length > 0
    ? offer({ outcome: "eligible", kind: "return", lastDay }, arrived, rules.refundsShipping)
    : offer({ outcome: "awaiting_return", kind: "return", lastDay }, allowed, rules.refundsShipping);
}

function whyNothingIsLeft({ status, earlier }: OrderFacts, wanted: ItemQuantity[] | null): Quote {
  if (status === "cancelled") return refuse({ code: "already_cancelled" });
  const isAsked = ({ itemId }: RefundLine): boolean => !wanted || quantityOf(wanted, itemId) > 0;
  const settling = earlier.filter(({ lines }) => !lines || lines.some(isAsked));
  const isInKind = settling.length > 0 && settling.every(({ inKind }) => inKind);
  return refuse({ code: isInKind ? "settled_in_kind" : "nothing_left" });
}

export function isAnyDamaged({ damaged = [] }: OrderFacts, asked: ItemQuantity[]): boolean {
  return asked.some(({ itemId }) => quantityOf(damaged, itemId) > 0);
}

function arrivedOf(asked: ItemQuantity[], returned: ItemQuantity[], balance: Balance): ItemQuantity[] {
  return balance.lines
    .map(({ itemId, refundedQuantity }) => ({
      itemId,
      quantity: Math.min(quantityOf(asked, itemId), quantityOf(returned, itemId) - refundedQuantity),
    }))
    .filter(({ quantity }) => quantity > 0);
}

/** The last unit of a line takes what rounding left, and the last items of an order take its shipping. */
function priceOf(
  facts: OrderFacts,
  balance: Balance,
  chosen: ItemQuantity[],
  withShipping: boolean,
  feePercent: number = 0,
): Pick<Offer, "lines" | "shippingMinor" | "amountMinor" | "taxMinor"> {
  const shareOf = (amountMinor: number, part: number, whole: number): number =>
    allocate(amountMinor, [part, whole - part])[0] ?? 0;
  const lines = balance.lines.flatMap(({ itemId, quantity: left, amountMinor }) => {
    const quantity = quantityOf(chosen, itemId);
    return quantity > 0 ? [{ itemId, quantity, amountMinor: shareOf(amountMinor, quantity, left) }] : [];
  });
  const keepsNothing = !facts.earlier.some(({ inKind }) => inKind);
  const takesTheRest =
    keepsNothing && balance.lines.every(({ itemId, quantity }) => quantityOf(chosen, itemId) === quantity);
  const shippingMinor = withShipping && takesTheRest ? balance.shippingMinor : 0;
  const taxes = facts.items.map(({ id, taxMinor, paidMinor }) =>
    shareOf(taxMinor, lines.find(({ itemId }) => itemId === id)?.amountMinor ?? 0, paidMinor),
  );
  const goodsMinor = sum(lines.map(({ amountMinor }) => amountMinor));
  // The lines keep their whole price, so the fee is never offered again. Its rounding favours the customer.
  const dueMinor = goodsMinor - Math.floor((goodsMinor * feePercent) / 100);
  return {
    lines,
    shippingMinor,
    amountMinor: dueMinor + shippingMinor,
    taxMinor: dueMinor === goodsMinor ? sum(taxes) : shareOf(sum(taxes), dueMinor, goodsMinor),
  };
}

export type Priced = Pick<Offer, "lines" | "shippingMinor" | "amountMinor"> & { loweredFromMinor?: number | null };

/** What the quoted amount leaves out of its lines. */
export function restockingFeeOf({ lines, shippingMinor, amountMinor, loweredFromMinor }: Priced): number {
  return sum(lines.map((line) => line.amountMinor)) + shippingMinor - (loweredFromMinor ?? amountMinor);
}

/** The rules that a quote turned on, whose sections a reply cites. */
export function rulesBehind(result: Quote): RuleName[] {
  if (result.outcome === "review") return [];
  if (result.outcome === "refused") {
    const byRefusal: Partial<Record<Refusal["code"], RuleName>> = {
      window_closed: "window",
      excluded: "exclusions",
      in_transit: "cancellation",
      no_cancellation: "cancellation",
    };
    const rule = byRefusal[result.refusal.code];
    return rule ? [rule] : [];
  }
  const exclusions: RuleName[] = result.excludedItemIds.length > 0 ? ["exclusions"] : [];
  if (result.kind === "cancellation") return ["cancellation", ...exclusions];
  return [
    ...(result.outcome === "awaiting_return" ? (["return", "window"] as const) : (["window", "shipping"] as const)),
    ...exclusions,
  ];
}

export function isOffer(result: Quote): result is Offer {
  return result.outcome === "eligible" || result.outcome === "awaiting_return";
}

/** The money that has gone back. */
export function earlierMinorOf({ earlier, changes }: OrderFacts): number {
  return sum(earlier.map(({ amountMinor, inKind }) => (inKind ? 0 : amountMinor))) + (changes?.differencesMinor ?? 0);
}

/** What counts toward limits and the quorum. */
export function costSoFar(facts: OrderFacts): number {
  return earlierMinorOf(facts) + (facts.changes?.goodsMinor ?? 0);
}
