import type { Child } from "hono/jsx";
import { describeItems } from "../../../core/shop/describe-items.ts";
import { differencesIn } from "../../../core/shop/ledger/replay.ts";
import { type LineStanding, type Standing, standing } from "../../../core/shop/ledger/standing.ts";
import { isAwaited, itemName, quantityOf } from "../../../core/shop/order.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatMoney, sum } from "../../../core/values/money.ts";
import { Facts, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

type Rows = [label: string, value: Child][];

function receivedBack({ returned, damaged }: Order, itemId: string): string {
  const [good, unfit] = [quantityOf(returned, itemId), quantityOf(damaged, itemId)];
  return unfit > 0 ? t(`${good}, and ${unfit} damaged`, `${good}，另有 ${unfit} 件损坏`) : String(good);
}

function returnsIn({ shop, items }: Order): string {
  const statuses: Record<string, string> = {
    requested: t("requested", "已申请"),
    open: t("open", "进行中"),
    declined: t("declined", "已拒绝"),
    canceled: t("cancelled", "已取消"),
    closed: t("closed", "已完成"),
  };
  const nameOf = (itemId: string): string => items.find(({ id }) => id === itemId)?.name ?? itemId;
  const described = shop?.returns?.map(({ name, status, units }) => {
    const goods = units.map(({ itemId, quantity }) => `${nameOf(itemId)} × ${quantity}`);
    return `${name} (${statuses[status] ?? status}): ${goods.join(", ")}`;
  });
  return described?.join(" · ") ?? "";
}

function parcelsIn(order: Order): string {
  const described = order.shipments.map(({ carrier, trackingNumber, lines = [] }) => {
    const held = lines.filter(({ itemId }) => order.items.some(({ id }) => id === itemId));
    return [carrier, trackingNumber, held.length > 0 && `(${describeItems(order, held, siteLanguage())})`]
      .filter(Boolean)
      .join(" ");
  });
  return described.filter(Boolean).join(" · ");
}

function Shipped({ order, line: { item, shipped, quantity } }: { order: Order; line: LineStanding }): Html {
  return (
    <>
      {shipped ?? t("Not all", "未发齐")}
      {item.expectedAt && shipped !== quantity && isAwaited(order, item) && (
        <>
          {t("; the rest is expected ", "，其余预计 ")}
          <Time at={item.expectedAt} dayOnly />
        </>
      )}
    </>
  );
}

function quantityIn({ quantity, cancelled }: LineStanding): string {
  return cancelled > 0
    ? t(`${quantity} (${cancelled} more cancelled)`, `${quantity}（另有 ${cancelled} 件已取消）`)
    : String(quantity);
}

/** The parts of the total, and then what has become of it. */
function sumsOf(order: Order, stands: Standing): Rows {
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const unlessZero = (label: string, minor: number): Rows[number] => [label, minor > 0 && money(minor)];
  const goodsMinor = sum(order.items.map(({ paidMinor }) => paidMinor));
  return [
    [t("Goods", "商品金额"), goodsMinor !== order.totalMinor && money(goodsMinor)],
    unlessZero(t("Shipping", "运费"), order.shippingMinor),
    unlessZero(t("Other charges", "其他费用"), order.otherChargesMinor),
    unlessZero(t("Taken off by changes", "变更减少的金额"), differencesIn(order)),
    [t("Total", "合计"), money(order.totalMinor)],
    [t("Collected", "已收款"), money(stands.collectedMinor)],
    unlessZero(t("Credited", "已冲减"), stands.creditedMinor),
    unlessZero(t("Paid back", "已退款"), stands.refundedMinor),
    unlessZero(t("Being paid back", "退款中"), stands.paidBackMinor - stands.refundedMinor),
    unlessZero(t("Due back to the customer", "应退还客户"), stands.dueBackMinor),
    unlessZero(t("Sent free", "免费补发货值"), stands.sentFreeMinor),
    unlessZero(t("Still unpaid", "未付金额"), stands.owedMinor),
  ];
}

export function OrderFacts({ order, before, after = [] }: { order: Order; before: Rows; after?: Rows }): Html {
  const stands = standing(order);
  return (
    <Facts
      rows={[
        ...before,
        [t("Placed", "下单时间"), <Time at={order.placedAt} />],
        [t("Purchase order", "采购单号"), order.purchaseOrder],
        [t("Delivered", "签收日期"), <Time at={order.deliveredAt} dayOnly />],
        [t("Tracking", "运单号"), parcelsIn(order)],
        [t("Invoice", "发票"), [order.invoice?.number, order.invoice?.title].filter(Boolean).join(" · ")],
        ...sumsOf(order, stands),
        [
          t("Payment due", "付款期限"),
          stands.owedMinor > 0 && order.paymentDueAt && <Time at={order.paymentDueAt} dayOnly />,
        ],
        [t("Payment method", "支付方式"), order.paymentMethod],
        [t("Transaction number", "交易流水号"), order.transactionNumber ?? order.paymentReference],
        [
          t("Dispute", "支付争议"),
          order.disputed && t("The buyer has disputed the payment", "买家已对这笔付款发起争议"),
        ],
        [t("Shop", "店铺"), order.shop && <a href={order.shop.url}>{t("Open in Shopify", "在 Shopify 中打开")}</a>],
        [t("Payment terms", "账期"), order.shop?.terms],
        [t("Returns in Shopify", "Shopify 中的退货"), returnsIn(order)],
        ...after,
      ]}
    />
  );
}

export function OrderLines({ order }: { order: Order }): Html {
  return (
    <Table
      rows={standing(order).lines}
      empty=""
      columns={[
        [
          t("Item", "商品"),
          ({ item }) => (
            <>
              {itemName(item, siteLanguage())} <small class="one-line">{item.variantId}</small>
            </>
          ),
        ],
        [t("Quantity", "数量"), quantityIn],
        [t("Shipped", "已发"), (line) => <Shipped order={order} line={line} />],
        [t("Amount", "金额"), ({ item }) => formatMoney(item.paidMinor, order.currency)],
        [t("Received back", "已退回"), ({ item }) => receivedBack(order, item.id)],
        [t("Refunded or credited", "已退款或冲减"), ({ settled }) => settled],
      ]}
    />
  );
}
