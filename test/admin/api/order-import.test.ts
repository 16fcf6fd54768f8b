import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { saveMapping } from "../../../core/shop/import/mappings.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { imported } from "../../support/imports.ts";
import { signIn } from "../../support/site.ts";

const ERP = readFileSync("test/support/files/erp-orders.csv", "utf8").replaceAll("2026-", "2025-");

const MAPPING = {
  name: "ERP",
  columns: {
    order_id: "Sales Order",
    customer_id: "Account No",
    placed_at: "Order Date",
    status: "Order Status",
    item_name: "Description",
    quantity: "Qty Ordered",
    line_paid: "Line Total",
  },
  statuses: { invoiced: "fulfilled", "part shipped": "paid", open: "unpaid" },
};

test("an ERP posts its export under a saved mapping, and the site says how old the orders are", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await desk.within((tx) => saveMapping(tx, "cli", MAPPING));
  const keyOf = (merchantId) => desk.within((tx) => issueApiKey(tx, "cli", "ERP"), merchantId);
  const own = await keyOf("qinghe");
  const send = async (query, body, key = own) => {
    const request = { method: "POST", body, headers: { authorization: `Bearer ${key}` } };
    const response = await fetch(`${desk.origin}/api/v1/orders/import?${query}`, request);
    return { status: response.status, ...(await response.json()) };
  };
  const orders = async () => (await ada.get("/admin/orders")).text;

  expect((await send("mapping=ERP", ERP, "wrong")).status).toBe(401);
  for (const [query, body, cause, key] of [
    ["mapping=Erp2", ERP, 'no mapping "Erp2". Saved: ERP'],
    ["mapping=ERP", ERP, "Saved: none", await keyOf("beishan")],
    ["mapping=ERP", "", "Send one file"],
    ["mapping=ERP&dry_run=true", ERP, "dry_run"],
    ["mapping=ERP", ERP.replace("2025-12-28", "soon"), 'row 5, column "Order Date"'],
  ])
    expect(await send(query, body, key)).toEqual({ status: 400, error: expect.stringContaining(cause) });
  expect(await send("mapping=ERP&dryRun=true", ERP)).toMatchObject({ added: 3, dryRun: true });
  expect([await imported(desk), (await orders()).includes("Last updated")]).toEqual([[], false]);

  const asOf = new Date(Date.now() - 3 * DAY_MS).toISOString();
  expect(await send(`mapping=ERP&asOf=${asOf}`, ERP)).toMatchObject({ status: 200, added: 3, mapping: "ERP" });
  expect(await orders()).toMatch(/Last updated by your system 3 days ago.*May be out of date/s);

  const rows = ERP.trim()
    .split(/\r?\n/)
    .map((line) => line.split(",").map((value) => ({ value })));
  const form = new FormData();
  form.set("file", new Blob([await writeWorkbook(rows).toBuffer()]));
  expect(await send("", form)).toMatchObject({ status: 200, added: 0, mapping: "ERP" });
  expect(await orders()).toContain("Last updated by your system 1 minute ago");
  expect(await orders()).not.toContain("May be out of date");
});
