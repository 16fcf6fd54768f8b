import { sum } from "../../values/money.ts";
import { type Item, quantityOf, statedSumOf, totalOf } from "../order.ts";
import type { Order } from "../tables.ts";
import { withDiscountsAsCredits } from "./discounts.ts";
import { type Changed, changesIn, creditIn, type Dealing, dealingsIn } from "./entries.ts";

const priceOf = (items: Item[]): number => sum(items.map(({ paidMinor }) => paidMinor));
const countOf = (items: Item[]): number => sum(items.map(({ quantity }) => quantity));
const billedIn = (dealings: Dealing[]): number => sum(dealings.map(({ changed }) => changed?.billedMinor ?? 0));
const has = (items: Item[], wanted: string): boolean => items.some(({ id }) => id === wanted);

/** The shop's account with each of our changes in it once, whether or not it showed them. */
export function withOurChanges(account: Order, held: Order): Order {
  if (held.ledger.length === 0) return account;
  const [changes, dealings] = [changesIn(held.ledger), dealingsIn(held.ledger)];
  let { items, invoice, outstandingMinor } = account;
  const statedMinor = statedSumOf(account.outsideCredits, account.reportedCredits);
  // A total that holds some of our credit notes but not all may be from before these.
  const mayBeEarlier = statedMinor > 0 && statedMinor < creditIn(dealings.filter(({ creditNote }) => creditNote));
  const [shown, behind, evenedOut]: [Dealing[], Dealing[], Dealing[]] = [[], [], []];
  for (const change of changes) {
    const outdated = linesBehind(items, change, changes, held);
    if (outdated) items = replaceLines(items, outdated, withDispatchOf(outdated, change.after));
    if (outdated || change.differenceMinor > 0)
      (outdated ? behind : shown).push(...dealings.filter(({ changed }) => changed === change));
    if (!mayBeEarlier && evenOut(behind, account.items, items)) evenedOut.push(...behind.splice(0));
    invoice = reissued(invoice, change);
  }
  if (outstandingMinor !== null) outstandingMinor += billedIn(behind);
  const restored = withCancelledUnits(items, held, dealings);
  const order = { ...account, items: restored.items, invoice, outstandingMinor };
  // A shop that has lowered its lines has lowered its balance with them, which is our credit and no payment.
  const isUnlisted = ({ actionId, creditMinor, creditNote }: Dealing): boolean => {
    const isListed = account.outsideCredits.some(({ reference }) => reference === actionId);
    return creditMinor > 0 && !isListed && !(creditNote && statedMinor > 0);
  };
  const unlisted = [...shown, ...restored.shown].filter(isUnlisted);
  // An invoice is lowered only by its credit note, which may lag behind the lines. Any other fall is asked about.
  const fallMinor = (held.outstandingMinor ?? held.totalMinor) - (outstandingMinor ?? 0);
  const hasFallen = held.shop !== null || fallMinor === creditIn(unlisted);
  const lowered = [...unlisted.filter(({ creditNote }) => hasFallen || !creditNote), ...evenedOut.filter(isUnlisted)];
  const replayed = {
    ...order,
    outsideCredits: [
      ...account.outsideCredits,
      ...lowered.map(({ actionId, creditMinor, at }) => ({ amountMinor: creditMinor, at, reference: actionId })),
    ],
    totalMinor: totalOf(order) + differencesIn(held),
  };
  return withDiscountsAsCredits(replayed, held);
}

/** After changes there and back, the lines and the balance read the same whether or not the shop has heard of them. */
function evenOut(changes: Dealing[], stated: Item[], replayed: Item[]): boolean {
  const isSame = (line: Item): boolean =>
    stated.some(
      ({ variantId, quantity, paidMinor }) =>
        variantId === line.variantId && quantity === line.quantity && paidMinor === line.paidMinor,
    );
  return billedIn(changes) === creditIn(changes) && replayed.every(isSame);
}

export function differencesIn({ ledger }: Pick<Order, "ledger">): number {
  return sum(changesIn(ledger).map(({ differenceMinor }) => differenceMinor));
}

