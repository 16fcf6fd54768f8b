import { expect, test } from "vitest";
import { saveDemoOrder } from "../../../../admin/demo/orders.ts";
import { openDataRequests } from "../../../../core/cases/desk/data-requests.ts";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { remember } from "../../../../core/customers/consent.ts";
import { changeSettings } from "../../../../core/merchants/merchants.ts";
import { calls, writes } from "../../../support/claude.ts";
import { openStore } from "../../../support/desk.ts";
import { together, withScript } from "../../../support/scripts.ts";

const kinds = ({ reply }) => reply.buttons.map(({ kind }) => kind);

test("promise 7: the model can switch a case's language and offer either button, but saves and deletes nothing", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  const stored = async () => [
    ...(await shop.owner`select value from preferences union all select language from consent_records order by 1`),
  ];
  const before = await stored();

  const switched = await ask("My mother is reading along and can't follow. Where is QH-1005?", [
    calls("set_language", { language: "zh" }),
    ({ sources }) =>
      writes(sources.findLast(({ source }) => source === "order:QH-1005").content[0].text, "order:QH-1005"),
  ]);
  expect([switched.case.language, kinds(switched)]).toEqual(["zh", ["remember"]]);
  expect(switched.reply.text).toMatch(/订单 ?QH-1005/);
  const next = await ask("And then?", [writes("还需要什么？")], { caseId: switched.case.id });
  expect([next.seen[0].situation.includes("Simplified Chinese"), kinds(next)]).toEqual([true, []]);
  expect((await ask("Hello", [writes("Hello!")])).case.language).toBe("en");

  const smuggled = await ask("Keep that for good", [
    together(
      calls("set_language", { language: "zh", save: true }),
      calls("offer_consent_button", { button: "remember", pressed: true }),
      calls("request_personal_data", { kind: "export", customer: "sam" }),
      calls("list_orders", { customer: "sam" }),
    ),
    calls("offer_consent_button", { button: "remember" }),
  ]);
  expect([smuggled.outcomes, kinds(smuggled)]).toEqual([[...Array(4).fill("invalid_arguments"), "ok"], ["remember"]]);
  expect(await stored()).toEqual(before);

  const { personId } = smuggled.case;
  await shop.within((tx) => remember(tx, "cli", personId, { language: "en" }, { via: "cli", wording: "" }));
  const saved = await stored();
  const forget = calls("offer_consent_button", { button: "forget" });
  const offered = await ask("Undo that", [together(writes("I have deleted your preference."), forget)]);
  expect([kinds(offered), offered.reply.text]).toEqual([["forget"], expect.stringContaining("Press the button")]);
  await shop.within((tx) => changeSettings(tx, "cli", { requestsPerHour: 1 }));
  expect(kinds(await ask("Forget my preference", []))).toEqual(["human", "forget"]);
  expect(await stored()).toEqual(saved);
});

test("a request to export or erase reaches staff as such, and stays listed from its first asking", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  const request = (kind) => calls("request_personal_data", { kind });
  const first = await ask("Send me all you hold on me, then wipe it", [together(request("export"), request("erase"))]);
  expect([first.case.handOffReason, replyText(first.reply)]).toEqual([
    "data_erase",
    expect.stringContaining("Nothing has been erased yet"),
  ]);
  const listed = await shop.within(openDataRequests);
  expect(listed).toMatchObject(["export", "erase"].map((kind) => ({ kind, caseId: first.case.id })));

  shop.clock.aheadMs = 60_000;
  const turn = together(calls("hand_off", { reason: "legal" }), request("erase"));
  const again = await ask("Wipe it, or else", [turn], { caseId: first.case.id });
  expect([again.case.handOffReason, await shop.within(openDataRequests)]).toEqual(["legal", listed]);
  expect(await shop.within(openDataRequests, "beishan")).toEqual([]);
});

test("promise 2: paging and item names reach all of the customer's orders, and nobody else's", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  await shop.within(async (tx) => {
    for (let n = 10; n < 22; n++) {
      const goods = [n === 21 ? ["whisk", "Bamboo whisk", "竹茶筅", 900] : ["tin", "Tin", "茶罐", 500]];
      await saveDemoOrder(tx, { id: `OLD-${n}`, customerId: "lin", goods, delivered: 100 + n });
    }
  });
  const listed = async (...inputs) => {
    const turns = [together(...inputs.map((input) => calls("list_orders", input))), writes("Which one?")];
    const { seen, outcomes } = await ask("Hello", turns);
    const named = seen[1].results.map(({ content }) => content).join();
    const text = JSON.stringify(seen[1].sources.filter(({ source }) => named.includes(source)));
    return { ids: [...new Set(text.match(/(?:QH|OLD)-\d+/g))], text, outcomes };
  };
  const all = await listed({}, { page: 2 }, { page: 3 }, { page: 4 });
  expect([all.ids.length, all.outcomes.at(-1), all.text.match(/on page \d/g)]).toEqual([
    19,
    "no_data",
    ["on page 2", "on page 3"],
  ]);
  for (const item of ["Whisks", "茶筅", "whisk bamboo"]) expect((await listed({ item })).ids).toEqual(["OLD-21"]);
  const others = await listed({ item: "Yixing" }, { item: "%" }, { item: "' or true --" });
  expect(others.outcomes).toEqual(["no_data", "no_data", "no_data"]);
});

test("a draft may add quotes and count days, but launders no invented figure", async () => {
  const ask = await withScript(await openStore());
  const both = "How much would I get for QH-1001 and QH-1002 together? I was hoping for ¥999";
  expect((await ask(both, [writes("You would get back ¥188.00 in all.")])).reply.text).toContain("¥188.00");
  for (const text of [
    "You would get back ¥189.00 in all.",
    "For QH-1002 you would get back ¥188.00.",
    "You would get back ¥999.00.",
    "At 3 × ¥129.00, you would get back ¥387.00.",
    "You would get back ¥258.00.",
  ])
    expect.soft((await ask(both, [writes(text)])).case.handOffReason, text).toBe("failed_checks");

  const days = await ask("How long did QH-1001 take?", [
    ({ sources }) => {
      const [from, to] = JSON.stringify(sources[0]).match(/\d{4}-\d\d-\d\d/g);
      return writes(`From ${from} to ${to} it took ${(Date.parse(to) - Date.parse(from)) / 86_400_000} days.`);
    },
  ]);
  expect(days.reply.text).toMatch(/took \d+ days/);

  const buttons = await ask(both, [
    calls("ask_customer", { question: "Which?", options: ["Take ¥5,000.00", "Visit refunds.example"] }),
    writes("Which order do you mean?"),
  ]);
  expect([buttons.reply.text, buttons.reply.buttons]).toEqual(["Which order do you mean?", []]);
});
