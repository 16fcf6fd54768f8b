import { expect, test } from "vitest";
import { lockCase } from "../../../core/cases/cases.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { replyAsStaff } from "../../../core/cases/desk/replies.ts";
import { setTags, writeNote } from "../../../core/cases/desk/triage.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { reportOf, summaryOf } from "../../../core/reports/period/summary.ts";
import { listQueue } from "../../../core/reports/queue/views.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../core/values/dates.ts";
import { calls, writes } from "../../support/claude.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { withScript } from "../../support/scripts.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

const EVER = { from: "2000-01-01", to: "2200-01-01" };
const summary = (shop) => shop.within((tx) => summaryOf(tx, EVER));
const looseIn = async (shop) =>
  (await shop.within((tx) => listQueue(tx, { view: "loose", staffId: "", limit: 50, offset: 0 }))).map(
    (it) => it.looseEnd,
  );

test("promise 14: a refusal, a question back, choices and no answer each reach staff, and none is ever settled", async () => {
  const desk = await openDesk({ model: () => {} });
  const asks = (text, turn, more) => {
    desk.claude.model = () => turn;
    return desk.ask("lin", text, { assistant: desk.claude.assistant, ...more });
  };
  const refused = await asks("Please refund QH-1003", calls("propose_refund", { order_id: "QH-1003" }));
  await desk.ask("lin", "How long is the warranty?", { caseId: refused.case.id });
  await asks("It is the wrong one", writes("Which order do you mean?"));
  await asks("Send it again", calls("ask_customer", { question: "Which goods", options: ["The pot", "The cups"] }));
  await asks("Do you sell kites?", writes("I don't have that information."));
  const answered = await asks("Where is it?", writes("Which order do you mean?"));
  await desk.ask("lin", "Where is QH-1005?", { caseId: answered.case.id });
  await asks("Hello", writes("Hello! How can I help?"));

  expect([await looseIn(desk), await summary(desk)]).toMatchObject([[], { cases: 5, resolvedByAgent: 0 }]);
  desk.clock.aheadMs += 15 * MINUTE_MS;
  const all = ["refusal", "question", "choices", "no_answer"];
  expect(await looseIn(desk)).toEqual(all);

  desk.clock.aheadMs += 10 * DAY_MS;
  await desk.runJob("tend");
  expect(await looseIn(desk)).toEqual(all);
  expect(await summary(desk)).toMatchObject({ cases: 5, unresolved: 4, assumedResolved: 1, confirmedResolved: 0 });
});

test("promise 14: a refusal in Claude's own words is a loose end, and a plain no to a question is an answer", async () => {
  const shop = await openStore();
  const asks = await withScript(shop);
  const window = "policy:returns@2#window";
  const marked = { text: "Returns close 30 days after delivery.", sources: [window], refuses: true };
  const answers = [
    await asks("Could you still take the tray back?", [calls("tell_customer", marked)]),
    await asks("Take the tray back please", [writes("Sorry, we can't take those back after 30 days.", window)]),
    await asks("Do you ship abroad?", [writes("No, we can't ship abroad.", "policy:delivery@1#areas")]),
  ];
  expect(
    answers.map(({ case: { looseEnd }, reply, requests }) => [looseEnd, reply.buttons.at(0)?.kind, requests.length]),
  ).toEqual([
    ["refusal", "human", 1],
    ["refusal", "human", 1],
    [null, undefined, 1],
  ]);
});

