import { expect, test } from "vitest";
import { seedTradeAccount } from "../../../../admin/demo/trade-account.ts";
import { verify } from "../../../../core/approvals/reconciliation/verify.ts";
import { issueApiKey } from "../../../../core/merchants/api-keys.ts";
import { changeSettings } from "../../../../core/merchants/merchants.ts";
import { findOrder } from "../../../../core/shop/lookups.ts";
import { saveOrder } from "../../../../core/shop/saving/upsert.ts";
import { defaultProviders } from "../../../../core/worker.ts";
import { calls } from "../../../support/claude.ts";
import { openDesk } from "../../../support/desk.ts";
import { pdfFile } from "../../../support/documents.ts";
import { stockPackaging } from "../../../support/ordering.ts";
import { signIn } from "../../../support/site.ts";
import { shown } from "../../../support/slack.ts";

const items = (quantities) => Object.entries(quantities).map(([variant_id, quantity]) => ({ variant_id, quantity }));
const last = (person) => person.fromBot().at(-1);

async function openWholesaler(model) {
  const desk = await openDesk({ model, rateLimits: false });
  await desk.within(seedTradeAccount);
  await desk.within(stockPackaging);
  const ordersOf = async (customerId) =>
    (await desk.owner`select from orders where customer_id = ${customerId}`).length;
  return { ...desk, ordersOf, iris: desk.person("UIRIS", "CWILLOW") };
}

test("an order is read back, confirmed, approved, placed by staff, and is the same order when it is imported", async () => {
  const order = { items: items({ "CLAM-S": 6, "CLAM-L": 6 }), purchase_order: "WT-2400" };
  const { iris, mei, support, cards, within, store, ordersOf } = await openWholesaler(() =>
    calls("propose_order", order),
  );
  await within((tx) => changeSettings(tx, "cli", { provider: "manual" }));
  const readBack = await iris.asks("6 cs of each clamshell please, PO WT-2400");
  expect(shown(readBack)).toContain("6 × Clamshell (small), case of 500 [CLAM-S] at ¥42.00 = ¥252.00 · in stock");
  expect(shown(readBack)).toMatch(
    /4 in stock, 2 short, due about \d{4}[\s\S]*¥588\.00[\s\S]*WT-2400[\s\S]*Deliver to: /,
  );
  expect(cards()).toEqual([]);

  await Promise.all([iris.presses(readBack, "action_confirm"), iris.presses(readBack, "action_confirm")]);
  expect(iris.lastHeard()).toContain("It has not been placed yet");
  expect(cards()).toHaveLength(1);
  expect(shown(cards()[0])).toMatch(/¥588\.00[\s\S]*¥756\.00[\s\S]*QH-6003/);
  await support.presses(cards()[0], "action_approve");
  await mei.presses(cards()[0], "action_approve");
  expect(iris.lastHeard()).toContain("I'll give you its number once it is placed");
  expect(await ordersOf("willow")).toBe(6);

  await mei.presses(cards()[0], "payout_claim");
  await mei.presses(cards()[0], "payout_record");
  expect((await mei.submits({ reference: "QH-1001" })).body.errors.reference).toContain("QH-1001");
  await mei.submits({ reference: "SO-88" });
  expect(iris.lastHeard()).toContain("is placed. Its number is SO-88.");
  expect(shown(cards()[0])).toContain("Order number SO-88");
  const placed = await within((tx) => findOrder(tx, "SO-88"));
  expect(placed).toMatchObject({ customerId: "willow", totalMinor: 58_800, purchaseOrder: "WT-2400" });

  const { id, customerId, currency, items: lines } = placed;
  const imported = { id, customerId, currency, items: lines, placedAt: new Date().toISOString(), shippingMinor: 1500 };
  await within((tx) => saveOrder(tx, { ...imported, status: "unpaid" }));
  expect(await ordersOf("willow")).toBe(7);
  expect((await verify(store, defaultProviders(store), "qinghe")).mismatches).toEqual([]);
});

