import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { saveOrder } from "../../../core/shop/saving/upsert.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { confirm, mugOrder, mugs, stockMugs } from "../../support/changes.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";

const claim = (quantity) => ({ kind: "claim_refund", orderId: "M-2", items: mugs(quantity), fault: "damaged" });
const withTax = (order) => ({
  ...order,
  items: order.items.map((item) => ({ ...item, taxMinor: item.paidMinor / 10 })),
});

/** M-1 is paid and awaits dispatch. M-2 has arrived, and some of it is unpaid. Staff carry out every step. */
async function openBooks(outstandingMinor) {
  const desk = await openDesk();
  const importWith = (changes) => desk.within((tx) => saveOrder(tx, { ...withTax(mugOrder("M-2", 2)), ...changes }));
  await desk.within(async (tx) => {
    await stockMugs(tx);
    await saveOrder(tx, withTax(mugOrder("M-1")));
    await changeSettings(tx, "cli", { provider: "manual" });
  });
  await importWith({ outstandingMinor });
  const mei = await signIn(desk, "UAPPROVER1");
  const post = async (path, fields = {}) => {
    expect((await mei.post(path, fields)).status).toBe(303);
    await desk.settle();
  };
  const record = async ({ id }, ...references) => {
    for (const reference of references) {
      await post(`/admin/actions/${id}/claim`);
      await post(`/admin/actions/${id}/paid`, { reference });
    }
  };
  return {
    desk,
    importWith,
    post,
    record,
    async carryOut(request, ...references) {
      const { proposal } = await confirm(desk, request);
      await post(`/admin/actions/${proposal.id}/approve`);
      await record(proposal, ...references);
      return proposal;
    },
    read: async (path) => (await mei.get(`${path}?lang=en`)).text.replace(/(\s*<[^>]*>\s*)+/g, " "),
    async statement(date = new Date()) {
      const { text } = await mei.get(`/admin/statement?month=${dayOf(date, "Asia/Shanghai").slice(0, 7)}&totals=1`);
      const rows = parse(text, { bom: true, columns: true });
      return rows.map(({ list, amount, tax, reference }) => [list, amount, tax, reference].join(" ").trim());
    },
  };
}

test("the statement has credits, refunds and sums collected, each with its own reference and share of the tax", async () => {
  const books = await openBooks(12_000);
  const proposal = await books.carryOut(claim(2));
  expect(await books.statement()).toEqual([
    "approved_unpaid 80.00 8.00",
    "approved_uncredited 120.00 12.00",
    "total_approved_unpaid 80.00 8.00",
    "total_approved_uncredited 120.00 12.00",
  ]);
  await books.record(proposal, "CN-7", "BANK-1");
  await books.carryOut({ kind: "item_change", orderId: "M-1", items: mugs(2, "LARGE") }, "ALIPAY-5", "ERP-2");
  expect((await books.statement()).slice(0, 4)).toEqual([
    "paid 80.00 8.00 BANK-1",
    "credited 120.00 12.00 CN-7",
    "collected 60.00 6.00 ALIPAY-5",
    "total_paid 80.00 8.00",
  ]);
  expect(await books.read("/admin/statement")).toMatch(/¥120\.00 M-2 .*Credited .*CN-7/);
  expect(await books.statement(new Date(Date.now() + 40 * 86_400_000))).toEqual([]);
});

test("an order's page shows what was done to it, and its total adds up with its lines", async () => {
  const books = await openBooks(12_000);
  await books.carryOut(claim(2), "CN-7", "BANK-1");
  const page = await books.read("/admin/orders/M-2");
  expect(page).toContain("Total ¥350.00 Collected ¥230.00 Credited ¥120.00 Paid back ¥80.00");
  expect(page).toMatch(/Credited Mug \(red\) × 2 ¥120\.00 CN-7 .*Paid back Mug \(red\) × 2 ¥80\.00 BANK-1/);

  await books.carryOut({ kind: "item_change", orderId: "M-1", items: mugs(3, "SMALL") }, "ERP-2", "BANK-2");
  expect(await books.read("/admin/orders/M-1")).toMatch(
    /Changed Mug \(red\) × 3 → Mug \(small\) × 3.*Goods ¥290\.00 Taken off by changes ¥60\.00 Total ¥350\.00 Collected ¥350\.00 Paid back ¥60\.00/,
  );
});

test("an approver says on the order's page whether a fall in the balance is our credit", async () => {
  const books = await openBooks(35_000);
  await books.carryOut(claim(1), "CN-7");
  await books.importWith({ outstandingMinor: 25_000 });
  expect(await books.read("/admin/orders/M-2")).toMatch(/Confirm the balance.*¥100\.00 \(CN-7\)/);
  const [approver, support] = [await signIn(books.desk, "UAPPROVER1"), await signIn(books.desk, "USUPPORT")];
  const [field] = (await approver.get("/admin/orders/M-2")).text.match(/fall\.[\w-]+/);
  expect((await support.post("/admin/orders/M-2/balance", { [field]: "payment" })).status).toBe(403);
  await books.post("/admin/orders/M-2/balance", { [field]: "credit" });
  const page = await books.read("/admin/orders/M-2");
  expect(page).toContain("Collected ¥0.00 Credited ¥100.00 Still unpaid ¥250.00");
  expect(page).not.toContain("Confirm the balance");
});
