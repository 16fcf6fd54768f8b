import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { listen } from "../../../admin/cli/listener.ts";
import { assemble } from "../../../admin/cli/service.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { merchants } from "../../../core/merchants/tables.ts";
import { migrate } from "../../../core/platform/db/migrate.ts";
import { Store } from "../../../core/platform/db/store.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { orders } from "../../../core/shop/tables.ts";
import { copyOfSeed, onServer } from "../../support/postgres.ts";
import { startForgetfulProxy } from "../../support/proxies.ts";

const postgres = inject("postgres");
const keys = keysFromFolder(postgres.dataDir);

async function newDatabase(template) {
  const database = await copyOfSeed(postgres, template);
  onTestFinished(database.drop);
  return database.url;
}

async function storeBehindProxy() {
  const proxy = await startForgetfulProxy(await newDatabase());
  const store = await Store.open(proxy.url, keys);
  onTestFinished(() => store.close());
  return { proxy, store };
}

test("promise 2: merchants stay apart behind a proxy that drops start-up parameters", async () => {
  const { store } = await storeBehindProxy();
  const seen = await store.within("beishan", (tx) => tx.selectDistinct({ id: orders.merchantId }).from(orders));
  expect(seen).toEqual([{ id: "beishan" }]);
  expect(await store.db.select().from(merchants)).toEqual([]);

  const whoAmI = sql`select current_user as role, current_setting('idle_in_transaction_session_timeout') as patience`;
  expect(await store.db.execute(whoAmI)).toMatchObject([{ role: "qinghe_app" }]);
  expect(await store.withinTraces("beishan", (tx) => tx.execute(whoAmI))).toMatchObject([
    { role: "qinghe_trace", patience: "10s" },
  ]);
});

test.each([
  ["alter table orders disable row level security", "orders"],
  ["alter table merchants owner to qinghe_app", "merchants"],
  ["create policy everyone on cases using (true)", "cases"],
  ["alter table trace.steps disable row level security", "steps"],
])("start-up is refused after: %s", async (change, table) => {
  const url = await newDatabase();
  await onServer(url, change);
  await expect(Store.open(url, keys)).rejects.toThrow(`does not keep merchants apart in: ${table}.`);
});

test("/readyz says no while the database is silent, and yes once it answers", async () => {
  const { proxy, store } = await storeBehindProxy();
  const service = await assemble({
    store,
    assistant: offlineAssistant,
    publicUrl: "http://127.0.0.1",
    slack: { apiUrl: "http://127.0.0.1/" },
  });
  onTestFinished(() => service.stop());
  const readiness = async () => (await service.routes.request("/readyz")).status;
  proxy.pause();
  expect(await Promise.all([readiness(), readiness()])).toEqual([503, 503]);
  proxy.resume();
  await expect.poll(readiness).toBe(200);
});

test("an ordinary user is given the roles by name before any migration runs", async () => {
  const url = await newDatabase("template0");
  const user = `shop_${randomBytes(4).toString("hex")}`;
  await onServer(
    url,
    `create role ${user} login createrole password 'pw';
    alter database ${new URL(url).pathname.slice(1)} owner to ${user};
    create table orders ();
    do $$ begin
      if current_setting('server_version_num')::int >= 160000 then
        execute 'grant qinghe_app, qinghe_trace to ${user} with admin true, set false';
      end if;
    end $$`,
  );
  // The table in their way undoes the migrations, and with them any grant of their own.
  await expect(migrate(url.replace(/\/\/.*@/, `//${user}:pw@`))).rejects.toThrow(/orders/);
  await onServer(url.replace(/\/\/.*@/, `//${user}:pw@`), "set role qinghe_app; set role qinghe_trace");
});

test("a server that listens on every address gives links that can be opened", async () => {
  const server = await listen("0.0.0.0", 0);
  await server.close();
  expect(server.origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
});
