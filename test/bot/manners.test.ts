import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { offlineAssistant } from "../../core/agent/offline/assistant.ts";
import { evaluate } from "../../core/evals/scenarios.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { erasePerson } from "../../core/privacy/erasure.ts";
import { calls, diligentModel } from "../support/claude.ts";
import { gate, openDesk } from "../support/desk.ts";
import { signIn } from "../support/site.ts";
import { shown } from "../support/slack.ts";

const inChannel = { channel: "CCONNECT" };
const triage = (desk) => desk.cards("CTRIAGE").map(shown);
const casesIn = async (desk) => [
  ...(await desk.owner`select id, phase, hand_off_reason from cases order by opened_at`),
];
const pageOf = async (desk, path) => (await (await signIn(desk, "UADMIN")).get(path)).text;

describe("a thread that is people's", () => {
  test("a reply to a staff post goes to staff with that post, and two repliers make one card", async () => {
    const desk = await openDesk();
    const thread = await desk.support.says("16oz cups are delayed. Want 12oz instead?", inChannel);
    await desk.lin.says("yes swap them", { thread });
    await desk.sam.says("How long is the warranty?", { thread });
    expect(desk.lin.fromBot()).toEqual([]);
    expect(triage(desk)).toEqual([expect.stringMatching(/yes swap them[\s\S]*<@USAM>[\s\S]*the warranty/)]);
    const [{ id }] = await casesIn(desk);
    expect(await pageOf(desk, `/admin/cases/${id}`)).toMatch(/16oz cups[\s\S]*yes swap them[\s\S]*the warranty/);

    expect(shown(await desk.sam.asks("@Qinghe how much is shipping?", { thread }))).toContain("¥12.00");
  });

  test("it is staff's even when Slack will not show its first post again", async () => {
    const desk = await openDesk();
    desk.slack.fail("conversations.replies", (c) => c.json({ ok: false, error: "ratelimited" }, 429));
    const thread = await desk.support.says("Want 12oz instead?", inChannel);
    expect(await desk.lin.asks("Where is QH-1005?", { thread })).toBeUndefined();
    expect(triage(desk)).toEqual([expect.stringContaining("Where is QH-1005?")]);
  });

  test("colleagues are left to each other until they mention the agent, and nothing of theirs is kept", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("@Sam are we ok on napkins?");
    await desk.sam.says("yeah we have 3 cases left", { thread });
    await desk.lin.says("Where is QH-1005?", { thread });
    expect([desk.lin.fromBot(), await casesIn(desk)]).toEqual([[], []]);

    expect(shown(await desk.lin.asks("@Qinghe where is QH-1005?", { thread }))).toContain("DEMO-735102");
    expect(shown(await desk.lin.asks("How long is the warranty?", { thread }))).toContain("12 months");
  });

  test.each(["Tony, did the kettle come in broken?", "王经理，QH-1005 到哪了"])(
    "a thread that calls someone by a typed name is people's, and staff get it: %s",
    async (text) => {
      const desk = await openDesk();
      const thread = await desk.lin.says(text);
      await desk.sam.says("How long is the warranty?", { thread });
      expect(desk.lin.fromBot()).toEqual([]);
      expect(triage(desk)).toEqual([expect.stringContaining("the warranty")]);
    },
  );

  test("a request is not lost by copying a colleague in", async () => {
    const desk = await openDesk();
    expect(shown(await desk.lin.asks("Where is QH-1005? cc @Sam"))).toContain("DEMO-735102");
  });

  test("a colleague's detail reaches whoever holds the thread, and leaves with its writer's erasure", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("talk to a human");
    await desk.support.says("Jun here, what happened?", { thread });
    expect(await desk.sam.asks("two of the teapots arrived broken", { thread })).toBeUndefined();
    const [lins] = await casesIn(desk);
    expect(triage(desk)).toEqual([expect.stringContaining("two of the teapots")]);
    expect(await pageOf(desk, `/admin/cases/${lins.id}`)).toContain("two of the teapots");
    expect(await desk.owner`select from cases where awaits_staff_since is not null`).toHaveLength(1);

    await erasePerson(desk.store, "cli", "qinghe", { customerId: "sam" });
    await desk.settle();
    expect(triage(desk)).toEqual([expect.not.stringContaining("teapots")]);
    expect(await pageOf(desk, `/admin/cases/${lins.id}`)).not.toContain("teapots");
  });

  test("on hand-back, whatever staff have not answered is answered, for everyone in the thread", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("talk to a human");
    await desk.support.presses(desk.cards("CTRIAGE")[0], "case_claim");
    await desk.lin.says("Where is QH-1005?", { thread });
    await desk.support.says("It is on its way.", { thread });
    await desk.lin.says("How long is the warranty?", { thread });
    await desk.sam.says("How much is shipping?", { thread });
    const before = desk.lin.fromBot().length;
    await desk.support.presses(desk.cards("CTRIAGE")[0], "case_hand_back");
    const answers = desk.lin.fromBot().slice(before).map(shown);
    expect(answers).toHaveLength(2);
    expect(answers).toEqual(
      expect.arrayContaining([expect.stringContaining("12 months"), expect.stringContaining("¥12.00")]),
    );
    expect(answers.join()).not.toContain("DEMO-735102");
  });

  test("a case that staff hold takes its customer's posts while they talk, and later only what asks nothing new", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("talk to a human");
    await desk.support.says("Jun here. Shall I ask the factory?", { thread });
    expect(await desk.lin.asks("How much is shipping?")).toBeUndefined();
    await desk.owner`update cases set active_at = active_at - interval '1 hour'`;
    await desk.owner`update inbox set at = at - interval '1 hour'`;
    expect(shown(await desk.lin.asks("How long is the warranty?"))).toContain("12 months");
    await desk.owner`update inbox set at = at - interval '1 hour'`;
    expect(await desk.lin.asks("the emerald one then")).toBeUndefined();
    expect(await casesIn(desk)).toHaveLength(2);
  });

  test("a mention is answered while staff keep the case, and staff's own mention hands it back", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("talk to a human");
    await desk.support.says("Jun here.", { thread });
    expect(shown(await desk.lin.asks("@Qinghe how long is the warranty?", { thread }))).toContain("12 months");
    expect(await desk.lin.asks("How much is shipping?", { thread })).toBeUndefined();
    expect(shown(await desk.support.asks("@Qinghe over to you", { thread }))).toContain("¥12.00");
  });
});

