import { currentMerchant } from "../../core/merchants/merchants.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { receiveReturn } from "../../core/shop/orders.ts";
import { saveOrder } from "../../core/shop/upsert.ts";
import { DAY_MS, later } from "../../core/values/dates.ts";
import { sum } from "../../core/values/money.ts";

type Goods = [id: string, name: string, nameZh: string, priceMinor: number, category?: string];

const TEAPOT: Goods = ["teapot", "Celadon teapot", "青瓷茶壶", 12_900];
const CUPS: Goods = ["cups", "Pair of glass cups", "玻璃对杯", 5900];
const TRAY: Goods = ["tray", "Bamboo tray", "竹茶盘", 8800];
const KETTLE: Goods = ["kettle", "Gooseneck kettle", "细嘴电热水壶", 18_900];
const ENGRAVED: Goods = ["engraved", "Engraved caddy", "刻字茶叶罐", 16_800, "custom"];
const COLLECTION: Goods[] = [
  ["clay", "Yixing clay pot", "宜兴紫砂壶", 90_000],
  ["iron", "Cast iron stove", "铸铁茶炉", 80_000],
  ["silver", "Silver strainer", "银茶滤", 70_000],
];

export interface DemoOrder {
  id: string;
  customerId: string;
  goods: Goods[];
  /** Days ago, or how far it has got. */
  delivered: number | "in_transit" | "not_dispatched";
  returned?: boolean;
  refundedMinor?: number;
  trackingNumber?: string;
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
];

export const EVERYDAY_GOODS: Goods[] = [TEAPOT, CUPS, TRAY, KETTLE];

export const BEISHAN_ORDER: DemoOrder = {
  id: "QH-1001",
  customerId: "kai",
  goods: [["lantern", "Trail lantern", "营地灯", 4200]],
  delivered: 5,
};

export async function saveDemoOrder(
  tx: Tx,
  { id, customerId, goods, delivered, returned, refundedMinor, trackingNumber }: DemoOrder,
): Promise<void> {
  const { currency } = await currentMerchant(tx);
  const daysAgo = (days: number): string => later(tx.now, -days * DAY_MS).toISOString();
  const items = goods.map(([itemId, name, nameZh, paidMinor, category = "teaware"]) => ({
    id: itemId,
    name,
    nameZh,
    paidMinor,
    category,
    quantity: 1,
  }));
  const itemsMinor = sum(items.map(({ paidMinor }) => paidMinor));
  const shippingMinor = itemsMinor >= 19_900 ? 0 : 1200;
  const parcel = { carrier: "Qinghe Express (demo)", trackingNumber: trackingNumber ?? `DEMO-60${id.slice(-4)}` };
  const base = { id, customerId, currency, items, shippingMinor };
  if (delivered === "not_dispatched") return saveOrder(tx, { ...base, status: "paid", placedAt: daysAgo(1) });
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
    shipments: [parcel],
    invoice: {
      number: `DEMO-INV-${id.slice(-4)}`,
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
      items.map((item) => ({ itemId: item.id, quantity: 1 })),
    );
}
