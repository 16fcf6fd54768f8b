import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { seedCompany } from "../../../admin/demo/company.ts";
import { addCompanyNote } from "../../../core/customers/companies/notes.ts";
import { countViews, listQueue, VIEWS } from "../../../core/reports/queue/views.ts";
import { HOUR_MS } from "../../../core/values/dates.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { backlog } from "../../support/queue.ts";
import { everythingStored } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";

async function openQueue() {
  const desk = await openDesk();
  await desk.lin.says("I need a person", { thread: await desk.lin.says("Can I get a refund for QH-1003?") });
  await desk.sam.says("I need a person");
  await desk.guest.says("转人工");
  const rows = await desk.owner`select cases.id, slack_id from cases join people on people.id = person_id`;
  const ids = Object.fromEntries(rows.map(({ id, slack_id }) => [slack_id.slice(1).toLowerCase(), id]));
  const jun = await signIn(desk, "USUPPORT");
  const ticksOn = async (query) => [
    ...(await jun.get(`/admin/cases?${query}`)).text.matchAll(/name="case\.([^"]+)" value="([^"]*)"/g),
  ];
  const nameOf = (id) => Object.keys(ids).find((name) => ids[name] === id);
  return {
    desk,
    jun,
    ids,
    listed: async (query) => (await ticksOn(query)).map(([, id]) => nameOf(id)),
    /** Looks at the list now, and returns a way to press a button on it later. */
    async tick(...names) {
      const ticks = (await ticksOn("")).filter(([, id]) => names.includes(nameOf(id)));
      const fields = Object.fromEntries(ticks.map(([, id, mark]) => [`case.${id}`, mark]));
      return (pressed, more = {}) => jun.post("/admin/cases/change?view=open", { ...fields, do: pressed, ...more });
    },
  };
}

test("cases move between the views as they are worked, several at once", async () => {
  const { desk, jun, ids, listed, tick } = await openQueue();
  expect(await listed("view=unassigned")).toEqual(["lin", "sam", "guest"]);
  await (await tick("guest"))("priority:urgent");
  expect(await listed("view=open")).toEqual(["guest", "lin", "sam"]);

  const both = await tick("lin", "sam");
  expect(await both("assign:USUPPORT")).toMatchObject({ status: 303, location: "/admin/cases?view=open" });
  await both("typed", { tags: "VIP，壶盖裂了" });
  await (await tick("sam"))("untag:vip");
  expect([await listed("tag=VIP"), await listed("view=mine&tag=壶盖裂了")]).toEqual([["lin"], ["lin", "sam"]]);
  expect(await everythingStored(desk)).not.toContain("壶盖裂了");

  await jun.post(`/admin/cases/${ids.lin}/reply`, { text: "Which teapot?" });
  expect([await listed("view=mine"), await listed("view=waiting")]).toEqual([["sam", "lin"], ["lin"]]);
  expect((await jun.get(`/admin/cases/${ids.lin}`)).text).toMatch(/for the customer to answer.*Reminder goes <time/s);
  await (await tick("sam"))("snooze:hour");
  await desk.owner`update cases set due_at = now() + case when id = ${ids.guest} then interval '1 h' else interval '3 h' end`;
  expect([await listed("view=snoozed"), await listed("view=due")]).toEqual([["sam"], ["guest"]]);
  expect((await jun.get("/admin/cases")).text.match(/(?<=class="count">)\d+/g).join()).toBe("2,1,1,1,1,1,0");
  expect((await jun.get(`/admin/cases/${ids.sam}`)).text).toMatch(/Snoozed, unless the customer writes.*in 60 min/s);
  desk.clock.aheadMs = 2 * HOUR_MS;
  expect((await jun.get("/admin/cases?view=due")).text).toContain("60 min late");

  await (await tick("lin", "sam"))("close:quietly");
  expect([await listed("view=open"), (await listed("phase=closed")).sort()]).toEqual([["guest"], ["lin", "sam"]]);
  await (await tick("sam"))("reopen");
  expect(await listed("view=mine")).toEqual(["sam"]);
  for (const [query, found] of [
    ["customer=sam", ["sam"]],
    ["find=晓雨", ["lin"]],
    ["find=qh 1003", ["lin"]],
    ["find=nobody", []],
  ])
    expect(await listed(query), query).toEqual(found);
});

test("“Next case” walks down the list, whatever becomes of the case in hand, and a claim takes none from a colleague", async () => {
  const { desk, jun, ids, tick } = await openQueue();
  const stepFrom = async (address, key) =>
    new RegExp(`href="([^"]+)"[^>]*data-key="${key}"`)
      .exec((await jun.get(address)).text)?.[1]
      .replaceAll("&amp;", "&");
  const walked = [];
  for (let at = await stepFrom("/admin/cases?view=open", "j"); at; at = await stepFrom(at, "j")) walked.push(at);
  expect(walked).toEqual([ids.lin, ids.sam, ids.guest].map((id) => expect.stringContaining(`/cases/${id}?view=open`)));

  const [lin, sam] = walked;
  for (const [pressed, said] of [
    ["claim", "Assigned to you."],
    ["priority:urgent", "Priority set to Urgent."],
    ["close", "Closed."],
  ]) {
    const changed = await jun.post(sam.replace("?", "/change?"), { do: pressed });
    expect([changed.said, await stepFrom(changed.location, "j"), await stepFrom(changed.location, "k")]).toEqual([
      said,
      expect.stringContaining(ids.guest),
      expect.stringContaining(ids.lin),
    ]);
  }

  const ada = await signIn(desk, "UADMIN");
  await ada.post(`/admin/cases/${ids.lin}/claim`);
  expect((await jun.post(lin.replace("?", "/change?"), { do: "claim" })).text).toMatch(/Ada.* has this case now/);
  const press = await tick("guest");
  await ada.post(`/admin/cases/${ids.guest}/close`);
  expect((await press("claim")).text).toMatch(/Nothing changed: Ada.* closed this case meanwhile/);
});

