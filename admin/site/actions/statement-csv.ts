import { decisionsOn } from "../../../core/approvals/records.ts";
import { withCustomerNames } from "../../../core/customers/names.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { type StatementLine, totalsOf } from "../../../core/reports/statement.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { toDecimal } from "../../../core/values/money.ts";
import { asText } from "../ui/csv.ts";
import { actorNames } from "../ui/labels.tsx";
import { currentVisit } from "../visit.ts";

const COLUMNS = [
  "list",
  "customer",
  "customer_name",
  "order",
  "invoice",
  "amount",
  "tax",
  "currency",
  "approvers",
  "paid_date",
  "reference",
  "simulated",
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string>>;

/** Totals come only when asked for, since a program that adds up the column would count them too. */
export async function statementRows(tx: Tx, lines: StatementLine[], withTotals: boolean): Promise<unknown[][]> {
  const { timeZone } = currentVisit().merchant;
  const nameOf = await actorNames(tx);
  const rows: Row[] = [];
  for (const line of await withCustomerNames(tx, lines)) {
    const { id, list, orderId, doneAt, reference } = line;
    const [order, approvals] = await Promise.all([findOrder(tx, orderId), decisionsOn(tx, id)]);
    rows.push({
      list,
      customer: asText(line.customerId),
      customer_name: line.customerName ?? undefined,
      order: asText(orderId),
      invoice: asText(order?.invoice?.number),
      ...amountsOf(line),
      approvers: approvals.map(({ approverId }) => nameOf(approverId)).join("; "),
      ...(doneAt && { paid_date: dayOf(doneAt, timeZone), reference: asText(reference) }),
      simulated: String(line.simulated),
    });
  }
  for (const total of withTotals ? totalsOf(lines) : [])
    rows.push({ list: `total_${total.list}`, ...amountsOf(total), simulated: String(total.simulated) });
  return [[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column]))];
}

function amountsOf({
  amountMinor,
  taxMinor,
  currency,
}: Pick<StatementLine, "amountMinor" | "taxMinor" | "currency">): Row {
  return {
    amount: toDecimal(amountMinor, currency),
    tax: taxMinor === null ? "" : toDecimal(taxMinor, currency),
    currency,
  };
}
