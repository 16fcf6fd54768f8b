import { slackUserIdSchema } from "../../merchants/staff.ts";
import type { Language } from "../../values/language.ts";
import { sum } from "../../values/money.ts";
import { ORDER_STATUSES, type OrderStatus } from "../order.ts";
import type { Cells } from "./cells.ts";
import type { Entry, Layout } from "./layout.ts";

const STATUSES: Record<string, OrderStatus> = {
  ...Object.fromEntries(ORDER_STATUSES.map((status) => [status, status])),
  canceled: "cancelled",
  未付款: "unpaid",
  待付款: "unpaid",
  已付款: "paid",
  待发货: "paid",
  运输中: "shipped",
  已发货: "fulfilled",
  已签收: "delivered",
  已取消: "cancelled",
};

/** Each column's English header is its name. Then come its Chinese header and its two cells in the template. */
const COLUMNS: Record<string, [chinese: string, first: string, second?: string]> = {
  order_id: ["订单号", "A-1001", "A-1001"],
  customer_id: ["客户编号", "c-17"],
  customer_name: ["客户名称", "Example Customer"],
  email: ["邮箱", "customer@example.com"],
  slack_id: ["Slack 用户编号", ""],
  status: ["订单状态", "delivered"],
  currency: ["币种", ""],
  placed_at: ["下单时间", "2026-03-14 10:30"],
  delivered_at: ["签收时间", "2026-03-18"],
  item_id: ["商品编号", "POT-1", "CUP-2"],
  item_name: ["商品名称", "Teapot", "Cup"],
  item_name_zh: ["商品中文名称", "茶壶", "茶杯"],
  category: ["商品类别", "teaware", "teaware"],
  quantity: ["数量", "1", "2"],
  line_paid: ["商品实付金额", "129.00", "58.00"],
  line_tax: ["商品税额", "0.00", "0.00"],
  shipping: ["运费", "12.00"],
  refunded: ["已退款金额", "0.00"],
  refund_reference: ["退款单号", ""],
  carrier: ["物流公司", "Example Express"],
  tracking_number: ["运单号", "EX735102"],
  tracking_url: ["物流链接", ""],
  invoice_number: ["发票号码", "INV-1001"],
  invoice_date: ["开票日期", "2026-03-19"],
  invoice_title: ["发票抬头", "Example Ltd"],
  payment_reference: ["支付单号", ""],
};

export function templateRows(language: Language): string[][] {
  const columns = Object.entries(COLUMNS);
  return [
    columns.map(([name, [chinese]]) => (language === "zh" ? chinese : name)),
    ...[1, 2].map((row) => columns.map(([, cells]) => cells[row] ?? "")),
  ];
}

export const ownLayout: Layout = {
  columns: Object.fromEntries(Object.entries(COLUMNS).map(([name, [chinese]]) => [name, [name, chinese]])),
  required: ["customer_id"],
  read(cells) {
    const customerId = cells.id("customer_id");
    const slackIds = cells.each().flatMap((row) => row.text("slack_id")?.split(/[\s,;]+/) ?? []);
    const stranger = slackIds.find((id) => !slackUserIdSchema.safeParse(id).success);
    if (stranger)
      throw cells.fault(
        "slack_id",
        `"${stranger}" is not a Slack member id, such as U024BE7LH`,
        `“${stranger}”不是 Slack 用户编号（如 U024BE7LH）`,
      );
    const customer = customerId
      ? { id: customerId, name: cells.text("customer_name"), email: cells.text("email"), slackIds }
      : undefined;
    const isOnlyACustomer =
      customer && ["order_id", "item_name", "line_paid", "status"].every((column) => !cells.text(column));
    return isOnlyACustomer ? { customer } : { customer, ...orderIn(cells, customerId ?? null) };
  },
};

function orderIn(cells: Cells, customerId: string | null): Entry {
  const id = cells.need("order_id", cells.id("order_id"));
  const currency = cells.currency();
  const items = cells.each().map((row) => ({
    id: row.id("item_id") ?? row.need("item_name", row.text("item_name")),
    name: row.need("item_name", row.text("item_name")),
    nameZh: row.text("item_name_zh"),
    category: row.text("category"),
    quantity: row.count("quantity"),
    paidMinor: row.need("line_paid", row.money("line_paid", currency)),
    taxMinor: row.money("line_tax", currency),
  }));
  const parcels = cells.each().map((row) => ({
    carrier: row.text("carrier"),
    trackingNumber: row.id("tracking_number"),
    trackingUrl: row.text("tracking_url"),
  }));
  const shippingMinor = cells.money("shipping", currency) ?? 0;
  const placedAt = cells.need("placed_at", cells.moment("placed_at"));
  const [number, reference, refundedMinor] = [
    cells.id("invoice_number"),
    cells.id("refund_reference"),
    cells.money("refunded", currency),
  ];
  const amountMinor = sum(items.map(({ paidMinor }) => paidMinor)) + shippingMinor;
  return {
    refundedMinor: reference ? undefined : refundedMinor,
    order: {
      id,
      customerId,
      currency,
      placedAt,
      items,
      shippingMinor,
      status: cells.need("status", cells.oneOf("status", STATUSES)),
      deliveredAt: cells.moment("delivered_at"),
      shipments: parcels.filter(
        ({ trackingNumber }, position) =>
          trackingNumber && parcels.findIndex((other) => other.trackingNumber === trackingNumber) === position,
      ),
      invoice: number
        ? {
            number,
            amountMinor,
            issuedAt: cells.need("invoice_date", cells.moment("invoice_date")),
            title: cells.text("invoice_title"),
          }
        : null,
      outsideRefunds: reference && refundedMinor ? [{ reference, amountMinor: refundedMinor, at: placedAt }] : [],
      paymentReference: cells.id("payment_reference"),
    },
  };
}
