import { saveCompanies } from "../../core/customers/companies/save.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { linkPerson } from "../../core/customers/people.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { type DemoOrder, saveDemoOrder } from "./orders.ts";

const NAME = "Cedar Hotels 雪松酒店";

const ORDERS: DemoOrder[] = [
  { id: "QH-4001", customerId: "yan", goods: [["teapot", 4]], delivered: 5, returned: true, purchaseOrder: "PO-5520" },
  { id: "QH-4002", customerId: "yan", goods: [["cups", 20]], delivered: 12, purchaseOrder: "PO-5531", paidShare: 0 },
  {
    id: "QH-4003",
    customerId: "ravi",
    goods: [["kettle", 6]],
    delivered: 20,
    purchaseOrder: "PO-5507",
    paidShare: 0.5,
  },
  {
    id: "QH-4004",
    customerId: "ravi",
    goods: [["tray", 10]],
    delivered: "in_transit",
    purchaseOrder: "PO-5548",
    paidShare: 0,
  },
  { id: "QH-4005", customerId: "ravi", goods: [["apron", 8]], delivered: "not_dispatched", purchaseOrder: "PO-5548" },
];

/** Yan and Ravi order, on payment terms. Tom, in finance, is no customer: the company's Slack organisation lets him in. */
export async function seedCompany(tx: Tx): Promise<void> {
  await saveCustomers(tx, [
    { id: "yan", name: "Wen Yan 闻燕", email: "yan@example.com" },
    { id: "ravi", name: "Ravi Menon", email: "ravi@example.com" },
  ]);
  await linkPerson(tx, "system", "UYAN", "yan");
  await saveCompanies(tx, "system", [
    { id: "cedar", name: NAME, customerIds: ["yan", "ravi"], sharesOrders: true, slackTeamIds: ["TCEDAR"] },
  ]);
  for (const order of ORDERS) await saveDemoOrder(tx, { ...order, invoiceTitle: NAME });
}
