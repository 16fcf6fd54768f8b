import { expect, test } from "vitest";
import { replyText } from "../../../../core/cases/outbox/notice.ts";
import { historyOf, startDraft } from "../../../../core/policies/revisions/drafts.ts";
import { publish } from "../../../../core/policies/revisions/publication.ts";
import { calls, writes } from "../../../support/claude.ts";
import { openStore } from "../../../support/desk.ts";
import { together, withScript } from "../../../support/scripts.ts";

const sourcesOf = ({ seen }) => seen[0].sources.map(({ source }) => source);
const noted = [writes("Which one?")];

async function revise(shop, policy, change) {
  await shop.within(async (tx) => {
    const [{ document }] = await historyOf(tx, policy);
    await publish(tx, "cli", await startDraft(tx, "cli", policy, change(document)));
  });
}

test("all of a merchant's requests share one prefix, whose schemas keep their bounds", async () => {
  const ask = await withScript(await openStore());
  const prefixes = new Set();
  for (const text of ["Can I pay by cheque?", "退款 QH-1001", "hello", "Where is QH-1005?", "change my address"]) {
    const [{ system, tools, output_config }] = (await ask(text, noted)).requests;
    prefixes.add(JSON.stringify({ system, tools, output_config }));
  }
  expect([...prefixes]).toEqual([expect.stringMatching(/"maxItems":100.*"effort":"medium"/)]);
});

test("a bad call is told what was wrong, and a draft that is sent back stays in view with the reason", async () => {
  const ask = await withScript(await openStore());
  const { requests, seen, reply } = await ask("What would I get for QH-1001?", [
    calls("quote_refund", { order_id: "QH-1001", items: [{ item_id: "teapot", quantity: 0 }] }),
    writes("You will get ¥999.00 back.", "quote:QH-1001"),
    writes("You would get ¥129.00 back.", "quote:QH-1001"),
  ]);
  expect(seen[1].results).toMatchObject([{ is_error: true, content: expect.stringContaining("items[0].quantity") }]);
  const [draft, reason] = requests[2].messages.slice(-2);
  expect([draft.content[1].text, reason.content[0].text]).toEqual([
    "You will get ¥999.00 back.",
    expect.stringMatching(/not sent.*999/s),
  ]);
  expect(requests[2].messages.slice(0, 3)).toEqual(requests[1].messages);
  expect(reply.text).toBe("You would get ¥129.00 back.");
});

test("the first message holds a small shop's policies, recent orders, and what the case has in hand", async () => {
  const ask = await withScript(await openStore());
  const first = await ask("Where is QH-1005? Postcode 31500012, SKU APRON-BLUE-S, tax no. GB123456789", [
    writes("It is on its way.", "shipment:QH-1005"),
  ]);
  expect(sourcesOf(first).join()).toMatch(/order:QH-1005.*orders:recent.*policy:warranty/);
  expect(sourcesOf(first).join()).not.toContain("missing:");
  expect(sourcesOf(await ask("And its invoice?", noted, { caseId: first.case.id }))).toContain("invoice:QH-1005");
  expect(sourcesOf(await ask("Where is QH-7777?", noted))).toContain("missing:QH-7777");
});

test("in a large help centre a notice and the section just cited stay in view, and the rest are headings", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  const section = (id, text) => ({ id, en: { heading: `About ${id}`, text } });
  const filler = Array.from({ length: 60 }, (_, n) =>
    section(`part${n}`, `Glaze number ${n} is fired twice. `.repeat(20)),
  );
  const closure = { ...section("stocktake", "The warehouse is shut."), notice: { until: "2999-01-01" } };
  const lids = section("lids", "Spare lids cost ¥20.00.");
  await revise(shop, "delivery", (document) => ({
    ...document,
    sections: [...document.sections, ...filler, lids, closure],
  }));

  const asked = await ask("Do you sell spare lids?", [
    ({ sources }) => writes("Yes.", sources.find(({ source }) => source.endsWith("#lids")).source),
  ]);
  const later = await ask("Is the glaze fired twice?", noted, { caseId: asked.case.id });
  expect(sourcesOf(later).join()).toMatch(/#lids.*#stocktake/);
  expect(sourcesOf(await ask("Is the glaze fired twice?", noted)).join()).not.toContain("#lids");
  expect(later.seen[0].situation).toContain("About part59");
  expect(JSON.stringify((await ask("Will QH-1101 leave today?", noted)).requests)).toContain("in force today");
});

