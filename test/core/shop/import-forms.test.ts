import { expect, onTestFinished, test, vi } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { auditLog } from "../../../core/merchants/tables.ts";
import { describeChanges } from "../../../core/shop/import/report.ts";
import { delimitedLines } from "../../../core/shop/import/source.ts";
import { Calendar } from "../../../core/shop/import/table/moments.ts";
import { receiveReturn, recordDelivery } from "../../../core/shop/orders.ts";
import { openStore } from "../../support/desk.ts";
import { fileOf, imported, importing } from "../../support/imports.ts";

const HEADER = "order_id;customer_id;customer_name;status;placed_at;delivered_at;item_name;quantity;line_paid;refunded";
const file = (...rows) => [HEADER, ...rows].join("\n");

test("decimal commas, dates that other rows settle, merged cells and a totals row are read", async () => {
  const shop = await openStore();
  const rows = [
    "A;c;;paid;02/04/2026;;Pot;1;1290,50;",
    ";;;;;;Cup;2;¥1.000,00;",
    "B;c;;paid;25/03/2026;;Cup;1;5;",
    "合计;;;;;;;4;2295,50;",
  ];
  const report = await importing(shop, file(...rows));
  expect(report).toMatchObject({ added: 2, continued: { examples: [3] }, leftOut: { examples: [5] } });
  expect(await imported(shop)).toMatchObject([{ totalMinor: 229_050, placedAt: new Date("2026-04-01T16:00Z") }, {}]);
  const sheet = [HEADER, ...rows].map((row) => row.split(";").map((cell) => cell || null));
  sheet[1][0] = { value: "A", rowSpan: 2 };
  expect(await importing(shop, await writeWorkbook(sheet).toBuffer(), { name: "a.xlsx" })).toMatchObject({
    unchanged: 2,
  });
});

test("a day on which the clocks change is read hour by hour", () => {
  const calendar = new Calendar("America/New_York", undefined);
  expect(["2026-03-08 01:00", "2026-03-08 13:00", "2026年3月9日 下午1:00"].map((text) => calendar.read(text))).toEqual(
    ["2026-03-08T06:00Z", "2026-03-08T17:00Z", "2026-03-09T17:00Z"].map((text) => new Date(text)),
  );
});

test("every fault is listed at once in both languages, impossible facts among them", async () => {
  const shop = await openStore();
  const refused = await importing(
    shop,
    file(
      "A;c;;paid;0000-01-01;;Pot;none;$5.00;",
      "B;c;;delivered;2026-03-10;2026-03-01;Pot;1;141.00;9999.00",
      "C;c;;delivered;2026-03-10 10:00;2026-03-10;Pot;1;5.00;",
    ),
  ).catch((error) => error);
  expect(refused.message.split("\n")).toEqual(
    [
      '"quantity"',
      '"line_paid"',
      '"placed_at"',
      "row 3: The delivery date is before",
      "row 3: ¥9,999.00 is refunded",
    ].map((words) => expect.stringContaining(words)),
  );
  expect(refused.chinese).toContain("第 3 行：签收日期早于下单时间");
  await expect(importing(shop, '\n{"customer":{"id":"a\\ud83d"}}', { name: "a.jsonl" })).rejects.toThrow(
    /row 2.*customer\.id/,
  );
  expect(await imported(shop)).toEqual([]);
  await expect(shop.within((tx) => recordDelivery(tx, "cli", "QH-1005", new Date(0)))).rejects.toThrow(
    "before the order",
  );
  await expect(
    shop.within((tx) => receiveReturn(tx, "cli", "QH-2004", [{ itemId: "a", quantity: 1 }])),
  ).rejects.toThrow("never dispatched");
});

test("the preview shows what is overwritten, and only a correction takes a mistake back, on the record", async () => {
  const shop = await openStore();
  await importing(
    shop,
    file("A;c;Ana;cancelled;2026-03-10;;Pot;1;50.00;50.00", "B;c;Ana;paid;2026-03-10;;Pot;1;5.00;"),
  );
  const right = file("A;c;Anna;paid;2026-03-10;;Pot;1;50.00;5.00", "B;d;Dan;paid;2026-03-10;;Pot;1;5.00;");
  expect(describeChanges(await importing(shop, right, { dryRun: true }), "en").map(({ lines }) => lines)).toEqual([
    ["c, name: Ana → Anna"],
    ["B, customer: c → d"],
    ["A, status: cancelled → paid and not yet dispatched", "A, refunded: ¥50.00 → ¥5.00"],
  ]);
  await importing(shop, right);
  expect((await imported(shop))[0]).toMatchObject({ status: "cancelled", refundedMinor: 5000 });
  expect(await importing(shop, right, { correct: true })).toMatchObject({ changed: 1, corrected: { count: 2 } });
  expect((await imported(shop))[0]).toMatchObject({ status: "paid", refundedMinor: 500 });
  const log = await shop.within((tx) => tx.select().from(auditLog));
  expect(log.filter(({ action }) => action === "order.corrected")).toMatchObject([
    { actor: "cli", subject: "A", detail: { refunded: { from: 5000, to: 500 } } },
  ]);
});

test("another layout is mapped once, and then recognised by its header", async () => {
  const shop = await openStore();
  const taobao = (status) =>
    `订单编号,买家会员名,订单状态,订单创建时间,宝贝标题,买家实付金额,邮费\n="2310000000000000017",mei,${status},2026/3/10 9:05,茶壶,98.00,10.00\n`;
  const columns = {
    order_id: "订单编号",
    customer_id: "买家会员名",
    status: "订单状态",
    placed_at: "订单创建时间",
    item_name: "宝贝标题",
    total: "买家实付金额",
    shipping: "邮费",
  };
  const mapping = { name: "淘宝", columns, statuses: { 交易成功: "delivered" } };
  await importing(shop, taobao("交易成功"), { mapping, dryRun: true });
  await expect(importing(shop, taobao("交易成功"))).rejects.toMatchObject({ remedies: ["mapping"] });
  await importing(shop, taobao("交易成功"), { mapping });
  expect(await imported(shop)).toMatchObject([{ status: "delivered", totalMinor: 9800, items: [{ paidMinor: 8800 }] }]);
  expect(await importing(shop, taobao("交易成功"))).toMatchObject({ unchanged: 1, mapping: "淘宝" });
  await expect(importing(shop, taobao("交易关闭"), { mapping: "淘宝" })).rejects.toThrow('"交易关闭" is not one of');
});

test("blank and ragged rows keep their numbers, and no error is built for each", async () => {
  const stacks = vi.spyOn(Error, "captureStackTrace");
  onTestFinished(() => stacks.mockRestore());
  const lines = [];
  for await (const line of delimitedLines(fileOf(`Orders,May\n${"\na,b,c\n".repeat(500)}`), "utf-8", ","))
    lines.push(line);
  expect(lines.slice(-2)).toEqual([
    { line: 1000, cells: [""] },
    { line: 1001, cells: ["a", "b", "c"] },
  ]);
  expect(stacks.mock.calls.length).toBeLessThan(10);
});

test("a return of an item that the order does not hold says so", async () => {
  const shop = await openStore();
  await expect(
    shop.within((tx) => receiveReturn(tx, "cli", "QH-1004", [{ itemId: "lid", quantity: 1 }])),
  ).rejects.toThrow('The order has no item "lid"');
});
