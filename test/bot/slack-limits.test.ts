import { expect, test } from "vitest";
import { say } from "../../bot/workspace/visitors.ts";
import { plainReply } from "../../core/cases/outbox/notice.ts";
import { changeReply, repliesOf, tellCustomer } from "../../core/cases/outbox/outbox.ts";
import { openDesk } from "../support/desk.ts";
import { refusing, shown } from "../support/slack.ts";

async function linIsTold(desk, reply) {
  const { channel, ts } = await desk.lin.says("How long is the warranty?");
  const [{ id }] = await desk.owner`select id from cases`;
  await desk.within((tx) => tellCustomer(tx, { id, channel, threadTs: ts }, plainReply("zh", reply)));
  await desk.settle();
  return { caseId: id, posted: desk.lin.fromBot().at(-1) };
}

function crowd({ workspace }, size, like) {
  const { team_id } = workspace.user(like);
  const ids = Array.from({ length: size }, (_, n) => `UCROWD${n}`);
  workspace.directory.users.push(...ids.map((id) => ({ id, name: id, title: "", team_id })));
  workspace.channelFor("UQINGHE", "CCONNECT").members.unshift(...ids);
}

test.each(["茶", "😀", "茶&"])("a long reply of %s can be updated", async (piece) => {
  const desk = await openDesk();
  const text = piece.repeat(1400);
  const { caseId, posted } = await linIsTold(desk, { text });
  await desk.within(async (tx) =>
    changeReply(tx, (await repliesOf(tx, caseId)).at(-1).id, () => ({}), { helpful: true }),
  );
  await desk.settle();
  expect(await desk.owner`select error_code from outbox where status <> 'done'`).toEqual([]);
  expect(shown(posted)).toContain(text);
  expect(posted.text).toMatch(/^(?:茶|😀|&amp;)+…$/u);
});

test("a web address in a reply can be clicked, and all else stays text", async () => {
  const text = [
    "物流：https://track.example/p?a=1&b=2。*Not bold* <!channel> <https://evil.example|your bank>",
    "> See (https://shop.example/returns), or javascript:alert(1) or https://.",
  ].join("\n");
  const { posted } = await linIsTold(await openDesk(), { text, statusLines: ["At https://track.example/two."] });
  const parts = posted.blocks.flatMap(({ elements = [] }) => elements.flatMap((each) => each.elements ?? []));
  const links = parts.filter(({ type }) => type === "link");
  expect(links.map(({ url }) => url)).toEqual([
    "https://track.example/p?a=1&b=2",
    "https://evil.example",
    "https://shop.example/returns",
    "https://track.example/two",
  ]);
  expect(links.filter(({ url, text }) => url !== text)).toEqual([]);
  expect(shown(posted)).toContain(text.replace("\n> ", "\n"));
});

test.each([
  ["has its name and address", () => {}, "<https://files.example/pot.jpg|pot.jpg>"],
  [
    "is linked by its message if Slack will not say more",
    ({ slack }) => slack.fail("files.info", refusing("missing_scope")),
    "/archives/CCONNECT/",
  ],
])("a photo from another company %s", async (_how, arrange, expected) => {
  const desk = await openDesk();
  arrange(desk);
  const files = [{ id: "F1", name: "pot.jpg", permalink: "https://files.example/pot.jpg" }];
  await say(desk.workspace, { user: "ULIN", channel: "CCONNECT", text: "Please refund QH-1001", files });
  await desk.settle();
  expect(shown(desk.cards()[0])).toContain(expected);
});

test("in a channel with 1,500 colleagues, an order's status comes at once, in the thread", async () => {
  const desk = await openDesk();
  crowd(desk, 1500, "UADMIN");
  expect(shown(await desk.lin.asks("Where is QH-1005?"))).toContain("DEMO-735102");
  expect(desk.slack.calls.filter(({ method }) => method === "users.info").length).toBeLessThan(20);
});

test("among 1,500 colleagues, one reader from another company is still noticed", async () => {
  const desk = await openDesk();
  crowd(desk, 1500, "UADMIN");
  desk.workspace.user("UCROWD1400").team_id = "TELSEWHERE";
  expect(shown(await desk.lin.asks("Where is QH-1005?"))).toContain("direct message");
});

test("with more outsiders than Slack will describe in good time, the answer comes privately", async () => {
  const desk = await openDesk();
  crowd(desk, 600, "ULIN");
  await desk.lin.says("Where is QH-1005?");
  expect(desk.lin.directMessages().map(shown)).toEqual([expect.stringContaining("DEMO-735102")]);
});
