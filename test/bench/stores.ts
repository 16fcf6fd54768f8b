import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { openCase } from "../../core/cases/cases.ts";
import { announce, announceToSome, listAnnouncements } from "../../core/cases/news/announcements.ts";
import { setCompanyChannel } from "../../core/cases/news/channels.ts";
import { tellOrderNews } from "../../core/cases/news/orders.ts";
import { saveCompanies } from "../../core/customers/companies/save.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { speakerFor } from "../../core/customers/people.ts";
import { contentsOf } from "../../core/files/contents.ts";
import { documentsOf, readDocumentName, saveDocument } from "../../core/files/documents.ts";
import { bytesOf, filesOfCase, saveFile } from "../../core/files/files.ts";
import { attachToCase } from "../../core/files/from-staff.ts";
import { statementFor } from "../../core/files/statement.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { importCatalogue } from "../../core/shop/catalogue/import.ts";
import { variantsByIds } from "../../core/shop/catalogue/lookups.ts";
import { pricesFor } from "../../core/shop/catalogue/prices.ts";
import { standing } from "../../core/shop/ledger/standing.ts";
import { findOrder } from "../../core/shop/lookups.ts";
import { importPrices } from "../../core/shop/prices/file.ts";
import { pictureBomb, workbookFile, zipBomb } from "../support/documents.ts";
import { fileOf, importing } from "../support/imports.ts";
import { askToOrder } from "../support/ordering.ts";
import { copyOfSeed, onServer } from "../support/postgres.ts";
import { peakMegabytes, percentile, sized, timed } from "./measure.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const table = (header, count, row) => [header, ...times(count, row)].join("\n");
const inTurn = async (count, work) => {
  for (let n = 0; n < count; n++) await work(n);
};

const ORDER = "order_id,customer_id,status,placed_at,item_id,item_name,quantity,line_paid,outstanding";
const goodsFile = (count) =>
  fileOf(table("product_id,name,price,stock,lead_days,unit", count, (n) => `V${n},Cup ${n} oz,9.00,${n + 1},5,case`));
const pricesFile = (count) =>
  fileOf(table("company_id,variant_id,price", count, (n) => `a${Math.floor(n / 50)},V${n % 50},8.00`));
const basket = (count, quantity = 1) => times(count, (n) => ({ variantId: `V${n}`, quantity }));
const newCase = async (tx) => openCase(tx, (await speakerFor(tx, { customerId: "lin" })).id);

/**
 * Each store's usual size, how it is filled, and an everyday read, which gives what it found and what it should have.
 * They share a database, and the later ones use the goods and orders of the earlier.
 */
const STORES = {
  catalogue: {
    usual: 2000,
    fill: ({ store }, size) => importCatalogue(store, "cli", "qinghe", goodsFile(size)),
    read: async (tx, size) => [(await variantsByIds(tx, [`V${size - 1}`]))[0].stock, size],
  },
  prices: {
    usual: 5000,
    fill: ({ store }, size) => importPrices(store, "cli", "qinghe", pricesFile(size)),
    read: async (tx) => [(await pricesFor(tx, "a0", basket(50)))[49].unitMinor, 800],
  },
  statement: {
    usual: 200,
    fill: (shop, size) =>
      importing(
        shop,
        table(ORDER, size, (n) => `S-${n},lin,delivered,2026-03-02,cup,Cup,99,990.00,990.00`),
      ),
    async read(tx, size) {
      const { orderIds } = await statementFor(tx, { customerId: "lin", sharedCompanyId: null }, "en", "UTC");
      return [orderIds.filter((id) => id.startsWith("S-")).length, size];
    },
  },
  documents: {
    usual: 200,
    fill: ({ within }, size) =>
      inTurn(size, (n) =>
        within((tx) => saveDocument(tx, "cli", `S-${n}`, "invoice", { name: "a.pdf", bytes: randomBytes(30_000) })),
      ),
    async read(tx) {
      const [found] = await documentsOf(tx, (await readDocumentName(tx, "Invoice S-1.pdf")).orderIds);
      return [(await bytesOf(tx, found)).length, 30_000];
    },
  },
  files: {
    usual: 50,
    fill: (shop, size) =>
      inTurn(size, () =>
        shop.within(async (tx) => {
          shop.caseId = (await newCase(tx)).id;
          await saveFile(tx, { caseId: shop.caseId }, { name: "a.jpg", bytes: randomBytes(200_000) });
        }),
      ),
    read: async (tx, _size, { caseId }) => [(await bytesOf(tx, (await filesOfCase(tx, caseId))[0])).length, 200_000],
  },
  // Refunds of one unit, as the three entries that each leaves, and then the shop's file of the order again.
  ledger: {
    usual: 5,
    async fill(shop, size) {
      await inTurn(size, (n) =>
        onServer(
          shop.url,
          `update orders set ledger = ledger || '${JSON.stringify(refundEntries(n))}' where id = 'S-0'`,
        ),
      );
      await importing(shop, `${ORDER}\nS-0,lin,delivered,2026-03-02,cup,Cup,99,990.00,0`);
    },
    read: async (tx, size) => [standing(await findOrder(tx, "S-0")).refundedMinor, size * 1000],
  },
  notice: {
    usual: 100,
    async fill({ within }, size) {
      const id = await within((tx) =>
        announce(
          tx,
          "cli",
          { en: "Closed on Monday" },
          times(size, (n) => `a${n}`),
        ),
      );
      await inTurn(size / 4, () => within((tx) => announceToSome(tx, id)));
    },
    read: async (tx, size) => [(await listAnnouncements(tx, { limit: 20, offset: 0 }))[0].queued, size],
  },
  // Three open orders an account are imported and looked at, and then all ship at once.
  news: {
    usual: 300,
    async fill(shop, size) {
      for (const status of ["paid", "shipped"]) {
        await importing(
          shop,
          table(ORDER, size, (n) => `N-${n},a${Math.floor(n / 3)},${status},2026-03-02,cup,Cup,1,9.00,0`),
        );
        await tellOrderNews(shop.store, "qinghe");
      }
    },
    async read(tx, size, { store }) {
      await tellOrderNews(store, "qinghe");
      return [(await tx.execute("select from outbox where lane like 'news/a%'")).length, size];
    },
  },
};

