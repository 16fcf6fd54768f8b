import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { shown } from "../../support/slack.ts";

const linkTo = ({ channel, ts }, label) => `/${channel}/p${ts.replace(".", "")}|${label}`;

test("a message for a member of staff reaches the queue, and the agent stays quiet", async () => {
  const { lin, sam, guest, support, cards, owner, workspace } = await openDesk();
  for (const text of ["thanks @Ada", "@Sam the pot arrived smashed"]) await lin.says(text);
  expect(cards("CTRIAGE")).toEqual([]);

  const thread = await lin.says("@Ada the pot arrived smashed");
  await lin.says("@Ada and so did the lid", { thread });
  await sam.says("@Ada 茶壶到货就是碎的");
  await owner`delete from staff where slack_id = 'UAPPROVER2'`;
  await guest.says("@Omar");
  expect(cards("CTRIAGE").map(shown)).toEqual([
    expect.stringMatching(/Wrote to a member of staff[\s\S]*“@Ada the pot arrived smashed”\n“@Ada and so did the lid”/),
    expect.stringContaining("茶壶"),
    expect.stringContaining("<@UGUEST>"),
  ]);
  expect([lin.fromBot(), workspace.message("CCONNECT", thread.ts).reactions]).toEqual([[], undefined]);

  for (const card of cards("CTRIAGE").slice(0, 2)) await support.presses(card, "case_close");
  expect(lin.fromBot().map(shown).join()).toMatch(/Our team has closed[\s\S]*客服已结束/);
});

test("a hand-off in direct messages is answered there, and the agent is silent once it is claimed", async () => {
  const { lin, support, cards, owner } = await openDesk();
  const card = () => cards("CTRIAGE")[0];
  await lin.says("talk to a human", { channel: "DLIN" });
  expect(shown(card())).toContain("direct messages");
  expect(shown(card())).not.toContain("/DLIN/");
  await support.presses(card(), "case_reply");
  await support.submits({ text: "Jun here. What happened?" });
  expect(lin.directMessages().at(-1)).toMatchObject({ text: "Jun: Jun here. What happened?", thread_ts: undefined });

  for (const text of ["How long is the warranty?", "It leaks"])
    expect(await lin.asks(text, { channel: "DLIN" })).toBeUndefined();
  expect(shown(card())).toContain("It leaks");
  expect(support.fromBot("CTRIAGE", card()).map(shown)).toEqual(["<@USUPPORT> The customer has written."]);
  expect(await owner`select from cases`).toHaveLength(1);
});

test("a later top-level post joins the claimed case, and cards keep pointing at their own request", async () => {
  const { lin, sam, support, mei, cards, owner } = await openDesk();
  const card = () => cards("CTRIAGE")[0];
  const refund = await lin.says("Please refund QH-1001");
  const request = await lin.says("talk to a human");
  await support.presses(card(), "case_claim");
  await owner`update inbox set at = at - interval '1 hour' where ts = ${refund.ts} or ts = ${request.ts}`;
  await owner`update proposals set requested_at = (select at from inbox where ts = ${refund.ts})`;

  const before = lin.fromBot().length;
  await lin.says("@Sam lunch?");
  const chasing = await lin.says("are you still there?");
  expect(lin.fromBot()).toHaveLength(before);
  expect(shown(card())).toContain("are you still there?");
  expect(shown(card())).not.toContain("lunch");
  expect(support.fromBot("CTRIAGE", card()).map(shown)).toEqual(["<@USUPPORT> The customer has written."]);
  expect(shown(card())).toContain(linkTo(request, "Open the thread"));
  expect(shown(card())).toContain(linkTo(chasing, "Open their latest message"));
  expect(shown(cards()[0])).toContain(linkTo(refund, "Open the thread"));
  expect(shown(await sam.asks("How long is the warranty?"))).toContain("12 months");

  await mei.presses(card(), "case_reply");
  await mei.submits({ text: "Yes" });
  expect(lin.fromBot().at(-1)).toMatchObject({ text: "Mei: Yes", thread_ts: chasing.ts });
});

test("a button pressed on a held case shows as a press, and a reply avoids a channel that others read", async () => {
  const { lin, support, cards } = await openDesk();
  const thread = await lin.says("Please refund QH-1003", { channel: "CCOMMUNITY" });
  await support.says("Let me look", { thread });
  await lin.presses(lin.directMessages()[0], "reply_human");
  expect(shown(cards("CTRIAGE")[0])).toMatch(/“Please refund QH-1003”\n\[Pressed the button\] Talk to/);

  await support.presses(cards("CTRIAGE")[0], "case_reply");
  await support.submits({ text: "We have you at 12 Willow Lane." });
  expect(lin.directMessages().filter(({ text }) => text.includes("Willow"))).toHaveLength(1);
  expect(JSON.stringify(lin.fromBot("CCOMMUNITY"))).not.toContain("Willow");
  expect(lin.fromBot("CCOMMUNITY").at(-1).text).toContain("Jun has replied to you in your direct messages");
});
