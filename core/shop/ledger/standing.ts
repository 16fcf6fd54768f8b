import { DAY_MS } from "../../values/dates.ts";
import { sum } from "../../values/money.ts";
import {
  collectedOf,
  type Item,
  type ItemQuantity,
  type OutsideCredit,
  type OutsideRefund,
  quantityOf,
  type ReportedTotal,
  shippedOf,
} from "../order.ts";
import type { Order } from "../tables.ts";
import type { EarlierRefund, RefundLine } from "./balance.ts";
import { type Changed, changesIn, type Dealing, dealingsIn } from "./entries.ts";
import { creditsInBalance, othersCredits, othersRefunds } from "./reported.ts";

/** Units sent in exchange or as a replacement, less those that a later action took. */
interface SentUnits extends RefundLine {
  deliveredAt: Date | null;
}

export interface LineStanding {
  item: Item;
  /** What still stands after cancellations. */
  quantity: number;
  cancelled: number;
  /** Null where the shop says only that some have not left. */
  shipped: number | null;
  /** Received in good condition, in all, and how many of those were exchanged or replaced. */
  back: number;
  exchanged: number;
  /** Taken by a change that has begun. */
  held: number;
  /** Cancelled, refunded or credited by us. */
  settled: number;
  sent: SentUnits[];
}

/** Money and credit count from the moment that their action begins, and until it fails. */
export interface Standing {
  lines: LineStanding[];
  /** What we did, oldest first. */
  dealings: Dealing[];
  /** Refunds and credits, ours and the shop's, as they bear on the lines. */
  earlier: EarlierRefund[];
  outsideRefunds: OutsideRefund[];
  outsideCredits: OutsideCredit[];
  collectedMinor: number;
  owedMinor: number;
  paidBackMinor: number;
  /** The part of that which has reached the customer. */
  refundedMinor: number;
  creditedMinor: number;
  /** The parts of those two that were changes' differences, which the lines already leave out. */
  differences: { moneyMinor: number; creditMinor: number };
  sentFreeMinor: number;
  /** What a failed step has left with the merchant, and is the customer's. */
  dueBackMinor: number;
  /** The most that can still be given, in money and credit together. */
  leftMinor: number;
  /** An approver must say whether these are ours before anything more is given. */
  unclearTotal: ReportedTotal | undefined;
  unclearCredits: Dealing[];
  /** The most of those credits that the shop's account can hold. */
  unclearCreditsMinor: number;
  /** The order's currency has changed since we gave some of it back, so the amounts cannot be compared. */
  mixesCurrencies: boolean;
}

function total<Key extends string>(all: Record<Key, number>[], key: Key): number {
  return sum(all.map((each) => each[key]));
}

/** Where an order stands, from what its shop says and what we did. Whatever asks what is left asks this. */
export function standing(order: Order): Standing {
  const dealings = dealingsIn(order.ledger);
  const comparable = dealings.filter(({ currency }) => currency === order.currency);
  // Once a connected shop has made a change, its own account holds the money.
  const ours = comparable.filter(({ changed }) => !changed || changed.differenceMinor > 0);
  const changes = ours.filter(({ isRefund }) => !isRefund);
  const [refunds, credits] = [othersRefunds(order, ours), othersCredits(order, ours)];
  const inBalance = creditsInBalance(order, credits.unstated);

  const paidMinor = Math.max(
    0,
    collectedOf(order) - total(inBalance.confirmed, "creditMinor") - inBalance.unclearMinor,
  );
  const collectedInVainMinor = sum(ours.map(collectedInVain));
  const creditedMinor = total(ours, "creditMinor") + total(credits.outside, "amountMinor");
  const outsideMinor = total(refunds.outside, "amountMinor");
  const paidBackMinor = total(ours, "moneyMinor") + outsideMinor;
  // The shop's own cancellation ends the debt. Ours takes off only what it credits.
  const isWrittenOff = order.status === "cancelled" && (!order.stoppedAt || order.shop !== null);
  const owedMinor = isWrittenOff ? 0 : Math.max(0, order.totalMinor - paidMinor - creditedMinor);
  const { earlier, dueBackMinor } = againstLines(order, ours, refunds.outside, credits.outside);
  const withinCostMinor = Math.min(paidMinor + owedMinor, order.totalMinor - creditedMinor);
  return {
    lines: order.items.map((item) => lineOf(order, item, dealings)),
    dealings,
    earlier,
    outsideRefunds: refunds.outside,
    outsideCredits: credits.outside,
    collectedMinor: paidMinor + collectedInVainMinor,
    owedMinor,
    paidBackMinor,
    refundedMinor: sum(ours.map(({ done, moneyMinor }) => (done.pay ? moneyMinor : 0))) + outsideMinor,
    creditedMinor,
    differences: { moneyMinor: total(changes, "moneyMinor"), creditMinor: total(changes, "creditMinor") },
    sentFreeMinor: sum(dealings.map(({ changed, goodsMinor }) => (changed ? goodsMinor : 0))),
    dueBackMinor,
    leftMinor: Math.max(0, withinCostMinor + collectedInVainMinor - paidBackMinor),
    unclearTotal: refunds.unclear,
    unclearCredits: [...credits.unclear, ...inBalance.unclear],
    unclearCreditsMinor: credits.unclearMinor + inBalance.unclearMinor,
    mixesCurrencies: dealings.some((each) => !comparable.includes(each) && each.moneyMinor + each.creditMinor > 0),
  };
}

