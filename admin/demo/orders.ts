import { currentMerchant } from "../../core/merchants/merchants.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import type { Address } from "../../core/shop/addresses/address.ts";
import { type ProductAccount, variantName } from "../../core/shop/catalogue/product.ts";
import type { OrderInput } from "../../core/shop/order.ts";
import { receiveReturn } from "../../core/shop/orders.ts";
import { saveOrder } from "../../core/shop/saving/upsert.ts";
import { DAY_MS, later } from "../../core/values/dates.ts";
import { sum } from "../../core/values/money.ts";
import { DEMO_PRODUCTS } from "./catalogue.ts";

type Goods = [productId: string, quantity?: number, category?: string];
/** Goods that the catalogue does not have. */
type OneOff = [id: string, name: string, nameZh: string, paidMinor: number];

const [TEAPOT, CUPS, TRAY, KETTLE]: [Goods, Goods, Goods, Goods] = [["teapot"], ["cups"], ["tray"], ["kettle"]];
const ENGRAVED: Goods = ["engraved", 1, "custom"];
const COLLECTION: Goods[] = [["clay"], ["iron"], ["silver"]];

const LANTERN: ProductAccount = {
  id: "lantern",
  name: "Trail lantern",
  nameZh: "营地灯",
  variants: [{ id: "LANTERN", priceMinor: 4200, options: [], available: true }],
};

const ADDRESSES: Record<string, Address> = {
  willow: {
    name: "Willow Teahouses, goods in",
    line1: "9 Example Quay",
    city: "Nanjing",
    region: "Jiangsu",
    postcode: "210000",
    country: "China",
  },
  lin: {
    name: "林晓雨",
    line1: "示例路 18 号 3 楼",
    city: "杭州",
    region: "浙江",
    postcode: "310000",
    country: "中国",
  },
  sam: {
    name: "Sam Carter",
    line1: "66 Example Road",
    line2: "Room 502",
    city: "Suzhou",
    region: "Jiangsu",
    postcode: "215000",
    country: "China",
  },
};

export interface DemoOrder {
  id: string;
  customerId: string;
  goods: (Goods | OneOff)[];
  /** Days ago, or how far it has got. */
  delivered: number | "in_transit" | "not_dispatched";
  returned?: boolean;
  refundedMinor?: number;
  trackingNumber?: string;
  purchaseOrder?: string;
  invoiceTitle?: string;
  address?: Address;
  /** For an order on 30 days' terms: how much of it has been paid, from 0 to 1. */
  paidShare?: number;
  /** Units of its last line that are still to follow, and in how many days. */
  backorder?: { quantity: number; inDays: number };
}

export const NAMED_ORDERS: DemoOrder[] = [
  { id: "QH-1001", customerId: "lin", goods: [TEAPOT], delivered: 7, returned: true },
  { id: "QH-1002", customerId: "lin", goods: [CUPS], delivered: 30, returned: true },
  { id: "QH-1003", customerId: "lin", goods: [TRAY], delivered: 31 },
  { id: "QH-1004", customerId: "lin", goods: [KETTLE], delivered: 3 },
  { id: "QH-1005", customerId: "lin", goods: [TRAY, CUPS], delivered: "in_transit", trackingNumber: "DEMO-735102" },
  { id: "QH-2001", customerId: "sam", goods: [TEAPOT], delivered: 10, returned: true, refundedMinor: 4900 },
  { id: "QH-2002", customerId: "sam", goods: [ENGRAVED], delivered: 5 },
  { id: "QH-2003", customerId: "sam", goods: COLLECTION, delivered: 6, returned: true },
  { id: "QH-2004", customerId: "sam", goods: [TRAY], delivered: "not_dispatched" },
  { id: "QH-1101", customerId: "lin", goods: [["apron", 2]], delivered: "not_dispatched" },
  { id: "QH-1102", customerId: "lin", goods: [["apron"], ["vase"]], delivered: 12, invoiceTitle: "林晓雨" },
  { id: "QH-2101", customerId: "sam", goods: [["cushion", 3]], delivered: "not_dispatched", purchaseOrder: "PO-7731" },
  {
    id: "QH-2102",
    customerId: "sam",
    goods: [["cushion"], ["vase", 2]],
    delivered: 14,
    purchaseOrder: "PO-7702",
    invoiceTitle: "Sam Carter",
  },
];