test("a stale or impossible change to several cases changes none, and says why", async () => {
  const { desk, ids, listed, tick } = await openQueue();
  const press = await tick("lin", "sam");
  await (await signIn(desk, "UADMIN")).post(`/admin/cases/${ids.sam}/claim`);
  const [thread] = await desk.owner`select channel, thread_ts from cases where id = ${ids.lin}`;
  await desk.lin.says("The lid is cracked too", { thread });
  const stored = async () => [...(await desk.owner`select cases::text from cases order by id`)];
  const before = await stored();
  for (const [pressed, typed, why] of [
    ["assign:USUPPORT", {}, /None of the 2 cases was changed.*Ada.* has this case now/],
    ["close", {}, /the customer wrote meanwhile: “The lid is cracked too”/],
    ["snooze", { until: "soon" }, /class="menu" name="menu" open.*Choose a day and a time/s],
    ["tag", { tags: "x".repeat(31) }, /up to 30 characters/],
    ["priority:highest", {}, /Choose what to do/],
  ]) {
    const { status, text } = await press(pressed, typed);
    expect([status, text]).toEqual([422, expect.stringMatching(why)]);
  }
  expect((await (await tick("lin"))("assign:ULIN")).text).toContain("not a member of staff");
  expect((await (await tick())("close")).text).toContain("Tick at least one case");
  expect(await stored()).toEqual(before);

  await desk.owner`update staff set rights = '{read_traces}' where slack_id = 'USUPPORT'`;
  const { text } = await (await signIn(desk, "USUPPORT")).get("/admin/cases?find=cracked");
  expect([text.match(/\/trace"/g).length, text.includes("lid is"), await listed("")]).toEqual([3, false, []]);
});

test("a bound buyer's account stands beside their case, and the list is narrowed by account and by words", async () => {
  const { desk, jun, ids, listed } = await openQueue();
  await desk.within(seedCompany);
  await desk.person("UTOM", "CCEDAR").says("I need a person");
  [{ id: ids.tom }] = await desk.owner`select id from cases order by opened_at desc`;
  await desk.owner`update companies set owner_id = 'UADMIN' where id = 'cedar'`;
  await desk.within((tx) => addCompanyNote(tx, "cli", "cedar", "Delivers before noon"));
  const { text } = await jun.get(`/admin/cases/${ids.tom}`);
  const [list, beside] = text.split("<aside");
  expect(list).toMatch(/Guest<\/strong>[^/]*Not linked.*Tom<\/strong>[^/]*Cedar Hotels/s);
  expect(beside).toMatch(/Tom.*Cedar Hotels.*Owner.*Ada.*Balance.*¥[1-9].*Delivers before noon.*Open orders.*QH-4/s);
  expect(await listed("view=open&company=cedar")).toEqual(["tom"]);

  await jun.post(`/admin/cases/${ids.sam}/close`);
  const found = (await jun.get("/admin/cases?view=open&find=person")).text;
  expect(found).toMatch(/2 cases\. Left out: 1 closed.*I need a <mark>person<\/mark>/s);
});

test("each view, and the counts, read a bounded number of rows as the backlog grows tenfold", async () => {
  const { owner, within } = await openStore();
  const grow = (from, to) =>
    owner.unsafe(`
      insert into cases (id, merchant_id, person_id, phase, language, opened_at, active_at)
        select md5(n::text)::uuid, 'qinghe', (select id from people where slack_id = 'ULIN'), 'answered', 'en', now(), now() - n * interval '1 s'
        from generate_series(${from + 1}, ${to}) n;
      ${backlog("phase = 'answered'")};
      insert into cases (merchant_id, person_id, phase, language, opened_at, active_at, loose_end, loose_at)
        select 'qinghe', (select id from people where slack_id = 'ULIN'), 'waiting_return', 'en', now(), now(), 'refusal', now() - n * interval '1 s'
        from generate_series(${from + 1}, ${to}, 10) n;
      insert into inbox (merchant_id, case_id, at, handled, passed_over)
        select 'qinghe', md5(n::text)::uuid, now(), true, true from generate_series(${from + 1}, ${to}, 2) n;
      analyze cases, inbox`);
  const rowsReadBy = (work) =>
    within(async (tx) => {
      const read = sql`select (seq_tup_read + idx_tup_fetch)::int as rows from pg_stat_xact_user_tables where relname = 'cases'`;
      const [before] = await tx.execute(read);
      await work(tx);
      return (await tx.execute(read))[0].rows - before.rows;
    });
  for (const [from, to] of [
    [0, 2000],
    [2000, 20_000],
  ]) {
    await grow(from, to);
    for (const view of VIEWS) {
      const page = async (tx) =>
        expect(await listQueue(tx, { view, staffId: "UADMIN", limit: 30, offset: 0 })).toHaveLength(30);
      // A third of the cases are Ada's, so the planner may find her page by walking three of everyone's.
      expect(await rowsReadBy(page), `${view} of ${to}`).toBeLessThan(5 * 30);
    }
  }
  expect(await rowsReadBy((tx) => countViews(tx, "UADMIN"))).toBeLessThan(8000);
});
