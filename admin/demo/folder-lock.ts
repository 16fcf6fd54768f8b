import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { InputError } from "../../core/values/input-error.ts";

/** A killed demo's lock lapses after this long, and the next start waits that out. */
const STALE_MS = 3000;

/** Two demos on one folder would share its jobs, and each post to a Slack that the other cannot see. */
export async function lockDemoFolder(dataDir: string): Promise<() => Promise<void>> {
  mkdirSync(dataDir, { recursive: true });
  let isHeld = true;
  const release = await lock(join(dataDir, "demo"), {
    realpath: false,
    stale: STALE_MS,
    retries: { retries: 50, minTimeout: 100, maxTimeout: 100 },
    onCompromised(error) {
      isHeld = false;
      log.warn({ code: errorCode(error) }, "the demo lost the lock on its folder");
    },
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ELOCKED") throw error;
    throw new InputError(`A demo is already running on ${dataDir}. Stop it, or use another QINGHE_DATA_DIR.`);
  });
  return async () => {
    if (isHeld) await release();
  };
}
