import { expect, test } from "vitest";
import { evidenceFor } from "../../../../core/actions/verbs.ts";
import { repliesOf } from "../../../../core/cases/outbox/outbox.ts";
import { syncShop } from "../../../../core/connectors/shopify/sync/sync.ts";
import { DAY_MS } from "../../../../core/values/dates.ts";
import { calls } from "../../../support/claude.ts";
import { askToOrder, confirmOrder, goods } from "../../../support/ordering.ts";
import { approveAs } from "../../../support/refunds.ts";
import { withScript } from "../../../support/scripts.ts";
import { openShopActions } from "../../../support/shop-actions.ts";
import { booksOf } from "../../../support/shopify/model/books.ts";
import { addOrder } from "../../../support/shopify/model/seed.ts";

const ANN = "ann@example.com";

/** Ann has bought before, and her order for two red mugs (¥200) is approved. */
async function approvedOrder(terms) {
  const shop = await openShopActions();
  if (terms) shop.remote.addCompany({ name: "Alder Ltd", contacts: [{ email: ANN }], terms });
  await shop.order();
  const order = await confirmOrder(shop, { items: goods({ RED: 2 }), purchaseOrder: "AL-7" }, { customerId: ANN });
  await approveAs(shop, "UAPPROVER1", order);
  const heard = async () =>
    (await shop.within((tx) => repliesOf(tx, order.caseId))).flatMap(({ body }) => body.statusLines);
  return { ...shop, wanted: order, heard, placed: () => [...shop.remote.orders.values()].slice(1) };
}

test("promise 11: an order on terms is placed once and unpaid, though Shopify's answers are lost", async () => {
  const { remote, wanted, run, placed, read, heard, mismatches } = await approvedOrder(30);
  const unlucky = new Set(["draftOrderCreate", "draftOrderComplete"]);
  remote.otherMishap = ([field]) => (unlucky.delete(field) ? "lost after" : undefined);
  for (const _try of [1, 2, 3]) await run(wanted);
  expect([await run(wanted), unlucky.size, placed().length]).toEqual(["paid", 0, 1]);
  expect(booksOf(placed()[0])).toMatchObject({ financialStatus: "PENDING", outstanding: 20_000 });
  expect(await read(placed()[0])).toMatchObject({ customerId: ANN, purchaseOrder: "AL-7", status: "unpaid" });
  expect((await heard()).at(-1)).toContain(`Its number is ${placed()[0].name}`);
  expect(await mismatches()).toEqual([]);
});

test("a buyer with no terms is given a link once, and the order exists when they have paid", async () => {
  const { remote, wanted, run, placed, heard, clock } = await approvedOrder(null);
  expect(await run(wanted)).toBe("paying: awaiting_payment");
  clock.aheadMs = 3 * DAY_MS;
  expect([await run(wanted), placed()]).toEqual(["paying: awaiting_payment", []]);
  expect((await heard()).filter((line) => line.includes("/invoices/"))).toHaveLength(1);
  const [draft] = remote.drafts;
  draft.order = addOrder(remote, { lines: draft.lines, tags: draft.tags });
  expect(await run(wanted)).toBe("paid");
});

test.each([
  ["dearer", { price: 10_001 }, "draft_dearer"],
  ["short", { stock: 1 }, "short_in_shop"],
])("goods that are %s in the shop are not ordered, and staff get the case", async (_how, change, code) => {
  const { remote, wanted, run, placed, isWithStaff } = await approvedOrder(30);
  Object.assign(
    remote.variants.find(({ sku }) => sku === "RED"),
    change,
  );
  expect([await run(wanted), placed(), await isWithStaff(wanted)]).toEqual([`failed: ${code}`, [], true]);
});

test("the shop prices the read-back, the card and the order alike, with the company's price and its cheapest freight", async () => {
  const shop = await openShopActions({ shippingRates: { Express: 4000, Ground: 1500 } });
  const { remote } = shop;
  const company = remote.addCompany({
    name: "Alder Ltd",
    contacts: [{ email: ANN }],
    terms: 30,
    prices: { RED: 9000 },
  });
  await shop.order();
  const wish = calls("propose_order", { items: [{ variant_id: "RED", quantity: 2 }] });
  const { reply } = await (await withScript(shop))("Two red mugs please", [wish], { customer: ANN });
  expect(reply.text).toMatch(/at ¥90\.00 = ¥180\.00[\s\S]*Freight \(Ground\) is ¥15\.00 more/);
  expect(remote.drafts).toEqual([]);

  const { request, token } = reply.buttons.find(({ kind }) => kind === "confirm");
  company.prices.RED = 9500;
  const pressed = await askToOrder(shop, request, { customerId: ANN, token });
  expect(pressed.news.text).toMatch(/Something has changed[\s\S]*¥190\.00/);

  const order = await confirmOrder(shop, request, { customerId: ANN });
  const { workings } = (await shop.within((tx) => evidenceFor(tx, order.id, "zh"))).description;
  expect(workings.lines.join()).toContain("¥190.00。另加运费（Ground）¥15.00");
  expect(await approveAs(shop, "UAPPROVER1", order)).toBe("approved");
  expect(await shop.run(order)).toBe("paid");
  expect(booksOf([...remote.orders.values()].at(-1)).outstanding).toBe(20_500);
  expect(await shop.mismatches()).toEqual([]);

  remote.otherMishap = ([field]) => (field === "draftOrderCalculate" ? "lost after" : undefined);
  const unpriced = await askToOrder(shop, { items: goods({ RED: 1 }) }, { customerId: ANN });
  expect(unpriced.news.text, "with no answer, the catalogue's price").toContain("¥100.00. Any tax and freight");
});

test("a product that the shop has archived is no backorder, whatever its lead time", async () => {
  const shop = await openShopActions();
  const variant = (sku) => ({ sku, price: 900, stock: 0, metafields: { "custom.lead_days": "5" } });
  shop.remote.addProduct({ title: "Fork", variants: [variant("FORK")] });
  shop.remote.addProduct({ title: "Knife", status: "ARCHIVED", variants: [variant("KNIFE")] });
  await syncShop(shop.store, "qinghe");
  const quote = async (sku) =>
    (await askToOrder(shop, { items: goods({ [sku]: 1 }), isQuote: true }, { customerId: "lin" })).news.text;
  expect([await quote("FORK"), await quote("KNIFE")]).toEqual([
    expect.stringContaining("due about"),
    expect.stringContaining("Knife is sold out"),
  ]);
});
