import { expect, test } from "vitest";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { listQueue } from "../../../core/reports/queue/views.ts";
import { DAY_MS, MINUTE_MS } from "../../../core/values/dates.ts";
import { publishRules } from "../../support/changes.ts";
import { calls } from "../../support/claude.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

/** The model hands each message off as the story says. */
async function handingOff() {
  const desk = await openDesk({ model: () => {} });
  const asks = (person, text, input, where) => {
    desk.claude.model = () => calls("hand_off", input);
    return person.asks(text, where);
  };
  const minutesToReply = async () =>
    (await desk.owner`select due_at, handed_off_at from cases order by opened_at`).map(({ due_at, handed_off_at }) =>
      Math.round((due_at - handed_off_at) / MINUTE_MS),
    );
  return { ...desk, asks, minutesToReply };
}

test("danger and stopped work get the urgent target, and the customer is told that one", async () => {
  const { lin, sam, guest, asks, cards, minutesToReply, owner } = await handingOff();
  const danger = await asks(lin, "The driver is smoking", { reason: "safety" });
  await asks(sam, "We are out of boxes and cannot open", { reason: "sales", urgent: true });
  const quote = await asks(guest, "Could you quote for 40 more?", { reason: "sales" });

  expect(await minutesToReply()).toEqual([30, 30, 240]);
  const [{ due }] = await owner`select to_char(min(due_at) at time zone 'Asia/Shanghai', 'HH24:MI') as due from cases`;
  expect(shown(danger)).toMatch(new RegExp(`stop using it.*marked as urgent.*${due}`));
  expect(shown(quote)).not.toContain("urgent");
  expect(cards("CTRIAGE").map(shown)).toEqual([
    expect.stringMatching(/Danger or injury[\s\S]*Urgent/),
    expect.stringMatching(/Sales[\s\S]*Urgent/),
    expect.not.stringContaining("Urgent"),
  ]);
});

test("details added later join the same hand-off, and may make it urgent", async () => {
  const { lin, support, asks, cards, minutesToReply } = await handingOff();
  const first = await asks(lin, "Our pallet never came", { reason: "delivery", summary: "Pallet missing" });
  const thread = { channel: "CCONNECT", ts: first.thread_ts };
  const more = await asks(lin, "It was for dock 4", { reason: "cannot_help", summary: "For dock 4" }, { thread });
  expect(shown(more)).toContain("added this to what our team already has");
  await asks(lin, "The line has stopped now", { reason: "delivery", urgent: true }, { thread });

  const [card, ...others] = cards("CTRIAGE");
  expect([shown(card), others]).toEqual([
    expect.stringMatching(/with a delivery[\s\S]*Pallet missing\nFor dock 4/),
    [],
  ]);
  expect(support.fromBot("CTRIAGE", card).map(shown)).toEqual(["This case has become urgent."]);
  expect(await minutesToReply()).toEqual([30]);
});

test("a reason goes to its person and channel, and to triage when that channel is no longer private", async () => {
  const desk = await handingOff();
  const { lin, sam, guest, mei, asks, cards, workspace } = desk;
  const ada = await signIn(desk, "UADMIN");
  const route = (channel) =>
    ada.post("/admin/settings/targets/routes", { "staff.finance": "UAPPROVER1", "channel.finance": channel });
  expect((await route("CCOMMUNITY")).text).toContain("shared with people outside");
  await route("CAPPROVALS");

  expect(shown(await asks(lin, "Can we move to 60 days?", { reason: "finance" }))).toContain("passed this to our team");
  await asks(sam, "Could you quote for 40 more?", { reason: "sales" });
  expect([cards().map(({ text }) => text), cards("CTRIAGE").map(({ text }) => text)]).toEqual([
    [expect.stringContaining("Finance")],
    [expect.stringContaining("Sales")],
  ]);
  expect(await mei.opensHome()).toContain("Your cases · 1");
  const mine = (staffId) => desk.within((tx) => listQueue(tx, { view: "mine", staffId, limit: 9, offset: 0 }));
  expect([await mine("UAPPROVER1"), await mine("USUPPORT")]).toMatchObject([[{ handOffReason: "finance" }], []]);
  desk.clock.aheadMs += 200 * MINUTE_MS;
  await desk.runJob("tend");
  expect(mei.fromBot("CAPPROVALS", cards()[0]).map(shown)).toEqual([
    "<@UAPPROVER1> Cases of this kind go to you.",
    expect.stringMatching(/^<@UAPPROVER1> First reply is due/),
    expect.stringContaining("still waiting"),
  ]);

  for (const [person, channel] of [
    [guest, "CCOMMUNITY"],
    [lin, "CGONE"],
  ]) {
    await desk.within((tx) => changeSettings(tx, "cli", { routes: [{ reason: "safety", staffId: null, channel }] }));
    await asks(person, "It caught fire", { reason: "safety" });
  }
  expect(cards("CTRIAGE").filter(({ text }) => text.includes("Danger"))).toHaveLength(2);
  expect(workspace.messagesFor("ULIN", "CCOMMUNITY")).toEqual([]);
});

test("an order that the agent may not place goes to whoever has sales", async () => {
  const { lin, support, cards, within } = await openDesk();
  await within((tx) => publishRules(tx, { actions: {} }));
  const routes = [{ reason: "sales", staffId: "UAPPROVER1", channel: null }];
  await within((tx) => changeSettings(tx, "cli", { routes }));
  expect(shown(await lin.asks("I'd like to place a new order"))).toContain("nothing has been ordered");
  expect(support.fromBot("CTRIAGE", cards("CTRIAGE")[0]).map(shown)).toEqual([
    "<@UAPPROVER1> Cases of this kind go to you.",
  ]);
});

test("promise 14: 'checking now' leaves it staff's turn, so the customer is neither nudged nor closed on", async () => {
  const desk = await openDesk();
  const { lin, sam, guest, support, cards } = desk;
  const threads = [];
  for (const person of [lin, sam, guest]) threads.push(await person.says("talk to a human"));
  await support.says("checking now", { thread: threads[0] });
  await support.says("Which order is it?", { thread: threads[1] });
  await support.presses(cards("CTRIAGE")[2], "case_reply");
  await support.submits({ text: "Send me a photo when you can.", turn: "customer" });

  for (const days of [3, 4]) {
    desk.clock.aheadMs += days * DAY_MS;
    await desk.runJob("tend");
  }
  const phases = await desk.owner`select phase from cases order by opened_at`;
  expect(phases.map(({ phase }) => phase)).toEqual(["with_staff", "closed", "closed"]);
  expect(lin.fromBot("CCONNECT", threads[0])).toHaveLength(1);
});
