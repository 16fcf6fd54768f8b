import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { InputError } from "../../values/input-error.ts";
import { openPool } from "../db/connection.ts";
import { errorCode } from "../telemetry/log.ts";
import { Cluster } from "./cluster.ts";

const LOCK_RETRY_MS = 100;
const LOCK_RETRIES = 600;

export interface LocalServer {
  url: string;
  /** Stops the server, unless another Qinghe process still uses it. */
  leave(): Promise<void>;
}

/**
 * Joins the data folder's PostgreSQL, starting it if need be; the last to leave stops it. Each user's lease is a
 * file named for its process, so it outlasts a restart of the server, and a killed process stops counting at once.
 */
export async function joinLocalServer(dataDir: string): Promise<LocalServer> {
  const leases = join(dataDir, "leases");
  const lease = join(leases, `${process.pid}-${randomUUID()}`);
  return exclusively(dataDir, async () => {
    const cluster = new Cluster(dataDir);
    const url = await reach(cluster).catch(() => cluster.start().then(() => reach(cluster)));
    mkdirSync(leases, { recursive: true });
    writeFileSync(lease, "");
    const leave = async (): Promise<void> => {
      rmSync(lease, { force: true });
      for (const name of readdirSync(leases)) if (!isRunning(Number.parseInt(name, 10))) rmSync(join(leases, name));
      if (readdirSync(leases).length === 0 && cluster.url) await cluster.stop();
    };
    return { url, leave: () => exclusively(dataDir, leave) };
  });
}

async function reach({ url }: Cluster): Promise<string> {
  if (!url) throw new Error("The local PostgreSQL is not running");
  const pool = openPool(url, { max: 1, connect_timeout: 5 });
  await pool`select`.finally(() => pool.end({ timeout: 0 }));
  return url;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Runs `work` in one process at a time, making the data folder if need be. */
export async function exclusively<T>(dataDir: string, work: () => Promise<T>): Promise<T> {
  const release = await lockFolder(dataDir);
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Only another's lock is worth waiting for; the library's own retries would also wait out a read-only folder. */
async function lockFolder(dataDir: string): Promise<() => Promise<void>> {
  for (let retries = 0; retries < LOCK_RETRIES; retries++) {
    try {
      mkdirSync(dataDir, { recursive: true });
      return await lock(dataDir, { lockfilePath: join(dataDir, "lock"), stale: 5000 });
    } catch (error) {
      if (errorCode(error) !== "ELOCKED")
        throw new InputError(
          `Cannot write to the data folder ${dataDir} (${errorCode(error)}). Mend that, or set another QINGHE_DATA_DIR.`,
        );
      await sleep(LOCK_RETRY_MS);
    }
  }
  throw new InputError(`Another Qinghe process has kept ${dataDir} locked for a minute. Stop it, or try again.`);
}
