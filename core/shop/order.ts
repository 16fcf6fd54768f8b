import { z } from "zod";
import { momentSchema } from "../values/dates.ts";
import { saying } from "../values/faults.ts";
import type { Language } from "../values/language.ts";
import { currencySchema, sum } from "../values/money.ts";
import { statedAddressSchema } from "./addresses/address.ts";

/**
 * A source's one word for an order, in the order that they happen. `fulfilled` is dispatched, from a source that does not
 * report delivery. `state.ts` reads it as two facts: how far the goods have come, and what has been paid.
 */
export const ORDER_STATUSES = ["unpaid", "paid", "shipped", "fulfilled", "delivered", "cancelled"] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

const label = z.string().trim().min(1).max(200);
export const AMOUNT_MAX = 10 ** 13;
export const ITEMS_MAX = 500;

const minor = z.int().min(0).max(AMOUNT_MAX);
const moment = momentSchema.transform((text) => new Date(text).toISOString());

const itemSchema = z.object({
  id: label,
  name: label,
  nameZh: label.optional(),
  /** The catalogue's id for what was bought. */
  variantId: label.optional(),
  category: label.normalize("NFKC").toLowerCase().optional(),
  quantity: z.int().min(1),
  /** What was really paid for the whole line: after discounts, with tax. */
  paidMinor: minor,
  taxMinor: minor.default(0),
  /** How many have been sent. Without it, the status tells: all or none. Read it with `shippedOf`. */
  shippedQuantity: z.int().min(0).optional(),
  /** When the rest is expected. */
  expectedAt: moment.optional(),
  /** Not all of it has been sent, from a source that does not say how much has. */
  awaitsDispatch: z.literal(true).optional(),
});

export const itemQuantitySchema = z.object({ itemId: label, quantity: z.int().min(1) });

export const shipmentEventSchema = z.object({ at: moment, text: label, textZh: label.optional() });

export const trackingUrlSchema = z.url({ protocol: /^https?$/ });

const shipmentSchema = z.object({
  carrier: label.optional(),
  trackingNumber: label.optional(),
  trackingUrl: trackingUrlSchema.optional(),
  expectedAt: moment.optional(),
  deliveredAt: moment.optional(),
  /** What it holds, where the source says. */
  lines: z.array(itemQuantitySchema).optional(),
  events: z.array(shipmentEventSchema).default([]),
});

const invoiceSchema = z.object({
  number: label,
  issuedAt: moment.optional(),
  title: label.optional(),
  amountMinor: minor,
});

/** A refund that the shop or its payment provider reported. Ours are kept in `refunds`. */
const outsideRefundSchema = z.object({
  amountMinor: minor,
  at: moment,
  reference: label.optional(),
  lines: z.array(itemQuantitySchema.extend({ amountMinor: minor })).optional(),
  /** The parts of it that gave back shipping, and tips or an overpayment. */
  shippingMinor: minor.optional(),
  otherChargesMinor: minor.optional(),
});

/** What the shop took off the order's price without paying it out. Its reference is the credit note's number. */
const outsideCreditSchema = outsideRefundSchema.pick({ amountMinor: true, at: true, reference: true, lines: true });

export const orderSchema = z
  .object({
    id: label,
    customerId: label.nullable(),
    status: z.enum(ORDER_STATUSES),
    currency: currencySchema,
    placedAt: moment,
    deliveredAt: moment.nullable().default(null),
    items: z.array(itemSchema).min(1).max(ITEMS_MAX),
    shippingMinor: minor.default(0),
    /** Tips and duties: in the total, but neither goods nor shipping. */
    otherChargesMinor: minor.default(0),
    /** The balance still to be paid, after credits. Without it, the status tells: all if `unpaid`, else nothing. */
    outstandingMinor: minor.nullable().default(null),
    /** On payment terms. Left out, it stays as it was. */
    paymentDueAt: moment.nullish(),
    /** The source's amounts do not add up, so its refunds are left to staff. */
    amountsUnclear: z.boolean().default(false),
    shipments: z.array(shipmentSchema).default([]),
    invoice: invoiceSchema.nullable().default(null),
    outsideRefunds: z.array(outsideRefundSchema).default([]),
    outsideCredits: z.array(outsideCreditSchema).default([]),
    paymentReference: label.nullable().default(null),
    paymentMethod: label.nullish(),
    transactionNumber: label.nullish(),
    /** Left out, it stays as it was. */
    disputed: z.boolean().optional(),
    purchaseOrder: label.nullish(),
    address: statedAddressSchema.nullish(),
  })
  .refine(({ items }) => new Set(items.map(({ id }) => id)).size === items.length, {
    path: ["items"],
    error: saying("two lines share an id", "有两行商品的编号相同"),
  });

