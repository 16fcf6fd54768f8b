import { expect, test } from "vitest";
import { apiRoutes } from "../../../admin/api/routes.ts";
import { seedCompany } from "../../../admin/demo/company.ts";
import { seedTradeAccount } from "../../../admin/demo/trade-account.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { openDesk } from "../../support/desk.ts";
import { shown } from "../../support/slack.ts";

test("a bound buyer has a name and a company wherever staff see them, even with sharing off", async () => {
  const desk = await openDesk();
  await desk.within(async (tx) => {
    await seedCompany(tx);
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