export function withRefunded(order: Order): Order & Pick<Standing, "refundedMinor"> {
  return { ...order, refundedMinor: standing(order).refundedMinor };
}

/** The lines as they are to be packed: without what was cancelled. */
export function standingItems(order: Order): Item[] {
  if (order.ledger.length === 0 || order.status === "cancelled" || order.stoppedAt) return order.items;
  return standing(order).lines.flatMap(({ item, quantity }) => (quantity > 0 ? { ...item, quantity } : []));
}

/** Collected for a change that then failed. It is no part of the order's total, and is due back. */
export function collectedInVain({ hasFailed, changed, done }: Dealing): number {
  return hasFailed && !changed ? (done.collect?.amountMinor ?? 0) : 0;
}

function takesUnits({ isRefund, moneyMinor, creditMinor }: Dealing): boolean {
  return isRefund && moneyMinor + creditMinor > 0;
}

/** Money that names no units first makes good what a failed step left unpaid, and only then lowers the lines. */
function againstLines(
  { outsideCredits: stated }: Order,
  ours: Dealing[],
  refunds: OutsideRefund[],
  credits: OutsideCredit[],
): Pick<Standing, "earlier" | "dueBackMinor"> {
  const unpaid = ours
    .filter(({ hasFailed }) => hasFailed)
    .map((dealing) => {
      const dueMinor = dealing.changed?.differenceMinor ?? (dealing.isCredited ? dealing.creditMinor : 0);
      // An exception takes no units, so what it failed to pay is still in the lines.
      const hasSettled = dealing.isRefund && dealing.isCredited && dealing.lines.length > 0;
      const declinedMinor = hasSettled ? (dealing.begun.pay?.amountMinor ?? 0) : 0;
      return { at: dealing.at, amountMinor: dueMinor - dealing.creditMinor + declinedMinor + collectedInVain(dealing) };
    });
  const given: (EarlierRefund & { at: string })[] = [
    ...refunds,
    ...credits.map((credit) => ({ ...credit, creditMinor: credit.amountMinor })),
    ...ours.filter(takesUnits).map(({ actionId, at, kind, lines, shippingMinor, moneyMinor, creditMinor }) => ({
      ...{ at, lines, shippingMinor, creditMinor, amountMinor: moneyMinor + creditMinor },
      otherChargesMinor: stated.find(({ reference }) => reference === actionId)?.removedMinor,
      ...((kind === "cancellation" || kind === "claim") && ({ unreturned: kind } as const)),
    })),
  ];
  let madeGoodMinor = 0;
  const earlier = given
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ at, amountMinor, creditMinor, lines, shippingMinor = 0, otherChargesMinor = 0, unreturned }) => {
      const dueMinor = sum(unpaid.map((each) => (each.at <= at ? each.amountMinor : 0))) - madeGoodMinor;
      const goodMinor = lines?.length ? 0 : Math.min(dueMinor, amountMinor - shippingMinor - otherChargesMinor);
      madeGoodMinor += goodMinor;
      // Digests cover these, so a part that does not apply is left out.
      return {
        amountMinor,
        ...(creditMinor && { creditMinor }),
        ...(lines?.length && { lines }),
        ...(shippingMinor && { shippingMinor }),
        ...(otherChargesMinor + goodMinor > 0 && { otherChargesMinor: otherChargesMinor + goodMinor }),
        ...(unreturned && { unreturned }),
      };
    });
  return { earlier, dueBackMinor: total(unpaid, "amountMinor") - madeGoodMinor };
}

function unitsIn(dealings: Dealing[], itemId: string): number {
  return sum(dealings.map(({ lines }) => quantityOf(lines, itemId)));
}

/** Units that came back, and for which new ones were sent. They stay in the warehouse's count, and serve nothing else. */
export function exchangedIn(order: Order, dealings: Dealing[]): ItemQuantity[] {
  return dealings.flatMap(({ kind, changed, goodsMinor, lines }) => {
    if (!changed) return [];
    return kind === "exchange" && goodsMinor === 0 ? lines : replacedAndBack(order, changed);
  });
}

