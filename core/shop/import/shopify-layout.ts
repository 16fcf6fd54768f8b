import { allocate, sum } from "../../values/money.ts";
import type { OrderInput, OrderStatus } from "../order.ts";
import type { Cells } from "./cells.ts";
import { distinctIds, type Layout } from "./layout.ts";

const IS_PAID = {
  paid: true,
  partially_refunded: true,
  refunded: true,
  pending: false,
  authorized: false,
  partially_paid: false,
  unpaid: false,
  voided: false,
  expired: false,
};
const IS_DISPATCHED = {
  fulfilled: true,
  partial: true,
  unfulfilled: false,
  restocked: false,
  scheduled: false,
  on_hold: false,
};

/** Shopify's order export. It has no customer id, so the e-mail address serves, and no delivery date. */
export const shopifyLayout: Layout = {
  columns: {
    order_id: ["Name"],
    email: ["Email"],
    customer_name: ["Billing Name"],
    financial: ["Financial Status"],
    fulfilment: ["Fulfillment Status"],
    currency: ["Currency"],
    subtotal: ["Subtotal"],
    shipping: ["Shipping"],
    taxes: ["Taxes"],
    total: ["Total"],
    discount: ["Discount Amount"],
    placed_at: ["Created at"],
    cancelled_at: ["Cancelled at"],
    refunded: ["Refunded Amount"],
    payment_reference: ["Payment Reference"],
    quantity: ["Lineitem quantity"],
    item_name: ["Lineitem name"],
    price: ["Lineitem price"],
    item_id: ["Lineitem sku"],
    line_discount: ["Lineitem discount"],
  },
  required: [
    "order_id",
    "email",
    "financial",
    "fulfilment",
    "currency",
    "subtotal",
    "shipping",
    "taxes",
    "total",
    "placed_at",
    "refunded",
    "quantity",
    "item_name",
    "price",
  ],
  read(cells) {
    const id = cells.need("order_id", cells.id("order_id"));
    const email = cells.text("email")?.toLowerCase();
    if (email && !email.includes("@"))
      throw cells.fault("email", `"${email}" is not an e-mail address`, `“${email}”不是邮箱地址`);
    const currency = cells.currency();
    const paymentReference = cells.text("payment_reference");
    return {
      customer: email ? { id: email, email, name: cells.text("customer_name") } : undefined,
      refundedMinor: cells.money("refunded", currency),
      order: {
        id,
        currency,
        customerId: email ?? null,
        status: statusIn(cells),
        placedAt: cells.need("placed_at", cells.moment("placed_at")),
        paymentReference: paymentReference && /^(?:pi|ch|py)_/.test(paymentReference) ? paymentReference : null,
        ...amountsIn(cells, currency),
      },
    };
  },
};

function statusIn(cells: Cells): OrderStatus {
  if (!cells.need("financial", cells.oneOf("financial", IS_PAID))) return "unpaid";
  if (cells.moment("cancelled_at")) return "cancelled";
  return cells.oneOf("fulfilment", IS_DISPATCHED) ? "fulfilled" : "paid";
}

/** Discounts and tax are given for the whole order, and are shared among its lines by value. */
function amountsIn(cells: Cells, currency: string): Pick<OrderInput, "items" | "shippingMinor"> {
  const amount = (column: string, from: Cells = cells): number => from.need(column, from.money(column, currency));
  const lines = cells.each().map((row) => ({
    name: row.need("item_name", row.text("item_name")),
    sku: row.id("item_id"),
    quantity: row.count("quantity"),
    valueMinor: amount("price", row) * row.count("quantity") - (row.money("line_discount", currency) ?? 0),
  }));
  const [subtotal, shipping, taxes, total] = [amount("subtotal"), amount("shipping"), amount("taxes"), amount("total")];
  const discount = cells.money("discount", currency) ?? 0;
  const values = lines.map(({ valueMinor }) => valueMinor);
  const discountOnItems = sum(values) - subtotal;
  if (discountOnItems < 0 || discountOnItems > discount || values.some((value) => value < 0)) {
    throw cells.fault(
      "subtotal",
      "the order's lines, less its discount, do not add up to this; is a row missing or repeated?",
      "各行商品减去折扣后与此不符，是否有行缺失或重复？",
    );
  }
  const fits = [shipping, shipping - (discount - discountOnItems)].flatMap((paid) => [
    { paid, taxAdded: taxes },
    { paid, taxAdded: 0 },
  ]);
  const fit = fits.find(({ paid, taxAdded }) => paid >= 0 && subtotal + paid + taxAdded === total);
  if (!fit)
    throw cells.fault("total", "subtotal, shipping and taxes do not add up to this", "小计、运费和税额之和与此不符");
  const [paid, tax] = [allocate(subtotal + fit.taxAdded, values), allocate(taxes, values)];
  const ids = distinctIds(lines.map(({ sku, name }) => sku ?? name));
  return {
    shippingMinor: fit.paid,
    items: lines.map(({ name, quantity }, position) => ({
      id: ids[position] as string,
      name,
      quantity,
      paidMinor: paid[position] as number,
      taxMinor: tax[position],
    })),
  };
}
