import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RateLimits } from "../../bot/workspace/rate-limits.ts";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { storeEvent } from "../../core/cases/inbox/events.ts";
import { addGap, noteListening } from "../../core/cases/inbox/outage-gaps.ts";
import { events, inbox } from "../../core/cases/inbox/tables.ts";
import { unbindChannel } from "../../core/merchants/channels.ts";
import { HOUR_MS, later } from "../../core/values/dates.ts";
import { diligentModel } from "../support/claude.ts";
import { openDesk } from "../support/desk.ts";
import { shown, startSlack } from "../support/slack.ts";
import { withSocketMode } from "../support/socket-mode.ts";

const app = ({ workspace }, index = 0) => workspace.directory.apps[index];
const inChannel = (message) => ({ ...message, channel_type: "channel" });
const storedTexts = (desk) =>
  desk.within(async (tx) =>
    (await tx.select().from(inbox).orderBy(inbox.position)).map(({ id, sealed }) => tx.unseal(inbox, id, sealed).text),
  );

/** A message that is in Slack, but whose event the test delivers itself. */
const unannounced = (desk, fields) =>
  desk.workspace.record({ user: "ULIN", channel: "CCONNECT", text: "How long is the warranty?", ...fields });

async function deliver(desk, event, overrides = {}) {
  expect(await desk.workspace.feed.emit(app(desk), inChannel(event), overrides)).toBe(true);
  await desk.settle();
}

describe.each(["HTTP", "Socket Mode"])("over %s", (mode) => {
  const open = async () =>
    mode === "HTTP" ? openDesk() : openDesk({ appToken: "xapp-test", slack: await withSocketMode(await startSlack()) });

  test("an event is not acknowledged until it is stored, and a retry meanwhile gives one answer", async () => {
    const desk = await open();
    const blocker = await desk.owner.reserve();
    await blocker.unsafe("begin; lock table events");
    const acknowledged = await desk.workspace.feed.emit(app(desk), inChannel(unannounced(desk)));
    await sleep(300);
    await blocker.unsafe("commit");
    blocker.release();
    await desk.settle();
    expect(acknowledged).toBe(false);
    expect(desk.lin.fromBot()).toHaveLength(1);
  });

  test("an event that could not be stored is answered when Slack retries it", async () => {
    const desk = await open();
    await desk.owner`revoke insert on events from qinghe_app`;
    expect(
      await desk.workspace.feed.emit(app(desk), inChannel(unannounced(desk, { text: "Please refund QH-1001" }))),
    ).toBe(false);
    await desk.owner`grant insert on events to qinghe_app`;
    await desk.settle();
    await desk.mei.presses(desk.cards()[0], "refund_approve");
    expect(await desk.ledger()).toHaveLength(1);
  });
});

test("an unsigned or wrongly signed event is refused", async () => {
  const desk = await openDesk();
  desk.workspace.feed.connect(signedHttp(`${desk.origin}/slack/events`, "another secret"));
  expect(await desk.workspace.feed.emit(app(desk), inChannel(unannounced(desk)))).toBe(false);
  expect(await desk.owner`select from events`).toHaveLength(0);
});

test("one message delivered eleven times under different event ids gets one reply", async () => {
  const desk = await openDesk();
  const message = unannounced(desk);
  await Promise.all(Array.from({ length: 10 }, () => deliver(desk, message)));
  await deliver(desk, message);
  expect(desk.lin.fromBot()).toHaveLength(1);
});

test("an event and a modal that carry the customer's team still reach the merchant, and grant nothing", async () => {
  const desk = await openDesk();
  await deliver(desk, unannounced(desk, { text: "Please refund QH-1001" }), {
    team_id: "TMAPLE",
    enterprise_id: "EMAPLE",
    context_team_id: "TMAPLE",
  });
  await desk.mei.presses(desk.cards()[0], "refund_reject");
  desk.workspace.modals.set("ULIN", desk.workspace.modals.get("UAPPROVER1"));
  expect((await desk.lin.submits({ reason: "used" })).body.errors.reason).toContain("don't have the right");
  expect(await desk.refunds()).toMatchObject([{ status: "pending" }]);
});

test("a photo with no team and no text opens a case, and its sender is not taken for staff", async () => {
  const desk = await openDesk({ model: diligentModel });
  await deliver(
    desk,
    unannounced(desk, { text: "", subtype: "file_share", files: [{ id: "F1", file_access: "check_file_info" }] }),
  );
  expect(desk.lin.lastHeard()).toContain("can't open attachments");
  expect(shown(desk.cards("CTRIAGE")[0])).toMatch(/archives\/CCONNECT\/p\d+\|Attachment/);

  await deliver(
    desk,
    unannounced(desk, {
      text: "Please refund QH-1001",
      subtype: "file_share",
      files: [{ name: "lid.jpg", permalink: "https://files.example/lid" }],
    }),
  );
  expect(shown(desk.cards()[0])).toContain("<https://files.example/lid|lid.jpg>");
  expect(JSON.stringify(desk.claude.requests)).not.toMatch(/lid\.jpg|files\.example/);
});

test("when both sides have the app, the channel's own merchant answers, with its own token", async () => {
  const desk = await openDesk();
  await desk.workspace.feed.emit(app(desk, 1), inChannel(unannounced(desk)));
  await desk.settle();
  expect(desk.lin.fromBot()).toMatchObject([{ bot_id: "BQINGHE" }]);
  expect(await desk.within((tx) => tx.$count(events), "beishan")).toBe(0);
});

