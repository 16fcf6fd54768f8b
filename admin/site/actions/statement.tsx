import { DateTime } from "luxon";
import { type Named, withCustomerNames } from "../../../core/customers/names.ts";
import { audit } from "../../../core/merchants/audit.ts";
import {
  firstProposedAt,
  type StatementLine,
  type StatementList,
  statementOf,
  totalsOf,
} from "../../../core/reports/statement.ts";
import { dayOf, isInOurYears } from "../../../core/values/dates.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { found, type Page } from "../routing.tsx";
import { csvDownload } from "../ui/csv.ts";
import { Filter, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink, OrderLink } from "../ui/links.tsx";
import { Badge, Card, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t, withQuery } from "../visit.ts";
import { statementRows } from "./statement-csv.ts";

const MONTH = "yyyy-MM";

/** `?of=2026-03` shows a month, and `?month=2026-03` downloads it. */
export const statementPage: Page = {
  path: "/statement",
  rights: ["read_cases", "approve"],
  show: ({ within, query, path, merchant: { timeZone }, actor }) =>
    within(async (tx) => {
      const month = query.month ?? query.of ?? dayOf(tx.now, timeZone).slice(0, 7);
      const start = DateTime.fromFormat(month, MONTH, { zone: timeZone });
      found(start.isValid && isInOurYears(month));
      const lines = await statementOf(tx, start.toJSDate(), start.plus({ months: 1 }).toJSDate());
      if (query.month) {
        await audit(tx, actor, "refund.exported", month, { rows: lines.length });
        return csvDownload(`refunds-${month}.csv`, await statementRows(tx, lines, query.totals !== undefined));
      }
      const { offset, limit } = paging();
      const shown = await withCustomerNames(tx, lines.slice(offset, offset + limit));
      const months = monthsBetween((await firstProposedAt(tx)) ?? tx.now, tx.now, timeZone);
      const options = [...new Set([...months, month])].map((each) => [each, monthName(each)] as const);
      return (
        <Layout
          title={t(`Statement for ${monthName(month)}`, `${monthName(month)}对账单`)}
          tools={
            <>
              <a class="button primary" href={withQuery(path, { month, totals: "1" })} data-turbo="false">
                {t("Download CSV", "下载 CSV")}
              </a>
              <a class="button" href={withQuery(path, { month })} data-turbo="false">
                {t("CSV without totals", "下载不含合计的 CSV")}
              </a>
            </>
          }
        >
          <Filter submit={t("Show", "查看")}>
            <Select name="of" label={t("Month", "月份")} options={[...options].sort().reverse()} />
          </Filter>
          <Totals lines={lines} />
          {shown.length > 0 && <Lines shown={shown} />}
          <Pager shown={shown.length} />
        </Layout>
      );
    }),
};

function monthsBetween(first: Date, last: Date, zone: string): string[] {
  const start = DateTime.fromJSDate(first, { zone }).startOf("month");
  const length = Math.floor(DateTime.fromJSDate(last, { zone }).diff(start, "months").months) + 1;
  return Array.from({ length }, (_, months) => start.plus({ months }).toFormat(MONTH));
}

function monthName(month: string): string {
  return DateTime.fromFormat(month, MONTH).toLocaleString(
    { year: "numeric", month: "long" },
    { locale: siteLanguage() },
  );
}

function ListName({ list, simulated }: { list: StatementList; simulated: boolean }): Html {
  const names = {
    paid: t("Paid", "已支付"),
    approved_unpaid: t("Approved, unpaid at month end", "已批准、月末未支付"),
    failed: t("Payment failed", "支付失败"),
    credited: t("Credited", "已冲减"),
    reduced: t("Taken off before invoicing", "开票前核减"),
    approved_uncredited: t("Approved, not credited at month end", "已批准、月末未冲减"),
    collected: t("Collected from the customer", "已收差价"),
    billed: t("Added to an unpaid balance", "计入未付金额"),
  };
  return (
    <>
      {names[list]} {simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
    </>
  );
}

function Totals({ lines }: { lines: StatementLine[] }): Html {
  return (
    <Card title={t("Totals", "合计")}>
      <Table
        rows={totalsOf(lines)}
        empty={t("Nothing was paid, credited or collected in this month.", "这个月没有退款、冲减或补收。")}
        columns={[
          [t("Status", "状态"), (total) => <ListName {...total} />],
          [t("Number", "笔数"), ({ count }) => count],
          [t("Amount", "金额"), ({ amountMinor, currency }) => <strong>{formatMoney(amountMinor, currency)}</strong>],
          [t("Of which tax", "其中税额"), ({ taxMinor, currency }) => formatMoney(taxMinor, currency)],
        ]}
      />
    </Card>
  );
}

function Lines({ shown }: { shown: Named<StatementLine>[] }): Html {
  return (
    <Card title={t("Each sum", "明细")}>
      <Table
        rows={shown}
        empty=""
        columns={[
          [
            t("Amount", "金额"),
            ({ id, amountMinor, currency }) => (
              <LinkTo section="actions" id={id}>
                {formatMoney(amountMinor, currency)}
              </LinkTo>
            ),
          ],
          [t("Order", "订单"), ({ orderId }) => <OrderLink id={orderId} />],
          [t("Customer", "客户"), (line) => <CustomerLink of={line} />],
          [t("Status", "状态"), (line) => <ListName {...line} />],
          [t("Date", "日期"), ({ doneAt }) => <Time at={doneAt} dayOnly />],
          [t("Reference", "单号"), ({ reference }) => reference ?? "–"],
        ]}
      />
    </Card>
  );
}