function refundEntries(n) {
  const of = { actionId: `refund-${n}`, at: new Date(Date.UTC(2026, 3, n + 1)).toISOString() };
  const held = { kind: "return", isRefund: true, currency: "CNY", moneyMinor: 1000, collectedMinor: 99_000 };
  const none = { shippingMinor: 0, creditMinor: 0, goodsMinor: 0, creditNote: false };
  const step = { ...of, task: "pay", payoutId: `payout-${n}`, provider: "simulated", amountMinor: 1000 };
  return [
    { type: "held", ...of, ...held, ...none, lines: [{ itemId: "cup", quantity: 1, amountMinor: 1000 }] },
    { type: "begun", ...step },
    { type: "done", ...step, reference: `SIM-${n}` },
  ];
}

/** For each limit: what is past it, how it is offered, and what the refusal must say. */
async function limitsOf(shop) {
  const { store, within } = shop;
  const goods = (file) => importCatalogue(store, "cli", "qinghe", file);
  const book = (bytes) => goods(fileOf(bytes, "a.xlsx"));
  const order = async (items) => JSON.stringify((await askToOrder(shop, { items }, { customerId: "a0" })).news);
  const attach = (files) => within(async (tx) => attachToCase(tx, "cli", await newCase(tx), files));
  const sent = async (file) => String(await contentsOf(store, "qinghe", null, (await attach([file]))[0].id));
  const far = '<sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const [rows, megabytes] = [100_001, sized(1000, 251)];
  return {
    "catalogue rows": [goodsFile(rows), goods, /100,000 rows/],
    "price rows": [pricesFile(rows), (file) => importPrices(store, "cli", "qinghe", file), /100,000 rows/],
    "workbook bomb": [zipBomb("xl/workbook.xml", megabytes), book, /250 MB/],
    "workbook bomb that hides its size": [zipBomb("xl/workbook.xml", megabytes, 1), book, /damaged/],
    "workbook with a far cell": [workbookFile([['name="A"', far]]), book, /20 million cells/],
    "customer's Word bomb": [{ name: "a.docx", bytes: zipBomb("word/document.xml", megabytes) }, sent, /^undefined$/],
    "customer's picture bomb": [{ name: "a.png", bytes: await pictureBomb() }, sent, /^undefined$/],
    "file size": [[{ name: "a.pdf", bytes: Buffer.alloc(20 * 2 ** 20 + 1) }], attach, /20 MB/],
    "files in a reply": [times(11, () => ({ name: "a.txt", bytes: Buffer.from("a") })), attach, /10 files/],
    "products in an order": [basket(76), order, /\b75\b/],
    "units in an order": [basket(1, 100_001), order, /100,?000/],
    "notice length": ["a".repeat(3001), (en) => within((tx) => announce(tx, "cli", { en }, ["a0"])), /3,?000/],
  };
}

/** The time that it takes, and the most that this process holds meanwhile, on Linux. */
async function cost(work) {
  writeFileSync("/proc/self/clear_refs", "5");
  return { ms: Math.round(await timed(work)), peak_mb: peakMegabytes(process.pid) };
}

async function withAccounts(postgres, count, work) {
  const { url, drop } = await copyOfSeed(postgres);
  const store = await Store.open(url, keysFromFolder(postgres.dataDir));
  const within = (work) => store.within("qinghe", work);
  try {
    await within(async (tx) => {
      const accounts = times(count, (n) => ({ id: `a${n}`, name: `Account ${n}` }));
      await saveCustomers(tx, accounts);
      await saveCompanies(
        tx,
        "cli",
        accounts.map((each) => ({ ...each, customerIds: [each.id], sharesOrders: true })),
      );
      for (const { id } of accounts) {
        await bindChannel(tx, "cli", { id: `C${id}`, name: id, mode: "all", alwaysPrivate: false });
        await setCompanyChannel(tx, "cli", id, { channelId: `C${id}`, getsNews: true });
      }
    });
    await onServer(url, "analyze");
    await work({ store, within, url });
  } finally {
    await store.close();
    await drop();
  }
}

/** Each store at its usual size and at ten times that, and the time to refuse what is past each limit. */
export default async function stores(postgres) {
  const result = { stores: {}, refusals: {} };
  const scales = sized([1, 10], [0.2]);
  for (const scale of scales)
    await withAccounts(postgres, 100 * scale, async (shop) => {
      for (const [name, { usual, fill, read }] of Object.entries(STORES)) {
        const [size, reads] = [usual * scale, []];
        const { ms } = await cost(() => fill(shop, size));
        const check = async () => assert.equal(...(await shop.within((tx) => read(tx, size, shop))));
        await inTurn(5, async () => reads.push(await timed(check)));
        result.stores[name] ??= [];
        result.stores[name].push({
          size,
          fill_ms: ms,
          read_ms: percentile(reads, 50),
          peak_mb: peakMegabytes(process.pid),
        });
      }
      if (scale !== scales.at(-1)) return;
      for (const [name, [input, offer, says]] of Object.entries(await limitsOf(shop)))
        result.refusals[name] = await cost(async () => assert.match(await offer(input).catch(String), says));
    });
  return result;
}
