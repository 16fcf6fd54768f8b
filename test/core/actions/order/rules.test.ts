import { expect, test } from "vitest";
import { existingOrder } from "../../../../admin/api/orders.ts";
import { seedTradeAccount } from "../../../../admin/demo/trade-account.ts";
import { arrangeRequest } from "../../../../core/actions/requests.ts";
import { claimPayout, evidenceFor, settleByHand } from "../../../../core/actions/verbs.ts";
import { saveCompanies } from "../../../../core/customers/companies/save.ts";
import { saveCustomers } from "../../../../core/customers/customers.ts";
import { changeSettings } from "../../../../core/merchants/merchants.ts";
import { saveStaff } from "../../../../core/merchants/staff.ts";
import { eraseOrderDetails } from "../../../../core/privacy/order-details.ts";
import { scopeOf } from "../../../../core/privacy/scope.ts";
import { addressOf } from "../../../../core/shop/addresses/addresses.ts";
import { importCatalogue } from "../../../../core/shop/catalogue/import.ts";
import { BLANK_ORDER } from "../../../../core/shop/order-request.ts";
import { saveOrder } from "../../../../core/shop/saving/upsert.ts";
import { actionNow, NEW_ADDRESS, publishRules } from "../../../support/changes.ts";
import { openStore } from "../../../support/desk.ts";
import { fileOf, importing } from "../../../support/imports.ts";
import { askToOrder, confirmOrder, goods, stockPackaging } from "../../../support/ordering.ts";
import { approveAs, payOut } from "../../../support/refunds.ts";

async function openWholesaler() {
  const shop = await openStore();
  await shop.within(seedTradeAccount);
  await shop.within(stockPackaging);
  return shop;
}

const ten = { items: goods({ "CLAM-S": 10 }) };

test("bad input gets a reason and a way forward, and nothing to confirm", async () => {
  const shop = await openWholesaler();
  const told = async (wish) => {
    const { news } = await askToOrder(shop, wish, { token: "forged" });
    expect(news.buttons.map(({ kind }) => kind).filter((kind) => kind !== "pick")).toEqual(["form", "human"]);
    return news.text;
  };
  expect(await told({ items: goods({ spoons: 1 }) })).toContain("can't find “spoons”");
  expect(await told({ items: goods({ "CLAM-S": 0 }) })).toContain("at least one unit");
  expect(await told({ items: goods({ "CLAM-S": 1_000_000 }) })).toContain("from 1 to 100,000");
  expect(await told({ items: goods({ LID: 1 }) })).toContain("Lids is sold out");
  expect(await told({ items: goods({ "A\0": 1 }) })).toContain("can't find");
  expect(await told({ ...ten, purchaseOrder: "9".repeat(101) })).toContain("up to 100");
  expect(await told({ ...ten, address: { line1: "1 Quay" } })).toContain("incomplete");
  const [anothers, missing] = [await told({ like: "QH-1001" }), await told({ like: "QH-9999" })];
  expect(anothers.replace("1001", "9999")).toBe(missing);
  expect(await shop.owner`select from proposals`).toHaveLength(0);
});

test("an earlier order is the pattern, without its PO number, and a correction replaces what still waits", async () => {
  const shop = await openWholesaler();
  const first = await confirmOrder(shop, { like: "WT-2358", items: goods({ TEAPOT: 10 }) });
  expect(first.facts).toMatchObject({ lines: goods({ TEAPOT: 10, CUPS: 24 }), purchaseOrder: null });
  const inCase = { caseId: first.caseId };
  const second = await confirmOrder(shop, { ...ten, replaces: true }, inCase);
  expect((await actionNow(shop, first)).status).toBe("voided");
  await approveAs(shop, "UAPPROVER1", second);
  expect((await askToOrder(shop, { ...ten, replaces: true }, inCase)).news.text).toContain("would be a second order");
});

