import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { convert } from "../../../core/policies/import/conversion.ts";
import { plainTextOf } from "../../../core/policies/import/plain-text.ts";
import { readCatalogue } from "../../../core/shop/catalogue/file.ts";
import { openStore } from "../../support/desk.ts";
import { workbookFile, zipBomb } from "../../support/documents.ts";
import { fileOf, importing } from "../../support/imports.ts";

const cell = (value, place) =>
  value.startsWith("#")
    ? `<c r="${place}" t="e"><f>X1</f><v>${value}</v></c>`
    : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;

function workbook(csv, more = "") {
  const rows = csv.split("\n").map((line, at) => {
    const cells = line.split(",").map((value, column) => cell(value, `${"ABCDEFGH"[column]}${at + 1}`));
    return `<row r="${at + 1}">${cells.join("")}</row>`;
  });
  return workbookFile([['name="Sheet"', `<sheetData>${rows.join("")}${more}</sheetData>`]]);
}

const catalogue = (content, name = "goods.xlsx") => readCatalogue(fileOf(content, name), "utf-8", "USD");
const GOODS = "product_id,name,price,lead_days\ncup,Cup,9.00,";
const ORDERS = "order_id,customer_id,status,placed_at,item_name,quantity,line_paid,outstanding\nA,";

test("a formula that failed is never taken for a blank, an id or an answer", async () => {
  const shop = await openStore();
  await expect(
    importing(shop, workbook(`${ORDERS}elm,shipped,2026-03-02,Cup,1,9.00,#REF!`), { name: "a.xlsx" }),
  ).rejects.toThrow('row 2, column "outstanding": its formula gave #REF!');
  await expect(importing(shop, `${ORDERS}#NAME?,shipped,2026-03-02,Cup,1,9.00,0`)).rejects.toThrow(
    'column "customer_id": its formula gave #NAME?',
  );
  expect((await catalogue(workbook(`${GOODS}#N/A`))).products[0].variants[0].leadDays).toBeNull();
  const questions = await convert("faq.xlsx", workbook("Question,Answer\nWhen?,Today\nHow much?,#REF!"), "utf-8");
  expect([questions.document.sections.length, questions.leftOut[0].reason]).toEqual([1, "incomplete_row"]);
});

test("a balance below zero is refused with what to write", async () => {
  await expect(importing(await openStore(), `${ORDERS}elm,shipped,2026-03-02,Cup,1,9.00,-2.00`)).rejects.toThrow(
    "or 0 if they have overpaid",
  );
});

test("a lead time may name its days, and no other unit", async () => {
  for (const written of ["12 days", "12天"])
    expect((await catalogue(GOODS + written, "a.csv")).products[0].variants[0].leadDays).toBe(12);
  for (const written of ["2 weeks", "3 working days", "3-5 days"])
    await expect(catalogue(GOODS + written, "a.csv")).rejects.toThrow("is not a whole number");
});

test("a small workbook that would fill the memory is refused, and one that is only formatted far out is read", async () => {
  const far = (content) => workbook(`${GOODS}3`, `<row r="1048576">${content}</row>`);
  await expect(catalogue(far(cell("x", "XFD1048576")))).rejects.toThrow("reaches row 1048576 and column 16384");
  await expect(catalogue(workbook(`${GOODS}3`, '<row r="999999999"/>'))).rejects.toThrow("20 million cells");
  await expect(catalogue(zipBomb("xl/workbook.xml", 1000))).rejects.toThrow("limit of 250 MB");
  expect((await catalogue(far('<c r="XFD1048576" s="1"/>'))).products).toHaveLength(1);
});

test("a day in a customer's workbook is read without a time that nobody wrote", async () => {
  const days = ["2026-03-14", "2026-03-14T09:30Z"].map((day) => ({ value: new Date(day), format: "yyyy-mm-dd" }));
  const { text } = await plainTextOf("po.xlsx", await writeWorkbook([days]).toBuffer());
  expect(text).toBe("2026-03-14 | 2026-03-14T09:30:00");
});
