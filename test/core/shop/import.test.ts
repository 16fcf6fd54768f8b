import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { findCustomer } from "../../../core/customers/customers.ts";
import { findSlackUser, unlinkPerson } from "../../../core/customers/people.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { templateRows } from "../../../core/shop/import/layouts/own.ts";
import { describeImport } from "../../../core/shop/import/report.ts";
import { confirmReportedTotal, receiveReturn, recordDelivery } from "../../../core/shop/orders.ts";
import { DAY_MS, dayOf, HOUR_MS, later, MINUTE_MS } from "../../../core/values/dates.ts";
import { openStore } from "../../support/desk.ts";
import { imported, importing } from "../../support/imports.ts";
import { refundInFull, requestRefund } from "../../support/refunds.ts";
import { everythingStored } from "../../support/secrecy.ts";

const SHOPIFY = readFileSync("test/support/files/shopify-orders.csv", "utf8");
const HEADER = "order_id,customer_id,status,placed_at,delivered_at,item_id,item_name,quantity,line_paid,refunded";

test("Shopify's export is read as it comes, and importing it again changes nothing", async () => {
  const shop = await openStore();
  const report = await importing(shop, SHOPIFY);
  expect(describeImport(report, "en").join()).toMatch(/4 new[\s\S]*no owner.*#2104[\s\S]*no delivery date: 2/);
  const first = await imported(shop);
  expect(first).toMatchObject([
    {
      id: "#2101",
      customerId: "buyer.one@example.com",
      totalMinor: 10_520,
      items: [
        { name: "Teacup, celadon", quantity: 2 },
        { paidMinor: 5832, taxMinor: 432 },
      ],
    },
    { id: "#2102", customerId: "buyer.one@example.com", refundedMinor: 1500 },
    { id: "#2103", status: "cancelled", refundedMinor: 125_000 },
    { id: "#2104", customerId: null },
  ]);
  expect(await everythingStored(shop)).not.toMatch(/side door|02134/);
  expect(await importing(shop, SHOPIFY)).toMatchObject({ added: 0, changed: 0, unchanged: 4 });
  expect(await imported(shop)).toEqual(first);
});

test("with no delivery date staff are asked, and the date that they record outlives the next import", async () => {
  const shop = await openStore();
  await importing(shop, SHOPIFY);
  expect(await shop.ask("buyer.one@example.com", "Please refund #2101")).toMatchObject({
    refunds: [],
    case: { handOffReason: "refund_review" },
  });
  await shop.within((tx) => recordDelivery(tx, "cli", "#2101", later(tx.now, -DAY_MS)));
  await importing(shop, SHOPIFY);
  expect((await shop.ask("buyer.one@example.com", "Please refund the teapot in order 2101")).refunds).toMatchObject([
    { amountMinor: 5832 },
  ]);
});

test("the same orders come from a workbook, from semicolons under a title, and from scattered rows", async () => {
  const shop = await openStore();
  await importing(shop, SHOPIFY);
  const [header, ...rows] = parse(SHOPIFY);
  const workbook = await writeWorkbook(
    [header, ...rows].map((row) => row.map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell || null))),
  ).toBuffer();
  expect(await importing(shop, workbook, { name: "orders.xlsx" })).toMatchObject({ unchanged: 4 });
  const scattered = stringify([["Orders, November"], [], header, rows[0], ...rows.slice(2), rows[1]], {
    delimiter: ";",
    bom: true,
    record_delimiter: "windows",
    quoted_match: /\n/,
  });
  expect(await importing(shop, scattered)).toMatchObject({ unchanged: 4 });
});

test("our template reads the same under either language's headers, and JSON Lines brings links", async () => {
  const shop = await openStore();
  await importing(shop, stringify(templateRows("en")));
  expect(await importing(shop, stringify(templateRows("zh")))).toMatchObject({ unchanged: 1 });
  expect(await imported(shop)).toMatchObject([
    {
      totalMinor: 19_900,
      placedAt: new Date("2026-03-14T02:30:00Z"),
      invoice: { number: "INV-1001" },
      trackingKeys: ["EX735102"],
    },
  ]);
  await importing(shop, `${JSON.stringify({ customer: { id: "c-17", slackIds: ["UGUEST"] } })}\n`, {
    name: "links.jsonl",
  });
  expect(await shop.within((tx) => Promise.all([findSlackUser(tx, "UGUEST"), findCustomer(tx, "c-17")]))).toMatchObject(
    [{ customerId: "c-17" }, { name: "Example Customer" }],
  );
});

