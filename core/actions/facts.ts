import type { Tx } from "../platform/db/store.ts";
import { withCategories } from "../shop/catalogue/lookups.ts";
import type { EarlierRefund } from "../shop/ledger/balance.ts";
import { exchangedIn, type LineStanding, standing } from "../shop/ledger/standing.ts";
import {
  deliveredAtOf,
  type Item,
  type ItemQuantity,
  isDispatched,
  type OrderStatus,
  quantityOf,
} from "../shop/order.ts";
import type { Order } from "../shop/tables.ts";
import { type Day, dayOf } from "../values/dates.ts";
import { sum } from "../values/money.ts";

interface LineFacts extends Pick<Item, "id" | "category" | "quantity" | "paidMinor" | "taxMinor"> {
  /** Still to be sent, on an order that has partly left. */
  unshipped?: number;
  /** Where its own parcels give another day than the order does. */
  deliveredOn?: Day;
  /** Units that arrived later, in exchange or as a replacement. */
  resent?: { quantity: number; deliveredOn: Day };
}

/** All that a plan of any kind reads of an order's standing. Digests cover it, so what does not apply is left out. */
export interface OrderFacts {
  status: OrderStatus;
  deliveredOn: Day | null;
  items: LineFacts[];
  shippingMinor: number;
  /** Received back, and neither exchanged nor replaced. */
  returned: ItemQuantity[];
  /** Came back unfit to sell. */
  damaged?: ItemQuantity[];
  earlier: EarlierRefund[];
  /** What changes have cost: differences given back, which the lines already leave out, and goods sent free. */
  changes?: { differencesMinor: number; goodsMinor: number; creditMinor?: number };
  unpaid?: { owedMinor: number; isInvoiced: boolean };
  /** An imported refund total or balance awaits staff's confirmation. */
  unclear?: true;
  /** Why the lines do not tell what can be given. */
  obstacle?: "not_paid" | "partly_paid" | "partly_dispatched" | "amounts_unclear" | "disputed";
}

/** A line with no category of its own takes the catalogue's. */
export async function readFacts(tx: Tx, order: Order, timeZone: string): Promise<OrderFacts> {
  return factsOf({ ...order, items: await withCategories(tx, order.items) }, timeZone);
}

export function factsOf(order: Order, timeZone: string): OrderFacts {
  const now = standing(order);
  const { lines, owedMinor, differences, sentFreeMinor: goodsMinor } = now;
  const deliveredOn = order.deliveredAt && dayOf(order.deliveredAt, timeZone);
  const onTheirWay = lines.flatMap(({ sent }) => sent.filter(({ deliveredAt }) => !deliveredAt));
  const inKind = onTheirWay.map(({ itemId, quantity, amountMinor }) => ({
    amountMinor,
    lines: [{ itemId, quantity, amountMinor }],
    inKind: true as const,
  }));
  const exchanged = exchangedIn(order, now.dealings);
  const { moneyMinor: differencesMinor, creditMinor } = differences;
  const isShort = order.status === "cancelled" && now.collectedMinor + now.creditedMinor < order.totalMinor;
  const obstacle =
    (order.disputed && "disputed") ||
    (isShort && (now.collectedMinor > 0 ? "partly_paid" : "not_paid")) ||
    ((order.amountsUnclear || now.mixesCurrencies) && "amounts_unclear") ||
    (lines.some(({ shipped }) => shipped === null) && "partly_dispatched");
  return {
    status: order.status,
    deliveredOn,
    items: lines.map((line) => lineFactsOf(order, line, deliveredOn, timeZone)),
    shippingMinor: order.shippingMinor,
    returned: order.returned
      .map(({ itemId, quantity }) => ({ itemId, quantity: quantity - quantityOf(exchanged, itemId) }))
      .filter(({ quantity }) => quantity > 0),
    ...(order.damaged.length > 0 && { damaged: order.damaged }),
    earlier: [...now.earlier, ...inKind],
    ...(differencesMinor + creditMinor + goodsMinor > 0 && {
      changes: { differencesMinor, goodsMinor, ...(creditMinor > 0 && { creditMinor }) },
    }),
    ...(owedMinor > 0 && { unpaid: { owedMinor, isInvoiced: order.invoice !== null } }),
    ...((now.unclearTotal || now.unclearCredits.length > 0) && { unclear: true }),
    ...(obstacle && { obstacle }),
  };
}

function lineFactsOf(order: Order, line: LineStanding, orderDay: Day | null, timeZone: string): LineFacts {
  const { id, category, quantity, paidMinor, taxMinor } = line.item;
  const unshipped = isDispatched(order) ? line.quantity - (line.shipped ?? line.quantity) : 0;
  const deliveredAt = deliveredAtOf(order, line.item);
  const deliveredOn = deliveredAt && dayOf(deliveredAt, timeZone);
  const arrived = line.sent.filter((units) => units.deliveredAt);
  const resentAt = arrived.at(-1)?.deliveredAt;
  return {
    ...{ id, category, quantity, paidMinor, taxMinor },
    ...(unshipped > 0 && { unshipped }),
    ...(deliveredOn && deliveredOn !== orderDay && { deliveredOn }),
    ...(resentAt && { resent: { quantity: quantityOf(arrived, id), deliveredOn: dayOf(resentAt, timeZone) } }),
  };
}

/** What is given back: `amountMinor` in money, and the rest off the unpaid balance. */
export interface Given {
  amountMinor: number;
  creditMinor?: number;
  creditNote?: boolean;
}

/** Credit first, money second. Before an invoice exists there is nothing to write a credit note against. */
export function creditFirst(valueMinor: number, { unpaid }: OrderFacts): Given {
  const creditMinor = Math.min(valueMinor, unpaid?.owedMinor ?? 0);
  return {
    amountMinor: valueMinor - creditMinor,
    ...(creditMinor > 0 && { creditMinor, creditNote: unpaid?.isInvoiced }),
  };
}

/** No money goes back, so it is called a credit. */
export function isOnlyCredit({ amountMinor, creditMinor = 0 }: Given): boolean {
  return creditMinor > 0 && amountMinor === 0;
}

export function worthOf({ amountMinor, creditMinor = 0 }: Given): number {
  return amountMinor + creditMinor;
}

/** The money that has gone back. */
export function earlierMinorOf({ earlier, changes }: OrderFacts): number {
  const paid = earlier.map(({ amountMinor, creditMinor = 0, inKind }) => (inKind ? 0 : amountMinor - creditMinor));
  return sum(paid) + (changes?.differencesMinor ?? 0);
}

/** What counts toward limits and the quorum. */
export function costSoFar(facts: OrderFacts): number {
  const { goodsMinor = 0, creditMinor = 0 } = facts.changes ?? {};
  return earlierMinorOf(facts) + sum(facts.earlier.map((each) => each.creditMinor ?? 0)) + creditMinor + goodsMinor;
}
