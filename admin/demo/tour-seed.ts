import { setCompanyChannel } from "../../core/cases/news/channels.ts";
import { meetSlackUser, noteSlackTeams } from "../../core/customers/people.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { type DemoOrder, saveDemoOrder } from "./orders.ts";

const CEDAR = {
  customerId: "yan",
  invoiceTitle: "Cedar Hotels 雪松酒店",
  address: {
    name: "雪松酒店收货部",
    line1: "示例大道 28 号",
    city: "杭州",
    region: "浙江",
    postcode: "310000",
    country: "中国",
  },
};

const ORDERS: DemoOrder[] = [
  { id: "QH-6007", customerId: "willow", goods: [["kettle", 2]], delivered: 12, returned: true },
  {
    ...CEDAR,
    id: "QH-4006",
    goods: [
      ["vase", 6],
      ["cups", 12],
    ],
    delivered: 2,
    purchaseOrder: "PO-5553",
  },
  { ...CEDAR, id: "QH-4007", goods: [["kettle", 2]], delivered: 14, returned: true },
];

/** What the tour needs of its two accounts, beyond what they have anyway. */
export async function seedTour(tx: Tx): Promise<void> {
  for (const order of ORDERS) await saveDemoOrder(tx, order);
  await noteSlackTeams(tx, await meetSlackUser(tx, "UTOM"), ["TCEDAR"]);
  await setCompanyChannel(tx, "system", "cedar", { channelId: "CCEDAR", language: "zh", getsNews: false });
}
