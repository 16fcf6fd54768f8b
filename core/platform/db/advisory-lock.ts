import { setTimeout as sleep } from "node:timers/promises";
import { openPool } from "./connection.ts";

const RETRY_MS = 100;

/**
 * Runs `work` in one process at a time. An open transaction holds the lock, since a pooler would leave a session's
 * on a connection that others share. Those who wait hold no connection, so they cannot starve the one at work.
 */
export async function withAdvisoryLock<T>(url: string, name: string, work: () => Promise<T>): Promise<T> {
  const pool = openPool(url, { max: 1 });
  try {
    for (; ; await sleep(RETRY_MS)) {
      const done = await pool.begin(async (tx) => {
        const [lock] = await tx`select pg_try_advisory_xact_lock(hashtext(${name})) as taken`;
        await tx`set local idle_in_transaction_session_timeout = 0`;
        return lock?.taken ? { result: await work() } : null;
      });
      if (done) return done.result;
    }
  } finally {
    await pool.end();
  }
}
