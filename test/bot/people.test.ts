import { expect, test } from "vitest";
import { replyText } from "../../core/cases/outbox/notice.ts";
import { issueLinkCode, redeemLinkCode } from "../../core/customers/link-codes.ts";
import { findSlackUser, unlinkPerson } from "../../core/customers/people.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { changeSettings } from "../../core/merchants/merchants.ts";
import { addDays, DAY_MS, dayOf, HOUR_MS } from "../../core/values/dates.ts";
import { diligentModel } from "../support/claude.ts";
import { gate, openDesk, openStore } from "../support/desk.ts";
import { buttonsOf, refusing, shown } from "../support/slack.ts";

test("an unlinked person gets policy answers, and their order question goes on once an admin links them", async () => {
  const desk = await openDesk();
  expect(shown(await desk.guest.asks("How long is the warranty?"))).toContain("12 months");
  expect(shown(await desk.guest.asks("I am Lin. Where is QH-1005?"))).toContain("isn't linked");
  const [card] = desk.cards("CTRIAGE");
  const linkOffers = (who) => who.fromBot().filter((message) => buttonsOf(message).includes("person_link"));
  expect(linkOffers(desk.support)).toEqual([]);
  expect(shown(card)).toMatch(/An admin can link them.*<@UADMIN>/);
  expect(await desk.support.opensHome()).not.toContain("Link");
  expect(await desk.admin.opensHome()).toMatch(/<@UGUEST> is waiting to be linked.*\nLink this person/);

  await desk.admin.presses(linkOffers(desk.admin)[0], "person_link");
  expect((await desk.admin.submits({ customer: "nobody" })).body.errors.customer).toContain('no customer "nobody"');
  await desk.admin.submits({ customer: "lin" });
  expect(desk.guest.lastHeard()).toContain("DEMO-735102");
  expect(buttonsOf(desk.cards("CTRIAGE")[0])).toEqual([]);
  await desk.admin.presses(linkOffers(desk.admin)[0], "person_link");
  await expect.poll(() => desk.admin.lastHeard()).toContain("No longer waiting");
});

test("a code from the merchant links its holder, once", async () => {
  const desk = await openDesk();
  const code = await desk.within((tx) => issueLinkCode(tx, "cli", "lin"));
  await desk.guest.presses(await desk.guest.asks("QH-1005 到哪了？"), "reply_enter_code");
  expect((await desk.guest.submits({ code: "AAAA-AAAA-AAAA" })).body.errors.code).toContain("验证码有误");
  await desk.guest.submits({ code: ` ${code.toLowerCase()} ` });
  expect(desk.guest.lastHeard()).toContain("DEMO-735102");
  expect(await desk.within((tx) => redeemLinkCode(tx, "UNOOR", code))).toBe(false);
});

test("where several companies read, records go by direct message, and follow-ups there continue the case", async () => {
  const desk = await openDesk();
  expect(shown(await desk.lin.asks("How long is the warranty?", { channel: "CCOMMUNITY" }))).toContain("12 months");
  expect(shown(await desk.lin.asks("Where is QH-1005?", { channel: "CCOMMUNITY" }))).toContain("direct message");
  expect(shown(desk.lin.directMessages()[0])).toContain("DEMO-735102");

  await desk.lin.says("Please refund QH-1001", { channel: "DLIN" });
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  expect(shown(desk.lin.directMessages().at(-1))).toContain("SIMULATED");
  expect(JSON.stringify(desk.lin.fromBot("CCOMMUNITY"))).not.toMatch(/DEMO-|¥|SIM-/);
  expect(await desk.owner`select from cases`).toHaveLength(1);
});

test.each([
  ["another company has joined", (desk) => desk.workspace.channelFor("ULIN", "CCONNECT").members.push("UNOOR")],
  ["Slack will not say who reads", (desk) => desk.slack.fail("conversations.members", refusing("missing_scope"))],
  [
    "the admin has said so",
    (desk) =>
      desk.within((tx) => bindChannel(tx, "cli", { id: "CCONNECT", name: "maple", mode: "all", alwaysPrivate: true })),
  ],
])("a receipt goes privately when, by then, %s", async (_when, change) => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1001");
  await change(desk);
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  expect(desk.lin.lastHeard()).toContain("direct message");
  expect(desk.lin.directMessages().map(shown)).toEqual([expect.stringContaining("SIMULATED")]);
});

