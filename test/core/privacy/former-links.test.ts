import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, inject, onTestFinished, test } from "vitest";
import { listCases } from "../../../core/cases/cases.ts";
import { remember, savedLanguage } from "../../../core/customers/consent.ts";
import { setLegalHold } from "../../../core/customers/legal-holds.ts";
import { findSlackUser, linkPerson, unlinkPerson } from "../../../core/customers/people.ts";
import { migrate } from "../../../core/platform/db/migrate.ts";
import { Store } from "../../../core/platform/db/store.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { sweep } from "../../../core/privacy/retention.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { copyOfSeed, onServer } from "../../support/postgres.ts";
import { everythingDecrypted } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

function rightsAt({ store }) {
  const within = (work) => store.within("qinghe", work);
  const exported = (subject) => exportPerson(store, "cli", "qinghe", subject);
  return {
    exported,
    marks: async (subject) => marksIn(JSON.stringify(await exported(subject))),
    erase: (subject) => erasePerson(store, "cli", "qinghe", subject),
    hold: (customerId, isHeld = true) => within((tx) => setLegalHold(tx, "cli", { customerId }, isHeld)),
    link: (slackId, customerId) => within((tx) => linkPerson(tx, "cli", slackId, customerId)),
    unlink: (slackId) => within(async (tx) => unlinkPerson(tx, "cli", await findSlackUser(tx, slackId))),
    casesOf: (customerId) => within((tx) => listCases(tx, { customerId, limit: 10, offset: 0 })),
  };
}

const marksIn = (text) => [...new Set(text.match(/(?<=mark_)[a-z]+/g))].sort();
const saying = (shop, slackId, mark, more = {}) =>
  shop.ask(undefined, `How long is the warranty? mark_${mark}`, { slackId, ...more });
const consenting = (shop, evidence) =>
  shop.within(async (tx) => {
    const { id } = await findSlackUser(tx, "USAM");
    await remember(tx, "cli", id, { language: "en" }, { via: "cli", wording: "Agreed", evidence });
  });

test("Sam moves to Noor's account in the middle of a thread, and each customer keeps only its own", async () => {
  const desk = await openDesk();
  const { exported, marks, erase, link, casesOf } = rightsAt(desk);
  const thread = await desk.sam.says("Where is QH-2004? mark_before");
  await consenting(desk, "mark_agreed");
  await link("USAM", "noor");
  await desk.sam.says("How long is the warranty? mark_after", { thread });
  await desk.support.says("Looking, mark_staff", { thread });

  expect(await marks({ customerId: "sam" })).toEqual(["agreed", "before"]);
  expect(await marks({ customerId: "sam", slackId: "USAM" })).toEqual(["agreed", "before"]);
  expect(await marks({ customerId: "noor" })).toEqual(["after", "staff"]);
  expect(await marks({ slackId: "USAM" })).toEqual(["after", "agreed", "before", "staff"]);
  expect(JSON.stringify(await exported({ customerId: "sam" }))).not.toContain("noor");
  expect(JSON.stringify(await exported({ customerId: "noor" }))).not.toMatch(/"sam"|QH-2004/);

  const [old, ...others] = await casesOf("sam");
  expect([old.customerId, others]).toEqual(["sam", []]);
  expect((await casesOf("noor")).map(({ id }) => id)).not.toContain(old.id);
  expect(new Set((await exported({ customerId: "sam" })).traces.map(({ caseId }) => caseId))).toEqual(
    new Set([old.id]),
  );
  const ada = await signIn(desk, "UADMIN");
  expect((await ada.get(`/admin/cases/${old.id}`)).text).toContain("/admin/customers/sam");
  expect((await ada.get("/admin/customers/sam")).text).toContain("No longer linked");
  expect((await ada.get("/admin/customers/noor")).text).not.toContain("mark_agreed");

  expect((await erase({ customerId: "sam" })).erased).toMatchObject({ people: 1, cases: 1, preferences: 1 });
  expect(marksIn(await everythingDecrypted(desk))).toEqual(["after", "staff"]);
  expect(await desk.within((tx) => findSlackUser(tx, "USAM"))).toMatchObject({ customerId: "noor" });
});

test("a message that arrives after its author has moved, and an old button, stay with the former customer", async () => {
  const desk = await openDesk();
  const { exported, marks, link } = rightsAt(desk);
  const { feed } = desk.workspace;
  const refusal = await desk.sam.asks("Please refund QH-2002");
  const { transport } = feed;
  feed.transport = async () => ({ ok: true });
  const late = await desk.sam.writes("Where is QH-1005? mark_late");
  await link("USAM", "lin");
  feed.transport = transport;
  await desk.workspace.announce("CCONNECT", late);
  await desk.settle();
  await desk.sam.presses(refusal, "reply_human");

  expect([await marks({ customerId: "sam" }), await marks({ customerId: "lin" })]).toEqual([["late"], []]);
  const formerCases = (await exported({ customerId: "sam" })).people[0].cases;
  expect(formerCases.flatMap(({ messages }) => messages)).toHaveLength(2);
  expect(JSON.stringify(formerCases)).not.toContain("DEMO-735102");
  expect(shown(await desk.sam.asks("Where is QH-1005?"))).toContain("DEMO-735102");
});