test.each([
  ["B,c,paid,01/02/2026,,i,Cup,1,5.00,", /row 3, column "placed_at".*day or month first/],
  ["B,c,paid,2026-02-30,,i,Cup,1,5.00,", /row 3, column "placed_at".*not a date/],
  ['B,c,paid,2026-02-01,,i,Cup,1,"5,50",', /row 3, column "line_paid".*not an amount/],
  ["B,c,paid,2026-02-01,,i,Cup,1,1.250,", /row 3, column "line_paid"/],
  ["2.31E+18,c,paid,2026-02-01,,i,Cup,1,5.00,", /row 3, column "order_id".*rounded/],
  ["A,d,paid,2026-02-01,,j,Cup,1,5.00,", /column "customer_id".*disagrees with row 3/],
  ["B,c,paid,2026-02-01,,i,Cup, large,1,5.00,0", /row 3: it has more cells/],
  ['B,c,paid,2026-02-01,,i,"Cup,1,5.00,', /never closed/],
])("the row %s is refused by place and cause, and nothing changes", async (row, message) => {
  const shop = await openStore();
  await expect(importing(shop, `${HEADER}\nA,c,paid,2026-02-01,,i,Cup,1,5.00,\n${row}\n`)).rejects.toThrow(message);
  expect(await imported(shop)).toEqual([]);
});

test("long ids stay whole, a date order settles a date, and a dry run saves nothing", async () => {
  const shop = await openStore();
  const file = `${HEADER}\n="2310000000000000017",c,paid,01/02/2026,,i,Cup,1,0.29,\n`;
  const { sample } = await importing(shop, file, { dateOrder: "dmy", dryRun: true });
  expect(sample).toMatchObject([
    { id: "2310000000000000017", placedAt: "2026-01-31T16:00:00.000Z", items: [{ paidMinor: 29 }] },
  ]);
  expect(await imported(shop)).toEqual([]);
});

describe("after we have refunded one of three ¥20.00 cups", () => {
  async function afterOurRefund() {
    const shop = await openStore();
    const day = dayOf(later(new Date(), -DAY_MS), "Asia/Shanghai");
    const exportSaying = (refunded, asOf = undefined) =>
      importing(shop, `${HEADER}\nZ-7001,lin,delivered,${day},${day},cup,Cup,3,60.00,${refunded}\n`, { asOf });
    await exportSaying("0");
    await shop.within((tx) => receiveReturn(tx, "cli", "Z-7001", [{ itemId: "cup", quantity: 3 }]));
    await refundInFull(shop, "lin", "Please refund one cup from Z-7001");
    return {
      shop,
      exportSaying,
      theRest: async () => (await requestRefund(shop, "lin", "Please refund Z-7001"))?.amountMinor,
    };
  }

  test.each([
    ["a stale export undoes nothing", "0", undefined, 4000],
    ["a later export's total is ours", "20.00", MINUTE_MS, 4000],
    ["a later export's excess is the shop's", "25.00", MINUTE_MS, 3500],
    ["an earlier export's total is the shop's", "20.00", -HOUR_MS, 2000],
  ])("%s", async (_what, refunded, offsetMs, leftMinor) => {
    const { exportSaying, theRest } = await afterOurRefund();
    await exportSaying(refunded, offsetMs && later(new Date(), offsetMs));
    expect(await theRest()).toBe(leftMinor);
  });

  test("an undated total waits for staff to say whose it is", async () => {
    const { shop, exportSaying, theRest } = await afterOurRefund();
    await exportSaying("20.00");
    expect(await theRest()).toBeUndefined();
    await shop.within((tx) => confirmReportedTotal(tx, "cli", "Z-7001", 2000, 0));
    await exportSaying("20.00");
    expect(await theRest()).toBe(4000);
  });
});

test("an old file does not link again someone who was unlinked or erased", async () => {
  const shop = await openStore();
  await shop.within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, "ULIN")));
  await erasePerson(shop.store, "cli", "qinghe", { slackId: "USAM" });
  const report = await importing(shop, "customer_id,slack_id\nlin,ULIN\nsam,USAM\nlin,UNOOR\nlin,UGUEST\n");
  expect(report).toMatchObject({ links: 1, linksSkipped: ["ULIN", "USAM", "UNOOR"] });
});
