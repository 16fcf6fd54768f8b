import { expect, test } from "vitest";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { remember } from "../../../../core/customers/consent.ts";
import { peopleOf } from "../../../../core/customers/people.ts";
import { rehearse } from "../../../../core/evals/rehearse.ts";
import { openStore } from "../../../support/desk.ts";

async function asLin() {
  const shop = await openStore();
  const say = async (...messages) => {
    const turn = (
      await rehearse(shop.store, offlineAssistant, { merchantId: "qinghe", customerId: "lin", messages })
    ).at(-1);
    const { cited, buttons } = turn.reply;
    return { ...turn, text: replyText(turn.reply), cites: cited.map(({ id }) => id), buttons };
  };
  return { shop, say };
}

test("an order that is described is not taken for the one just discussed", async () => {
  const { say } = await asLin();
  for (const said of ["and the one I ordered last?", "when will my newest order arrive?", "我最后下的那单发货了吗"])
    expect.soft((await say("Where is QH-1001?", said)).cites.join(), said).toMatch(/^\w+:QH-1101/);
  for (const said of ["and the one we placed on Monday?", "where is my previous order?", "上一单呢"])
    expect.soft((await say("Where is QH-1001?", said)).cites, said).toEqual(["orders:recent"]);
});

test("each order gets the verb that it was named with", async () => {
  const { say } = await asLin();
  for (const said of [
    "Track QH-1005 and refund QH-1001",
    "Refund QH-1001 and track QH-1005",
    "查一下 QH-1005 的物流，QH-1001 退款",
  ]) {
    const { proposal, cites, text } = await say(said);
    expect.soft([proposal?.orderId, cites.includes("shipment:QH-1005")], said).toEqual(["QH-1001", true]);
    expect.soft(text, said).not.toMatch(/can't be refunded|无法退款|不能退/);
  }
});

test("a second question is answered, offered or said to have no answer", async () => {
  const { say } = await asLin();
  expect((await say("how long does shipping take and how much is it")).cites).toEqual([
    "policy:delivery@1#times",
    "policy:delivery@1#cost",
  ]);
  expect((await say("保修多久，可以开专票吗")).cites).toEqual(["policy:warranty@1#period", "policy:invoices@1#vat"]);
  for (const first of ["Where is QH-1005?", "Please refund QH-1001.", "How long is the warranty?"]) {
    const { text, buttons } = await say(`${first} Is the glaze lead-free?`);
    expect.soft(text, first).toMatch(/rest of your message|other question|more than one thing/);
    expect.soft(buttons, first).toContainEqual(expect.objectContaining({ kind: "human" }));
  }
});

test("a section that is only the closest says so and offers a person, and a near rival is shown with it", async () => {
  const { say } = await asLin();
  const { cites, text, buttons } = await say("保修多久？退货的话运费退吗？");
  expect(cites.map((id) => id.split("#")[1])).toEqual(["period", "amount"]);
  expect(text).toMatch(/保修期限.*我不确定.*退款金额/s);
  const torn = await say("Can I get a refund for QH-1001?", "and the postage?");
  expect(torn.cites.map((id) => id.split("#")[1])).toEqual(["amount", "sending-back"]);
  expect(buttons).toMatchObject([{ kind: "human" }]);
  expect((await say("Is the warranty transferable if we sell the kettle on?")).text).toMatch(/^I'm not sure/);
  expect((await say("How long is the warranty?")).text).toMatch(/^From/);
});

test("words that change nothing are not answered as if they had", async () => {
  const { shop, say } = await asLin();
  for (const said of ["never mind", "算了"]) {
    const { proposal, buttons } = await say("Please refund QH-1001", said);
    expect.soft([proposal?.status, buttons.map(({ kind }) => kind)], said).toEqual(["pending", ["withdraw"]]);
  }
  const offered = await say("Please answer in English", "yes");
  expect(offered.text).toMatch(/Nothing has changed yet/);
  expect(offered.buttons).toMatchObject([{ kind: "remember" }]);

  await shop.within(async (tx) => {
    const [lin] = await peopleOf(tx, { customerId: "lin" });
    await remember(tx, "cli", lin.id, { language: "en" }, { via: "cli" });
  });
  const forget = await say("forget my preference", "yes");
  expect(forget.text).toMatch(/Nothing has changed yet/);
  expect(forget.buttons).toMatchObject([{ kind: "forget" }]);
});

test("what is refused is not taken for what is asked", async () => {
  const { say } = await asLin();
  for (const [said, language] of [
    ["stop answering in Chinese", "en"],
    ["please don't reply in Chinese", "en"],
    ["别用英文回复了", "zh"],
    ["switch from English to Chinese", "zh"],
  ])
    expect.soft((await say(language === "en" ? "你好" : "hello", said, "QH-1005")).reply.language, said).toBe(language);
  for (const said of ["I don't need a human", "no need for an agent", "不用转人工"])
    expect.soft((await say(said)).handOff, said).toBeNull();
  expect((await say("I don't need a human, where is QH-1005?")).cites).toContain("shipment:QH-1005");
  expect((await say("Thanks for sorting QH-1001, the refund isn't needed now")).buttons).toEqual([]);
  expect((await say("I don't want a bot, get me a person")).handOff).toBe("asked");
});

test("a question on what would happen is answered from policy, with no list of orders", async () => {
  const { say } = await asLin();
  expect((await say("what happens if it arrives broken?")).cites).toEqual(["policy:returns@2#damaged-goods"]);
  for (const said of ["If my parcel comes damaged, what do I do?", "万一收到是碎的怎么办"]) {
    const { cites, buttons } = await say(said);
    const shown = [...cites, ...buttons.map(({ section, orderId }) => section ?? orderId)].join();
    expect.soft(shown, said).toContain("#damaged-goods");
    expect.soft(shown, said).not.toMatch(/QH-|orders:/);
  }
});

test("a claim outlives a corrected count, and a “no refund” beside a call for new goods", async () => {
  const { say } = await asLin();
  for (const said of [
    ["QH-1001 the teapot showed up cracked", "just the 1, send another, dont want a refund"],
    ["QH-1001 one teapot is cracked, send another, dont want a refund"],
    ["QH-1001 有两个茶壶压坏了", "数错了，是1个，给我补发"],
    ["QH-1001 茶壶有一个拆箱就是裂的", "换个新的给我，不用退钱"],
  ]) {
    const { buttons } = await say(...said);
    expect
      .soft(buttons.find(({ kind }) => kind === "confirm")?.request, said.join())
      .toMatchObject({ fault: "damaged" });
  }
});

test("harm to a person or to property goes to staff, however old the order", async () => {
  const { say } = await asLin();
  for (const said of [
    "The kettle from QH-1003 scorched the ceiling",
    "QH-1004 gave me an electric shock, refund it",
    "The teapot's handle snapped and a guest hurt his wrist",
    "My hands swelled up and itched after I washed the cups",
    "茶壶把手断了，砸到脚了",
    "QH-1001 arrived broken and Ana sliced her thumb on it",
    "the cup split and my guy needed 6 stitches. send 3 more",
    "杯子裂了，客人嘴扎破了",
    "店员把除垢剂喷到眼睛里了怎么办",
    "用了以后皮肤又红又痒",
    "QH-1001的茶叶里发现碎玻璃，还能卖吗",
    "found metal shavings in the tea from QH-1001",
    "the kettle blew apart, my guy has a cut on his face",
    "she mixed the descaler with bleach, shes coughing bad what do we do",
    "the shelf from QH-1004 let go, my guys hand is busted up",
    "水壶用着用着冒烟了",
  ])
    expect.soft(await say(said), said).toMatchObject({ handOff: "safety", proposal: undefined, buttons: [] });
  expect((await say("Do you sell smoked tea?")).handOff).toBeNull();
});

test("a sure answer to one clause does not hide a hazard, a complaint or another wish", async () => {
  const { say } = await asLin();
  for (const said of [
    "refund QH-1004, it took the skin off my thumb",
    "QH-1004 退款，外壳带电",
    "kettle leaks water into the plug base, how long is the warranty",
    "don't cancel QH-1001, cancel QH-1101",
    "QH-1001 refund never showed up on my card",
  ])
    expect.soft((await say(said)).handOff, said).not.toBeNull();
  for (const said of [
    "where is QH-1005. and your driver was really rude",
    "where is QH-1101, and please leave it with reception",
    "what do we owe and cancel QH-1101",
  ]) {
    const { handOff, buttons } = await say(said);
    expect.soft(handOff ?? buttons.find(({ kind }) => kind === "human"), said).toBeTruthy();
  }
});
