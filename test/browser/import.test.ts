import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { openBrowser } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";

const WOO = `order_number,order_date,state,customer_email,product_name,qty,item_total,order_total,shipping_total
501,2026-03-10 09:05,processing,ana@example.com,Teapot,1,60.00,118.00,8.00
501,2026-03-10 09:05,processing,ana@example.com,Cup,2,40.00,118.00,8.00
502,2026-03-11 09:05,packed,ben@example.com,Cup,1,20.00,22.00,0.00`;

test("an admin maps another shop's export once, and the next file needs no questions", async () => {
  const desk = await openDesk();
  const page = await openBrowser({ javaScriptEnabled: false });
  await page.goto(await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" }));
  await page.getByRole("button").click();
  const press = (name) =>
    Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
  const text = () => page.locator("main").innerText();
  const upload = async () => {
    await page.goto(new URL("/admin/import", page.url()).href);
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "woo.csv", mimeType: "text/csv", buffer: Buffer.from(WOO) });
    await press("Preview");
  };
  await upload();
  expect([await text(), await page.getByRole("alert").count()]).toEqual([expect.stringContaining("layout is new"), 0]);
  await page.getByLabel("Name of this layout").fill("Woo");
  await page.locator('[name="column.status"]').selectOption("state");
  await press("Preview with this mapping");
  expect(await text()).toContain("Say what these statuses mean: processing, packed");
  for (const word of ["processing", "packed"]) await page.locator(`[name="status.${word}"]`).selectOption("paid");
  await press("Preview with this mapping");
  expect(await text()).toContain("Teapot × 1: ¥66.00; Cup × 2: ¥44.00");
  await press("Save the mapping and import");
  await upload();
  expect(await text()).toMatch(/2 unchanged[\s\S]*mapping "Woo"/);
});
