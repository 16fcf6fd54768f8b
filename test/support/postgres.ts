import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { seedDemo } from "../../admin/demo/seed.ts";
import { migrate } from "../../core/platform/db/migrate.ts";
import { createKeyFile, keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { joinLocalServer } from "../../core/platform/local-server/local-server.ts";
import { findServerBinaries } from "../../core/platform/local-server/server-binaries.ts";

export function databaseUrl(serverUrl, name) {
  return serverUrl.replace(/\/postgres$/, `/${name}`);
}

export async function onServer(url, statement) {
  const client = postgres(url, { max: 1, onnotice() {} });
  return client.unsafe(statement).finally(() => client.end());
}

/** A throwaway PostgreSQL holding one seeded template, which each test copies. */
export async function startPostgres() {
  const dataDir = temporaryFolder();
  const server = await joinLocalServer(dataDir);
  createKeyFile(dataDir);
  await onServer(server.url, "create database seeded");
  const template = databaseUrl(server.url, "seeded");
  await migrate(template);
  await seedDemo(template, keysFromFolder(dataDir), { history: false });
  await onServer(template, "truncate pgboss.job");
  return {
    details: { url: server.url, dataDir },
    async stop() {
      await server.leave();
      rmSync(dataDir, { recursive: true });
    },
  };
}

export async function copyOfSeed({ url }, template = "seeded") {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await onServer(url, `create database ${name} template ${template}`);
  return { url: databaseUrl(url, name), drop: () => onServer(url, `drop database ${name} with (force)`) };
}

/** Open to the account that PostgreSQL runs under when the tests run as root. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "qinghe-test-"));
  chmodSync(folder, 0o711);
  return folder;
}

export async function programPath(name) {
  const beside = join((await findServerBinaries(null)).folder, name);
  return existsSync(beside) ? beside : name;
}
