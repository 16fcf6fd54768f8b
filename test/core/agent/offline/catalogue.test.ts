import { expect, test } from "vitest";
import { seedTradeAccount } from "../../../../admin/demo/trade-account.ts";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { rehearse } from "../../../../core/evals/rehearse.ts";
import { productSchema } from "../../../../core/shop/catalogue/product.ts";
import { saveProducts } from "../../../../core/shop/catalogue/save.ts";
import { openStore } from "../../../support/desk.ts";
import { importing } from "../../../support/imports.ts";
import { goods, stockPackaging } from "../../../support/ordering.ts";

const mitt = (ounces) => ({
  id: `MITT-${ounces}00`,
  options: [{ name: "Weight", value: `${ounces} oz`, valueZh: `${ounces}盎司` }],
  priceMinor: 3900,
  stock: 50,
});
const MITTS = { id: "mitt", name: "Oven mitt", nameZh: "隔热手套", variants: [mitt(12), mitt(16)] };

async function asWillow() {
  const shop = await openStore();
  await shop.within(seedTradeAccount);
  await shop.within(stockPackaging);
  await shop.within((tx) => saveProducts(tx, "cli", [productSchema.parse(MITTS)]));
  const say = async (...messages) => {
    const script = { merchantId: "qinghe", customerId: "willow", messages };
    const { reply, proposal } = (await rehearse(shop.store, offlineAssistant, script)).at(-1);
    return { ...reply, proposal, readBack: reply.buttons.find(({ kind }) => kind === "confirm")?.request };
  };
  return { shop, say };
}

test("a plain list of goods is read back as an order", async () => {
  const { say } = await asWillow();
  for (const [said, wanted] of [
    ["need 6 cs small clamshells and 2 oven mitts 16 oz, PO LW-772", { "CLAM-S": 6, "MITT-1600": 2 }],
    ["Can I get 3 cases of large clamshells?", { "CLAM-L": 3 }],
    ["5x MITT-1200, 4x CLAM-S thx", { "MITT-1200": 5, "CLAM-S": 4 }],
    ["帮我订两个12盎司隔热手套", { "MITT-1200": 2 }],
    ["how much are the large clamshells ⏎ ok put us down for 4", { "CLAM-L": 4 }],
  ])
    expect.soft((await say(...said.split(" ⏎ "))).readBack?.items, said).toMatchObject(goods(wanted));
  expect((await say("need 6 cs small clamshells, PO LW-772")).readBack.purchaseOrder).toBe("LW-772");
  const { buttons } = await say("send 6 cases of clamshells");
  expect(buttons.filter(({ kind }) => kind === "pick").map(({ request }) => request.items)).toMatchObject([
    goods({ "CLAM-S": 6 }),
    goods({ "CLAM-L": 6 }),
  ]);
});

test("an order that was read back takes a new quantity, more goods and a PO number, and anything else gets the form", async () => {
  const { say } = await asWillow();
  const wish = "need 6 cs small clamshells";
  expect((await say(wish, "sorry, make that 8", "also 2 oven mitts 16 oz", "PO LW-9")).readBack).toMatchObject({
    items: goods({ "CLAM-S": 8, "MITT-1600": 2 }),
    purchaseOrder: "LW-9",
  });
  const { buttons, readBack } = await say(wish, "no wait large not small");
  expect([readBack, buttons.find(({ kind }) => kind === "form")?.request.kind]).toEqual([undefined, "order"]);
});

