import { existsSync, rmSync } from "node:fs";
import { expect, inject, onTestFinished, test } from "vitest";
import { keyFileIn } from "../../core/platform/keys/key-source.ts";
import { copyOfSeed, onServer, temporaryFolder } from "../support/postgres.ts";
import { runQinghe, spawnQinghe } from "../support/processes.ts";

async function emptyFolderWith(template) {
  const [folder, { url, drop }] = [temporaryFolder(), await copyOfSeed(inject("postgres"), template)];
  onTestFinished(async () => {
    await drop();
    rmSync(folder, { recursive: true });
  });
  const env = { QINGHE_DATA_DIR: folder, DATABASE_URL: url };
  return {
    url,
    env,
    hasKeys: () => existsSync(keyFileIn(folder)),
    refusal: async (...args) => (await runQinghe(["serve", "--port", "0", ...args], env)).stderr,
  };
}

test("serve in an empty folder sets up a blank database, and leaves any other to its operator", async () => {
  const blank = await emptyFolderWith("template0");
  expect(await blank.refusal("--simulate-slack", "--host", "localhost")).toContain("stays on 127.0.0.1");
  await onServer(blank.url, "create table theirs ()");
  expect([await blank.refusal(), blank.hasKeys()]).toEqual([expect.stringContaining("Run: qinghe migrate"), false]);

  await onServer(blank.url, "drop table theirs");
  const serve = spawnQinghe(["serve", "--port", "0", "--no-worker"], blank.env);
  onTestFinished(() => serve.stop());
  expect([(await fetch(await serve.until(/http\S+\/admin\/setup\S+/))).status, blank.hasKeys()]).toEqual([200, true]);
  await serve.stop();

  const used = await emptyFolderWith("seeded");
  expect([await used.refusal(), used.hasKeys()]).toEqual([expect.stringContaining("keys are missing"), false]);
});
