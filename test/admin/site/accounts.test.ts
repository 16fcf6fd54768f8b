import { expect, test } from "vitest";
import { apiRoutes } from "../../../admin/api/routes.ts";
import { seedCompany } from "../../../admin/demo/company.ts";
import { seedTradeAccount } from "../../../admin/demo/trade-account.ts";
import { savedRepliesFor, saveReply } from "../../../core/cases/queue/saved-replies.ts";
import { cases } from "../../../core/cases/tables.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { statementFor } from "../../../core/files/statement.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { removeStaff } from "../../../core/merchants/staff.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { listQueue } from "../../../core/reports/queue/views.ts";
import { openDesk } from "../../support/desk.ts";
import { everythingStored, MARKER } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

test("a bound buyer has a name and a company wherever staff see them, even with sharing off", async () => {
  const desk = await openDesk();
  await desk.within(async (tx) => {
    await seedCompany(tx);
    await saveReply(tx, "cli", { title: "Hello", en: "Hello {customer}" });
    await seedTradeAccount(tx);
    await saveCompanies(tx, "cli", [{ id: "cedar", sharesOrders: false }]);
  });
  desk.workspace.user("UTOM").name = "Tom <!channel>\u202e";
  await desk.person("UTOM", "CCEDAR").says("I want to talk to a person");
  await desk.person("UIRIS", "CWILLOW").says("I want to talk to a person");
  await desk.guest.says("I want to talk to a person");

  const [toms, iriss, guests] = desk.cards("CTRIAGE").map(shown);
  expect(toms).toContain("Tom &lt;!channel&gt; <@UTOM> · Cedar Hotels");
  expect(iriss).toContain("Iris <@UIRIS> · Willow Teahouses");
  expect(guests).toContain("Guest <@UGUEST> · not linked");
  const [first] = await desk.within((tx) => tx.select().from(cases).orderBy(cases.openedAt));
  const greetings = await desk.within((tx) => savedRepliesFor(tx, first, "USUPPORT"));
  expect(greetings.map(({ words }) => words)).toContainEqual(expect.stringMatching(/^Hello Tom/));

  const headers = { authorization: `Bearer ${await desk.within((tx) => issueApiKey(tx, "cli", "erp"))}` };
  const listed = async (query) =>
    (await (await apiRoutes(desk.store).request(`/cases?${query}`, { headers })).json()).cases;
  expect((await listed("")).map(({ companyId }) => companyId)).toEqual([null, "willow", "cedar"]);
  expect(await listed("companyId=cedar")).toMatchObject([{ customerId: null, companyId: "cedar" }]);
  expect(await listed("companyId=nobody")).toEqual([]);

  const { people } = await exportPerson(desk.store, "cli", "qinghe", { slackId: "UIRIS" });
  expect(people).toMatchObject([{ slackName: "Iris" }]);
  for (const slackId of ["UIRIS", "UTOM"]) await erasePerson(desk.store, "cli", "qinghe", { slackId });
  expect([...(await desk.owner`select slack_name from people where slack_name is not null`)]).toEqual([
    { slack_name: "Guest" },
  ]);
  await desk.settle();
  expect(desk.cards("CTRIAGE").map(shown).join()).not.toMatch(/Iris|Tom/);
});

test("an account's page shows its money, goods and people, and its owner gets its hand-offs until they leave", async () => {
  const desk = await openDesk();
  await desk.within(seedTradeAccount);
  const [ada, jun] = await Promise.all([signIn(desk, "UADMIN"), signIn(desk, "USUPPORT")]);
  const page = "/admin/companies/willow";
  const mine = (staffId) =>
    desk.within(async (tx) =>
      (await listQueue(tx, { view: "mine", staffId, limit: 9, offset: 0 })).map(({ slackId }) => slackId),
    );
  const pings = () =>
    desk.support
      .fromBot("CTRIAGE")
      .filter(({ thread_ts }) => thread_ts)
      .map(shown);
  expect((await ada.post(`${page}/owner`, { staff: "UIRIS" })).text).toContain("not a member of staff");
  expect((await ada.post(`${page}/owner`, { staff: "USUPPORT" })).said).toContain("Jun gets");
  await jun.post(`${page}/note`, { text: `Pays on <b>Fridays</b> ${MARKER}` });
  await desk.within((tx) =>
    changeSettings(tx, "cli", { routes: [{ reason: "legal", staffId: "UADMIN", channel: null }] }),
  );

  await desk.person("UIRIS", "CWILLOW").says("I want to talk to a person");
  await desk.person("UHAO", "CWILLOW").says("We will sue you, our lawyer will be in touch");
  await desk.lin.says("I want to talk to a person");
  expect(pings()).toEqual([
    expect.stringMatching(/<@USUPPORT>.*one of your accounts/),
    expect.stringContaining("<@UADMIN>"),
  ]);
  expect([await mine("USUPPORT"), await mine("UADMIN")]).toEqual([["UIRIS"], ["UHAO"]]);

  const { text } = await jun.get(page);
  const reader = { customerId: null, sharedCompanyId: "willow" };
  const statement = await desk.within((tx) => statementFor(tx, reader, "en", "Asia/Shanghai"));
  const [balance, overdue] = statement.lines[0].match(/¥[\d,.]*\d/g);
  expect(text).toMatch(new RegExp(`Balance.*?${balance}.*?Overdue.*?${overdue}.*?Open orders</span><strong>2<`, "s"));
  for (const part of [
    "#willow-orders",
    "Iris",
    "Pays on &lt;b&gt;Fridays",
    "8 of 12",
    "TEAPOT",
    "Cases</span> <strong>2<",
  ])
    expect(text).toContain(part);
  expect(await everythingStored(desk)).not.toContain(MARKER);

  const subject = { slackId: "UPIA" };
  expect((await exportPerson(desk.store, "cli", "qinghe", subject)).companyNotes).toHaveLength(1);
  expect((await exportPerson(desk.store, "cli", "qinghe", subject, { internalNotes: false })).companyNotes).toEqual([]);
  const { kept } = await erasePerson(desk.store, "cli", "qinghe", subject);
  expect(kept).toContainEqual(expect.objectContaining({ what: "staff's notes on their company", count: 1 }));
  const [{ id: about }] = await desk.owner`select id from company_notes`;
  await ada.post("/admin/people/UHAO/hold", { about: "place" });
  expect((await jun.post(`${page}/unnote`, { about })).text).toContain("legal hold");
  await ada.post("/admin/people/UHAO/hold", { about: "lift" });
  expect((await jun.post(`${page}/unnote`, { about })).said).toBe("Removed the note.");

  await desk.within((tx) => removeStaff(tx, "cli", "USUPPORT"));
  await desk.person("UPIA", "CWILLOW").says("I want to talk to a person");
  expect(pings()).toHaveLength(2);
  expect((await ada.get(page)).text).toContain("Its owner has left");
});

test("a name is found without its accents, and signs in a search are only text", async () => {
  const desk = await openDesk();
  await desk.within((tx) => saveCompanies(tx, "cli", [{ id: "a1", name: "Alder Cafés (É)", customerIds: ["lin"] }]));
  await desk.lin.says("I need a person");
  const ada = await signIn(desk, "UADMIN");
  const found = async (words) => (await ada.get(`/admin/search?q=${encodeURIComponent(words)}`)).text;
  for (const words of ["alder cafes", "CAFÉS", "cafés (e)"])
    expect(await found(words)).toMatch(/companies\/a1.*I need a person/s);
  for (const words of ["caf.s", "[(\\", "***:"]) expect(await found(words)).toContain("Nothing matches");
});