test("a hold protects what was written for that customer, and nothing written since", async () => {
  const shop = await openStore();
  const { erase, hold, link, unlink } = rightsAt(shop);
  await saying(shop, "USAM", "held");
  await consenting(shop, "mark_agreed");
  await unlink("USAM");
  await hold("sam");
  await saying(shop, "USAM", "stranger");
  for (const subject of [{ customerId: "sam" }, { slackId: "USAM" }])
    await expect(erase(subject)).rejects.toThrow("legal hold");

  shop.clock.aheadMs = 91 * DAY_MS;
  await sweep(shop.store, "cli", "qinghe");
  expect(marksIn(await everythingDecrypted(shop))).toEqual(["agreed", "held"]);
  expect((await shop.owner`select distinct case_id from trace.steps`).length).toBe(1);

  await link("USAM", "noor");
  await saying(shop, "USAM", "moved");
  await erase({ customerId: "noor" });
  expect(marksIn(await everythingDecrypted(shop))).toEqual(["agreed", "held"]);
  const sam = await shop.within((tx) => findSlackUser(tx, "USAM"));
  expect([sam.customerId, await shop.within((tx) => savedLanguage(tx, sam.id))]).toEqual([null, null]);

  await hold("sam", false);
  await erase({ customerId: "sam" });
  expect(marksIn(await everythingDecrypted(shop))).toEqual([]);
  expect(await shop.within((tx) => findSlackUser(tx, "USAM"))).toBeUndefined();
});

test("a guest's words go to the customer linked next, and linking again undoes an unlinking", async () => {
  const shop = await openStore();
  const { marks, link, unlink, casesOf } = rightsAt(shop);
  const first = await saying(shop, "UGUEST", "guest");
  await link("UGUEST", "lin");
  await unlink("UGUEST");
  await link("UGUEST", "lin");
  await saying(shop, "UGUEST", "again", { caseId: first.case.id });
  expect(await casesOf("lin")).toHaveLength(1);

  await link("UGUEST", "sam");
  await saying(shop, "UGUEST", "away");
  await link("UGUEST", "lin");
  await saying(shop, "UGUEST", "back");
  expect(await marks({ customerId: "lin" })).toEqual(["again", "back", "guest"]);
  expect(await marks({ customerId: "sam" })).toEqual(["away"]);
});

test("an upgrade finds those whom 0.1.0 moved or unlinked, and cuts a case that went on past the move", async () => {
  const folder = "test/fixtures/0.1.0";
  const database = await copyOfSeed(inject("postgres"), "template0");
  const run = (statement) => onServer(database.url, statement);
  await run(gunzipSync(readFileSync(`${folder}/demo.sql.gz`)).toString());
  // As 0.1.0 would have left things, had Lin been moved to Noor just before she asked for her second refund.
  const [latest] = await run(`
    select case_id, at from inbox join cases on cases.id = case_id join people on people.id = person_id
    where slack_id = 'ULIN' order by at desc limit 1`);
  await run(`
    update people set customer_id = 'noor' where slack_id = 'ULIN';
    update people set customer_id = null, unlinked_at = now() where slack_id = 'USAM';
    insert into audit_log (merchant_id, at, actor, action, subject, detail)
    select merchant_id, '${new Date(latest.at - 1).toISOString()}'::timestamptz, 'cli', 'person.linked', id::text,
      '{"customerId": "noor"}'::jsonb from people where slack_id = 'ULIN'
    union all select merchant_id, '2100-01-01', 'cli', 'person.unlinked', id::text, '{"customerId": "sam"}'
      from people where slack_id = 'USAM'`);
  await migrate(database.url);
  const store = await Store.open(database.url, keysFromFolder(folder));
  onTestFinished(() => store.close().then(database.drop));
  const { exported, casesOf } = rightsAt({ store });
  const timesFor = async (customerId) => {
    const { cases } = (await exported({ customerId })).people.find(({ slackId }) => slackId === "ULIN");
    return cases.flatMap(({ messages, replies }) => [...messages, ...replies].map(({ at }) => at < latest.at));
  };

  expect(new Set(await timesFor("lin"))).toEqual(new Set([true]));
  expect(new Set(await timesFor("noor"))).toEqual(new Set([false]));
  expect(await casesOf("noor")).toContainEqual(
    expect.objectContaining({ id: latest.case_id, phase: "waiting_approval" }),
  );
  expect(await casesOf("lin")).toMatchObject([{ phase: "closed" }]);
  expect(await casesOf("sam")).toContainEqual(expect.objectContaining({ slackId: "USAM", customerId: "sam" }));
});