export const EVERYDAY_GOODS: Goods[] = [TEAPOT, CUPS, TRAY, KETTLE];

export const BEISHAN_ORDER: DemoOrder = {
  id: "QH-1001",
  customerId: "kai",
  goods: [["lantern"]],
  delivered: 5,
};

function itemOf(goods: Goods | OneOff): OrderInput["items"][number] {
  if (goods.length === 4) {
    const [id, name, nameZh, paidMinor] = goods;
    return { id, name, nameZh, category: "teaware", quantity: 1, paidMinor };
  }
  const [id, quantity = 1, category = "teaware"] = goods;
  const product = [...DEMO_PRODUCTS, LANTERN].find((each) => each.id === id);
  const [variant] = product?.variants ?? [];
  if (!product || !variant) throw new Error(`The demo has no product "${id}"`);
  const named = { name: product.name, nameZh: product.nameZh ?? null, options: variant.options };
  const [name, nameZh] = [variantName(named, "en"), variantName(named, "zh")];
  return { id, name, nameZh, variantId: variant.id, category, quantity, paidMinor: variant.priceMinor * quantity };
}

export async function saveDemoOrder(tx: Tx, order: DemoOrder): Promise<void> {
  const { id, customerId, goods, delivered, returned, refundedMinor, trackingNumber, purchaseOrder, invoiceTitle } =
    order;
  const { currency } = await currentMerchant(tx);
  const daysAgo = (days: number): string => later(tx.now, -days * DAY_MS).toISOString();
  const items = goods.map(itemOf);
  const last = items.at(-1);
  if (last && order.backorder) {
    last.shippedQuantity = last.quantity - order.backorder.quantity;
    last.expectedAt = daysAgo(-order.backorder.inDays);
  }
  const lines = items.map((item) => ({ itemId: item.id, quantity: item.shippedQuantity ?? item.quantity }));
  const itemsMinor = sum(items.map(({ paidMinor }) => paidMinor));
  const shippingMinor = itemsMinor >= 19_900 ? 0 : 1200;
  const parcel = { carrier: "Qinghe Express (demo)", trackingNumber: trackingNumber ?? `DEMO-60${id.slice(-4)}` };
  const terms = order.paidShare !== undefined && {
    outstandingMinor: Math.round((itemsMinor + shippingMinor) * (1 - order.paidShare)),
    paymentDueAt: daysAgo((typeof delivered === "number" ? delivered : 0) - 30),
  };
  const base = {
    ...terms,
    id,
    customerId,
    currency,
    items,
    shippingMinor,
    purchaseOrder,
    address: order.address ?? ADDRESSES[customerId],
  };
  if (delivered === "not_dispatched")
    return saveOrder(tx, { ...base, status: order.paidShare === 0 ? "unpaid" : "paid", placedAt: daysAgo(1) });
  if (delivered === "in_transit") {
    const events = [{ at: daysAgo(1), text: "Left the Hangzhou sorting centre", textZh: "已离开杭州分拨中心" }];
    return saveOrder(tx, {
      ...base,
      status: "shipped",
      placedAt: daysAgo(3),
      shipments: [{ ...parcel, expectedAt: daysAgo(-2), events }],
    });
  }
  await saveOrder(tx, {
    ...base,
    status: "delivered",
    placedAt: daysAgo(delivered + 4),
    deliveredAt: daysAgo(delivered),
    shipments: [order.backorder ? { ...parcel, lines } : parcel],
    invoice: {
      number: `DEMO-INV-${id.slice(-4)}`,
      title: invoiceTitle,
      issuedAt: daysAgo(delivered),
      amountMinor: itemsMinor + shippingMinor,
    },
    outsideRefunds: refundedMinor ? [{ amountMinor: refundedMinor, at: daysAgo(delivered - 2) }] : [],
  });
  if (returned)
    await receiveReturn(
      tx,
      "system",
      id,
      items.map((item) => ({ itemId: item.id, quantity: item.quantity })),
    );
}
