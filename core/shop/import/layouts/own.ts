import { slackUserIdSchema } from "../../../merchants/staff.ts";
import type { Language } from "../../../values/language.ts";
import { sum } from "../../../values/money.ts";
import {
  type Invoice,
  type Item,
  ORDER_STATUSES,
  type OrderAccount,
  type OrderStatus,
  type OutsideCredit,
} from "../../order.ts";
import type { Cells } from "../table/cells.ts";
import { addressIn } from "./address.ts";
import { type Entry, type Layout, YES_OR_NO } from "./layout.ts";
import { dispatchIn, parcelsIn } from "./parcels.ts";

export const STATUSES: Record<string, OrderStatus> = {
  ...Object.fromEntries(ORDER_STATUSES.map((status) => [status, status])),
  canceled: "cancelled",
  未付款: "unpaid",
  待付款: "unpaid",
  已付款: "paid",
  待发货: "paid",
  运输中: "shipped",
  已发货: "fulfilled",
  已签收: "delivered",
  部分发货: "fulfilled",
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
  variant_id: ["规格编号", "POT-1-GREEN", "CUP-2-WHITE"],
  purchase_order: ["采购单号", "PO-2026-031"],
  address_name: ["收货人", "Example Customer"],
  address_line1: ["收货地址", "1 Example Road"],
  address_line2: ["收货地址第二行", ""],
  address_city: ["收货城市", "Hangzhou"],
  address_region: ["收货省份", "Zhejiang"],
  address_postcode: ["收货邮编", "310000"],
  address_country: ["收货国家", "CN"],
  address_phone: ["收货电话", ""],
  payment_method: ["支付方式", "Alipay"],
  transaction_number: ["交易流水号", "T20260314-0001"],
  disputed: ["支付争议", ""],
  company_id: ["公司编号", ""],
  company_name: ["公司名称", ""],
  outstanding: ["未付金额", ""],
  payment_due: ["付款期限", ""],
  shipped_quantity: ["已发数量", "", ""],
  expected_at: ["其余预计日期", "", ""],
  credited: ["已冲减金额", ""],
  credit_reference: ["冲减单号", ""],
};

export function templateRows(language: Language): string[][] {
  const columns = Object.entries(COLUMNS);
  return [
    columns.map(([name, [chinese]]) => (language === "zh" ? chinese : name)),
    ...[1, 2].map((row) => columns.map(([, cells]) => cells[row] ?? "")),
  ];
}

const ORDER_COLUMNS = ["order_id", "status", "placed_at", "item_name", "quantity", "line_paid"];

export const ownLayout: Layout = {
  columns: Object.fromEntries(Object.entries(COLUMNS).map(([name, [chinese]]) => [name, [name, chinese]])),
  isShownBy: (names) => names.length > 1,
  required: (names) => ["customer_id", ...(ORDER_COLUMNS.some((name) => names.includes(name)) ? ORDER_COLUMNS : [])],
  read: (cells) => entryIn(cells, cells.id("customer_id"), STATUSES, linesIn),
};

/** What an order's rows cost, in the order of the rows. */
export interface Lines {
  lines: Pick<Item, "id" | "quantity" | "paidMinor">[];
  shippingMinor: number;
  amountsUnclear: boolean;
}

type LineReader = (cells: Cells, currency: string, shippingMinor: number) => Lines;

function linesIn(cells: Cells, currency: string, shippingMinor: number): Lines {
  const seen = new Set<string>();
  const lines = cells.each().map((row) => {
    const id = row.id("item_id") ?? row.label("item_name") ?? "";
    if (id && seen.has(id))
      row.fault(
        row.text("item_id") ? "item_id" : "item_name",
        `"${id}" is in this order twice; is the row repeated? If not, give each its own item id`,
        `“${id}”在这个订单中出现了两次，是否有重复的行？如果不是，请分别填写商品编号`,
      );
    seen.add(id);
    return {
      id,
      quantity: row.count("quantity"),
      paidMinor: row.need("line_paid", row.money("line_paid", currency), 0),
    };
  });
  return { lines, shippingMinor, amountsUnclear: false };
}

