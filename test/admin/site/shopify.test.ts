import { expect, test } from "vitest";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { HOUR_MS } from "../../../core/values/dates.ts";
import { diligentModel } from "../../support/claude.ts";
import { shopBeside } from "../../support/connected-shop.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { ALL_SCOPES } from "../../support/shopify/server.ts";
import { signIn } from "../../support/site.ts";

const PAGE = "/admin/settings/shopify";

test("an admin connects a shop, webhooks prompt, and answers tell a record's age while it is down", async () => {
  const base = await openStore();
  const { remote, held } = await shopBeside(base, { protectedData: false, scopes: ["read_orders"] });
  const desk = await openDesk({ shop: base, shopifyUrl: remote.origin, model: diligentModel });
  const ada = await signIn(desk, "UADMIN");
  const { domain, clientId, clientSecret } = remote;
  const connect = (fields) => ada.post(`${PAGE}/connect`, { domain, clientId, clientSecret, ...fields });
  remote.addOrder();
  expect((await connect({ clientSecret: "wrong" })).text).toContain("does not accept the credentials");
  expect((await connect({ domain: "shop.example" })).text).toContain("ends in .myshopify.com");
  expect(await desk.owner`select from shopify_connections`).toHaveLength(0);
  expect((await connect()).status).toBe(303);
  await desk.settle();
  const { text } = await ada.get(PAGE);
  expect(text).toMatch(/e-mail addresses, names and addresses cannot be read[\s\S]*write_orders[\s\S]*past 60 days/);
  expect(JSON.stringify([text, await desk.owner`select * from secrets, shopify_connections`])).not.toContain(
    clientSecret,
  );
  expect((await held("#1001")).customerId).toBeNull();

  Object.assign(remote, { protectedData: true, scopes: ALL_SCOPES });
  await desk.within((tx) => saveCustomers(tx, [{ id: "lin", email: "ann@example.com" }]));
  await desk.runJob("tend");
  expect((await ada.get(PAGE)).text).toMatch(/By webhook[\s\S]*No scope is missing/);
  expect((await held("#1001")).customerId).toBe("lin");

  const order = remote.addOrder({ name: "#7001" });
  remote.admin.fulfil(order, { tracking: { company: "UPS", number: "1Z9" } });
  const forged = remote.webhooks.signed("orders/create", { id: 1 }, remote.subscriptions[0].uri, { secret: "other" });
  expect((await fetch(forged)).status).toBe(401);
  expect(new Set(await remote.webhooks.flush({ fate: () => "double" }))).toEqual(new Set([200]));
  await desk.settle();
  expect(await held("#7001")).toMatchObject({ status: "shipped", version: 1 });

  const answer = async (question, assistant) => (await desk.ask("lin", question, assistant && { assistant })).reply;
  const told = async (...asked) => JSON.stringify(await answer(...asked));
  expect(await told("Where is order #7001?")).not.toContain("cannot check");
  remote.down = true;
  desk.clock.aheadMs = 3 * HOUR_MS;
  await desk.runJob("sync_shop");
  for (const assistant of [undefined, desk.claude.assistant]) {
    expect(await told("Where is order #7001?", assistant)).toMatch(/cannot check order #7001 .* from 3 hours ago/);
    expect(await told("订单 #7001 到哪了？", assistant)).toMatch(/无法向店铺核实订单 #7001 .*3小时前/);
  }
  expect(await told("Where is QH-1005?")).not.toContain("cannot check");
  expect((await ada.get(PAGE)).text).toContain("Shopify did not answer");
  for (const [trouble, words] of [
    ["http_503", "a fault of its own"],
    ["unexpected_answer", "did not understand"],
  ]) {
    await desk.owner`update shopify_connections set trouble = ${trouble}`;
    const { text } = await ada.get(PAGE);
    expect([text.includes(words), text.includes(trouble)]).toEqual([true, false]);
  }
});
