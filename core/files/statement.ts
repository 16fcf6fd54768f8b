import { and, eq, max } from "drizzle-orm";
import { hasShop } from "../connectors/order-shop.ts";
import type { Reader } from "../customers/companies/sharing.ts";
import { auditLog } from "../merchants/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { type Standing, standing } from "../shop/ledger/standing.ts";
import { ownOrders } from "../shop/own-orders.ts";
import { dispatchOf, isOverdue } from "../shop/state.ts";
import type { Order } from "../shop/tables.ts";
import { asText, toCsv } from "../values/csv.ts";
import { type Day, dayOf, formatZonedTime } from "../values/dates.ts";
import { groupBy } from "../values/groups.ts";
import type { Language } from "../values/language.ts";
import { formatMoney, sum, toDecimal } from "../values/money.ts";
import { fileWords } from "../wording/files.ts";
import type { NewFile } from "./files.ts";

const ORDERS_IN_REPLY = 5;

export interface Statement {
  orderIds: string[];
  lines: string[];
  file: NewFile;
}

interface OpenOrder extends Standing {
  order: Order;
  dueOn: Day | null;
  isLate: boolean;
}

/** Every order that the reader may see and on which something is owed, the earliest due first. */
export async function statementFor(tx: Tx, reader: Reader, language: Language, zone: string): Promise<Statement> {
  const words = fileWords[language].statement;
  const [unpaid, importedAt] = await Promise.all([
    ownOrders(tx, reader, { only: "unpaid", offset: 0, limit: Number.MAX_SAFE_INTEGER }),
    lastImport(tx),
  ]);
  const open = unpaid
    .map((order): OpenOrder => {
      const dueOn = order.paymentDueAt && dayOf(order.paymentDueAt, zone);
      return { ...standing(order), order, dueOn, isLate: isOverdue(order, tx.now, zone) };
    })
    .filter(({ owedMinor }) => owedMinor > 0)
    .sort(
      (a, b) => Number(a.order.paymentDueAt ?? a.order.placedAt) - Number(b.order.paymentDueAt ?? b.order.placedAt),
    );
  const owedOn = (some: OpenOrder[]): number => sum(some.map(({ owedMinor }) => owedMinor));
  const byCurrency = [...groupBy(open, ({ order }) => order.currency)];
  const asOf = words.asOf(formatZonedTime(tx.now, zone), importedAt && formatZonedTime(importedAt, zone));

  const balances = byCurrency.flatMap(([currency, all]) => {
    const lateMinor = owedOn(all.filter(({ isLate }) => isLate));
    const unbilledMinor = owedOn(all.filter(({ order }) => !order.invoice && dispatchOf(order) === "not_dispatched"));
    const balance = words.balance(
      formatMoney(owedOn(all), currency),
      all.length,
      lateMinor ? formatMoney(lateMinor, currency) : null,
    );
    return unbilledMinor ? [balance, words.notBilled(formatMoney(unbilledMinor, currency))] : [balance];
  });
  const listed = open.slice(0, ORDERS_IN_REPLY).map(({ order: { id, invoice, currency }, ...it }) => {
    const credited = it.creditedMinor ? formatMoney(it.creditedMinor, currency) : null;
    return words.order(
      invoice ? `${invoice.number} (${id})` : id,
      formatMoney(it.owedMinor, currency),
      it.dueOn,
      credited,
    );
  });
  const more = open.length > listed.length ? [words.more(open.length - listed.length)] : [];
  const totals = byCurrency.map(([currency, all]) => [
    ...[words.total, "", "", "", "", "", currency, "", "", "", ""],
    toDecimal(owedOn(all), currency),
  ]);
  const note = words.columns.map((_, at) => (at === 0 ? asOf : ""));
  const rows = [words.columns, ...open.map((each) => rowOf(each, words.overdue, zone)), ...totals, note];
  return {
    orderIds: open.map(({ order }) => order.id),
    lines: [...(open.length > 0 ? balances : [words.nothingOwed]), ...listed, ...more, asOf],
    file: { name: `statement-${dayOf(tx.now, zone)}.csv`, bytes: Buffer.from(toCsv(rows)) },
  };
}

function rowOf({ order, dueOn, isLate, ...it }: OpenOrder, overdue: string, zone: string): string[] {
  const { id, purchaseOrder, invoice, currency, totalMinor } = order;
  const creditNotes = [...it.outsideCredits, ...it.dealings.map(({ done }) => done.credit)].flatMap(
    (credit) => credit?.reference ?? [],
  );
  return [
    ...[id, purchaseOrder, invoice?.number].map(asText),
    dayOf(invoice?.issuedAt ?? order.placedAt, zone),
    dueOn ?? "",
    isLate ? overdue : "",
    currency,
    ...[totalMinor, totalMinor - it.creditedMinor - it.owedMinor, it.creditedMinor].map((minor) =>
      toDecimal(minor, currency),
    ),
    asText([...new Set(creditNotes)].join(", ")),
    toDecimal(it.owedMinor, currency),
  ];
}

/** A connected shop is read all the time, and a reply says when it cannot be. */
async function lastImport(tx: Tx): Promise<Date | null> {
  if (await hasShop(tx)) return null;
  const [last] = await tx
    .select({ at: max(auditLog.at) })
    .from(auditLog)
    .where(and(eq(auditLog.subject, tx.merchantId), eq(auditLog.action, "order.imported")));
  return last?.at ?? null;
}
