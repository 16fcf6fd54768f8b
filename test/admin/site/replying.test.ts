import { expect, test } from "vitest";
import { diligentModel, writes } from "../../support/claude.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

const hidden = (text, name) => new RegExp(`/reply[?"].*?name="${name}" value="([^"]*)"`, "s").exec(text)[1];
const boxOf = ({ text }) => /<textarea lang[^>]*>(.*?)<\/textarea>/s.exec(text)[1];
const formOf = ({ text }) => ({ _once: hidden(text, "_once"), read: hidden(text, "read") });

async function openCase(question, options = {}) {
  const desk = await openDesk(options);
  const thread = await desk.lin.says("转人工");
  await desk.lin.says(question, { thread });
  const [{ id }] = await desk.owner`select id from cases`;
  return { desk, thread, path: `/admin/cases/${id}`, jun: await signIn(desk, "USUPPORT") };
}

test("a reply is held once for each thing that its writer has not read, is kept meanwhile, and goes once", async () => {
  const { desk, thread, path, jun } = await openCase("The teapot leaks");
  const ada = await signIn(desk, "UADMIN");
  const text = "We will replace it";
  let page = await jun.get(path);
  for (const [meanwhile, warning] of [
    [() => ada.post(`${path}/claim`), /Ada.* took this case/],
    [() => ada.post(`${path}/reply`, { text: "Looking now" }), /Ada.* replied while you were writing: “Looking now”/],
    [() => desk.lin.says("It has stopped", { thread }), /the customer wrote meanwhile: “It has stopped”/],
    [() => ada.post(`${path}/hand-back`), /Ada.* handed this case back to the agent/],
    [() => ada.post(`${path}/close`), /Ada.* closed this case while you were writing/],
  ]) {
    await meanwhile();
    await desk.settle();
    // A slip of the writer's own is no warning of what they have missed.
    page = await jun.post(`${path}/reply`, { ...formOf(page), text: "x".repeat(3001) });
    page = await jun.post(`${path}/reply`, { ...formOf(page), text });
    expect([page.status, page.text, boxOf(page)]).toEqual([422, expect.stringMatching(warning), text]);
  }
  const send = () => jun.post(`${path}/reply`, { ...formOf(page), text, after: "close" });
  expect((await Promise.all([send(), send()])).map(({ status }) => status)).toEqual([303, 303]);
  await desk.settle();
  const heard = desk.lin.fromBot("CCONNECT", thread).map(shown);
  expect(heard.filter((words) => words.includes(text))).toEqual([expect.stringContaining("Jun")]);
  expect([...(await desk.owner`select phase from cases`)]).toEqual([{ phase: "closed" }]);

  // Keeping itself fresh, the page is sent no words that it has, and so the log gains nothing.
  const readings = async () => (await desk.owner`select from audit_log where action = 'case.opened_by_staff'`).length;
  const [, edition] = /data-edition="([^"]+)"/.exec((await jun.get(path)).text);
  const before = await readings();
  const again = async () => (await jun.get(path, { "x-edition": edition })).text;
  expect([/class="conversation"/.test(await again()), await readings()]).toEqual([false, before]);
  await ada.post(`${path}/note`, { text: "Third leak this week" });
  expect([await again(), await readings()]).toEqual([expect.stringMatching(/Only staff see.*Third leak/s), before + 1]);
});

test("a reply that goes privately is pointed to before the case is said to be closed", async () => {
  const desk = await openDesk();
  const thread = await desk.lin.says("I need a person", { channel: "CCOMMUNITY" });
  const [{ id }] = await desk.owner`select id from cases`;
  const jun = await signIn(desk, "USUPPORT");
  await jun.post(`/admin/cases/${id}/reply`, { text: "A new lid is on its way", after: "close" });
  await desk.settle();
  const heard = [...desk.lin.fromBot("CCOMMUNITY", thread), ...desk.lin.directMessages()];
  expect(
    heard
      .sort((a, b) => a.ts - b.ts)
      .slice(-3)
      .map(shown),
  ).toEqual([
    expect.stringContaining("A new lid"),
    expect.stringMatching(/Jun.*direct message/),
    expect.stringContaining("closed"),
  ]);
  expect((await jun.get(`/admin/cases/${id}`)).text).toMatch(/A new lid is on its way.*closed the case/s);
});

