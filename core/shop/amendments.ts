import { sum } from "../values/money.ts";
import { type Invoice, type Item, type ItemQuantity, totalOf } from "./order.ts";

/** What an approved action did to an order, kept so that an older account of the order does not undo it. */
export interface Amendment {
  proposalId: string;
  /** The lines that it touched, as they were, and those that took their place. */
  before: Item[];
  after: Item[];
  /** Units that were replaced or exchanged, and so cannot be refunded or asked for again. */
  settled: (ItemQuantity & { amountMinor: number })[];
  /** The value of goods sent free. */
  goodsMinor: number;
  /** What the lines lost in price. It was collected all the same, so it stays in the order's total. */
  differenceMinor: number;
  /** That difference, once it has gone back. */
  refund?: { at: string; receiptId: string };
  invoice?: { number: string; from: string | undefined; to: string };
}

interface Amendable {
  items: Item[];
  invoice: Invoice | null;
  shippingMinor: number;
  otherChargesMinor: number;
  totalMinor: number;
}

/** Applies each amendment that the account does not show yet. Lines that the shop has since changed are left alone. */
export function amended<Account extends Amendable>(account: Account, amendments: Amendment[]): Account {
  if (amendments.length === 0) return account;
  let { items, invoice } = account;
  for (const { before, after, invoice: reissued } of amendments) {
    if (isBehind(items, before, after)) items = replaceLines(items, before, after);
    if (reissued && invoice?.number === reissued.number && (invoice.title ?? reissued.from) === reissued.from)
      invoice = { ...invoice, title: reissued.to };
  }
  const differencesMinor = sum(amendments.map(({ differenceMinor }) => differenceMinor));
  return { ...account, items, invoice, totalMinor: totalOf({ ...account, items }) + differencesMinor };
}

function isBehind(items: Item[], before: Item[], after: Item[]): boolean {
  const isSame = (stated: Item, was: Item): boolean =>
    stated.id === was.id &&
    stated.quantity === was.quantity &&
    stated.paidMinor === was.paidMinor &&
    (stated.variantId ? stated.variantId === was.variantId : stated.name === was.name);
  const added = after.filter(({ id }) => !has(before, id));
  return before.every((was) => items.some((stated) => isSame(stated, was))) && !added.some(({ id }) => has(items, id));
}

export function replaceLines(items: Item[], before: Item[], after: Item[]): Item[] {
  const kept = items.flatMap((item) => (has(before, item.id) ? after.filter(({ id }) => id === item.id) : [item]));
  return [...kept, ...after.filter(({ id }) => !has(before, id))];
}

function has(items: Item[], wanted: string): boolean {
  return items.some(({ id }) => id === wanted);
}
