import { sql } from "drizzle-orm";
import type { Store, Tx } from "../db/store.ts";
import { type JobKind, QUEUE_OF } from "./jobs.ts";

export type FailedJob = { id: string; kind: JobKind; subject: string; code: string | null };

/** Jobs that have used up their retries. The queue has no row-level security, so the merchant is named here. */
export function listFailedJobs(tx: Tx): Promise<FailedJob[]> {
  return tx.execute<FailedJob>(sql`
    select id, data->>'kind' as kind, data->>'id' as subject, output->>'code' as code from pgboss.job
    where state = 'failed' and data->>'merchantId' = ${tx.merchantId} order by completed_on desc limit 100`);
}

export async function retryJob(store: Store, merchantId: string, id: string): Promise<void> {
  const job = (await store.within(merchantId, listFailedJobs)).find((failed) => failed.id === id);
  if (!job) return;
  await store.within(merchantId, (tx) => tx.enqueue(job.kind, job.subject));
  await store.boss.deleteJob(QUEUE_OF[job.kind], id);
}
