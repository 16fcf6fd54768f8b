import type { Refund } from "../../../core/actions/refund/records.ts";
import { receiptOf } from "../../../core/approvals/records.ts";
import { listRefunds } from "../../../core/reports/refund-lists.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { formatMoney } from "../../../core/values/money.ts";
import type { ActionStatus } from "../../../core/wording/actions.ts";
import { approvalWords } from "../../../core/wording/approvals.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter, Select } from "../ui/forms.tsx";
import { RefundBadge } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

export const refundsPage: Page = {
  path: "/refunds",
  rights: ["read_cases", "approve"],
  async show({ within, query, merchant, store }) {
    const statuses = Object.entries(approvalWords[siteLanguage()].status);
    const wanted = (query.status === "unpaid" ? ["approved", "paying"] : [query.status]) as ActionStatus[];
    const rows = await within((tx) => listRefunds(tx, { statuses: query.status ? wanted : undefined, ...paging() }));
    return (
      <Layout title={t("Refunds", "退款")}>
        <div class="spread">
          <Filter>
            <Select
              name="status"
              label={t("Status", "状态")}
              options={[["", t("Any", "全部")], ["unpaid", t("Approved, not yet paid", "已批准、未到账")], ...statuses]}
            />
          </Filter>
          <Filter to="/admin/statement" submit={t("Download CSV", "下载 CSV")}>
            <Field
              type="month"
              name="month"
              label={t("Month-end statement", "月度对账单")}
              value={dayOf(store.clock(), merchant.timeZone).slice(0, 7)}
              required
            />
          </Filter>
        </div>
        <div class="card">
          <RefundTable rows={rows} />
        </div>
        <Pager shown={rows.length} />
      </Layout>
    );
  },
};

export function RefundTable({ rows }: { rows: Refund[] }): Html {
  return (
    <Table
      rows={rows}
      empty={t("No refunds here.", "这里没有退款。")}
      columns={[
        [
          t("Refund", "退款"),
          ({ id, amountMinor, currency }) => (
            <LinkTo section="refunds" id={id}>
              {formatMoney(amountMinor, currency)}
            </LinkTo>
          ),
        ],
        [t("Order", "订单"), ({ orderId }) => orderId],
        [t("Customer", "客户"), ({ customerId }) => customerId],
        [t("Proposed", "提出时间"), ({ createdAt }) => <Time at={createdAt} />],
        [
          t("Status", "状态"),
          (refund) => (
            <>
              <RefundBadge status={refund.status} />{" "}
              {receiptOf(refund)?.simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
            </>
          ),
        ],
      ]}
    />
  );
}