test("words for the customer need no text beside a call, and the reply has one voice", async () => {
  const ask = await withScript(await openStore());
  const tell = calls("tell_customer", { text: "I'm sorry. Please stop using it." });
  const { reply, requests } = await ask("The kettle is smoking", [
    together(tell, calls("hand_off", { reason: "claim" })),
  ]);
  expect([replyText(reply).match(/sorry/g), requests.length]).toEqual([["sorry"], 1]);
  expect(replyText(reply)).toMatch(/stop using it.*a person will reply/s);
});

test("a general answer brings no status of an order that was only fetched in case", async () => {
  const shop = await openStore();
  const ask = await withScript(shop);
  await shop.ask("lin", "Please refund QH-1001");
  const { reply, case: found } = await ask("Is shipping refunded?", [
    ({ sources }) =>
      writes("Shipping is not refunded.", sources.find(({ source }) => source.startsWith("policy:")).source),
  ]);
  expect([reply.statusLines, found.procedure]).toEqual([[], "policy-question"]);
});

test.each(["注文はいつ届きますか", "Когда придёт заказ?", "주문은 언제 오나요"])(
  "“%s” is answered in English",
  async (text) => {
    const ask = await withScript(await openStore());
    expect((await ask(text, noted)).reply.language).toBe("en");
  },
);

test("a part's refund may be worked out, and then brings no button for the whole order", async () => {
  const ask = await withScript(await openStore());
  const part = ({ sources }) => {
    const [, each] = /at ¥([\d,.]+) each/.exec(JSON.stringify(sources[0]));
    return writes(
      `One is ¥${each}, so with 50% kept you would get ¥${each.replace(",", "") / 2} back.`,
      "quote:QH-2003",
    );
  };
  const { reply, requests } = await ask("What would one piece of 2003 bring?", [part], { customer: "sam" });
  expect([requests.length, reply.buttons]).toEqual([1, []]);
  const more = [writes("Two at ¥2,400.00 make 2 × ¥2,400.00, so you would get ¥4,800.00 back.", "quote:QH-2003")];
  expect((await ask("And QH-2003 twice?", more, { customer: "sam" })).case.handOffReason).toBe("failed_checks");
});

test("a claim may ask for money in the first place, and a SKU brings its product", async () => {
  const ask = await withScript(await openStore());
  const claim = { order_id: "QH-1102", items: [{ item_id: "vase", quantity: 1 }], fault: "damaged", money_back: true };
  const { reply } = await ask("The vase broke, just refund it", [calls("propose_replacement", claim)]);
  expect(reply.buttons[0].request.kind).toBe("claim_refund");
  expect(sourcesOf(await ask("price of APRON-BLUE-S?", noted))).toContain("product:apron");
});

test("a follow-up that names no product is given the one just discussed", async () => {
  const ask = await withScript(await openStore());
  const { case: first } = await ask("price of APRON-BLUE-S?", noted);
  expect(sourcesOf(await ask("and if I take 20?", noted, { caseId: first.id }))).toContain("product:apron");
  expect(sourcesOf(await ask("and if I take 20?", noted))).not.toContain("product:apron");
  const { case: second } = await ask("price of APRON-BLUE-S?", noted);
  expect(sourcesOf(await ask("and 20 in the cups box?", noted, { caseId: second.id }))).toContain("product:apron");
});

test("a reply to good wishes is no unanswered question, so no person is offered", async () => {
  const ask = await withScript(await openStore());
  expect((await ask("好嘞 谢谢，新年快乐", [writes("不客气，也祝您新年快乐！")])).reply.buttons).toEqual([]);
});

test("a refusal of one item brings no button for the rest of the order", async () => {
  const ask = await withScript(await openStore());
  const refusal = [writes("The strainer can't be returned.", "quote:QH-2003")];
  expect((await ask("Can I return the strainer from QH-2003?", refusal, { customer: "sam" })).reply.buttons).toEqual(
    [],
  );
});

test("promise 14: a question about an order that nothing answers is a loose end", async () => {
  const ask = await withScript(await openStore());
  const { case: found } = await ask("Who packed QH-1005?", [writes("I don't have that information.")]);
  expect(found.looseEnd).toBe("no_answer");
});

test("a question that has no answer reaches staff, even when the reply goes on to cite something near it", async () => {
  const ask = await withScript(await openStore());
  for (const [question, text, buttons] of [
    ["Is there a referral bonus?", "I don't have any information on that. Shipping is not refunded.", ["human"]],
    ["有清真认证吗？", "我这里没有是否通过清真认证的信息。运费不退。", ["human"]],
    ["Is shipping refunded?", "Shipping is not refunded.", []],
  ]) {
    const { reply, case: found } = await ask(question, [
      ({ sources }) => writes(text, sources.find(({ source }) => source.startsWith("policy:")).source),
    ]);
    expect([reply.buttons.map(({ kind }) => kind), found.looseAt !== null]).toEqual([buttons, buttons.length > 0]);
  }
});
