import { setTimeout as sleep } from "node:timers/promises";
import type { PgBoss } from "pg-boss";
import { connect, type Endpoint } from "../db/connection.ts";
import { errorCode, log } from "../telemetry/log.ts";
import { jobSeconds } from "../telemetry/metrics.ts";
import { type Job, type JobHandlers, keyOf, type Queue, queueOn } from "./jobs.ts";
import { giveWay } from "./right-of-way.ts";

const BATCH = 25;
const POLL_MS = 500;
/** Completions that hold nothing back are gathered, so that they keep out of the way of the jobs that follow. */
const COMPLETION_DELAY_MS = 250;
const HEARTBEAT_MS = 2000;
const RETRY_PAUSE_MS = 100;
const RETRY_PAUSE_MAX_MS = 10_000;
const FETCH_SETTINGS = {
  // The queue is often nearly empty when it is analysed, and a plan made for that must not scan it once it has grown.
  plan_cache_mode: "force_generic_plan",
  enable_seqscan: "off",
  enable_bitmapscan: "off",
  // A claim or a completion lost in a crash only makes a job run again, which every job allows.
  synchronous_commit: "off",
};

type Claim = { id: string; retryCount: number; data: Job };

export interface JobLoop {
  /** Says that a job has been added. False when it has no room for one. */
  wake(): boolean;
  /** Takes no more jobs, and waits for the running ones. */
  stop(): Promise<void>;
}

/** One fetch loop keeps many slow jobs in flight; pg-boss's own workers would each poll the database. */
export function startJobLoop(
  boss: PgBoss,
  { url, pooled, prepare }: Endpoint,
  queue: Queue,
  slots: number,
  handlers: JobHandlers,
): JobLoop {
  const running = new Map<Claim, Promise<void>>();
  // A pooler refuses these settings. Without them no plan may be kept, so nothing is prepared.
  const { $client: client } = connect(url, pooled ? { max: 1 } : { max: 1, prepare, connection: FETCH_SETTINGS });
  const db = queueOn(client);
  const finished: Claim[] = [];
  let fetching: Promise<void> | null = null;
  let wokenMeanwhile = false;
  let stopped = false;
  let completing: NodeJS.Timeout | undefined;
  let addedSinceFetch = 0;
  /** Until the fetches have brought just what was added, a job's end may let in another that waits behind its key. */
  let mayHoldBack = true;

  const report = (error: unknown): void => log.error({ queue, code: errorCode(error) }, "job queue unreachable");

  async function run(claim: Claim): Promise<void> {
    const { kind, merchantId, id } = claim.data;
    const finish = jobSeconds.startTimer({ kind });
    try {
      if (id === "all") await dropWaitingTwins(claim.data);
      await handlers[kind](merchantId, id);
      finish({ outcome: "done" });
    } catch (error) {
      finish({ outcome: "failed" });
      const code = errorCode(error);
      log.error({ kind, merchantId, id, code, attempt: claim.retryCount + 1 }, "job failed");
      // Backing off here, not in the queue, lets a crashed worker's jobs be retried at once.
      if (!stopped) await sleep(Math.min(RETRY_PAUSE_MS * 2 ** claim.retryCount, RETRY_PAUSE_MAX_MS));
      await boss.fail(queue, claim, { code });
      mayHoldBack = true;
      return;
    }
    finished.push(claim);
  }

  /** A job that looks at all of a merchant's records sees whatever its waiting twins were queued for. */
  async function dropWaitingTwins(job: Job): Promise<void> {
    const waiting = await boss.findJobs(queue, { key: keyOf(job), queued: true });
    const due = waiting.flatMap(({ id, startAfter, createdOn }) => (startAfter <= createdOn ? id : []));
    if (due.length > 0) await boss.deleteJob(queue, due);
  }

  /** Finished jobs are deleted, since the queue would count all that it keeps every few seconds. */
  async function completeFinished(): Promise<void> {
    clearTimeout(completing);
    completing = undefined;
    const claims = finished.splice(0);
    if (claims.length > 0) await boss.deleteJob(queue, claims, { db });
  }

  async function fetchAndRun(): Promise<void> {
    await giveWay();
    // First, since a finished job may be all that holds back the next with its key.
    if (mayHoldBack) await completeFinished();
    // This fetch will find whatever has been added until now.
    wokenMeanwhile = false;
    const added = addedSinceFetch;
    addedSinceFetch = 0;
    // The size is part of the statement's text, so each new one would be planned afresh.
    const batchSize = Math.min(BATCH, slots - running.size);
    const claims = await boss.fetch<Job>(queue, { batchSize, db });
    mayHoldBack = running.size + finished.length + claims.length > 0 && (mayHoldBack || claims.length !== added);
    wokenMeanwhile ||= claims.length === batchSize || claims.length < added || (mayHoldBack && finished.length > 0);
    for (const claim of claims) {
      const vacate = (): void => {
        running.delete(claim);
        completing ??= setTimeout(() => completeFinished().catch(report), COMPLETION_DELAY_MS);
        if (mayHoldBack || addedSinceFetch > 0) look();
      };
      running.set(claim, run(claim).catch(report).finally(vacate));
    }
  }

  function look(): boolean {
    if (stopped || running.size >= slots) return false;
    wokenMeanwhile = fetching !== null;
    fetching ??= fetchAndRun()
      .catch(report)
      .finally(() => {
        fetching = null;
        if (wokenMeanwhile) look();
      });
    return true;
  }

  const poll = setInterval(look, POLL_MS);
  const heartbeat = setInterval(() => {
    // A plan made for an empty queue reads every job, and would be kept until the next ANALYZE.
    if (!pooled) client`discard plans`.catch(report);
    if (stopped) completeFinished().catch(report);
    if (running.size > 0) boss.touch(queue, [...running.keys()]).catch(report);
  }, HEARTBEAT_MS);
  look();

  return {
    wake() {
      addedSinceFetch += 1;
      return look();
    },
    async stop() {
      stopped = true;
      clearInterval(poll);
      await fetching;
      await Promise.all(running.values());
      await completeFinished().catch(report);
      clearInterval(heartbeat);
      await client.end({ timeout: 5 });
    },
  };
}
