import { expect, test } from "vitest";
import { findOrder } from "../../../core/shop/lookups.ts";
import { orderSchema } from "../../../core/shop/order.ts";
import { saveOrders } from "../../../core/shop/saving/upsert.ts";
import { openStore } from "../../support/desk.ts";

const items = [{ id: "pot", name: "Teapot", quantity: 1, paidMinor: 12_900 }];
const bare = { customerId: null, status: "paid", currency: "CNY", placedAt: "2026-03-10T00:00:00Z", items };
const full = {
  ...bare,
  status: "delivered",
  deliveredAt: "2026-03-12T00:00:00Z",
  shipments: [{ status: "delivered", trackingNumber: "EX-1" }],
  invoice: { number: "INV-1", amountMinor: 12_900 },
  purchaseOrder: 'PO "7", {null}',
  paymentReference: "pi_1",
  disputed: true,
};

test("of many orders saved together, none takes anything from another", async () => {
  const { within } = await openStore();
  const orders = Array.from({ length: 900 }, (_, n) => orderSchema.parse({ ...(n % 3 ? bare : full), id: `B-${n}` }));
  expect(await within((tx) => saveOrders(tx, orders))).toMatchObject({ added: 900 });

  const nothing = { deliveredAt: null, shipments: [], trackingKeys: [], invoice: null, purchaseOrder: null };
  expect(await within((tx) => findOrder(tx, "B-1"))).toMatchObject({ ...nothing, disputed: false });
  expect(await within((tx) => findOrder(tx, "B-402"))).toMatchObject({
    trackingKeys: ["EX1"],
    purchaseOrder: full.purchaseOrder,
  });
  expect(await within((tx) => saveOrders(tx, orders))).toMatchObject({ unchanged: 900 });
});
