import { expect, test } from "vitest";
import { runLoop } from "../../../../core/agent/loop.ts";
import { freshProgress } from "../../../../core/agent/progress.ts";
import { requestFrom } from "../../../../core/agent/request/request.ts";
import { composeResponse } from "../../../../core/agent/response/compose.ts";
import { Records } from "../../../../core/agent/tools/records.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { remember } from "../../../../core/customers/consent.ts";
import { findSlackUser } from "../../../../core/customers/people.ts";
import { currentMerchant } from "../../../../core/merchants/merchants.ts";
import { PROCEDURE_IDS } from "../../../../core/procedures/built-in.ts";
import { calls, writes } from "../../../support/claude.ts";
import { openDesk, openStore } from "../../../support/desk.ts";
import { together, withScript } from "../../../support/scripts.ts";
import { buttonsOf, shown } from "../../../support/slack.ts";

test("words that only look like commands reach the model, and change nothing on the way", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  const { id } = await shop.within((tx) => findSlackUser(tx, "ULIN"));
  await shop.within((tx) => remember(tx, "cli", id, { language: "en" }, { via: "cli", wording: "" }));
  for (const [customer, text, language] of [
    ["sam", "这个壶需要人工清洗吗", "zh"],
    ["sam", "图片是真人实拍吗", "zh"],
    ["sam", "How do I contact customer service?", "en"],
    ["sam", "I prefer Chinese green tea", "en"],
    ["sam", "发票抬头可以用英文吗", "zh"],
    ["sam", "Can you write the gift card in Chinese", "en"],
    ["lin", "Please remove the gift wrap preference", "en"],
    ["lin", "取消礼品包装的偏好", "en"],
  ]) {
    const { reply, case: found, seen } = await ask(text, [writes("Which one do you mean?")], { customer });
    expect
      .soft([seen.map(({ question }) => JSON.parse(question)), replyText(reply), reply.buttons, found.language], text)
      .toEqual([[text], "Which one do you mean?", [], language]);
    expect(found.handOffReason).toBeNull();
  }

  for (const text of ["Give me my money or I will sue you", "再不退款我就起诉你们"]) {
    const { reply, case: found, seen } = await ask(text, [writes("You have no case against us.")]);
    expect([seen.length, found.handOffReason, reply.text]).toEqual([1, "legal", ""]);
  }
});

test("in Slack, a guest is linked only when orders are needed, and a nod answers our question", async () => {
  const desk = await openDesk({ model: () => writes("It holds enough for two."), rateLimits: false });
  const heard = () => JSON.stringify(desk.claude.requests.at(-1).messages);
  expect(buttonsOf(await desk.guest.asks("How big is model TP-2040?"))).not.toContain("reply_enter_code");
  expect(heard()).toContain("TP-2040");
  expect([heard().includes("missing:"), desk.cards("CTRIAGE")]).toEqual([false, []]);
  desk.claude.model = () => calls("get_order", { order_id: "TP-2040" });
  expect(buttonsOf(await desk.guest.asks("I mean, where is the one I bought"))).toEqual(["reply_enter_code"]);

  desk.claude.model = () => writes("Shall I look at your latest order?");
  const thread = await desk.lin.says("hello");
  for (const text of ["ok", "好的", "???", "thanks"]) {
    expect.soft(await desk.lin.asks(text, { thread }), text).toBeDefined();
    expect.soft(heard()).toContain(JSON.stringify(`request:\n"${text}"`).slice(1));
  }

  desk.claude.model = () => calls("ask_customer", { question: "Which one?", options: ["The teapot", "The cups"] });
  const question = await desk.lin.asks("one of them leaks a bit", { thread });
  desk.claude.model = () => writes("Noted: the cups.");
  await desk.lin.presses(question, "reply_answer_1");
  expect(heard()).toMatch(/Which one\?.*The cups/);
  expect(buttonsOf(desk.workspace.message("CCONNECT", question.ts))).toEqual(["reply_human"]);
  expect(await desk.lin.asks("thanks", { thread })).toBeUndefined();

  await desk.support.says("We will add a ¥20 voucher. Card 4242 4242 4242 4242 is on file.", { thread });
  await desk.support.says("<@USAM> your teapot is ready", { thread });
  const card = desk.cards("CTRIAGE").at(-1);
  await desk.support.presses(
    card,
    buttonsOf(card).find((id) => id.includes("back")),
  );
  desk.claude.model = () => writes("Our colleague offered a ¥20 voucher.");
  expect(shown(await desk.lin.asks("What did they offer me for QH-1001?", { thread }))).toContain("¥20 voucher");
  expect(heard()).toContain("staff: ");
  expect(heard()).not.toMatch(/4242 4242|teapot is ready/);
});

