import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { findServerBinaries } from "../../../core/platform/local-server/server-binaries.ts";
import { onServer } from "../postgres.ts";

// Both are for a throwaway server that no other test is using.

async function folderOf({ url }) {
  return (await onServer(url, "show data_directory"))[0].data_directory;
}

/** With no clean shutdown, so that the server recovers as after a crash. */
export async function restartPostgres(postgres) {
  const folder = await folderOf(postgres);
  const { uid, gid } = statSync(folder);
  const args = ["restart", "-w", "-t", "300", "-m", "immediate", "-D", folder, "-l", join(folder, "../server.log")];
  const program = join((await findServerBinaries(null)).folder, "pg_ctl");
  const [code] = await once(spawn(program, args, { uid, gid, cwd: "/", stdio: "ignore" }), "exit");
  if (code !== 0) throw new Error(`pg_ctl restart ended with ${code}`);
}

function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** Connections stay open and nothing answers. The parent is stopped first, so that it starts no further child. */
export async function pausePostgres(postgres, ms) {
  const parent = Number.parseInt(readFileSync(join(await folderOf(postgres), "postmaster.pid"), "utf8"), 10);
  const stopped = [parent];
  try {
    signal(parent, "SIGSTOP");
    const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid="]);
    for (const [, pid, ppid] of stdout.matchAll(/(\d+) +(\d+)/g))
      if (Number(ppid) === parent) stopped.push(Number(pid));
    for (const pid of stopped) signal(pid, "SIGSTOP");
    await sleep(ms);
  } finally {
    for (const pid of stopped) signal(pid, "SIGCONT");
  }
}
