import { expect, test } from "vitest";
import { saveReply } from "../../../core/cases/queue/saved-replies.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { DAY_MS, formatTime, HOUR_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

async function openHandOff() {
  const desk = await openDesk();
  const thread = await desk.lin.says("talk to a human");
  return {
    ...desk,
    thread,
    card: () => desk.cards("CTRIAGE")[0],
    pings: () => desk.admin.fromBot("CTRIAGE", desk.cards("CTRIAGE")[0]).map(shown),
    assignee: async () => (await desk.owner`select claimed_by from cases order by opened_at`)[0].claimed_by,
  };
}

test("a case is worked from its card: triaged, noted, assigned, answered, handed back, closed and reopened", async () => {
  const { lin, support, mei, card, pings, thread, owner, assignee } = await openHandOff();
  expect(shown(card())).toContain("Nobody has answered them yet");
  await support.picks(card(), "Priority and tags…");
  expect((await support.submits({ tags: "x".repeat(31) })).body.errors).toEqual({
    tags: expect.stringContaining("30"),
  });
  await support.submits({ priority: "urgent", tags: "VIP，<!channel>, vip" });
  await support.picks(card(), "Add a note…");
  await support.submits({ text: "Third broken lid" });
  await support.picks(card(), "Assign…");
  await support.submits({ staff: "UAPPROVER1" });
  expect(shown(card())).toMatch(/Third broken lid\nClaimed by <@UAPPROVER1>.*\nUrgent priority.*Tags: <!channel>, vip/);
  expect(pings()).toEqual(["<@UAPPROVER1> This case has been assigned to you."]);

  await mei.presses(card(), "case_reply");
  expect(shown(mei.form())).toContain("To <@ULIN>");
  await mei.submits({ text: "A new lid is on its way.", turn: "customer" });
  expect(lin.fromBot().at(-1)).toMatchObject({ thread_ts: thread.ts, text: "Mei: A new lid is on its way." });
  expect(shown(card())).toMatch(/Last reply\* · <@UAPPROVER1>.*\nA new lid[\s\S]*Waiting on the customer/);
  expect(shown(card())).not.toContain("Nobody has answered");
  expect(JSON.stringify(lin.fromBot())).not.toMatch(/broken lid|vip/);

  await mei.presses(card(), "case_hand_back");
  expect(buttonsOf(card())).toEqual(["case_claim", "case_close", "case_more"]);
  await mei.presses(card(), "case_close");
  expect(lin.lastHeard()).toContain("Our team has closed this conversation");
  expect(card().text).toBe("Closed · Asked for a person");
  await support.presses(card(), "case_claim");
  await expect.poll(() => support.lastHeard()).toContain("has been closed");
  expect(await assignee()).toBeNull();
  await support.presses(card(), "case_reopen");
  expect([...(await owner`select phase, claimed_by from cases`)]).toEqual([
    { phase: "with_staff", claimed_by: "USUPPORT" },
  ]);
  expect(card().text).toBe("With staff · Asked for a person");
});

test("a stale Claim, assignment or reply is told what a colleague did, and nothing typed is lost", async () => {
  const { lin, support, mei, omar, admin, card, thread, assignee } = await openHandOff();
  await omar.picks(card(), "Assign…");
  await admin.picks(card(), "Priority and tags…");
  await support.presses(card(), "case_reply");
  await mei.presses(card(), "case_claim");
  await admin.presses(card(), "case_claim");
  await expect.poll(() => admin.lastHeard()).toContain("Mei has this case now");
  await omar.submits({ staff: "UAPPROVER2" });
  expect(shown(omar.form())).toContain("Mei has this case now");
  expect(await assignee()).toBe("UAPPROVER1");

  await mei.picks(card(), "Priority and tags…");
  await mei.submits({ tags: "lid" });
  await admin.submits({ priority: "high" });
  expect(shown(card())).toMatch(/High priority.*Tags: lid/);

  await mei.says("Looking now", { thread });
  expect(shown(card())).not.toContain("Nobody has answered");
  await support.submits({ text: "One moment" });
  expect(shown(support.form())).toContain("Mei replied while you were writing: “Looking now”");
  await lin.says("Never mind the lid", { thread });
  await support.submits({});
  expect(shown(support.form())).toContain("the customer wrote meanwhile: “Never mind the lid”");
  expect(lin.lastHeard()).not.toContain("One moment");
  await support.submits({});
  expect(lin.fromBot().filter(({ text }) => text === "Jun: One moment")).toHaveLength(1);
  await omar.submits({});
  expect(await assignee()).toBe("UAPPROVER2");
});

test("a Close that was drawn before a colleague's reply tells of it, and the next press closes", async () => {
  const { lin, support, mei, card, thread } = await openHandOff();
  await support.opensHome();
  await mei.says("Sending a new lid", { thread });
  await support.pressesInHome("Close");
  await expect.poll(support.home).toContain("Nothing changed: Mei replied meanwhile: “Sending a new lid”");
  expect(card().text).not.toContain("Closed");
  await support.presses(card(), "case_close");
  expect(lin.lastHeard()).toContain("Our team has closed this conversation");
});

