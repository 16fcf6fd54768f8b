import { type Named, withCustomerNames } from "../../../core/customers/names.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { withRefunded } from "../../../core/shop/ledger/standing.ts";
import { type FoundOrders, searchOrders } from "../../../core/shop/search.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatMoney } from "../../../core/values/money.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink } from "../ui/links.tsx";
import { LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { currentVisit, type Html, may, t, withQuery } from "../visit.ts";
import { ordersAge } from "./age.tsx";
import { OrderState } from "./state.tsx";

export const ordersPage: Page = {
  path: "/orders",
  rights: ["read_cases"],
  async show({ within, query: { number: find, widely } }) {
    const { rows, extent } = await within(async (tx) => {
      const found = await searchOrders(tx, { find, widely: widely !== undefined, ...paging() });
      return { ...found, rows: await orderRows(tx, found.rows) };
    });
    return (
      <Layout
        title={t("Orders", "订单")}
        lead={await within(ordersAge)}
        tools={
          may("administer") && (
            <a class="button primary" href="/admin/import">
              {t("Import orders", "导入订单")}
            </a>
          )
        }
      >
        <Filter>
          <Field
            name="number"
            label={t(
              "Order, invoice or purchase-order number, customer or e-mail",
              "订单号、发票号、采购单号、客户或邮箱",
            )}
          />
        </Filter>
        <div class="card">
          <OrderTable rows={rows} />
        </div>
        <Extent extent={extent} />
        <Pager shown={rows.length} />
      </Layout>
    );
  },
};

function Extent({ extent }: Pick<FoundOrders, "extent">): Html | null {
  const { path, query } = currentVisit();
  if (extent === "all") return null;
  return (
    <p class="soft">
      {extent === "exact" ? (
        <a href={withQuery(path, { number: query.number, widely: "1" })}>
          {t("Show partial matches too", "同时显示部分匹配的订单")}
        </a>
      ) : (
        t("Too many match to list them all. Type more to narrow it.", "匹配的结果太多，未全部列出。请多输入一些字。")
      )}
    </p>
  );
}

type OrderRow = Named<Order & { refundedMinor: number }>;

export async function orderRows(tx: Tx, orders: Order[]): Promise<OrderRow[]> {
  return withCustomerNames(tx, orders.map(withRefunded));
}

export function OrderTable({ rows }: { rows: OrderRow[] }): Html {
  return (
    <Table
      rows={rows}
      empty={t("No orders here.", "这里没有订单。")}
      columns={[
        [t("Order", "订单"), ({ id }) => <LinkTo section="orders" id={id} />],
        [t("Customer", "客户"), (order) => <CustomerLink of={order} />],
        [t("Placed", "下单日期"), ({ placedAt }) => <Time at={placedAt} dayOnly />],
        [t("Status", "状态"), (order) => <OrderState order={order} />],
        [t("Total", "合计"), ({ totalMinor, currency }) => formatMoney(totalMinor, currency)],
        [
          t("Refunded", "已退"),
          ({ refundedMinor, currency }) => (refundedMinor ? formatMoney(refundedMinor, currency) : "–"),
        ],
      ]}
    />
  );
}
