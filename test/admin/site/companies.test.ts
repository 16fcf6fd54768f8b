import { expect, test } from "vitest";
import { apiRoutes } from "../../../admin/api/routes.ts";
import { proposeException } from "../../../core/actions/refund/staff-amounts.ts";
import { replyText } from "../../../core/cases/outbox/notice.ts";
import { findCompany } from "../../../core/customers/companies/lookups.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { importing } from "../../support/imports.ts";
import { approveAs, payOut } from "../../support/refunds.ts";
import { signIn } from "../../support/site.ts";

const samSeesLins = async (shop) =>
  replyText((await shop.ask("sam", "Where is QH-1005?")).reply).includes("DEMO-735102");

test("Ada makes a company on the site, which shares nothing until she says so", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const post = (action, fields) => ada.post(`/admin/companies/maple/${action}`, fields);
  await ada.post("/admin/companies/add", { id: "maple", name: "Maple Studio" });
  expect((await ada.post("/admin/companies/add", { id: "maple", name: "Other" })).text).toContain("already a company");
  await Promise.all([post("join", { customer: "lin" }), post("join", { customer: "sam@example.com" })]);
  expect(await samSeesLins(desk)).toBe(false);
  await post("save", { name: "Maple Studio", sharesOrders: "on" });
  expect(await samSeesLins(desk)).toBe(true);
  expect((await post("bind", { slackTeamIds: "tqinghe" })).text).toContain("your own Slack organisation");
  await post("bind", { slackTeamIds: "TMAPLE" });
  await post("leave", { about: "sam" });
  expect(await samSeesLins(desk)).toBe(false);
  expect((await ada.get("/admin/audit")).text).toContain("orders shared; took out Sam");
  await post("remove", {});
  expect((await ada.get("/admin/companies/maple")).status).toBe(404);
});

test("the API replaces a company whole or not at all, and an old file undoes none of it", async () => {
  const shop = await openStore();
  const headers = { authorization: `Bearer ${await shop.within((tx) => issueApiKey(tx, "cli", "erp"))}` };
  const put = async (...companies) =>
    (
      await apiRoutes(shop.store).request("/companies", { method: "PUT", headers, body: JSON.stringify({ companies }) })
    ).json();
  const stored = () => shop.within((tx) => findCompany(tx, "maple"));
  const file = "customer_id,company_id,company_name\nlin,maple,Maple\nsam,maple,\n";
  await importing(shop, file);
  expect(await stored()).toMatchObject({ name: "Maple", customerIds: ["lin", "sam"], sharesOrders: false });

  const maple = { id: "maple", name: "Maple", customerIds: ["lin"], sharesOrders: true };
  expect(await put({ ...maple, slackTeamIds: ["TMAPLE"] })).toEqual({ ok: true });
  const harbour = { ...maple, id: "harbour", customerIds: ["noor"] };
  expect((await put({ ...harbour, slackTeamIds: ["TMAPLE"] })).error).toContain("bound to another company");
  expect((await put({ ...harbour, customerIds: ["nobody"] })).error).toContain('no customer "nobody"');
  expect((await put(maple, { ...harbour, customerIds: ["lin"] })).error).toContain("only one company");
  expect(await shop.owner`select id from companies`).toEqual([{ id: "maple" }]);

  expect((await importing(shop, file)).notPlaced.examples).toEqual(["sam"]);
  await put(maple);
  expect(await stored()).toMatchObject({ customerIds: ["lin"], slackTeamIds: [] });
});

test("an order on terms is never refunded beyond what was received", async () => {
  const shop = await openStore();
  const header = "order_id,customer_id,status,placed_at,item_name,quantity,line_paid,outstanding,payment_due";
  await importing(shop, `${header}\nT-100,lin,fulfilled,2026-03-01,Urn,1,500.00,300.00,2026-04-15\n`);
  expect(replyText((await shop.ask("lin", "Which invoices are unpaid?")).reply)).toContain(
    "¥300.00 is still to be paid. It was due on 2026-04-15, and is overdue.",
  );
  const propose = (amount) =>
    shop.within((tx) =>
      proposeException(tx, "UAPPROVER1", { orderId: "T-100", amount, ground: "goodwill", note: "Late" }),
    );
  await expect(propose("500.01")).rejects.toThrow("500.00");
  const id = await propose("500.00");
  // What is still owed is credited first, so only what was received goes back as money.
  expect(await shop.owner`select credit_minor::int, amount_minor::int from proposals where id = ${id}`).toEqual([
    { credit_minor: 30_000, amount_minor: 20_000 },
  ]);
  await approveAs(shop, "UAPPROVER2", { id });
  for (const _step of ["credit", "pay"]) await payOut(shop, { id });
  expect(await shop.owner`select sum(amount_minor)::int as minor from payouts where status = 'paid'`).toEqual([
    { minor: 20_000 },
  ]);
  await expect(propose("0.01")).rejects.toThrow("0.00");
});