test("a saved reply joins what was typed in Slack's form, and choosing one is not reading what came meanwhile", async () => {
  const { lin, support, mei, card, within } = await openHandOff();
  await within((tx) => saveReply(tx, "cli", { title: "A photo", en: "A photo, please. {staff}" }));
  await support.presses(card(), "case_reply");
  await mei.presses(card(), "case_close");
  const field = (id) => support.form().blocks.find(({ block_id }) => block_id === id).element;
  const { value } = field("saved").options.find(({ text }) => text.text === "A photo");
  const emptyBox = field("text").action_id;
  await support.picksInForm("saved", { saved: value, text: "Sorry." });
  expect(field("text").action_id).not.toBe(emptyBox);
  await support.submits({});
  expect(shown(support.form())).toContain("Mei closed this case while you were writing");
  await support.submits({});
  expect(lin.fromBot().at(-1).text).toBe("Jun: Sorry.\n\nA photo, please. Jun");
});

test("a reply that Slack submits twice is sent once, and rights are checked at the press and again on sending", async () => {
  const { lin, support, card, workspace, within } = await openHandOff();
  await support.presses(card(), "case_reply");
  const form = workspace.modals.get("USUPPORT");
  const submitAgain = (text) => {
    workspace.modals.set("USUPPORT", form);
    return support.submits({ text });
  };
  await submitAgain("On it");
  await lin.says("Good");
  expect((await submitAgain("On it")).body).toBeUndefined();
  await within((tx) => saveStaff(tx, "cli", { slackId: "USUPPORT", name: "Jun", rights: [] }));
  expect((await submitAgain("More")).body.errors.text).toContain("don't have the right");
  expect(
    lin
      .fromBot()
      .map(({ text }) => text)
      .slice(1),
  ).toEqual(["Jun: On it"]);
  workspace.modals.clear();
  await support.picks(card(), "Add a note…");
  expect(support.form()).toBeUndefined();
});

test("a snooze holds no job, and ends once: at its time, or when the customer writes", async () => {
  const { lin, support, card, pings, thread, owner, clock, runJob } = await openHandOff();
  await support.presses(card(), "case_claim");
  const snooze = async () => {
    await support.picks(card(), "Snooze…");
    await support.submits({ until: "hour" });
    expect(shown(card())).toContain("Snoozed until");
  };
  const count = (words) => pings().filter((ping) => ping.includes(words)).length;
  await snooze();
  expect(await owner`select from pgboss.job where state <= 'active' and start_after > now()`).toHaveLength(0);
  await runJob("tend");
  expect(shown(card())).toContain("Snoozed until");
  await support.picks(card(), "End the snooze");
  await snooze();
  await lin.says("Any news?", { thread });
  expect([shown(card()).includes("Snoozed"), count("The customer has written")]).toEqual([false, 1]);

  await snooze();
  clock.aheadMs = 2 * HOUR_MS;
  for (const _twice of [1, 2]) await runJob("tend");
  expect([shown(card()).includes("Snoozed"), count("The snooze is over")]).toEqual([false, 1]);
});

test("App Home lists what is mine and what I could approve, and works a case like its card", async () => {
  const { sam, lin, support, mei, omar, admin, cards, owner, assignee } = await openHandOff();
  await sam.says("Please refund QH-2003");
  await mei.presses(cards()[0], "refund_approve");
  expect(await mei.opensHome()).toContain("Nothing awaits your approval");
  expect(await omar.opensHome()).toMatch(
    new RegExp(`Awaiting your approval · 1\\n.*QH-2003.*\\n.*CAPPROVALS/p${cards()[0].ts.replace(".", "")}`),
  );
  const [{ due_at: dueAt }] = await owner`select due_at from cases where hand_off_reason is not null`;
  const home = await support.opensHome();
  expect(home).toMatch(
    /^Sign in to the site\nYour cases\nYou have no cases.\nUnassigned · 1\n\*Asked for a person\* · Lin Xiaoyu 林晓雨 <@ULIN>/,
  );
  for (const surface of [home, shown(cards("CTRIAGE")[0])])
    expect(surface).toContain(`First reply due ${formatTime(dueAt, "Asia/Shanghai")}`);
  expect(home).not.toContain("talk to a human");

  await admin.opensHome();
  await support.pressesInHome("Claim");
  await expect.poll(support.home).toContain("Your cases · 1");
  await admin.pressesInHome("Claim");
  await expect.poll(admin.home).toMatch(/^⚠️ Jun has this case now/);
  await support.pressesInHome("Reply");
  await support.submits({ text: "Hello from Home", turn: "customer" });
  expect(lin.lastHeard()).toContain("Hello from Home");
  await expect.poll(support.home).toContain("Waiting on the customer");
  expect(await assignee()).toBe("USUPPORT");

  await owner`delete from staff where slack_id = 'USUPPORT'`;
  expect(await support.opensHome()).toMatch(/^如需咨询.*\nTo ask about an order.*$/);
});

test("Reject is refused before its form opens, to one who has decided and once the request has expired", async () => {
  const { sam, mei, omar, cards, clock } = await openDesk();
  await sam.says("Please refund QH-2003");
  await mei.presses(cards()[0], "refund_approve");
  await mei.presses(cards()[0], "refund_reject");
  await expect.poll(() => mei.lastHeard()).toContain("already decided");
  clock.aheadMs = 4 * DAY_MS;
  await omar.presses(cards()[0], "refund_reject");
  await expect.poll(() => omar.lastHeard()).toContain("has expired");
  expect([mei.form(), omar.form()]).toEqual([undefined, undefined]);
});
