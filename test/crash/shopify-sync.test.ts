import { expect, onTestFinished, test } from "vitest";
import { gate, openStore } from "../support/desk.ts";
import { runQinghe, spawnQinghe } from "../support/processes.ts";
import { ALL_SCOPES, startShopify } from "../support/shopify/server.ts";

test("a merchant connects from the terminal, and a killed first sync goes on where it was", async () => {
  const { url, dataDir, owner } = await openStore();
  const remote = await startShopify({ scopes: ALL_SCOPES.filter((scope) => scope !== "read_all_orders") });
  onTestFinished(() => remote.stop());
  for (let count = 0; count < 60; count++) remote.addOrder({ updatedAt: Date.now() - 60_000 });
  const env = { DATABASE_URL: url, QINGHE_DATA_DIR: dataDir };
  const command = (...args) => ["shopify", ...args, "--merchant", "qinghe"];

  const connected = await runQinghe(command("connect", remote.domain), {
    ...env,
    SHOPIFY_API_URL: remote.origin,
    SHOPIFY_ACCESS_TOKEN: remote.legacyToken,
  });
  expect(connected.stdout, connected.stderr).toMatch(
    /addresses can be read\.\nMissing read_all_orders: Orders past 60/,
  );

  const second = gate();
  remote.mishaps.push({ on: "nodes", what: () => {} }, { on: "nodes", what: second.pass });
  const killed = spawnQinghe(command("sync"), env);
  await expect.poll(() => second.reached, { timeout: 60_000 }).toBe(true);
  await killed.stop("SIGKILL");
  second.open();
  expect(await owner`select from orders where shop is not null`).toHaveLength(25);

  remote.requests.length = 0;
  const resumed = await runQinghe(command("sync", "--json"), env);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ orders: 60, waiting: 0, faults: [], reads_old_orders: false });
  expect(remote.requests.flatMap(({ variables }) => variables?.ids ?? [])).toHaveLength(35);
});
