import { awaitedReturns } from "../../../core/actions/returns/parcels.ts";
import { withCustomerNames } from "../../../core/customers/names.ts";
import type { Actor } from "../../../core/merchants/audit.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { describeItems } from "../../../core/shop/describe-items.ts";
import { standing } from "../../../core/shop/ledger/standing.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { type ItemQuantity, itemName, quantityOf } from "../../../core/shop/order.ts";
import { stateReturned } from "../../../core/shop/orders.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { type Done, done, found, type Page } from "../routing.tsx";
import { Field, Form, wholeNumberIn } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink, OrderLink } from "../ui/links.tsx";
import { Card, Facts, Pager, paging, Time } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, siteLanguage, t } from "../visit.ts";

export const returnsPage: Page = {
  path: "/returns",
  rights: ["read_cases"],
  async show({ within }) {
    const awaited = await within(async (tx) => withCustomerNames(tx, await awaitedReturns(tx, paging())));
    return (
      <Layout
        title={t("Awaited returns", "待收退货")}
        lead={t(
          "A refund or exchange goes for approval once its goods are received here.",
          "在这里登记收货后，退款或换货才会提交审批。",
        )}
      >
        {awaited.length === 0 && <p class="card empty">{t("No goods are awaited.", "没有待收的退货。")}</p>}
        {awaited.map(({ order, parcels, ...action }) => (
          <Card title={action.returnNumber}>
            <Facts
              rows={[
                [t("Order", "订单"), <OrderLink id={order.id} />],
                [t("Customer", "客户"), <CustomerLink of={action} />],
                [t("For", "用于"), action.actionKind === "refund" ? t("A refund", "退款") : t("An exchange", "换货")],
                [t("Awaited", "待收商品"), describeItems(order, action.lines, siteLanguage())],
                [t("Asked on", "申请日期"), <Time at={action.requestedAt} dayOnly />],
                [
                  t("Tracking", "寄回运单号"),
                  parcels.map(({ carrier = "", trackingNumber }) => `${carrier} ${trackingNumber}`.trim()).join(", ") ||
                    t("Not given yet", "客户尚未填写"),
                ],
              ]}
            />
            <details open={currentVisit().returned?.fields.about === order.id}>
              <summary>{t("Record what arrived", "登记收到的退货")}</summary>
              <ReceiptForm order={order} expected={action.lines} about={order.id} />
            </details>
          </Card>
        ))}
        <Pager shown={awaited.length} />
      </Layout>
    );
  },
  actions: {
    return: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => recordReceipt(tx, actor, found(await findOrder(tx, fields.about ?? "")), fields)),
    },
  },
};

interface Receipt {
  order: Order;
  /** Filled in as having come, until the first receipt of that item. */
  expected: ItemQuantity[];
  about?: string;
}

/** It states totals, so sending it twice counts nothing twice. */
export function ReceiptForm({ order, expected, about }: Receipt): Html {
  return (
    <Form action="return" about={about} submit={t("Mark as received", "登记收货")}>
      <p class="soft">
        {t(
          "How many have come back in all. What is missing or damaged is left out, and the customer is told.",
          "请填写累计收到的数量。缺少或损坏的商品不会计入，客户会收到说明。",
        )}
      </p>
      {order.items.map((item, position) => {
        const name = itemName(item, siteLanguage());
        const [good, damaged] = [quantityOf(order.returned, item.id), quantityOf(order.damaged, item.id)];
        return (
          <div class="columns">
            <Field
              type="number"
              name={`arrived.${position}`}
              label={t(`${name}: in good condition`, `${name}：完好`)}
              value={good + damaged > 0 ? good : quantityOf(expected, item.id)}
            />
            <Field
              type="number"
              name={`damaged.${position}`}
              label={t(`${name}: damaged`, `${name}：损坏`)}
              value={damaged}
            />
          </div>
        );
      })}
    </Form>
  );
}

export async function recordReceipt(tx: Tx, actor: Actor, order: Order, fields: Fields): Promise<Done> {
  const { lines } = standing(order);
  const counted = (condition: string, unstated: ItemQuantity[]): ItemQuantity[] =>
    lines
      .map(({ item, exchanged }, position) => {
        const written = fields[`${condition}.${position}`] ?? String(quantityOf(unstated, item.id));
        const name = itemName(item, siteLanguage());
        return { itemId: item.id, quantity: wholeNumberIn(written, name, 0, item.quantity + exchanged) };
      })
      .filter(({ quantity }) => quantity > 0);
  // The form has no field for a line that an exchange took whole.
  const gone = order.returned.filter(({ itemId }) => !lines.some(({ item }) => item.id === itemId));
  await stateReturned(tx, actor, order.id, [...gone, ...counted("arrived", [])], counted("damaged", order.damaged));
  return done(`Recorded what came back on ${order.id}.`, `已登记订单 ${order.id} 收到的退货。`);
}
