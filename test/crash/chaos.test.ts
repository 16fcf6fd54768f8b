import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findServerBinaries } from "../../core/platform/local-server/server-binaries.ts";
import { runChaos } from "../support/chaos.ts";
import { onServer, startPostgres } from "../support/postgres.ts";

test("promises 8 and 11: nothing is unapproved, doubled or forgotten through kills and a restart of PostgreSQL", async () => {
  const { details, stop } = await startPostgres();
  onTestFinished(stop);
  const restartPostgres = async () => {
    const [{ data_directory: folder }] = await onServer(details.url, "show data_directory");
    const { uid, gid } = statSync(folder);
    const args = ["restart", "-w", "-m", "immediate", "-D", folder, "-l", join(folder, "../server.log")];
    const [code] = await once(
      spawn(join((await findServerBinaries(null)).folder, "pg_ctl"), args, { uid, gid, cwd: "/", stdio: "ignore" }),
      "exit",
    );
    expect(code).toBe(0);
  };
  const result = await runChaos(details, { cases: 80, kills: 6, midway: restartPostgres });
  expect(result).toMatchObject({ died: [], unapproved: 0, doubled: 0, forgotten: 0, unanswered: 0, told_twice: 0 });
  expect(result.stripe_refunds).toBeGreaterThan(30);
}, 480_000);
