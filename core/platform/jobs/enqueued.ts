import type { PgBoss } from "pg-boss";
import type { Tx } from "../db/store.ts";
import { type Job, keyOf, QUEUE_OF, type Queue } from "./jobs.ts";

/** The jobs that one transaction asks for. Each is added once, together with the commit. */
export class Enqueued {
  readonly #jobs = new Map<string, { job: Job; notBefore?: Date }>();

  add(job: Job, notBefore?: Date): void {
    this.#jobs.set(`${keyOf(job)}/${notBefore?.getTime()}`, { job, notBefore });
  }

  /** The queue of each. */
  get queues(): Queue[] {
    return [...this.#jobs.values()].map(({ job }) => QUEUE_OF[job.kind]);
  }

  async sendWithCommit(tx: Tx, boss: PgBoss): Promise<void> {
    const db = {
      async executeSql(sql: string, params: unknown[] = []) {
        tx.alongside({ sql, params });
        return { rows: [] };
      },
    };
    for (const { job, notBefore } of this.#jobs.values()) {
      // As a delay, because the queue goes by the database's clock and verbs by ours.
      const startAfter = notBefore && Math.max(0, Math.ceil((notBefore.getTime() - tx.now.getTime()) / 1000));
      await boss.send(QUEUE_OF[job.kind], job, { singletonKey: keyOf(job), startAfter, db });
    }
  }
}