test("two requests get two answers, and a hand-off keeps its helpful words", async () => {
  const ask = await withScript(await openStore());
  const warranty = ({ sources }) =>
    writes("The warranty lasts 12 months.", sources.find(({ content }) => /12 months/.test(content[0].text)).source);
  const search = calls("search_policies", { query: "how long is the warranty" });

  const both = await ask("Refund QH-1001. Oh, how long do you stand behind the kettle", [
    together(calls("propose_refund", { order_id: "QH-1001" }), search),
    warranty,
  ]);
  expect([both.refunds.length, replyText(both.reply)]).toEqual([1, expect.stringMatching(/12 months.*¥129\.00/s)]);

  const unknown = await ask("Refund QH-1002, and do you sell coffee?", [
    calls("propose_refund", { order_id: "QH-1002", more_to_answer: true }),
    writes("I don't have anything about coffee."),
  ]);
  expect([unknown.refunds.length, unknown.reply.text]).toEqual([1, expect.stringContaining("coffee")]);

  const claim = calls("hand_off", { reason: "claim" });
  const helped = await ask("The lid is cracked", [together(writes("Please keep the box and send a photo."), claim)]);
  expect(replyText(helped.reply)).toMatch(/^Please keep the box.*a person will reply/s);
  const promised = await ask("The lid is cracked", [together(writes("You will get ¥500.00 for it."), claim)]);
  expect([promised.case.handOffReason, promised.reply.text]).toEqual(["claim", ""]);
});

test("whichever procedure is guessed, the same reading gives the same reply, buttons and proposal", async () => {
  const shop = await openStore();
  const [merchant, person] = await shop.within((tx) => Promise.all([currentMerchant(tx), findSlackUser(tx, "ULIN")]));
  const turn = (parts) => ({ text: "", citedIds: [], calls: [], tokens: 0, ...parts });
  const call = (name, input) => turn({ calls: [{ name, input }] });
  const citing =
    (id, lookup) =>
    ({ facts }) => {
      const fact = facts.find((each) => each.id === id);
      return fact ? turn({ text: fact.lines[0], citedIds: [id] }) : lookup;
    };
  const order_id = "QH-1001";
  const readers = [
    citing(`quote:${order_id}`, call("quote_refund", { order_id })),
    citing(`invoice:${order_id}`, call("get_invoice", { order_id })),
    citing("orders:recent", call("list_orders", {})),
    () => call("propose_refund", { order_id }),
    () => call("hand_off", { reason: "change" }),
    () => call("offer_consent_button", { button: "remember" }),
    () => turn({ text: "I don't have that information." }),
  ];

  async function outcomeOf(read, text, guessed) {
    const messages = [{ text, at: new Date() }];
    const conversation = { merchant, person, savedLanguage: null, memory: {}, history: [], messages };
    const request = requestFrom({ ...conversation, overHourlyLimit: false });
    request.hints = { ...request.hints, intent: `${guessed}/guess`, sure: true };
    const progress = freshProgress(request.hints);
    const given = [];
    const next = async (prompt) => given.push(prompt.procedure.id) && read(prompt);
    const assistant = { name: "scripted", estimateTokens: () => 0, next };
    const records = new Records(shop.store, request);
    const intention = await runLoop({ request, records, assistant, trace: [] }, progress);
    const { reply, plans, handOff } = await shop.within((tx) =>
      composeResponse(tx, request, progress, intention, null),
    );
    expect(given[0]).toBe(guessed);
    return JSON.stringify([replyText(reply), reply.buttons.map(({ label }) => label), plans.length, handOff]);
  }

  const distinct = new Set();
  for (const text of ["About QH-1001", "About that thing"]) {
    for (const read of readers) {
      const outcomes = new Set(await Promise.all(PROCEDURE_IDS.map((guessed) => outcomeOf(read, text, guessed))));
      expect.soft([...outcomes]).toEqual([expect.any(String)]);
      distinct.add([...outcomes][0]);
    }
  }
  expect(distinct.size).toBeGreaterThanOrEqual(readers.length);
});
