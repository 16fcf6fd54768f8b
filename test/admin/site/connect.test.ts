import { expect, test } from "vitest";
import { findCompany } from "../../../core/customers/companies/lookups.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

/** An outside organisation opens a channel and invites the bot. */
function invite({ workspace: { directory } }, key, name) {
  directory.users.push({ id: `U${key}`, name: "Buyer", team_id: `T${key}`, title: "" });
  directory.teams.push({ id: `T${key}`, name });
  const members = [`U${key}`, "UADMIN", "UQINGHE"];
  directory.channels.push({
    id: `C${key}`,
    name: `ext-${key.toLowerCase()}`,
    members,
    is_private: true,
    is_ext_shared: true,
  });
}

/** What a browser would send of the page as it stands. */
function untouched(html) {
  const hidden = [...html.matchAll(/<input type="hidden" name="([a-z]+\.\w+)" value="([^"]*)"/g)];
  const chosen = [
    ...html.matchAll(/<select name="([^"]+)"[^>]*>(?:(?!<\/select>).)*?<option value="([^"]*)" selected/gs),
  ];
  return Object.fromEntries([...hidden, ...chosen].map(([, name, value]) => [name, value]));
}

const callsOf = (desk, method) => desk.slack.calls.filter((call) => call.method === method).length;

test("Ada binds 60 accounts with one press, and only what she ticks is bound or shared", async () => {
  const desk = await openDesk();
  const keys = Array.from({ length: 60 }, (_, n) => `SHOP${n}`);
  for (const [n, key] of keys.entries()) invite(desk, key, n < 59 ? `Tea Room ${n} Ltd` : "Unheard <Of>");
  invite(desk, "FAKE", "Tea Room 1");
  await desk.within(async (tx) => {
    // Half are companies already, and the rest are only customers from an import.
    await saveCustomers(
      tx,
      keys.slice(30, 59).map((id, n) => ({ id, name: `TEA ROOM ${n + 30}` })),
    );
    await saveCompanies(
      tx,
      "cli",
      keys.slice(0, 30).map((id, n) => ({ id, name: `Tea Room ${n} 茶室` })),
    );
    await saveCompanies(tx, "cli", [
      { id: "SHOP0", customerIds: ["lin"] },
      { id: "SHOP2", customerIds: ["sam"] },
    ]);
  });
  await desk.owner`delete from channels where id = 'CCOMMUNITY'`;
  const ada = await signIn(desk, "UADMIN");
  const { text } = await ada.get("/admin/connect");
  expect(text).not.toMatch(/type="checkbox"[^>]*checked|#approvals|<Of>/);
  expect(text.match(/Another organisation goes by/g)).toHaveLength(2);
  const fields = untouched(text);
  expect(fields).toMatchObject({
    "account.CSHOP7": "company:SHOP7",
    "account.CSHOP40": "customer:SHOP40",
    "account.CSHOP59": "new:Unheard &lt;Of&gt;",
    "account.CCOMMUNITY": "none",
  });
  expect(fields).not.toHaveProperty(["team.CCOMMUNITY"]);

  const ticks = Object.fromEntries(keys.map((key) => [`bind.C${key}`, "on"]));
  const sent = await ada.post("/admin/connect/bind", { ...fields, ...ticks, "share.CSHOP0": "on" });
  expect(sent.said).toBe("Bound 60 channels and 60 accounts.");
  const bound = await desk.owner`select team_id, channel_id, shares_orders from companies
    join slack_organisations o on o.company_id = id join company_channels c on c.company_id = id`;
  expect(bound.map(({ team_id, channel_id }) => [team_id, channel_id]).sort()).toEqual(
    keys.map((key) => [`T${key}`, `C${key}`]).sort(),
  );
  expect(bound.filter(({ shares_orders }) => shares_orders)).toMatchObject([{ team_id: "TSHOP0" }]);
  expect(await desk.within((tx) => findCompany(tx, "TEA ROOM 40"))).toMatchObject({ customerIds: ["SHOP40"] });
  expect(shown(await desk.person("USHOP0", "CSHOP0").asks("Where is QH-1005?"))).toContain("DEMO-735102");
  expect(shown(await desk.person("USHOP2", "CSHOP2").asks("Where is QH-2001?"))).not.toContain("Delivered");

  invite(desk, "LATE", "Latecomer");
  const again = untouched((await ada.get("/admin/connect")).text);
  expect(Object.keys(again).filter((name) => /^name.C(SHOP|FAKE|LATE)/.test(name))).toEqual([
    "name.CFAKE",
    "name.CLATE",
  ]);
  expect(callsOf(desk, "team.info")).toBeLessThan(70);

  // Binding to a company that shares already would open its orders, so that too takes the tick.
  const opening = {
    ...again,
    "bind.CLATE": "on",
    "bind.CFAKE": "on",
    "account.CFAKE": "other",
    "other.CFAKE": "tea room 0 茶室",
  };
  expect((await ada.post("/admin/connect/bind", opening)).text).toMatch(
    /Nothing was bound. #ext-fake: .* shares its orders/,
  );
  expect(await desk.owner`select from channels where id in ('CLATE', 'CFAKE')`).toHaveLength(0);
});

test("with more channels than Slack will describe at once, the page says so and goes on later", async () => {
  const desk = await openDesk();
  for (let n = 0; n < 1010; n++) invite(desk, `MANY${n}`, `Many ${n}`);
  await desk.within((tx) => saveCompanies(tx, "cli", [{ id: "many", name: "Many 0" }]));
  const ada = await signIn(desk, "UADMIN");
  const waiting = async () => Number(/yet to describe (\d+)/.exec((await ada.get("/admin/connect")).text)[1]);
  const first = await waiting();
  expect(callsOf(desk, "users.conversations")).toBe(2);
  expect(callsOf(desk, "conversations.info")).toBeLessThan(90);
  desk.clock.aheadMs = 15_000;
  expect(await waiting()).toBeLessThan(first - 8);
});