/** Whatever came back before a replacement arrived, and cannot be any other unit, is what it replaced. */
function replacedAndBack(order: Order, change: Changed): ItemQuantity[] {
  // The order holds only its latest delivery. Each change has kept the one before.
  const earlier = changesIn(order.ledger).map(({ deliveredAt }) => deliveredAt);
  return (change.othersBack ?? []).map(({ itemId, quantity: others }) => {
    const arrivedAt = deliveryAfter(order, itemId, change, earlier)?.toISOString();
    const since = order.ledger.flatMap((entry) =>
      entry.type === "received" && arrivedAt && entry.at >= arrivedAt ? entry.lines : [],
    );
    const beyond = quantityOf(order.returned, itemId) - quantityOf(since, itemId) - others;
    return { itemId, quantity: Math.min(Math.max(0, beyond), quantityOf(change.sent, itemId)) };
  });
}

/** For `Changed`, when these units are about to be sent again. */
export function othersBackOf(order: Order, replaced: ItemQuantity[]): ItemQuantity[] {
  return standing(order).lines.flatMap(({ item: { id }, quantity, shipped, exchanged, sent }) => {
    const onTheirWay = sent.filter(({ deliveredAt }) => !deliveredAt);
    const others = (shipped ?? quantity) - quantityOf([...replaced, ...onTheirWay], id) + exchanged;
    return quantityOf(replaced, id) > 0 ? { itemId: id, quantity: others } : [];
  });
}

function lineOf(order: Order, item: Item, dealings: Dealing[]): LineStanding {
  const refunds = dealings.filter(takesUnits);
  const cancellations = refunds.filter(({ kind }) => kind === "cancellation");
  const changing = dealings.filter(({ isRefund, changed, hasFailed }) => !isRefund && !changed && !hasFailed);
  const cancelled = Math.min(item.quantity, unitsIn(cancellations, item.id));
  const shipped = shippedOf(order, item);
  const [back, exchanged] = [quantityOf(order.returned, item.id), quantityOf(exchangedIn(order, dealings), item.id)];
  return {
    item,
    quantity: item.quantity - cancelled,
    cancelled,
    shipped: shipped && Math.min(shipped, item.quantity - cancelled),
    back,
    exchanged,
    held: unitsIn(changing, item.id),
    settled: unitsIn(refunds, item.id),
    sent: sentOn(order, item, dealings, back - exchanged),
  };
}

function sentOn(order: Order, item: Item, dealings: Dealing[], back: number): SentUnits[] {
  let sent: SentUnits[] = [];
  let originals = item.quantity;
  for (const dealing of dealings) {
    const { changed, lines, at } = dealing;
    let taken = changed || takesUnits(dealing) ? quantityOf(lines, item.id) : 0;
    sent = sent.flatMap((units) => {
      const gone = units.deliveredAt && units.deliveredAt <= new Date(at) ? Math.min(taken, units.quantity) : 0;
      taken -= gone;
      return gone < units.quantity ? { ...units, quantity: units.quantity - gone } : [];
    });
    for (const units of changed?.sent.filter(({ itemId }) => itemId === item.id) ?? []) {
      // What was replaced may still be sent back, so its return says nothing of the replacement.
      if (dealing.kind === "exchange") originals = Math.max(0, originals - units.quantity);
      // With more back than the first delivery left there, these must have arrived too.
      const deliveredAt =
        changed && (deliveryAfter(order, item.id, changed) ?? (back > originals && new Date(changed.at)));
      sent.push({ ...units, deliveredAt: deliveredAt || null });
    }
  }
  return sent;
}

/** Staff may give a delivery only its day, so one on the day of the change counts if it is news. */
function deliveryAfter(
  order: Order,
  itemId: string,
  { at, deliveredAt = at }: Changed,
  known: (string | undefined)[] = [],
): Date | undefined {
  const since = Math.max(Date.parse(deliveredAt), Date.parse(at) - DAY_MS);
  const parcels = order.shipments.filter(({ lines }) => !lines || quantityOf(lines, itemId) > 0);
  const times = [...parcels.map((parcel) => parcel.deliveredAt), ...known].map((time) => Date.parse(time ?? ""));
  const later = [...times, Number(order.deliveredAt)].filter((time) => time > since);
  return later.length > 0 ? new Date(Math.min(...later)) : undefined;
}

/** The cap that every plan is held against, however its lines were priced. Tips given back took nothing from the goods. */
export function canGive(order: Order, valueMinor: number): boolean {
  const { leftMinor, outsideRefunds } = standing(order);
  return valueMinor <= leftMinor + sum(outsideRefunds.map(({ otherChargesMinor = 0 }) => otherChargesMinor));
}
