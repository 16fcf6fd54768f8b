import { sql } from "drizzle-orm";
import { boolean, check, foreignKey, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { customers } from "../customers/tables.ts";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, minorUnits, ownMerchantOnly } from "../platform/db/columns.ts";
import type { Entry } from "./ledger/entries.ts";
import type {
  InShop,
  Invoice,
  Item,
  ItemQuantity,
  OrderStatus,
  OutsideCredit,
  OutsideRefund,
  ReportedTotal,
  Shipment,
} from "./order.ts";

/** One row holds a whole order: it is always read, locked and replaced as one. */
export const orders = pgTable(
  "orders",
  {
    merchantId: owningMerchant(),
    id: text().notNull(),
    /** Normalised here because an expression loses its index under row-level security. */
    numberKey: text().notNull(),
    /** Staff typed its number when they placed it, so the shop may write that number differently. */
    isNumberTyped: boolean().notNull().default(false),
    trackingKeys: text().array().notNull(),
    /** Null when the source named no buyer; no customer can read such an order. */
    customerId: text(),
    status: text().$type<OrderStatus>().notNull(),
    currency: text().notNull(),
    placedAt: instant().notNull(),
    deliveredAt: instant(),
    /** When an approved action called off its dispatch. Cleared once staff are told that it left all the same. */
    stoppedAt: instant(),
    items: jsonb().$type<Item[]>().notNull(),
    shippingMinor: minorUnits().notNull(),
    otherChargesMinor: minorUnits().notNull().default(0),
    totalMinor: minorUnits().notNull(),
    outstandingMinor: minorUnits(),
    /** When what is outstanding falls due, on an order with payment terms. */
    paymentDueAt: instant(),
    amountsUnclear: boolean().notNull().default(false),
    shipments: jsonb().$type<Shipment[]>().notNull(),
    invoice: jsonb().$type<Invoice>(),
    invoiceKey: text(),
    outsideRefunds: jsonb().$type<OutsideRefund[]>().notNull(),
    /** Each rise in the refunded total that imports have reported. */
    reportedTotals: jsonb().$type<ReportedTotal[]>().notNull().default([]),
    outsideCredits: jsonb().$type<OutsideCredit[]>().notNull().default([]),
    /** Each rise in the credited total that imports have reported. */
    reportedCredits: jsonb().$type<ReportedTotal[]>().notNull().default([]),
    /** All that the shop says it has credited, by either of those. */
    creditedMinor: minorUnits().notNull().default(0),
    /** What the warehouse has received back, in all. */
    returned: jsonb().$type<ItemQuantity[]>().notNull().default([]),
    /** What came back unfit to sell. It is no part of `returned`, so staff decide what it is worth. */
    damaged: jsonb().$type<ItemQuantity[]>().notNull().default([]),
    /** What we did. The database lets it only grow; read it with `standing`. */
    ledger: jsonb().$type<Entry[]>().notNull().default([]),
    paymentReference: text(),
    /** How it was paid, in the shop's own words, and that payment's number. They tell staff where money goes back. */
    paymentMethod: text(),
    transactionNumber: text(),
    /** The buyer has disputed the payment with their bank, so only staff may act on the order. */
    disputed: boolean().notNull().default(false),
    /** Set only by a connected shop, which then carries out what is approved. */
    shop: jsonb().$type<InShop>(),
    /** The buyer's own number for it, which several orders may share. */
    purchaseOrder: text(),
    purchaseOrderKey: text(),
    version: integer().notNull().default(1),
  },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.id] }),
    index().on(table.merchantId, table.customerId, table.placedAt),
    index().on(table.merchantId, table.numberKey),
    index().on(table.merchantId, table.placedAt),
    index("orders_purchase_order")
      .on(table.merchantId, table.purchaseOrderKey)
      .where(sql`${table.purchaseOrderKey} is not null`),
    index("orders_invoice").on(table.merchantId, table.invoiceKey).where(sql`${table.invoiceKey} is not null`),
    index("orders_number_typed").on(table.merchantId, table.numberKey).where(sql`${table.isNumberTyped}`),
    index("orders_stopped").on(table.merchantId).where(sql`${table.stoppedAt} is not null`),
    foreignKey({
      name: "orders_customer",
      columns: [table.merchantId, table.customerId],
      foreignColumns: [customers.merchantId, customers.id],
    }),
    check("amounts_not_negative", sql`${table.shippingMinor} >= 0 and ${table.totalMinor} >= ${table.shippingMinor}`),
    ownMerchantOnly(),
  ],
);

/** How another system's export is read: its header for each of our columns, and our status for each of its words. */
export const importMappings = pgTable(
  "import_mappings",
  {
    merchantId: owningMerchant(),
    name: text().notNull(),
    columns: jsonb().$type<Record<string, string>>().notNull(),
    statuses: jsonb().$type<Record<string, OrderStatus>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.name] }), ownMerchantOnly()],
);

/** When orders last came by file or through the API, whether or not they had changed. */
export const orderArrivals = pgTable(
  "order_arrivals",
  { merchantId: owningMerchant().primaryKey(), by: text().$type<"file" | "api">().notNull(), at: instant().notNull() },
  () => [ownMerchantOnly()],
);

export type Order = typeof orders.$inferSelect;
