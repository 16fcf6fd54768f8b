import { expect, test } from "vitest";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { evaluate, scenarioSchema } from "../../../core/evals/scenarios.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { answersToReview } from "../../../core/reports/review/answers.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { refundInFull } from "../../support/refunds.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

test("every link on the report opens, and its CSV keeps currencies apart and names as text", async () => {
  const desk = await openDesk({ rateLimits: false });
  await desk.within((tx) => saveCompanies(tx, "cli", [{ id: "maple", name: "=<b>Maple", customerIds: ["lin"] }]));
  await refundInFull(desk, "lin", "Please refund QH-1001");
  const inDollars = await refundInFull(desk, "lin", "Please refund QH-1002");
  await desk.owner.begin(async (sql) => {
    await sql`set local session_replication_role = replica`;
    await sql`update proposals set currency = 'USD' where id = ${inDollars.id}`;
  });
  await desk.sam.says("转人工");
  const jun = await signIn(desk, "USUPPORT");
  const { text } = await jun.get("/admin/reports");
  expect(text).toMatch(/¥129\.00[\s\S]*\$59\.00/);
  expect(text).not.toContain("<b>Maple");
  const links = new Set(
    [...text.matchAll(/href="(\/admin\/reports[^"]*)"/g)].map(([, href]) => href.replaceAll("&amp;", "&")),
  );
  expect(links.size).toBeGreaterThan(25);
  for (const link of links) expect((await jun.get(link)).status, link).toBe(200);

  const csv = (await jun.get("/admin/reports?csv=1")).text;
  for (const row of ["Total,,Cases,3,", "Paid back,129.00,CNY", "Paid back,59.00,USD", "Company,'=<b>Maple,Cases,2,"])
    expect(csv).toContain(row);
  expect((await jun.get("/admin/reports?from=soon&csv=1")).text).toContain("is not a clear date");
});

test("a breakdown shows its largest rows, and opens all of them a page at a time", async () => {
  const desk = await openDesk();
  await desk.owner`insert into case_totals (merchant_id, day, topic, company_id, outcome, targets_met, targets_missed, tokens)
    select 'qinghe', current_date - 1, 'refund', 'firm' || n, 'assumed', 0, 0, 0
    from generate_series(1, 40) n, generate_series(n, 40)`;
  const jun = await signIn(desk, "USUPPORT");
  const firmsOn = ({ text }) => [...text.matchAll(/>firm(\d+)</g)].map(([, n]) => Number(n));
  const first = (length) => Array.from({ length }, (_, at) => at + 1);
  const report = await jun.get("/admin/reports");
  expect(firmsOn(report)).toEqual(first(12));
  const all = /href="([^"]*)">All 40</.exec(report.text)[1].replaceAll("&amp;", "&");
  expect([await jun.get(all), await jun.get(`${all}&page=2`)].flatMap(firmsOn)).toEqual(first(40));
});

test("a bad answer is listed, drafted for and saved as a scenario, which goes when its person is erased", async () => {
  const desk = await openDesk({ rateLimits: false });
  await desk.lin.presses(await desk.lin.asks("How long is the warranty?"), "rate_unhelpful");
  await desk.sam.says("转人工", { thread: await desk.sam.asks("运费是多少？") });
  await desk.guest.says("I want to talk to a person");
  const listed = await desk.within(answersToReview);
  expect(listed).toMatchObject([
    { question: { text: "运费是多少？" }, isUnhelpful: false, handOffReason: "asked" },
    { question: { text: "How long is the warranty?" }, isUnhelpful: true, handOffReason: null },
  ]);

  const [ada, bo] = [await signIn(desk, "UADMIN"), await signIn(desk, "UBEIADMIN", "beishan")];
  const about = listed[1].question.id;
  const saved = async () => (await ada.get("/admin/reports/scenarios")).text.split("\n").filter(Boolean);
  expect((await bo.post("/admin/reports/answers/save", { about })).status).toBe(422);
  const drafts = () => desk.owner`select policy_id from policy_revisions where status = 'draft' order by 1`.values();
  expect((await ada.get("/admin/reports/answers")).text).toMatch(/Mend “[^<]+<.*Write a new section/s);
  const mending = await ada.get((await ada.post("/admin/policies/answer", { about })).location);
  expect(mending.text).toMatch(
    /autofocus(?:(?!<\/fieldset).)*How long is the warranty\?(?:(?!<\/fieldset).)*12 months/s,
  );
  expect((await drafts()).flat()).toEqual(["warranty"]);
  const { location } = await ada.post("/admin/policies/answer", { about, source: "none" });
  expect((await drafts()).flat()).toEqual(["questions", "warranty"]);
  expect((await ada.get(location)).text).toContain("How long is the warranty?");
  expect(JSON.stringify(await desk.owner`select document from policy_revisions where status = 'draft'`)).not.toContain(
    "How long",
  );
  await ada.post("/admin/reports/answers/save", { about });
  await ada.post("/admin/reports/answers/dismiss", { about });
  expect((await ada.get("/admin/reports/answers")).text).toContain("Dismissed: 1");

  const scenario = scenarioSchema.parse(JSON.parse((await saved())[0]));
  expect(scenario).toMatchObject({ customer: "lin", messages: ["How long is the warranty?"] });
  expect((await evaluate(desk.store, offlineAssistant, "qinghe", scenario, 1)).missed).toEqual(["cites"]);
  await erasePerson(desk.store, "cli", "qinghe", { customerId: "lin" });
  expect(await saved()).toEqual([]);
});

test("once turned on, each week's summary reaches the triage channel once, from nine on Monday", async () => {
  const desk = await openDesk({ rateLimits: false });
  const summaries = () =>
    desk
      .cards("CTRIAGE")
      .map(shown)
      .filter((text) => text.includes("2090-"));
  const tendAt = async (moment) => {
    desk.clock.aheadMs = Date.parse(moment) - Date.now();
    await Promise.all([desk.runJob("tend"), desk.runJob("tend")]);
  };
  const ada = await signIn(desk, "UADMIN");
  await desk.owner`update merchants set language = 'en'`;
  await ada.post("/admin/reports/weekly", { about: "on" });
  desk.clock.aheadMs = Date.parse("2090-03-06T12:00+08:00") - DAY_MS - Date.now();
  await desk.ask("lin", "How long is the warranty?");
  await tendAt("2090-03-06T08:58+08:00");
  expect(summaries()).toEqual([]);
  await tendAt("2090-03-06T09:00+08:00");
  await tendAt("2090-03-12T23:00+08:00");
  expect(summaries()).toEqual([
    expect.stringMatching(/2090-02-27 to 2090-03-05[\s\S]*Cases: 1 \(the week before: 0\)/),
  ]);
  await tendAt("2090-03-15T10:00+08:00");
  expect(summaries()).toHaveLength(2);
});
