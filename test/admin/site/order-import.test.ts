import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { imported } from "../../support/imports.ts";
import { signIn } from "../../support/site.ts";

const ERP = readFileSync("test/support/files/erp-orders.csv", "utf8")
  .replace("576.00,0.00,INV-50456,576.00", "576.00,57.60,INV-50456,633.60")
  .replaceAll("2026-", "2025-")
  .replaceAll("2027-", "2026-");

/** The file, and what a form's lists have chosen. */
function asFilledIn(page, content) {
  const chosen = page.matchAll(
    /<select[^>]* name="((?:column|status)\.[^"]+)"(?:(?!<\/select>).)*?value="([^"]+)" selected/gs,
  );
  const fields = Object.fromEntries([...chosen].map(([, name, value]) => [name, value]));
  return { ...fields, name: "erp.csv", content: Buffer.from(content).toString("base64") };
}

test("an ERP's file is mapped once, though it has to be mended, and its orders show what has shipped and what is overdue", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const post = async (action, fields) => (await ada.post(`/admin/import/${action}?lang=en`, fields)).text;
  const faulty = ERP.replace(",5,2,", ",5,7,");
  const form = await post("preview", { file: new File([faulty], "erp.csv") });
  expect(await post("map", { ...asFilledIn(form, faulty), mapping: "ERP" })).toContain("only 5 were ordered");
  expect(await imported(desk)).toEqual([]);
  expect(await post("preview", { file: new File([ERP], "erp.csv") })).toMatch(/3 new.*Read with the mapping/s);
  await post("save", asFilledIn("", ERP));
  expect(await imported(desk)).toMatchObject([
    { invoice: { number: "INV-50456" }, totalMinor: 63_360, outstandingMinor: 63_360, purchaseOrder: "PO-7082" },
    { items: [{ shippedQuantity: 10 }, { shippedQuantity: 2, expectedAt: "2026-01-07T16:00:00.000Z" }] },
    { status: "unpaid" },
  ]);
  expect((await ada.get("/admin/orders?number=INV-50456&lang=en")).text).toMatch(/SO-5001.*dispatched.*Overdue/s);
  expect((await ada.get("/admin/orders/SO-5002?lang=en")).text).toMatch(
    /Overdue.*2026-01-08.*1Z999AA10123456784.*× 2/s,
  );
});