test.each([
  ["message", "app_mention"],
  ["app_mention", "message"],
])("a mention that arrives as %s, then %s, and is then edited, is one request", async (...types) => {
  const desk = await openDesk();
  const message = unannounced(desk, { text: "<@UQINGHE> pls refund QH-1001" });
  for (const type of types) await deliver(desk, { ...message, type });
  await desk.workspace.change(message, { text: "<@UQINGHE> please refund QH-1001" });
  await deliver(desk, { ...message, type: "app_mention", edited: { ts: desk.workspace.nextTs() } });
  expect([desk.lin.fromBot().length, (await desk.refunds()).length]).toEqual([1, 1]);
  expect((await storedTexts(desk))[0]).toContain("please refund");
});

test("changes that are not edits start no new turn", async () => {
  const desk = await openDesk();
  const question = await desk.lin.says("How long is the warranty?");
  await desk.workspace.change(question, { reply_count: 1 });
  await desk.workspace.change(desk.lin.fromBot()[0], { attachments: [{ title: "An unfurled link" }] });
  await desk.settle();
  expect([desk.lin.fromBot().length, (await desk.owner`select from events`).length]).toEqual([1, 1]);
});

test("a reply that is also sent to the channel reaches its conversation once", async () => {
  const desk = await openDesk();
  const root = await desk.lin.says("I want a refund");
  await deliver(desk, unannounced(desk, { text: "QH-1001", subtype: "thread_broadcast", thread_ts: root.ts, root }));
  expect(await desk.refunds()).toMatchObject([{ orderId: "QH-1001" }]);
  expect(await desk.owner`select from cases`).toHaveLength(1);
});

test("automatic links and entities reach the agent as they were typed", async () => {
  const desk = await openDesk();
  await deliver(
    desk,
    unannounced(desk, {
      text: "order <tel:1800123456|1800123456>, <mailto:a@example.com|a@example.com>, R&amp;D &amp;lt;",
    }),
  );
  expect(await storedTexts(desk)).toEqual(["order 1800123456, a@example.com, R&D &lt;"]);
});

test("our own posts, and a bot that echoes every post, start no turn", async () => {
  const desk = await openDesk();
  await desk.lin.says("How long is the warranty?");
  const [{ text, thread_ts }] = desk.lin.fromBot();
  const echo = { type: "message", channel: "CCONNECT", text, thread_ts };
  for (const author of [
    { user: "UQINGHE" },
    { user: "UQINGHE", subtype: "file_share", files: [{}] },
    { user: "UBEIBOT" },
    { user: "UECHO", bot_id: "BECHO" },
    { bot_id: "BECHO", subtype: "bot_message" },
  ]) {
    await deliver(desk, { ...echo, ...author, ts: desk.workspace.nextTs() });
  }
  expect(await storedTexts(desk)).toHaveLength(1);
  expect(desk.lin.fromBot()).toHaveLength(1);
});

test("a poisoned event is set aside, and blocks neither its thread nor others", async () => {
  const desk = await openDesk();
  await desk.within((tx) =>
    storeEvent(tx, { key: "poison", lane: "CCONNECT", ts: "1.0", author: "ULIN", body: { kind: "message" } }),
  );
  expect(shown(await desk.lin.asks("How long is the warranty?"))).toContain("12 months");
  expect([...(await desk.owner`select status from events where key = 'poison'`)]).toEqual([{ status: "failed" }]);
});

test("after an outage the bot catches up on channels and threads, within one history call a minute", async () => {
  const desk = await openDesk();
  // Channels are read by name, and this one would take the first call.
  await desk.owner`delete from channels where id = 'CCEDAR'`;
  const thread = await desk.lin.says("How long is the warranty?");
  await desk.owner`update installations set listening_at = now() - interval '20 minutes' where merchant_id = 'qinghe'`;
  unannounced(desk, { text: "Where is QH-1005?", thread_ts: thread.ts });
  unannounced(desk, { user: "UNOOR", channel: "CCOMMUNITY", text: "How much is shipping?" });
  await desk.within(noteListening);
  await desk.settle();
  expect(desk.lin.lastHeard("CCOMMUNITY")).toContain("¥12.00");
  const [waiting] =
    await desk.owner`select start_after > now() + interval '40 seconds' as later from pgboss.job where data->>'kind' = 'catch_up' and state = 'created'`;
  expect(waiting.later).toBe(true);

  const aMinuteOn = vi.spyOn(RateLimits.prototype, "take").mockReturnValue(0);
  onTestFinished(() => aMinuteOn.mockRestore());
  await desk.runJob("catch_up");
  expect(desk.lin.fromBot().map(shown)).toEqual([
    expect.stringContaining("12 months"),
    expect.stringContaining("DEMO-735102"),
  ]);
  expect(await desk.owner`select from gaps`).toHaveLength(0);
});

test("a channel that is unbound during catch-up is dropped, not taken for a direct message", async () => {
  const desk = await openDesk();
  unannounced(desk, { channel: "CCOMMUNITY", text: "Where is QH-1005?" });
  await desk.within(async (tx) => {
    await addGap(tx, { channel: "CCOMMUNITY", threadTs: null, since: later(tx.now, -HOUR_MS) });
    await unbindChannel(tx, "cli", "CCOMMUNITY");
  });
  await desk.runJob("catch_up");
  expect([desk.lin.fromBot("CCOMMUNITY"), await storedTexts(desk)]).toEqual([[], []]);
});
