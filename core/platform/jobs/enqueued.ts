import { randomUUID } from "node:crypto";
import type { PgBoss } from "pg-boss";
import type { Tx } from "../db/store.ts";
import { type Job, type JobKind, keyOf, QUEUE_OF, type Queue } from "./jobs.ts";

/** This process's own worker, which takes a job sooner than a NOTIFY could reach another. */
export interface OwnWorker {
  /** False when it has no room for another job. */
  wake(queue: Queue): boolean;
  /** Keeps room for a job under the id that it will have. Null unless the job can have a head start now. */
  reserve(job: Job, id: string): Reservation | null;
}

export interface Reservation {
  begin(tx: Tx): Promise<void>;
  /** Runs the rest of a job that has begun and been committed, and otherwise gives its room back. */
  end(isCommitted: boolean): void;
}

/** A transaction that wakes more than these is a chore, and nobody is waiting for it. */
const HEAD_STARTS_MAX = 3;

// As the queue would leave a job that it had handed out: if its heartbeats stop, another worker takes it over.
// It fails on a unique index while another worker runs a job with the same key.
const ADD_AS_RUNNING = `insert into pgboss.job (id, name, data, singleton_key, state, started_on, heartbeat_on,
    policy, retry_limit, retry_delay, expire_seconds, deletion_seconds, heartbeat_seconds)
  select $1, name, $3::text::jsonb, $4, 'active', clock_timestamp(), clock_timestamp(),
    policy, retry_limit, retry_delay, expire_seconds, deletion_seconds, heartbeat_seconds
  from pgboss.queue where name = $2`;

/** The jobs that one transaction asks for. */
export class Enqueued {
  readonly queuesToWake = new Set<Queue>();
  readonly #waiting = new Map<string, { job: Job; notBefore?: Date }>();
  readonly #reservations: Reservation[] = [];

  add(job: Job, notBefore?: Date): void {
    this.#waiting.set(`${keyOf(job)}/${notBefore?.getTime()}`, { job, notBefore });
  }

  get hasHeadStarts(): boolean {
    return this.#reservations.length > 0;
  }

  /** Lets the worker claim what it can and do each job's first transaction as part of this one. */
  async giveHeadStarts(tx: Tx, worker: OwnWorker | null): Promise<void> {
    if (!worker || this.#waiting.size > HEAD_STARTS_MAX) return;
    // Delivery goes last, so that it finds what the other jobs' beginnings have to tell.
    for (const isItsTurn of [(kind: JobKind) => kind !== "deliver", (kind: JobKind) => kind === "deliver"]) {
      for (const [key, { job, notBefore }] of [...this.#waiting]) {
        const id = randomUUID();
        const reservation = !notBefore && isItsTurn(job.kind) && worker.reserve(job, id);
        if (!reservation) continue;
        this.#reservations.push(reservation);
        tx.alongside({ sql: ADD_AS_RUNNING, params: [id, QUEUE_OF[job.kind], JSON.stringify(job), keyOf(job)] });
        this.#waiting.delete(key);
        await reservation.begin(tx);
      }
    }
  }

  async queueTheRest(tx: Tx, boss: PgBoss): Promise<void> {
    const db = {
      async executeSql(sql: string, params: unknown[] = []) {
        tx.alongside({ sql, params });
        return { rows: [] };
      },
    };
    for (const { job, notBefore } of this.#waiting.values()) {
      // As a delay, because the queue goes by the database's clock and verbs by ours.
      const startAfter = notBefore && Math.max(0, Math.ceil((notBefore.getTime() - tx.now.getTime()) / 1000));
      await boss.send(QUEUE_OF[job.kind], job, { singletonKey: keyOf(job), startAfter, db });
      this.queuesToWake.add(QUEUE_OF[job.kind]);
    }
  }

  end(isCommitted: boolean): void {
    for (const reservation of this.#reservations) reservation.end(isCommitted);
  }
}
