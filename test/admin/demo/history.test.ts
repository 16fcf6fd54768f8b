import { expect, inject, test } from "vitest";
import { demoDirectory } from "../../../admin/demo/cast.ts";
import { withRegulars } from "../../../admin/demo/history/regulars.ts";
import { showInWorkspace } from "../../../admin/demo/history/threads.ts";
import { seedDemo } from "../../../admin/demo/seed.ts";
import { pageApi } from "../../../bot/workspace/page-api.ts";
import { migrate } from "../../../core/platform/db/migrate.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { lastDays } from "../../../core/reports/period/period.ts";
import { summaryOf } from "../../../core/reports/period/summary.ts";
import { answersToReview } from "../../../core/reports/review/answers.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { copyOfSeed } from "../../support/postgres.ts";
import { signIn } from "../../support/site.ts";
import { startSlack } from "../../support/slack.ts";

test("no two people or channels of the demo share an id", () => {
  const { users, channels } = withRegulars(demoDirectory());
  const ids = [...users, ...channels].map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
});

test("the demo starts with a month to report on, and with waiting cases that can be worked from their cards", async () => {
  const server = inject("postgres");
  const database = await copyOfSeed(server, "template0");
  await migrate(database.url);
  await seedDemo(database.url, keysFromFolder(server.dataDir));
  const [shop, slack] = [await openStore({ database }), await startSlack({ directory: withRegulars(demoDirectory()) })];
  for (const _start of ["first", "second"]) await shop.within((tx) => showInWorkspace(tx, slack.workspace));
  const desk = await openDesk({ shop, slack });
  await desk.runJob("tend");

  const chen = await (await pageApi(slack.workspace).request("/view?user=UCHEN")).json();
  expect(chen.channels.flatMap(({ name, is_im }) => (is_im ? [] : name))).toEqual(["osmanthus-support"]);
  // The page opens on some life, none of it news of the seeded orders. Programs find their channels empty.
  const speakers = (user, channel) => slack.workspace.messagesFor(user, channel).map((message) => message.user);
  expect(speakers("UIRIS", "CWILLOW")).toEqual(["UADMIN", "UIRIS", "UHAO", "UQINGHE"]);
  expect(speakers("UYAN", "CCEDAR")).toEqual(["UADMIN", "UYAN", "UTOM", "UQINGHE"]);
  expect([speakers("ULIN", "CCONNECT"), speakers("UADMIN", "CAPPROVALS")]).toEqual([[], []]);

  const month = await desk.within((tx) => summaryOf(tx, lastDays(30, dayOf(tx.now, "Asia/Shanghai"))));
  for (const figure of [
    "confirmedResolved",
    "assumedResolved",
    "handedOff",
    "unresolved",
    "dissatisfied",
    "targetsMissed",
  ])
    expect(month[figure], figure).toBeGreaterThan(0);
  expect((await desk.within(answersToReview)).length).toBeGreaterThan(1);
  expect(
    await desk.owner`select from cases join people p on p.id = person_id where customer_id in ('lin', 'sam')`,
  ).toHaveLength(0);
  expect(await desk.owner`select from cases where active_at > now()`).toHaveLength(0);
  const ada = await signIn(desk, "UADMIN");
  for (const view of ["mine", "unassigned", "due", "waiting", "snoozed", "loose"])
    expect((await ada.get(`/admin/cases?view=${view}`)).text, view).toMatch(/\/admin\/cases\/[0-9a-f-]{36}/);

  expect(desk.support.fromBot()).toHaveLength(8);
  expect(desk.cards("CTRIAGE").at(-1).text).toMatch(/^Loose ends/);
  await desk.support.presses(desk.cards("CTRIAGE").at(-2), "case_close");
  expect(desk.person("UTHEO", "CLOTUS").lastHeard()).toContain("How did we do");
  expect(await desk.owner`select from outbox where status <> 'done'`).toHaveLength(0);
});