describe("silence", () => {
  test("chatter gets no word and no card, and staff can see what was passed over", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("Happy new year");
    await desk.sam.says("大家早上好，今天好冷");
    await desk.support.says("And to you!", { thread });
    expect([desk.lin.fromBot(), triage(desk)]).toEqual([[], []]);
    expect(desk.workspace.message("CCONNECT", thread.ts).reactions).toBeUndefined();
    const cases = await casesIn(desk);
    expect(cases).toMatchObject([{ phase: "closed" }, { phase: "closed" }]);
    expect(await pageOf(desk, `/admin/cases/${cases[0].id}`)).toContain("Passed over");
    expect(await pageOf(desk, "/admin/cases?view=passed")).toMatch(/今天好冷[\s\S]*Happy new year/);
    expect(shown(await desk.lin.asks("Happy new year! Where is QH-1005?"))).toContain("DEMO-735102");
  });

  test("what may be a request goes to staff without a word, then or when they close it", async () => {
    const desk = await openDesk();
    const thread = await desk.lin.says("the blue ones then, same as Marco said");
    await desk.sam.says("the tall ones", { thread });
    expect(triage(desk)).toEqual([expect.stringMatching(/May be a request[\s\S]*the tall ones/)]);
    await desk.support.presses(desk.cards("CTRIAGE")[0], "case_close");
    expect(desk.lin.fromBot()).toEqual([]);
  });

  test.each(["Who made the shelves that QH-1004 was kept on?", "Could you do the usual thing about QH-1004?"])(
    "a question on an order gets a word, however idle it sounds: %s",
    async (question) => {
      const desk = await openDesk();
      expect(await desk.lin.asks(question)).toBeDefined();
    },
  );

  test("chatter does not draw a request's outcome away from its thread", async () => {
    const desk = await openDesk();
    const asked = await desk.lin.says("Please refund QH-1001");
    await desk.lin.says("off to lunch, see you all later");
    await desk.mei.presses(desk.cards()[0], "refund_approve");
    expect(new Set(desk.lin.fromBot().map(({ thread_ts }) => thread_ts))).toEqual(new Set([asked.ts]));
  });

  test("Claude may stay silent or be unsure, but its silence loses no plain request and ignores no mention", async () => {
    const desk = await openDesk({
      model: (request) => {
        if (request.situation.includes("Marco")) return calls("hand_off", { reason: "unsure" });
        return request.results.length > 0 ? diligentModel(request) : calls("stay_silent");
      },
    });
    await desk.lin.says("the new sign went up today");
    expect(triage(desk)).toEqual([]);
    await desk.sam.says("what Marco said");
    await desk.guest.says("Our delivery never showed up");
    expect(desk.lin.fromBot()).toEqual([]);
    expect(triage(desk)).toEqual([expect.stringContaining("Marco"), expect.stringContaining("never showed up")]);
    expect(await desk.lin.asks("@Qinghe how long is the warranty?")).toBeDefined();

    const scenario = { id: 1, customer: "lin", messages: ["Happy new year"], expect: {} };
    for (const assistant of [desk.claude.assistant, offlineAssistant])
      expect(await evaluate(desk.store, assistant, "qinghe", scenario, 1)).toMatchObject({ reply: "", hand_off: null });
  });

  test("in a listening channel every request is a case, and no model reads what does not mention the agent", async () => {
    const asked = [];
    const desk = await openDesk({ model: (request) => asked.push(request.situation) && diligentModel(request) });
    await desk.within((tx) =>
      bindChannel(tx, "cli", { id: "CCONNECT", name: "c", mode: "mentions", alwaysPrivate: false }),
    );
    const thread = await desk.lin.says("Our delivery never showed up");
    await desk.lin.says("Please refund QH-1001", { thread });
    await desk.sam.says("Happy new year");
    expect([desk.lin.fromBot(), asked, await desk.refunds()]).toEqual([[], [], []]);
    expect(triage(desk).at(-1)).toMatch(/never showed up[\s\S]*refund QH-1001/);
    expect(shown(await desk.sam.asks("@Qinghe how long is the warranty?"))).toContain("12 months");
  });
});