test("a saved reply is written once and inserted in the customer's language, after what was typed", async () => {
  const { desk, path, jun } = await openCase("茶壶漏水了");
  const save = (fields) => jun.post("/admin/saved-replies/save", { title: "Photo", ...fields });
  expect((await save({})).text).toContain("at least one language");
  expect((await save({ en: "Dear {name}" })).text).toContain("{customer} and {staff} can be filled in");
  await save({ en: "A photo, please.", zh: "{customer}，请发一张照片。{staff}" });
  expect((await save({ en: "Other words" })).text).toContain("already a saved reply");
  const [{ id }] = await desk.owner`select id from saved_replies where title = 'Photo'`;
  const insert = () => jun.post(`${path}/draft`, { text: "抱歉。", insert: id });
  expect(boxOf(await insert())).toMatch(/^抱歉。\n\nLin Xiaoyu 林晓雨，请发一张照片。Jun/);
  await jun.post("/admin/saved-replies/remove", { about: id });
  const refused = await insert();
  expect([refused.text, boxOf(refused)]).toEqual([expect.stringContaining("has been removed"), "抱歉。"]);
});

test("a suggested draft names its sources, requests no refund and leaves nothing behind", async () => {
  const { desk, thread, path, jun } = await openCase("谢谢");
  const suggest = (form = {}) => jun.post(`${path}/draft`, { ...form, insert: "suggestion" });
  expect((await suggest()).text).toContain("has not yet said what they need");
  await jun.post(`${path}/claim`);
  const drawnEarlier = formOf(await jun.get(path));
  await desk.lin.says("Please refund QH-1001", { thread });
  const stored = async () =>
    JSON.stringify(
      await Promise.all(
        ["cases", "inbox", "outbox", "notes", "quotes", "proposals"].map(
          (table) => desk.owner`select t::text from ${desk.owner(table)} t order by 1`,
        ),
      ),
    );
  const before = await stored();
  const page = await suggest(drawnEarlier);
  expect(boxOf(page)).toContain("¥129.00");
  expect(boxOf(page)).not.toMatch(/button|press|approv/i);
  expect(page.text).toMatch(/draft&#39;s sources.*QH-1001/s);
  expect([await stored(), formOf(page).read]).toEqual([before, drawnEarlier.read]);
});

test("Claude drafts with tools that only read, and a draft that its sources do not bear out is withheld", async () => {
  const { desk, path, jun } = await openCase("How long is the warranty?", { model: diligentModel });
  const suggest = () => jun.post(`${path}/draft`, { insert: "suggestion", text: "Hello." });
  expect(boxOf(await suggest())).toMatch(/^Hello\.\n\n.*12 months/s);
  const tools = desk.claude.requests.at(-1).tools.map(({ name }) => name);
  expect([tools.includes("get_order"), tools.filter((name) => /propose|hand_off|write|ask/.test(name))]).toEqual([
    true,
    [],
  ]);
  desk.claude.model = ({ sources }) => writes("The warranty lasts 99 months.", sources[0].source);
  const withheld = await suggest();
  expect([boxOf(withheld), withheld.text]).toEqual([
    "Hello.",
    expect.stringContaining("did not agree with its sources"),
  ]);
});

test("in shadow, a draft is sent from the inbox, and one that staff have answered over is withdrawn", async () => {
  const desk = await openDesk();
  await desk.owner`update channels set mode = 'shadow'`;
  const thread = await desk.lin.says("How long is the warranty?");
  const [[{ id }], jun] = [await desk.owner`select id from cases`, await signIn(desk, "USUPPORT")];
  const path = `/admin/cases/${id}`;
  const waiting = async () => /send-draft.*?name="about" value="([^"]+)"/s.exec((await jun.get(path)).text)?.[1];
  await jun.post(`${path}/send-draft`, { about: await waiting() });
  await desk.settle();
  expect([desk.lin.lastHeard(), await waiting()]).toEqual([expect.stringContaining("12 months"), undefined]);

  await desk.lin.says("I need a person", { thread });
  const stale = await waiting();
  await jun.post(`${path}/reply`, { text: "Jun here." });
  expect((await jun.post(`${path}/send-draft`, { about: stale })).text).toContain("Withdrawn");
  await desk.settle();
  expect([desk.lin.lastHeard(), await waiting()]).toEqual([expect.stringContaining("Jun here."), undefined]);
  expect(JSON.stringify(desk.cards("CTRIAGE").map(({ blocks }) => blocks))).toMatch(/^(?!.*draft_send).*Withdrawn/);
});

test("“Send and close” goes on to a case that waits, and to the list when none does", async () => {
  const { desk, path, jun } = await openCase("The teapot leaks");
  await desk.sam.says("转人工");
  const [, { id }] = await desk.owner`select id from cases order by opened_at`;
  const closing = async (at) => (await jun.post(`${at}/reply?view=open`, { text: "Done.", after: "close" })).location;
  expect(await closing(`/admin/cases/${id}`)).toContain(path);
  expect(await closing(path)).toMatch(/\/admin\/cases\?view=open$/);
});