test("a past order with no SKUs is reordered by its names, and a new quantity replaces the old", async () => {
  const shop = await openWholesaler();
  const today = shop.store.clock().toISOString().slice(0, 10);
  await importing(
    shop,
    `order_id,customer_id,status,placed_at,item_name,quantity,line_paid
WT-7001,willow,paid,${today},Clamshell (small),30,1260.00
WT-7001,willow,paid,${today},Clamshell (large),2,112.00
WT-7002,willow,paid,${today},Clamshell,3,126.00`,
  );
  const told = async (wish) => (await askToOrder(shop, wish)).news.text;
  expect(await told({ like: "WT-7001" })).toContain("WT-7001");
  expect(await told({ like: "WT-7002" })).toContain("Which do you mean by “Clamshell”");
  const more = await confirmOrder(shop, { like: "WT-7001", items: goods({ "CLAM-S": 40, "CLAM-L": 0 }) });
  expect(more.facts.lines).toMatchObject(goods({ "CLAM-S": 40 }));
});

test("a quote has the account's own price and no other's, and a count that is kept back stays so", async () => {
  const shop = await openWholesaler();
  await shop.owner`insert into account_prices (merchant_id, customer_id, variant_id, from_quantity, price_minor, currency)
    values ('qinghe', 'willow', 'CLAM-L', 5, 5000, 'CNY')`;
  await shop.within((tx) => changeSettings(tx, "cli", { showsStock: false }));
  const wish = { items: goods({ "CLAM-L": 6 }), isQuote: true, customerId: "willow" };
  expect((await askToOrder(shop, wish)).news.text).toContain("at ¥50.00 = ¥300.00 · not enough in stock, due about");
  expect((await askToOrder(shop, wish, { customerId: "lin" })).news.text).toContain("at ¥56.00");
});

test("the card warns of a PO number that is in use, and of a basket that was just ordered", async () => {
  const shop = await openWholesaler();
  const warningsOn = async (wish) => {
    const { id } = await confirmOrder(shop, wish);
    return (await shop.within((tx) => evidenceFor(tx, id, "en"))).description.warnings.slice(1);
  };
  expect(await warningsOn(ten)).toEqual([]);
  expect(await warningsOn(ten)).toEqual([expect.stringContaining("same goods were just ordered")]);
  expect(await warningsOn({ items: goods({ TRAY: 1 }), purchaseOrder: "wt 2210" })).toEqual([
    expect.stringContaining("QH-6001"),
  ]);
});

test("an order takes its own right and its own threshold, and no refund limit", async () => {
  const shop = await openWholesaler();
  await shop.within(async (tx) => {
    await saveStaff(tx, "cli", { slackId: "UAPPROVER1", name: "Mei", rights: ["approve"] });
    await saveStaff(tx, "cli", { slackId: "UAPPROVER2", name: "Omar", rights: ["approve_orders"], limitMinor: 1 });
    await changeSettings(tx, "cli", { twoApproversAboveMinor: 0, twoOrderApproversAboveMinor: 42_000 });
  });
  const [small, large] = [await confirmOrder(shop, ten), await confirmOrder(shop, { items: goods({ "CLAM-S": 11 }) })];
  expect(await approveAs(shop, "UAPPROVER1", small)).toBe("not_an_approver");
  expect(await approveAs(shop, "UAPPROVER2", small)).toBe("approved");
  expect(await approveAs(shop, "UAPPROVER2", large)).toBe("needs_another");
});

test("promise 10: an order is not placed if its price or the rule changes after approval", async () => {
  const shop = await openWholesaler();
  for (const change of [(tx) => stockPackaging(tx, 4100), (tx) => publishRules(tx, { actions: {} })]) {
    const order = await confirmOrder(shop, ten);
    await approveAs(shop, "UAPPROVER1", order);
    await shop.within(change);
    await payOut(shop, order);
    expect((await actionNow(shop, order)).status).toBe("voided");
  }
  expect(await shop.owner`select from simulated_shop_ledger`).toHaveLength(0);
  expect((await askToOrder(shop, ten)).news).toMatchObject({ handOff: "sales" });
});

test("a buyer with no link of their own is asked which account, and cannot name another company's", async () => {
  const shop = await openWholesaler();
  await shop.within((tx) =>
    saveCompanies(tx, "cli", [{ id: "pair", name: "Pair", customerIds: ["lin", "sam"], sharesOrders: true }]),
  );
  const buyer = { reader: { customerId: null, sharedCompanyId: "pair" }, caseId: null, language: "en" };
  const { news } = await shop.within((tx) =>
    arrangeRequest(tx, buyer, { ...BLANK_ORDER, ...ten, customerId: "willow" }),
  );
  expect(
    news.buttons
      .filter(({ kind }) => kind === "pick")
      .map(({ request }) => request.customerId)
      .sort(),
  ).toEqual(["lin", "sam"]);
});

