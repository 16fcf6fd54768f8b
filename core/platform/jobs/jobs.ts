import { PgBoss } from "pg-boss";
import type postgres from "postgres";
import { openPool, prepared } from "../db/connection.ts";
import { errorCode, log } from "../telemetry/log.ts";

/**
 * Slow jobs have a queue of their own, so that intake and delivery never wait behind a model call. Queued jobs and
 * schedules store these names, so they stay: `tend` is the minute checks, and `pay` carries out any action.
 */
export const QUEUE_OF = {
  intake: "quick",
  deliver: "quick",
  end_wait: "quick",
  recheck_order: "quick",
  recheck_refunds: "quick",
  redraw_case: "quick",
  resume_person: "quick",
  erase_traces: "quick",
  announce: "quick",
  order_news: "slow",
  advance: "slow",
  read_before_card: "slow",
  pay: "slow",
  send_webhooks: "slow",
  sync_shop: "slow",
  read_shop_order: "slow",
  catch_up: "slow",
  fetch_file: "slow",
  retime_cases: "slow",
  tend: "slow",
  sweep: "slow",
  verify: "slow",
  schedule: "slow",
} as const;

export type JobKind = keyof typeof QUEUE_OF;
export type Queue = (typeof QUEUE_OF)[JobKind];
export const QUEUES: Queue[] = ["quick", "slow"];
export const WAKE_CHANNEL = "qinghe_jobs";
const JSON_TYPE = 114;
const JSONB_TYPE = 3802;

/** A wake-up: what to look at, never what was said. Jobs with the same kind and id run one at a time. */
export interface Job {
  kind: JobKind;
  merchantId: string;
  id: string;
}

export function keyOf({ kind, merchantId, id }: Job): string {
  return `${kind}/${merchantId}/${id}`;
}

export type JobHandlers = Record<JobKind, (merchantId: string, id: string) => Promise<void>>;

/** pg-boss runs on our driver, because its own reads `sslmode` and the rest of a URL differently. */
export function openQueuePool(url: string): postgres.Sql {
  // It passes JSON both as text and as objects, and leaves out values that are null.
  const serialize = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const json = { to: JSON_TYPE, from: [JSON_TYPE, JSONB_TYPE], serialize, parse: JSON.parse };
  return openPool(url, { max: 3, types: { json }, transform: { undefined: null } });
}

/** Some of the queue's statements are scripts with a BEGIN of their own, which must not be left open in the pool. */
async function runScript(pool: postgres.Sql, text: string, values: unknown[] = []): Promise<{ rows: unknown[] }> {
  const connection = await pool.reserve();
  try {
    return { rows: (await connection.unsafe(text, values as never[])).flat() };
  } catch (error) {
    await connection`rollback`.catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

export function createBoss(pool: postgres.Sql, role: "install" | "send" | "work"): PgBoss {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => runScript(pool, text, values) },
    migrate: role === "install",
    supervise: role === "work",
    schedule: role === "work",
    registerInstance: false,
    // Each pass finds the jobs of dead workers, and counts all the others.
    superviseIntervalSeconds: 3,
    monitorIntervalSeconds: 2,
    monitorVacuum: false,
  });
  boss.on("error", (error) => log.error({ code: errorCode(error) }, "job queue error"));
  return boss;
}

export async function installQueues(url: string): Promise<void> {
  const pool = openQueuePool(url);
  const boss = createBoss(pool, "install");
  try {
    await boss.start();
    for (const queue of QUEUES) {
      // "singleton" rather than strict order: inboxes keep the order, and a failed job must not block its case.
      await boss.createQueue(queue, {
        policy: "singleton",
        heartbeatSeconds: 10,
        retryLimit: 8,
        expireInSeconds: 3600,
        deleteAfterSeconds: 24 * 3600,
      });
    }
  } finally {
    await boss.stop({ graceful: false });
    await pool.end();
  }
}

/** Runs the queue's statements on one of our own connections, where they are prepared once. */
export function queueOn(client: postgres.Sql): {
  executeSql(query: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
} {
  return { executeSql: async (query, values = []) => ({ rows: await prepared(client, query, values) }) };
}
