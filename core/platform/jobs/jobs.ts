import { PgBoss } from "pg-boss";
import type postgres from "postgres";
import { prepared } from "../db/connection.ts";
import { errorCode, log } from "../telemetry/log.ts";

/** Slow jobs have a queue of their own, so that intake and delivery never wait behind a model call. */
export const QUEUE_OF = {
  intake: "quick",
  deliver: "quick",
  recheck_order: "quick",
  recheck_refunds: "quick",
  redraw_case: "quick",
  resume_person: "quick",
  erase_traces: "quick",
  advance: "slow",
  pay: "slow",
  catch_up: "slow",
  tend: "slow",
  sweep: "slow",
  verify: "slow",
  schedule: "slow",
} as const;

export type JobKind = keyof typeof QUEUE_OF;
export type Queue = (typeof QUEUE_OF)[JobKind];
export const QUEUES: Queue[] = ["quick", "slow"];
export const WAKE_CHANNEL = "qinghe_jobs";

/** A wake-up: what to look at, never what was said. Jobs with the same kind and id run one at a time. */
export interface Job {
  kind: JobKind;
  merchantId: string;
  id: string;
}

export type JobHandlers = Record<JobKind, (merchantId: string, id: string) => Promise<void>>;

export function createBoss(url: string, role: "install" | "send" | "work"): PgBoss {
  const boss = new PgBoss({
    connectionString: url,
    max: 2,
    migrate: role === "install",
    supervise: role === "work",
    schedule: role === "work",
    registerInstance: false,
    superviseIntervalSeconds: 1,
    monitorIntervalSeconds: 1,
  });
  boss.on("error", (error) => log.error({ code: errorCode(error) }, "job queue error"));
  return boss;
}

export async function installQueues(url: string): Promise<void> {
  const boss = await createBoss(url, "install").start();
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
  await boss.stop({ graceful: false });
}

/** Runs the queue's statements on one of our own connections, where they are prepared once. */
export function queueOn(client: postgres.Sql): {
  executeSql(query: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
} {
  return { executeSql: async (query, values = []) => ({ rows: await prepared(client, query, values) }) };
}
