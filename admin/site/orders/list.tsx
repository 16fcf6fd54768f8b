import { withRefunded } from "../../../core/actions/refund/refunded-so-far.ts";
import { listOrders } from "../../../core/shop/lookups.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { orderWords } from "../../../core/wording/orders.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Html, may, siteLanguage, t } from "../visit.ts";

export const ordersPage: Page = {
  path: "/orders",
  rights: ["read_cases"],
  async show({ within, query: { number } }) {
    const rows = await within(async (tx) => withRefunded(tx, await listOrders(tx, { number, ...paging() })));
    return (
      <Layout
        title={t("Orders", "订单")}
        tools={
          may("administer") && (
            <a class="button primary" href="/admin/import">
              {t("Import orders", "导入订单")}
            </a>
          )
        }
      >
        <Filter>
          <Field name="number" label={t("Order number", "订单号")} />
        </Filter>
        <div class="card">
          <OrderTable rows={rows} />
        </div>
        <Pager shown={rows.length} />
      </Layout>
    );
  },
};

export function OrderTable({ rows }: { rows: (Order & { refundedMinor: number })[] }): Html {
  return (
    <Table
      rows={rows}
      empty={t("No orders here.", "这里没有订单。")}
      columns={[
        [t("Order", "订单"), ({ id }) => <LinkTo section="orders" id={id} />],
        [t("Customer", "客户"), ({ customerId }) => <LinkTo section="customers" id={customerId} />],
        [t("Placed", "下单日期"), ({ placedAt }) => <Time at={placedAt} dayOnly />],
        [t("Status", "状态"), ({ status }) => orderWords[siteLanguage()].status[status]],
        [t("Total", "合计"), ({ totalMinor, currency }) => formatMoney(totalMinor, currency)],
        [
          t("Refunded", "已退"),
          ({ refundedMinor, currency }) => (refundedMinor ? formatMoney(refundedMinor, currency) : "–"),
        ],
      ]}
    />
  );
}