test("no order is read back from words that leave the goods, their number or the wish in doubt", async () => {
  const { say } = await asWillow();
  for (const said of [
    "need 500 small clamshells",
    "need 6 bags of small clamshells",
    "need 6 cs small clamshells and 2 cs spoons",
    "need 6 cs small clamshells by Friday",
    "need 6 cs clamshells not small",
    "don't send 6 cs small clamshells",
    "不要两个12盎司隔热手套",
    "6 cs small clamshells?",
    "we have 6 cs small clamshells",
    "size 16 oven mitts",
    "need 6 cs small shells",
    "how much are the 12 oz oven mitts ⏎ and the 16?",
    "how much are the 12 oz oven mitts ⏎ and 16",
    "how much are the clamshells ⏎ ok send 4",
    "need 6 cs small clamshells ⏎ 2 oven mitts 16 oz",
  ])
    expect.soft((await say(...said.split(" ⏎ "))).readBack, said).toBeUndefined();
});

test("price and stock are asked for in many words, by SKU, and for one variant after another", async () => {
  const { say } = await asWillow();
  for (const said of [
    "MITT-1600 in stock?",
    "got any 16 oz oven mitts",
    "what are 16 oz oven mitts going for",
    "how much are the 12 oz oven mitts ⏎ and the 16s?",
    "how much are the large clamshells ⏎ and the oven mitts",
    "12盎司的隔热手套有货吗 ⏎ 16盎司的呢",
  ])
    expect.soft((await say(...said.split(" ⏎ "))).text, said).toMatch(/16 ?(?:oz|盎司).*39\.00/);
  for (const said of ["price of oven mitt liners?", "how much is a hook for the oven mitts"])
    expect.soft((await say(said)).text, said).not.toContain("39.00");
});

async function withOrders() {
  const { shop, say } = await asWillow();
  const [today] = new Date().toISOString().split("T");
  await importing(
    shop,
    `order_id,customer_id,status,placed_at,delivered_at,variant_id,item_name,item_name_zh,quantity,line_paid
WT-7001,willow,paid,${today},,MITT-1600,Oven mitt,隔热手套,14,546.00
WT-7002,willow,delivered,${today},${today},CLAM-S,Clamshell,餐盒,5,210.00\n`,
  );
  return say;
}

test("a size is no new quantity, what came is not what is missing, and pieces are not cases", async () => {
  const say = await withOrders();
  expect((await say("3 of the clamshells in WT-7002 are cracked")).readBack).toBeUndefined();
  expect((await say("WT-7001 的手套选错了，改成12盎司的")).text).toMatch(/× 14 → 隔热手套（12盎司）/);
  for (const said of [
    "WT-7002 was short, we got 4 cases and were billed for 5",
    "WT-7002 came 1 case short",
    "WT-7002 got 4 cases instead of 5",
    "WT-7002 was short, 4 cases came",
    "WT-7002 shorted us. slip says 5 cases, only 4 in the carton",
    "WT-7002 is short. Paid for 5 cases, got 4. Just send the missing case",
  ])
    expect.soft((await say(said)).text, said).toContain("× 1: missing");
  expect((await say("Only had room for 3 clamshells. Returning the other 2, unused. WT-7002")).text).not.toContain(
    "missing",
  );
});

test("goods that are kept or newly ordered are never the ones cancelled, and the reply says what it left out", async () => {
  const say = await withOrders();
  expect((await say("cancel 5 of the mitts on WT-7001")).proposal).toBeDefined();
  expect((await say("WT-7001 cancel all but 5 of the mitts")).proposal).toBeUndefined();
  for (const said of ["order 3 mitts and cancel WT-7001", "need 6 oven mitts. also where's WT-7001?"]) {
    const { proposal, text } = await say(said);
    expect.soft([proposal, text], said).toEqual([undefined, expect.stringContaining("rest of your message")]);
  }
});

test("the number of sound goods is not read back as the number of broken ones", async () => {
  const say = await withOrders();
  for (const said of [
    "WT-7002 all but 1 of the cases arrived broken",
    "WT-7002 只有2箱是好的，其他都碎了",
    "WT-7002 came short. Don't ship another one, just take the missing case off the bill",
  ])
    expect.soft((await say(said)).readBack, said).toBeUndefined();
  expect((await say("WT-7002 2 cases arrived broken, the rest are fine")).text).toContain("× 2: arrived damaged");
});
