import { stringify } from "csv-stringify/sync";
import { DateTime } from "luxon";
import { decisionsOn } from "../../../core/approvals/records.ts";
import { findCustomer } from "../../../core/customers/customers.ts";
import { audit } from "../../../core/merchants/audit.ts";
import { refundStatement } from "../../../core/reports/refund-lists.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { dayOf, isInOurYears } from "../../../core/values/dates.ts";
import { toDecimal } from "../../../core/values/money.ts";
import { download, found, type Page } from "../routing.tsx";
import { actorNames } from "../ui/labels.tsx";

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
];

/** Excel would round a long number and drop a leading zero. */
const asText = (id: string | null | undefined): string => (id && /^(?:0\d+|\d{12,})$/.test(id) ? `'${id}` : (id ?? ""));

/** A month's paid refunds, then those approved but unpaid at its end, then those whose payment failed. */
export const statementPage: Page = {
  path: "/statement",
  rights: ["read_cases", "approve"],
  show: ({ within, query, merchant: { timeZone }, actor }) =>
    within(async (tx) => {
      const month = DateTime.fromFormat(query.month ?? "", "yyyy-MM", { zone: timeZone });
      found(month.isValid && isInOurYears(query.month ?? ""));
      const lists = await refundStatement(tx, month.toJSDate(), month.plus({ months: 1 }).toJSDate());
      const nameOf = await actorNames(tx);
      const rows: unknown[][] = [];
      for (const [list, refunds] of Object.entries(lists)) {
        for (const { id, customerId, orderId, amountMinor, taxMinor, currency, provider, payout } of refunds) {
          const [customer, order, approvals] = await Promise.all([
            findCustomer(tx, customerId),
            findOrder(tx, orderId),
            decisionsOn(tx, id),
          ]);
          const paid =
            list === "paid" && payout?.paidAt ? [dayOf(payout.paidAt, timeZone), asText(payout.receiptId)] : ["", ""];
          const approvers = approvals.map(({ approverId }) => nameOf(approverId)).join("; ");
          const amounts = [toDecimal(amountMinor, currency), toDecimal(taxMinor, currency), currency];
          rows.push([
            list,
            asText(customerId),
            customer?.name,
            asText(orderId),
            asText(order?.invoice?.number),
            ...amounts,
            approvers,
            ...paid,
            String(provider === "simulated"),
          ]);
        }
      }
      await audit(tx, actor, "refund.exported", query.month ?? "", { rows: rows.length });
      return download(
        `refunds-${query.month}.csv`,
        "text/csv",
        stringify([COLUMNS, ...rows], {
          bom: true,
          escape_formulas: true,
          record_delimiter: "windows",
          quoted_match: /[\r\n]/,
        }),
      );
    }),
};
