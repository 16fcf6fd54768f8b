import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { stateReturned } from "../../../core/shop/orders.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

const exception = { amount: "¥20", ground: "damage", note: "Chipped lid" };
const pathOf = ({ location }) => location.split("?")[0];

test("an exception outlives a recorded return, and its outcome goes to the conversation about that order", async () => {
  const desk = await openDesk();
  const [ada, mei] = [await signIn(desk, "UADMIN"), await signIn(desk, "UAPPROVER1")];
  const thread = await desk.lin.says("Please refund QH-1003");
  await desk.lin.says("How long is the warranty?", { channel: "DLIN" });
  const page = pathOf(await ada.post("/admin/orders/QH-1003/exception", exception));
  await ada.post("/admin/orders/QH-1003/return", { "arrived.0": "1" });
  await desk.settle();
  expect(await desk.refunds()).toMatchObject([{ status: "pending", amountMinor: 2000 }]);
  expect((await ada.get(`${page}?lang=en`)).text).toMatch(/Bamboo tray.*The conversation.*Please refund QH-1003/s);
  await mei.post(`${page}/approve`);
  await desk.settle();
  expect(shown(desk.lin.fromBot("CCONNECT", thread).at(-1))).toContain("¥20.00");

  const untold = pathOf(await ada.post("/admin/orders/QH-2002/exception", exception));
  await mei.post(`${untold}/approve`);
  await desk.settle();
  const { text } = await ada.get(`${untold}?lang=en`);
  expect([text.includes("Not told: the case has no Slack conversation"), text.includes("replied")]).toEqual([
    true,
    false,
  ]);

  await ada.post("/admin/orders/QH-1001/exception", exception);
  await ada.post("/admin/orders/QH-1001/return", { "arrived.0": "0" });
  await desk.settle();
  expect((await desk.refunds())[0]).toMatchObject({ orderId: "QH-1001", status: "voided" });

  const month = dayOf(new Date(), "Asia/Shanghai").slice(0, 7);
  expect((await mei.get("/admin/statement")).text).toMatch(new RegExp(`<option value="${month}".*<strong>¥40.00`, "s"));
  const csv = await mei.get(`/admin/statement?month=${month}&totals=1`);
  expect(parse(csv.text, { bom: true, columns: true }).map(({ list, amount }) => [list, amount])).toEqual([
    ["paid", "20.00"],
    ["paid", "20.00"],
    ["total_paid", "40.00"],
  ]);
});

test("a return that arrives and an amount that is lowered are called that, on every page and on the card", async () => {
  const desk = await openDesk();
  const [ada, mei] = [await signIn(desk, "UADMIN"), await signIn(desk, "UAPPROVER1")];
  await desk.lin.says("Please refund QH-1004");
  await ada.post("/admin/orders/QH-1004/return", { "arrived.0": "1" });
  await desk.settle();
  const [{ id, caseId }] = await desk.refunds();
  await mei.post(`/admin/refunds/${id}/lower`, { amount: "100", reason: "Scratched" });
  await desk.settle();
  for (const path of ["/admin/refunds", "/admin/orders/QH-1004", `/admin/cases/${caseId}`, `/admin/refunds/${id}`]) {
    const text = (await ada.get(`${path}?lang=en`)).text.replace(/<option.*?<\/option>/g, "");
    expect([path, ...["Void", "Return received", "Amount lowered"].filter((word) => text.includes(word))]).toEqual([
      path,
      "Return received",
      "Amount lowered",
    ]);
  }
  expect(shown(desk.cards()[0])).toContain("*Amount lowered*");
});

test("an order's page refuses what cannot be so, and search finds parts of numbers, names and addresses", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await desk.owner`update orders set status = 'cancelled', shipments = '[]', delivered_at = null where id = 'QH-2002'`;
  for (const [path, fields, words] of [
    ["QH-2004/return", { "arrived.0": "1" }, "never dispatched"],
    ["QH-2002/return", { "arrived.0": "1" }, "never dispatched"],
    ["QH-1003/delivery", { day: "2020-01-01" }, "before the order"],
    ["QH-1003/exception", { ...exception, amount: "9,999" }, "at most"],
  ]) {
    const { status, text } = await ada.post(`/admin/orders/${path}?lang=en`, fields);
    expect([path, status, text.includes(words)]).toEqual([path, 422, true]);
  }
  await desk.owner`update orders set items = jsonb_set(items, '{0,awaitsDispatch}', 'true') where id = 'QH-1005'`;
  await expect(
    desk.within((tx) => stateReturned(tx, "cli", "QH-1005", [{ itemId: "tray", quantity: 1 }])),
  ).rejects.toThrow("not all been dispatched");

  await desk.within((tx) => saveCustomers(tx, [{ id: "sam", name: "Sam 欧阳 Rivera", email: "buy@maple.example" }]));
  const sams = ["QH-2001", "QH-2002", "QH-2003", "QH-2004", "QH-2101", "QH-2102"];
  for (const [find, expected] of [
    ["qh 1003", ["QH-1003"]],
    ["００４", ["QH-1004", "QH-2004"]],
    ["rivera sam", sams],
    ["欧阳", sams],
    ["@MAPLE.ex", sams],
    ["%", []],
  ]) {
    const { text } = await ada.get(`/admin/orders?number=${encodeURIComponent(find)}`);
    const listed = [...text.matchAll(/href="\/admin\/orders\/(QH-\d+)"/g)].map(([, id]) => id);
    expect([find, listed.sort()]).toEqual([find, expected]);
  }
  expect((await ada.get("/admin/orders")).text).toContain('href="/admin/customers/sam">Sam 欧阳 Rivera');
});