/** Reads our own columns, under whatever headers. */
export function entryIn(
  cells: Cells,
  customerId: string | undefined,
  statuses: Record<string, OrderStatus>,
  readLines: LineReader,
): Entry {
  // A name alone groups nobody: anyone may type a company's name at checkout.
  const companyId = cells.id("company_id");
  const company = companyId ? { id: companyId, name: cells.text("company_name") } : undefined;
  const customer = customerId
    ? {
        id: customerId,
        name: cells.label("customer_name"),
        email: cells.text("email"),
        slackIds: slackIdsIn(cells),
        company,
      }
    : undefined;
  if (customer && ["order_id", "item_name", "line_paid", "status"].every((column) => !cells.text(column)))
    return { customer };
  const currency = cells.currency();
  const { lines, shippingMinor, amountsUnclear } = readLines(cells, currency, cells.money("shipping", currency) ?? 0);
  const status = cells.need("status", cells.oneOf("status", statuses, "mapping"), "paid");
  const dispatch = dispatchIn(cells, status);
  const items = cells.each().map((row, position) =>
    Object.assign(lines[position] as Lines["lines"][number], dispatch[position], {
      name: row.need("item_name", row.label("item_name"), ""),
      nameZh: row.label("item_name_zh"),
      variantId: row.id("variant_id"),
      category: row.text("category")?.normalize("NFKC").toLowerCase(),
      taxMinor: row.money("line_tax", currency) ?? 0,
    }),
  );
  const placedAt = cells.need("placed_at", cells.moment("placed_at"), "");
  const refunds = givenBackIn(cells, ["refunded", "refund_reference"], currency, placedAt);
  const credits = givenBackIn(cells, ["credited", "credit_reference"], currency, placedAt);
  const order: OrderAccount = {
    id: cells.need("order_id", cells.id("order_id"), ""),
    customerId: customerId ?? null,
    status,
    currency,
    placedAt,
    deliveredAt: cells.moment("delivered_at") ?? null,
    items,
    shippingMinor,
    otherChargesMinor: 0,
    outstandingMinor: balanceIn(cells, currency) ?? null,
    paymentDueAt: cells.moment("payment_due"),
    amountsUnclear,
    shipments: parcelsIn(cells, status, items),
    invoice: invoiceIn(cells, sum(items.map(({ paidMinor }) => paidMinor)) + shippingMinor),
    outsideRefunds: refunds.listed,
    outsideCredits: credits.listed,
    paymentReference: cells.id("payment_reference") ?? null,
    paymentMethod: cells.text("payment_method"),
    transactionNumber: cells.id("transaction_number"),
    disputed: cells.oneOf("disputed", YES_OR_NO),
    purchaseOrder: cells.id("purchase_order"),
    address: addressIn(cells),
  };
  const exported = {
    refundedMinor: refunds.totalMinor,
    creditedMinor: credits.totalMinor,
    listsRefunds: cells.has("refund_reference"),
    listsCredits: cells.has("credit_reference"),
    countsSoFar: true,
    tellsDelivery: cells.has("delivered_at"),
  };
  return { customer, order, exported };
}

/** Some books write an overpayment below zero, and others a debt. */
function balanceIn(cells: Cells, currency: string): number | undefined {
  const minor = cells.signedMoney("outstanding", currency);
  if (minor && minor < 0)
    cells.fault(
      "outstanding",
      "the balance is below zero; write what the customer owes, or 0 if they have overpaid",
      "余额为负数；请填写客户尚欠的金额，多付时填 0",
    );
  return minor === undefined ? undefined : Math.abs(minor);
}

/** With a reference, an amount is that one refund or credit. Without, it is the total so far. */
function givenBackIn(
  cells: Cells,
  [amountColumn, referenceColumn]: [string, string],
  currency: string,
  at: string,
): { listed: OutsideCredit[]; totalMinor?: number } {
  const [reference, amountMinor = 0] = [cells.id(referenceColumn), cells.money(amountColumn, currency)];
  if (reference) return { listed: amountMinor ? [{ reference, amountMinor, at }] : [] };
  return { listed: [], totalMinor: cells.has(amountColumn) ? amountMinor : undefined };
}

function slackIdsIn(cells: Cells): string[] {
  const slackIds = cells.each().flatMap((row) => row.text("slack_id")?.split(/[\s,;]+/) ?? []);
  const stranger = slackIds.find((id) => !slackUserIdSchema.safeParse(id).success);
  if (stranger !== undefined)
    cells.fault(
      "slack_id",
      `"${stranger}" is not a Slack member id, such as U024BE7LH`,
      `“${stranger}”不是 Slack 用户编号（如 U024BE7LH）`,
    );
  return slackIds;
}

function invoiceIn(cells: Cells, amountMinor: number): Invoice | null {
  const number = cells.id("invoice_number");
  if (!number) return null;
  const issuedAt = cells.moment("invoice_date");
  return { number, amountMinor, issuedAt, title: cells.text("invoice_title") };
}