test("a changed price voids the card, and the buyer is asked again", async () => {
  const desk = await openWholesaler(() => calls("propose_order", { items: items({ "CLAM-S": 10 }) }));
  const { iris, mei, cards, within, settle, ordersOf } = desk;
  await iris.presses(await iris.asks("10 small clamshells"), "action_confirm");
  await within((tx) => stockPackaging(tx, 4500));
  await settle();
  expect(shown(cards()[0])).not.toContain("action_approve");
  expect(iris.lastHeard()).toMatch(/earlier order for ¥420\.00 no longer stands[\s\S]*¥450\.00/);
  expect(cards()).toHaveLength(1);

  await iris.presses(last(iris), "action_confirm");
  await mei.presses(cards()[1], "action_approve");
  expect(iris.lastHeard()).toMatch(/order for ¥450\.00 is placed.*SIMULATED/);
  expect(await ordersOf("willow")).toBe(7);
});

test("an unclear product gets a choice, a quote gets a button, and Edit changes the order", async () => {
  const { iris, cards } = await openWholesaler(() => calls("give_quote", { items: items({ clamshells: 30 }) }));
  const choice = await iris.asks("price up 30 clamshells");
  expect(shown(choice)).toMatch(/Which do you mean by “clamshells”[\s\S]*small[\s\S]*large/);
  await iris.presses(choice, "action_pick");
  expect(iris.lastHeard()).toMatch(/Your quote[\s\S]*¥1,260\.00\. Any tax and freight come on top/);
  await iris.presses(last(iris), "action_pick");
  const first = last(iris);

  await iris.presses(first, "action_form");
  expect((await iris.submits({ find_0: "spoons", count_0: "2", find_1: "teapot" })).body.errors).toEqual({
    find_0: "I can't find “spoons” in our catalogue.",
    count_1: "Give a number from 1 to 100000.",
  });
  const edits = { quantity_0: "20", find_0: "teapot", count_0: "2", purchase_order: "WT-2401", line1: "9 Quay Road" };
  expect(Object.keys((await iris.submits(edits)).body.errors)).toEqual(["name", "city", "postcode", "country"]);
  await iris.submits({ ...edits, name: "Iris", city: "Leeds", postcode: "LS1 4AP", country: "UK" });
  const edited = last(iris);
  expect(shown(edited)).toMatch(
    /20 × Clamshell[\s\S]*2 × Celadon teapot[\s\S]*¥1,078\.00[\s\S]*a new address\): Iris, 9 Quay Road/,
  );

  await iris.presses(first, "action_confirm");
  expect(cards()).toEqual([]);
  await iris.presses(edited, "action_confirm");
  expect(cards().map(shown)).toEqual([expect.stringContaining("9 Quay Road")]);
});

test("two orders in one message are confirmed one by one, and new words replace both read-backs", async () => {
  const both = ["A-1", "A-2"].map((purchase_order) =>
    calls("propose_order", { items: items({ "CLAM-S": 1 }), purchase_order }),
  );
  const desk = await openWholesaler(() => ({ ...both[0], content: both.flatMap(({ content }) => content) }));
  const { iris, cards, claude } = desk;
  const readBack = await iris.asks("one case on A-1 and one on A-2");
  await iris.presses(readBack, "action_confirm");
  await iris.presses(readBack, "action_confirm");
  await iris.presses(readBack, "action_confirm_2");
  expect(cards().map(shown)).toEqual([expect.stringContaining("A-1"), expect.stringContaining("A-2")]);

  const again = await iris.asks("and both again", { thread: readBack });
  claude.model = () => calls("propose_order", { items: items({ "CLAM-S": 3 }) });
  await iris.asks("no, just three", { thread: readBack });
  await iris.presses(again, "action_confirm_2");
  expect(cards()).toHaveLength(2);
});

test.each([
  ["reorder", "Same as QH-6006", /is placed\. Its number is SIM-/],
  ["我要订货", "照 QH-6006 再订", /已下单，订单号 SIM-/],
])("without a model, “%s” leads to a past order's button", async (text, label, placed) => {
  const { iris, mei, cards } = await openWholesaler(undefined);
  const invitation = await iris.asks(text);
  expect(shown(invitation)).toContain(label);
  await iris.presses(invitation, "action_pick");
  await iris.presses(last(iris), "action_confirm");
  await mei.presses(cards()[0], "action_approve");
  expect(iris.lastHeard()).toMatch(placed);
  for (const other of ["I want to order", "same again please", "再来一单", "reorder QH-6004 but 10 teapots"])
    expect(shown(await iris.asks(other)), other).toMatch(/Choose the goods|选择商品/);
  expect(shown(await iris.asks("I'd like to order the same as QH-6004 again"))).toContain("24 × Pair of glass cups");
});