test("five short lines get two replies at most, and a whole question among them does not wait", async () => {
  const desk = await openDesk();
  const queued = vi.spyOn(desk.store.boss, "send");
  const waits = () => queued.mock.calls.filter(([, { kind }]) => kind === "end_wait");
  for (const line of ["about my order", "the teapot one", "QH-1005", "not here yet", "need it friday"]) {
    await desk.lin.writes(line);
    await sleep(2500);
  }
  await desk.settle();
  expect(desk.lin.fromBot().length).toBeLessThanOrEqual(2);
  expect(await desk.owner`select from inbox where not handled`).toHaveLength(0);
  expect(
    desk.lin.fromBot().at(-1).ts >
      desk.workspace.messagesFor("ULIN", "CCONNECT").findLast(({ user }) => user === "ULIN").ts,
  ).toBe(true);

  const before = waits().length;
  expect(before).toBeGreaterThan(0);
  expect(shown(await desk.lin.asks("How long is the warranty?"))).toContain("12 months");
  expect(waits()).toHaveLength(before);
});

test("an opener waits for someone who types slowly, and the lines get one answer", async () => {
  const desk = await openDesk();
  await desk.lin.writes("quick q");
  await sleep(6000);
  await desk.lin.says("How long is the warranty?");
  expect([desk.lin.fromBot().length, triage(desk)]).toEqual([1, []]);
});

test("a button pressed in an older thread is answered there", async () => {
  const desk = await openDesk();
  const offer = await desk.lin.asks("Can I get a refund for QH-1001?");
  await desk.lin.says("How long is the warranty?");
  await desk.lin.presses(offer, "reply_request_refund");
  const requested = desk.lin.fromBot().at(-1);
  expect(requested.thread_ts).toBe(offer.thread_ts);
  await desk.lin.says("How much is shipping?");
  await desk.lin.presses(requested, "reply_withdraw");
  expect(desk.lin.fromBot().at(-1)).toMatchObject({
    thread_ts: offer.thread_ts,
    text: expect.stringMatching(/withdr/),
  });
});

test("a detail posted ten minutes after a hand-off joins it", async () => {
  const desk = await openDesk();
  await desk.lin.says("talk to a human");
  await desk.owner`update inbox set at = at - interval '10 minutes'`;
  await desk.lin.says("it was the one by the back door");
  expect(triage(desk)).toEqual([expect.stringContaining("back door")]);
});

test("while the model writes, the thread shows that a reply is on its way", async () => {
  const writing = gate();
  const desk = await openDesk({ model: (prompt) => writing.pass().then(() => diligentModel(prompt)) });
  const { ts } = await desk.lin.writes("How long is the warranty?");
  await expect
    .poll(() => desk.slack.calls, { timeout: 20_000 })
    .toContainEqual(expect.objectContaining({ method: "assistant.threads.setStatus", thread_ts: ts }));
  writing.open();
  await desk.settle();
});

test("a time is read by the customer's own clock", async () => {
  const desk = await openDesk();
  const reply = await desk.lin.asks("I want to talk to a human");
  const [, seconds, plain] = /<!date\^(\d+)\^[^|]+\|([^>]+) \(Asia\/Shanghai\)>/.exec(JSON.stringify(reply.blocks));
  expect(new Date(`${plain}+08:00`).getTime()).toBe(seconds * 1000);
  expect(reply.text).toContain(`${plain} (Asia/Shanghai)`);
});