/** An export's "refunded so far" or "credited so far", which may or may not count our own. */
export interface ReportedTotal {
  totalMinor: number;
  /** When the export was made, if the importer said. */
  asOf: string | null;
  importedAt: string;
  /** How much of it staff have confirmed as new, and not ours. */
  confirmedMinor?: number;
  /** That with the others' refunds that were known by then, so that one which is listed later counts once. */
  othersMinor?: number;
}

/** Where a connected shop keeps an order. */
export interface InShop {
  id: string;
  /** Its page in the shop's own admin. */
  url: string;
  /** Some of it was paid outside the shop's gateways, so a refund there would move no money. */
  paidByHand: boolean;
  /** A refund there has yet to succeed or fail. */
  isRefunding?: boolean;
  /** The shop's ids for the customer, and for each of our items. */
  buyerId?: string;
  lines?: Record<string, string>;
  /** Its payment terms, such as "Net 30". */
  terms?: string;
  /** Returns that were opened there. `processed` counts the units that the shop has confirmed as back. */
  returns?: { name: string; status: string; units: (ItemQuantity & { processed: number })[] }[];
}

export type OrderAccount = z.output<typeof orderSchema>;
export type OrderInput = z.input<typeof orderSchema>;
export type Item = z.infer<typeof itemSchema>;
export type ItemQuantity = z.infer<typeof itemQuantitySchema>;
export type Shipment = z.infer<typeof shipmentSchema>;
export type Invoice = z.infer<typeof invoiceSchema>;
export type OutsideRefund = z.infer<typeof outsideRefundSchema>;
export type OutsideCredit = z.infer<typeof outsideCreditSchema> & {
  /** A credit of ours that the shop shows as lower prices, or as goods taken off. */
  isDiscount?: true;
  /** What those goods were worth. That much of the action takes nothing from the goods that are left. */
  removedMinor?: number;
};

export function totalOf(order: Pick<OrderAccount, "items" | "shippingMinor" | "otherChargesMinor">): number {
  return sum(order.items.map(({ paidMinor }) => paidMinor)) + order.shippingMinor + order.otherChargesMinor;
}

/** A list and a running total tell of the same refunds or credits, so the higher stands. */
export function statedSumOf(listed: { amountMinor: number }[], totals: Pick<ReportedTotal, "totalMinor">[]): number {
  return Math.max(sum(listed.map(({ amountMinor }) => amountMinor)), totals.at(-1)?.totalMinor ?? 0);
}

export type Payable = Pick<OrderAccount, "status" | "outstandingMinor"> & {
  totalMinor: number;
  creditedMinor?: number;
};

/** All that the customer ever paid, and so the most that can be refunded. A credit is no payment. */
export function collectedOf({ status, totalMinor, outstandingMinor, creditedMinor = 0 }: Payable): number {
  return Math.max(0, totalMinor - creditedMinor - (outstandingMinor ?? (status === "unpaid" ? totalMinor : 0)));
}

export function itemName(item: Item, language: Language): string {
  return (language === "zh" && item.nameZh) || item.name;
}

export function quantityOf(entries: ItemQuantity[], itemId: string): number {
  return sum(entries.filter((entry) => entry.itemId === itemId).map(({ quantity }) => quantity));
}

export const DISPATCHED: OrderStatus[] = ["shipped", "fulfilled", "delivered"];

/** Whether any of it has left. */
export function isDispatched({ status }: { status: OrderStatus }): boolean {
  return DISPATCHED.includes(status);
}

/** How many of a line have left. Null where the source says only that some have not. */
export function shippedOf({ status }: { status: OrderStatus }, item: Item): number | null {
  if (item.shippedQuantity !== undefined) return Math.min(item.shippedQuantity, item.quantity);
  if (!isDispatched({ status })) return 0;
  return item.awaitsDispatch ? null : item.quantity;
}

/** Whether some of a line is still to be sent. */
export function isAwaited(order: { status: OrderStatus }, item: Item): boolean {
  return order.status !== "cancelled" && shippedOf(order, item) !== item.quantity;
}

/** When the last parcel that holds a line arrived. Where its parcels do not all say, the order's own date stands. */
export function deliveredAtOf(order: { shipments: Shipment[]; deliveredAt: Date | null }, item: Item): Date | null {
  const parcels = order.shipments.filter(({ lines = [] }) => quantityOf(lines, item.id) > 0);
  const times = parcels.flatMap(({ deliveredAt }) => (deliveredAt ? [Date.parse(deliveredAt)] : []));
  return times.length > 0 && times.length === parcels.length ? new Date(Math.max(...times)) : order.deliveredAt;
}