test("staff enter an order from a case, another approves, and the merchant's system places it", async () => {
  const desk = await openWholesaler(undefined);
  const key = await desk.within(async (tx) => {
    await changeSettings(tx, "cli", { provider: "manual" });
    return issueApiKey(tx, "cli", "ERP");
  });
  const api = async (path, body = undefined) => {
    const request = {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${key}` },
    };
    return (await fetch(`${desk.origin}/api/v1${path}`, request)).json();
  };
  await desk.iris.asks("I want to talk to a person");
  const [{ id: caseId }] = await desk.owner`select id from cases`;
  const [mei, omar] = [await signIn(desk, "UAPPROVER1"), await signIn(desk, "UAPPROVER2")];
  const enter = (find_0) => omar.post(`/admin/cases/${caseId}/order/propose`, { find_0, count_0: "3" });
  expect((await enter("clamshell")).text).toContain("Give the SKU of one");
  const [, id] = /actions\/([\w-]+)/.exec((await enter("CLAM-L")).location);
  expect((await omar.post(`/admin/actions/${id}/approve`)).text).toContain("someone else must approve it");
  await mei.post(`/admin/actions/${id}/approve`);
  await desk.settle();

  expect(await api(`/actions/${id}`)).toMatchObject({
    orderId: null,
    awaitsStaff: "place",
    order: { lines: [{ variantId: "CLAM-L", quantity: 3, unitMinor: 5600 }], totalMinor: 16_800 },
    address: { city: "Nanjing" },
  });
  await api(`/actions/${id}/completion`, { staff: "UAPPROVER1", task: "place", reference: "SO-9" });
  await desk.settle();
  expect(desk.iris.fromBot().map(shown).join()).toMatch(/entered this order for you[\s\S]*Its number is SO-9/);
  for (const path of [`actions/${id}`, "actions", `cases/${caseId}`, "orders/SO-9"])
    expect((await mei.get(`/admin/${path}`)).text, path).toMatch(
      /^(?![\s\S]*\bnull\b)[\s\S]*(?:New order|新订单|SO-9)/,
    );
});

test("a purchase order's PDF is read back with its unknown lines and other prices named, and sets no price", async () => {
  const lines = [
    ["CLAM-S", 6, 40],
    ["Bamboo spoons", 4, 3],
    ["CLAM-L", 2, 56],
    ["ZX-900", 1, 9.5],
  ];
  const { iris, mei, cards, claude, owner } = await openWholesaler(() =>
    calls("propose_order", {
      items: lines.map(([variant_id, quantity, stated_price]) => ({ variant_id, quantity, stated_price })),
      purchase_order: "PO-77812",
    }),
  );
  const pdf = pdfFile([["PO-77812", 50, 700], ...lines.map((line, at) => [line.join("   "), 50, 650 - 20 * at])]);
  const readBack = await iris.asks("Please place this", { files: { "PO-77812.pdf": pdf } });
  expect(claude.requests.at(-1).messages[0].content.map(({ type }) => type)).toContain("document");
  const told = shown(readBack);
  expect(told).toContain("[CLAM-S] at ¥42.00 = ¥252.00 · not the ¥40.00 that you wrote");
  expect(told).toContain("[CLAM-L] at ¥56.00 = ¥112.00 · in stock");
  expect(told).toMatch(/Left out.*4 × “Bamboo spoons”.*Left out.*1 × “ZX-900”.*¥364\.00.*PO-77812.*Talk to a person/s);

  await iris.presses(readBack, "action_confirm");
  expect(shown(cards()[0])).toMatch(/New order for ¥364\.00 · PO-77812/);
  expect((await owner`select facts from proposals where action_kind = 'order'`)[0].facts.lines).toEqual([
    { variantId: "CLAM-S", quantity: 6, unitMinor: 4200 },
    { variantId: "CLAM-L", quantity: 2, unitMinor: 5600 },
  ]);

  await mei.presses(cards()[0], "action_approve");
  claude.model = () => calls("hand_off", { reason: "cannot_help" });
  await iris.asks("Another matter", { thread: readBack, files: { "other.pdf": pdf } });
  expect(shown(cards()[0]), "a finished card takes no later file").not.toContain("other.pdf");
}, 180_000);
