import { expect, test } from "vitest";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { mugOrder, NEW_ADDRESS, stockMugs } from "../../support/changes.ts";
import { openDesk } from "../../support/desk.ts";
import { stockPackaging } from "../../support/ordering.ts";
import { signIn } from "../../support/site.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

test("staff propose changes on an order's page, and carry them out on the card, the site and the API", async () => {
  const desk = await openDesk({ rateLimits: false });
  const key = await desk.within(async (tx) => {
    await stockMugs(tx);
    await saveOrder(tx, mugOrder("M-1"));
    await changeSettings(tx, "cli", { provider: "manual" });
    return issueApiKey(tx, "cli", "Warehouse");
  });
  const api = async (path, body = undefined) => {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const headers = { authorization: `Bearer ${key}` };
    return (await fetch(`${desk.origin}/api/v1${path}`, { ...request, headers })).json();
  };
  const [mei, omar] = [await signIn(desk, "UAPPROVER1"), await signIn(desk, "UAPPROVER2")];
  const propose = (kind, fields) => omar.post(`/admin/orders/M-1/${kind}`, fields);
  const idIn = ({ location }) => /actions\/([\w-]+)/.exec(location)[1];
  const card = (kind) => desk.cards().find(({ text }) => text.includes(kind));

  expect((await propose("address_change", { ...NEW_ADDRESS, city: "" })).text).toContain("missing: city");
  const moving = idIn(await propose("address_change", NEW_ADDRESS));
  const dearer = idIn(await propose("item_change", { "quantity.mug": "1", "variant.mug": "LARGE" }));
  expect((await omar.post(`/admin/actions/${moving}/approve`)).text).toContain("someone else must approve it");
  await mei.post(`/admin/actions/${moving}/approve`);
  await desk.settle();
  await desk.mei.presses(card("Item change"), "action_approve");

  expect(shown(card("Item change"))).toContain("Waiting for the customer's payment");
  await desk.mei.presses(card("Item change"), "payout_claim");
  await desk.mei.presses(card("Item change"), "payout_record");
  await desk.mei.submits({ reference: "BANK-1" });
  const record = (task) => api(`/actions/${dearer}/completion`, { staff: "UAPPROVER1", task, reference: "ERP-1" });
  expect((await record("collect")).error).toContain("not the step");
  expect(await record("change")).toMatchObject({ status: "paid", owedMinor: 3000, receipt: { id: "ERP-1" } });

  expect(await api(`/actions/${moving}`)).toMatchObject({ awaitsStaff: "change", address: NEW_ADDRESS });
  await mei.post(`/admin/actions/${moving}/claim`);
  await mei.post(`/admin/actions/${moving}/paid`, { reference: "ERP-2" });
  await desk.settle();
  expect(shown(card("Address change"))).toMatch(/Lantern Lane[\s\S]*Done[\s\S]*ERP-2/);
  expect(buttonsOf(card("Address change"))).toEqual([]);
  expect((await api("/actions?orderId=M-1&status=paid")).actions).toHaveLength(2);
  expect((await mei.get("/admin/actions?kind=item_change")).text).toContain("30.00 owed");
  expect((await mei.get("/admin/orders/M-1")).text).toContain("Mug (large)");
});

test("a new order leads to the order that it became, from the list and from its own page", async () => {
  const desk = await openDesk();
  await desk.within(stockPackaging);
  await desk.lin.asks("I want to talk to a person");
  const [{ id: caseId }] = await desk.owner`select id from cases`;
  const [mei, omar] = [await signIn(desk, "UAPPROVER1"), await signIn(desk, "UAPPROVER2")];
  const order = { find_0: "CLAM-L", count_0: "3", ...NEW_ADDRESS };
  const { location } = await omar.post(`/admin/cases/${caseId}/order/propose`, order);
  expect((await mei.get("/admin/actions")).text).not.toContain("/admin/orders/");
  await mei.post(`${location}/approve`);
  await desk.settle();

  const [{ id }] = await desk.owner`select id from orders where id like 'SIM-%'`;
  for (const page of ["/admin/actions", location])
    expect((await mei.get(page)).text).toContain(`<a href="/admin/orders/${id}">${id}</a>`);
  expect((await mei.get(location)).text).toContain(`The order was placed. Order number ${id}`);
  expect((await (await signIn(desk, "UADMIN")).get("/admin/audit")).text).toMatch(/the new order of ¥\d/);
});