test("a hand-off is answered until claimed, silent until handed back, and over once closed", async () => {
  const desk = await openDesk();
  const thread = await desk.lin.says("Please refund QH-1003");
  await desk.lin.presses(desk.lin.fromBot()[0], "reply_human");
  const card = () => desk.cards("CTRIAGE")[0];
  expect(shown(card())).toMatch(
    /Asked for a person[\s\S]*Please refund QH-1003[\s\S]*Refund quote for QH-1003[\s\S]*Where it stands/,
  );
  const asks = () => desk.lin.asks("How long is the warranty?", { thread });

  expect(shown(await asks())).toContain("12 months");
  await desk.support.presses(card(), "case_claim");
  expect(await asks()).toBeUndefined();
  await desk.support.presses(card(), "case_hand_back");
  expect(shown(await asks())).toContain("12 months");

  await desk.lin.says("转人工", { thread });
  for (const action of ["case_claim", "case_close"]) await desk.support.presses(desk.cards("CTRIAGE")[1], action);
  expect(shown(await asks())).toContain("12 months");
});

test.each([
  ["a reply in the thread", (thread) => ["Let me look", { thread }]],
  ["a post that mentions the customer", () => ["@Lin let me look", { channel: "CCONNECT" }]],
])("%s from staff stops a draft in flight, but not a refund's outcome", async (_how, words) => {
  const held = gate();
  const desk = await openDesk({ model: diligentModel });
  const thread = await desk.lin.says("Please refund QH-1001");
  desk.claude.model = (request) => held.pass().then(() => diligentModel(request));
  await desk.lin.writes("How long is the warranty?", { thread });
  await expect.poll(() => held.reached).toBe(true);
  await desk.support.writes(...words(thread));
  await expect.poll(async () => (await desk.owner`select claimed_by from cases`)[0].claimed_by).toBe("USUPPORT");
  held.open();
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  expect(desk.lin.fromBot().map(shown)).toEqual([
    expect.stringContaining("waiting for approval"),
    expect.stringContaining("SIMULATED"),
  ]);
});

test("unclaimed cases, overdue returns and waiting cards are chased once; an undecided refund expires", async () => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1004");
  await desk.sam.says("Please refund QH-2001");
  await desk.guest.says("talk to a human");
  const heardBy = (channel) => desk.mei.fromBot(channel).map(shown).join();
  desk.clock.aheadMs = 25 * HOUR_MS;
  for (const _twice of [1, 2]) await desk.runJob("tend");
  expect(heardBy("CTRIAGE").match(/still waiting for a person/g)).toHaveLength(1);
  expect(heardBy("CAPPROVALS").match(/still waiting for a decision/g)).toHaveLength(1);

  desk.clock.aheadMs = 15 * DAY_MS;
  await desk.runJob("tend");
  expect(heardBy("CTRIAGE")).toContain("The return for QH-1004 has not reached the warehouse");
  expect(desk.sam.lastHeard()).toMatch(/not decided in time[\s\S]*passed this to our team/);
  expect(buttonsOf(desk.cards()[0])).toEqual([]);
});

test("outside business hours the customer is told when staff return", async () => {
  const shop = await openStore();
  const dayAfterTomorrow = addDays(dayOf(new Date(), "Asia/Shanghai"), 2);
  await shop.within((tx) =>
    changeSettings(tx, "cli", {
      businessHours: { days: [new Date(dayAfterTomorrow).getUTCDay() || 7], opens: "09:00", closes: "18:00" },
    }),
  );
  expect(replyText((await shop.ask("lin", "转人工")).reply)).toContain(`${dayAfterTomorrow} 09:00`);
});

test("someone who has been unlinked cannot withdraw their former customer's refund", async () => {
  const desk = await openDesk();
  const reply = await desk.lin.asks("Please refund QH-1001");
  await desk.within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, "ULIN")));
  await desk.lin.presses(reply, "reply_withdraw");
  expect(await desk.refunds()).toMatchObject([{ status: "pending" }]);
});

test("trouble in a case that staff once joined brings a new card, not only an edit", async () => {
  const desk = await openDesk();
  await desk.support.says("Looking", { thread: await desk.lin.says("Please refund QH-1001") });
  desk.clock.aheadMs = 4 * DAY_MS;
  await desk.runJob("tend");
  expect(desk.cards("CTRIAGE").map(({ text }) => text)).toEqual([
    expect.any(String),
    expect.stringContaining("expired"),
  ]);
});