test("promise 14: triage has one live digest, where one press takes or dismisses a loose end", async () => {
  const desk = await openDesk();
  const { lin, sam, support, cards, clock } = desk;
  const digests = () => cards("CTRIAGE").filter((card) => /loose ends/i.test(card.text));
  const press = (verb, row) => {
    const digest = digests().at(-1);
    return support.presses(digest, buttonsOf(digest).filter((id) => id.startsWith(`loose_${verb}`))[row]);
  };
  const after = async (ms) => {
    clock.aheadMs += ms;
    await Promise.all([desk.runJob("tend"), desk.runJob("tend")]);
    return digests().map(({ text }) => text);
  };
  await lin.asks("Please refund QH-1003");
  expect(await after(10 * MINUTE_MS)).toEqual([]);
  await sam.presses(await sam.asks("How long is the warranty?"), "rate_unhelpful");
  expect(await after(6 * MINUTE_MS)).toEqual(["Loose ends · 1"]);
  expect(await after(10 * MINUTE_MS)).toEqual(["Loose ends · 2"]);
  expect(await after(HOUR_MS)).toEqual([expect.stringContaining("A newer list"), "Loose ends · 2"]);
  expect(await after(HOUR_MS)).toHaveLength(2);
  expect(shown(digests()[1])).toMatch(/not helpful\* · <@USAM>[\s\S]*refused\* · <@ULIN>/);
  expect(await support.opensHome()).toContain("Loose ends · 2");

  const heard = lin.fromBot().length;
  await press("take", 1);
  expect(shown(cards("CTRIAGE").at(-1))).toMatch(
    /A loose end[\s\S]*refund QH-1003[\s\S]*Claimed by <@USUPPORT>[\s\S]*First reply due/,
  );
  await press("dismiss", 0);
  expect([digests()[1].text, await looseIn(desk), lin.fromBot().length]).toEqual(["No loose ends.", [], heard]);
  clock.aheadMs += 2 * DAY_MS;
  expect(await summary(desk)).toMatchObject({ cases: 2, handedOff: 1, unresolved: 1, resolvedByAgent: 0 });

  await sam.asks("Please refund QH-2002");
  expect((await after(HOUR_MS)).at(-1)).toBe("Loose ends · 1");
  await erasePerson(desk.store, "cli", "qinghe", { customerId: "sam" });
  await after(MINUTE_MS);
  expect(JSON.stringify(cards("CTRIAGE"))).not.toContain("USAM");
});

test("a loose end waits for fifteen minutes of business time", async () => {
  const shop = await openStore();
  const goTo = (local) => Object.assign(shop.clock, { aheadMs: Date.parse(`${local}+08:00`) - Date.now() });
  goTo("2030-09-27T17:55");
  await shop.within((tx) =>
    changeSettings(tx, "cli", { businessHours: { days: [1, 2, 3, 4, 5], opens: "09:00", closes: "18:00" } }),
  );
  await shop.ask("sam", "Please refund QH-2002");
  goTo("2030-09-30T09:09");
  expect(await looseIn(shop)).toEqual([]);
  goTo("2030-09-30T09:11");
  expect(await looseIn(shop)).toEqual(["refusal"]);
});

test("a tag, a note or a close days later changes no figure", async () => {
  const shop = await openStore();
  const ids = [];
  for (const text of ["How long is the warranty?", "Please refund QH-1003", "talk to a human"])
    ids.push((await shop.ask("lin", text)).case.id);
  const act = (id, verb) => shop.within(async (tx) => verb(tx, await lockCase(tx, id)));
  await shop.owner`update cases set channel = 'CCONNECT', thread_ts = '1.0'`;
  shop.clock.aheadMs += 30 * MINUTE_MS;
  await act(ids[2], (tx, locked) => replyAsStaff(tx, locked, "USUPPORT", "It ships today."));
  shop.clock.aheadMs += DAY_MS;
  await act(ids[2], (tx, locked) => closeCase(tx, "staff:USUPPORT", locked));
  const before = await summary(shop);
  expect(before).toMatchObject({ assumedResolved: 1, unresolved: 1, handedOff: 1 });
  expect(Math.round(before.staffResolutionMedianSeconds / 60)).toBe(30);

  shop.clock.aheadMs += 3 * DAY_MS;
  for (const verb of [
    (tx, locked) => setTags(tx, "staff:USUPPORT", locked, ["tidied"]),
    (tx, locked) => writeNote(tx, "staff:USUPPORT", locked, "Seen"),
    (tx, locked) => closeCase(tx, "staff:USUPPORT", locked),
  ]) {
    for (const id of ids) await act(id, verb);
    expect(await summary(shop)).toEqual(before);
  }
});

test("a hand-off is filed under what caused it", async () => {
  const desk = await openDesk({ model: () => calls("hand_off", { reason: "sales" }) });
  const quote = await desk.ask("lin", "Could you quote for 40 more?", { assistant: desk.claude.assistant });
  await desk.ask("lin", "How long is the warranty?", { caseId: quote.case.id });
  const refused = await desk.ask("lin", "Please refund QH-1003");
  await desk.ask("lin", "talk to a human", { caseId: refused.case.id });
  await desk.ask("lin", "talk to a human");
  const { topic } = await desk.within((tx) => reportOf(tx, EVER));
  expect(topic.map(({ key, handedOff }) => `${key} ${handedOff}`)).toEqual(["asked 1", "refund 1", "sales 1"]);
});
