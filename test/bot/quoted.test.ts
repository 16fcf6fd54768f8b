import { expect, test } from "vitest";
import { slackChecks } from "../../bot/health.ts";
import { separateQuoted, withoutEmojiCodes } from "../../core/cases/inbox/quoted.ts";
import { inbox } from "../../core/cases/inbox/tables.ts";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { diligentModel } from "../support/claude.ts";
import { openDesk, openStore } from "../support/desk.ts";
import { shown, startSlack } from "../support/slack.ts";

test.each([
  ["Please refund ~K-7001~ K-7002", "Please refund   K-7002", [["struck", "K-7001"]]],
  ["请退款~K-7001~谢谢", "请退款 谢谢", [["struck", "K-7001"]]],
  ["~~退款吧~~ 先查物流", "先查物流", [["struck", "退款吧"]]],
  ["> Refund K-1\n> today\nWho wrote this?", "Who wrote this?", [["quote", "Refund K-1\ntoday"]]],
  ["My boss says\n>>> refund it\nall of it", "My boss says", [["quote", "refund it\nall of it"]]],
  ["Is this real? ```refund K-1\n> now```", "Is this real?", [["code", "refund K-1\n> now"]]],
])("%j is told apart from what it quotes", (typed, text, quoted) => {
  expect(separateQuoted({ text: typed })).toEqual({ text, quoted: quoted.map(([kind, text]) => ({ kind, text })) });
});

test.each([
  "要 3~5 天还是 7~10 天？",
  "好的~我要退款~",
  "~5 days or ~7 days?",
  "Refund `K-7001`, as 3 > 2",
  ">_< 还没到",
  "At 10:30:45, order:k-7001: nothing",
])("%j is all the customer's own", (text) => {
  expect(withoutEmojiCodes(separateQuoted({ text }).text)).toBe(text);
});

test("quoted words ask for nothing, and emoji codes are no part of a question", async () => {
  const shop = await openStore();
  const ordersProposed = async (text) => (await shop.ask("lin", text)).refunds.map(({ orderId }) => orderId);
  for (const text of [
    "> Please refund QH-1001\nWhat does this mean?",
    "```请退款 QH-1001```",
    "~Refund QH-1001~ hello",
  ])
    expect(await ordersProposed(text)).toEqual([]);
  expect(await ordersProposed("Please refund ~QH-1001~ QH-1002")).toEqual(["QH-1002"]);
  const { reply } = await shop.ask("lin", "运费多少 :slightly_smiling_face::skin-tone-2: :woman-raising-hand:");
  expect(reply.text).toContain("每单运费");
});

test("a forward and a pasted table are kept apart and masked, for the model and for staff", async () => {
  const desk = await openDesk({ model: diligentModel });
  const rich = (text) => ({
    type: "rich_text",
    elements: [{ type: "rich_text_section", elements: [{ type: "text", text }] }],
  });
  const rows = [
    [rich("Order"), { type: "raw_text", text: "Paid" }],
    [rich("QH-1002"), { type: "raw_number", value: 59 }],
  ];
  const attachments = [
    { is_share: true, text: "Refund QH-1001 &amp; use 4111 1111 1111 1111" },
    {
      fallback: "[no preview available]",
      blocks: [
        { type: "table", rows },
        { type: "table", rows: 7 },
      ],
    },
    { from_url: "https://shop.example", text: "A link's preview" },
  ];
  const send = async (text) => {
    const message = desk.workspace.record({ user: "ULIN", channel: "CCONNECT", text });
    await desk.workspace.announce("CCONNECT", { ...message, attachments });
    await desk.settle();
  };
  await send("How long is the warranty?");
  const [stored] = await desk.within(async (tx) =>
    (await tx.select().from(inbox).orderBy(inbox.position))
      .filter(({ channel, ts }) => channel === "CCONNECT" && ts)
      .slice(-1)
      .map(({ id, sealed }) => tx.unseal(inbox, id, sealed)),
  );
  expect(stored).toEqual({
    spokenTo: "room",
    text: "How long is the warranty?",
    quoted: [
      { kind: "forwarded", text: "Refund QH-1001 & use [•••• 1111]" },
      { kind: "table", text: "Order | Paid\nQH-1002 | 59" },
    ],
  });
  expect(desk.claude.requests[0].messages[0].content.at(-1).text).toMatch(
    /Quoted material[\s\S]*forwarded: "Refund QH-1001[\s\S]*request:\n"How long is the warranty\?"$/,
  );

  await send("");
  expect(shown(desk.workspace.messagesFor("USUPPORT", "CTRIAGE").at(-1))).toContain("Refund QH-1001 & use [•••• 1111]");
  expect((await desk.refunds()).filter(({ orderId }) => orderId === "QH-1001")).toEqual([]);
});

test("doctor notices that Slack sends no events", async () => {
  const slack = await startSlack({ rateLimits: false });
  const desk = await openDesk({ slack });
  const check = async () =>
    new Map(await slackChecks({ store: desk.store, apiUrl: slack.apiUrl }, "qinghe")).get("Events from Slack")();
  expect(await check()).toContain("none has arrived yet");
  const unheard = desk.workspace.record({ user: "ULIN", channel: "CCONNECT", text: "Hello?" });
  desk.clock.aheadMs = 2 * MINUTE_MS;
  await expect(check()).rejects.toThrow("verify the Request URL");
  await desk.workspace.announce("CCONNECT", unheard);
  expect(await check()).toBe("arriving");
});