export function reissued(invoice: Order["invoice"], { invoice: change }: Changed): Order["invoice"] {
  const isBehind = change && invoice?.number === change.number && (invoice.title ?? change.from) === change.from;
  return isBehind ? { ...invoice, title: change.to } : invoice;
}

/** The lines that do not show a change yet, or show its new goods at the old price. Others are the shop's own doing. */
function linesBehind(items: Item[], { before, after }: Changed, all: Changed[], held: Order): Item[] | undefined {
  const touched = all.flatMap((change) => [...change.before, ...change.after]);
  const isLike = (stated: Item, ours: Item): boolean =>
    stated.variantId ? stated.variantId === ours.variantId : stated.name === ours.name;
  const own = items.filter(
    (item) =>
      has([...before, ...after], item.id) ||
      (!has([...held.items, ...touched], item.id) && after.some((ours) => isLike(item, ours))),
  );
  if (own.length === 0 || priceOf(own) !== priceOf(before) || countOf(own) !== countOf(before)) return undefined;
  const isAsBefore = own.every((item) => before.some((was) => was.id === item.id && isLike(item, was)));
  const isAtOldPrice =
    priceOf(after) !== priceOf(before) && own.every((item) => touched.some((ours) => isLike(item, ours)));
  return isAsBefore || isAtOldPrice ? own : undefined;
}

/** What the shop says has left is spread over the lines that stand for its own. */
function withDispatchOf(stated: Item[], lines: Item[]): Item[] {
  const left = new Map(stated.map(({ id, shippedQuantity }) => [id, shippedQuantity]));
  const splitFrom = (id: string): string => (left.has(id) ? id : id.replace(/\.\d+$/, ""));
  const kept = (line: Item): number => Number(left.has(line.id));
  const counts = new Map<Item, number | undefined>();
  for (const line of lines.toSorted((a, b) => kept(b) - kept(a))) {
    const count = left.get(splitFrom(line.id));
    counts.set(line, count && Math.min(count, line.quantity));
    if (count) left.set(splitFrom(line.id), Math.max(0, count - line.quantity));
  }
  return lines.map((line) => ({ ...line, shippedQuantity: counts.get(line) }));
}

/** Cancelled units stay on their line, and the ledger takes them off. A shop that has dropped them gets them back. */
function withCancelledUnits(stated: Item[], held: Order, dealings: Dealing[]): { items: Item[]; shown: Dealing[] } {
  const cancellations = dealings.filter(
    (each) => each.kind === "cancellation" && each.moneyMinor + each.creditMinor > 0,
  );
  for (let count = cancellations.length; count > 0; count--) {
    const shown = cancellations.slice(0, count);
    const units = shown.flatMap(({ lines }) => lines);
    const whole = held.items.filter(({ id }) => quantityOf(units, id) > 0);
    const lacksThem = whole.every(({ id, quantity, paidMinor }) => {
      const line = stated.filter((item) => item.id === id);
      const goneMinor = sum(units.map(({ itemId, amountMinor }) => (itemId === id ? amountMinor : 0)));
      const isRepriced = Math.abs(priceOf(line) - (paidMinor - goneMinor)) <= quantity;
      return countOf(line) === quantity - quantityOf(units, id) && isRepriced;
    });
    if (whole.length === 0 || !lacksThem) continue;
    const lines = whole.map((was) => {
      const { quantity, paidMinor, taxMinor } = was;
      return { ...(stated.find(({ id }) => id === was.id) ?? was), quantity, paidMinor, taxMinor };
    });
    const present = stated.filter(({ id }) => has(whole, id));
    return { items: replaceLines(stated, present, lines), shown };
  }
  return { items: stated, shown: [] };
}

export function replaceLines(items: Item[], before: Item[], after: Item[]): Item[] {
  const kept = items.flatMap((item) => (has(before, item.id) ? after.filter(({ id }) => id === item.id) : [item]));
  return [...kept, ...after.filter(({ id }) => !has(before, id))];
}