test("an address that someone typed for an order is erased with them, and the account's own is not", async () => {
  const shop = await openWholesaler();
  const numbers = [];
  for (const address of [undefined, NEW_ADDRESS]) {
    const order = await confirmOrder(shop, { ...ten, address });
    await approveAs(shop, "UAPPROVER1", order);
    await payOut(shop, order);
    numbers.push((await actionNow(shop, order)).payout.receiptId);
  }
  await shop.within(async (tx) => eraseOrderDetails(tx, await scopeOf(tx, { slackId: "UIRIS" })));
  const held = await shop.within((tx) => Promise.all(numbers.map((id) => addressOf(tx, { id }))));
  expect(held.map((address) => address?.city)).toEqual(["Nanjing", undefined]);
});

test("an order is one order however its number is typed, and whether its import comes first or last", async () => {
  const shop = await openWholesaler();
  await shop.within((tx) => changeSettings(tx, "cli", { provider: "manual" }));
  const record = async (number) => {
    const order = await confirmOrder(shop, ten);
    await approveAs(shop, "UAPPROVER1", order);
    await payOut(shop, order);
    await shop.within((tx) => claimPayout(tx, "UAPPROVER1", order.id));
    await shop.within((tx) => settleByHand(tx, "UAPPROVER1", order.id, number));
  };
  const items = [{ id: "1", variantId: "CLAM-S", name: "Clamshell", quantity: 10, paidMinor: 42_000 }];
  const stated = { customerId: "willow", currency: "CNY", status: "unpaid", items, shippingMinor: 1500 };
  const arrives = (id) => shop.within((tx) => saveOrder(tx, { ...stated, id, placedAt: new Date().toISOString() }));

  for (const typed of ["so-88", "#SO 89", "ＳＯ90", "SO-1-23"]) await record(typed);
  for (const id of ["SO-88", "SO-88", "SO-89", "#SO-90", "SO-12-3", "SO-91", "so-91"]) await arrives(id);
  await arrives("SO-92");
  await record("so 92");
  for (const again of ["So-88", "#so92"]) await expect(record(again)).rejects.toThrow("the number of another order");
  const held = await shop.owner`select id, shipping_minor from orders where number_key like 'SO%'`;
  expect(Object.fromEntries(held.map(({ id, shipping_minor }) => [id, Number(shipping_minor)]))).toEqual({
    ...{ "so-88": 1500, "#SO 89": 1500, ＳＯ90: 1500, "SO-92": 1500 },
    // Other numbers, and the shop's own spellings, stay apart.
    ...{ "SO-1-23": 0, "SO-12-3": 1500, "SO-91": 1500, "so-91": 1500 },
  });
  expect(await shop.within((tx) => existingOrder(tx, "SO-88")), "the API takes the shop's spelling").toBe("so-88");
});

test("goods that have run out are a backorder if they have a lead time, and withdrawn ones are not", async () => {
  const shop = await openWholesaler();
  const rows = [
    "product_id,name,variant_id,price,stock,lead_days,Status",
    "a,Fork,FORK,1,0,7,active",
    "b,Knife,KNIFE,1,0,7,archived",
  ];
  await importCatalogue(shop.store, "cli", "qinghe", fileOf(rows.join("\n")), {});
  expect((await askToOrder(shop, { items: goods({ FORK: 1 }) })).news.text).toContain("out of stock, due about");
  expect((await askToOrder(shop, { items: goods({ KNIFE: 1 }) })).news.text).toContain("Knife is sold out");
});

test("a buyer with no address on record sees their PO number while they are asked for one", async () => {
  const shop = await openWholesaler();
  await shop.within((tx) => saveCustomers(tx, [{ id: "newcomer" }]));
  const { news } = await askToOrder(shop, { ...ten, purchaseOrder: "NC-17" }, { customerId: "newcomer" });
  expect(news.text).toMatch(/NC-17[\s\S]*Where should it go\?/);
});
