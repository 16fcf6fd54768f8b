import { eq } from "drizzle-orm";
import { lastVerification, type Verification } from "../approvals/reconciliation/verify.ts";
import { events, outbox } from "../cases/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { type FailedJob, listFailedJobs } from "../platform/jobs/failed-jobs.ts";

interface Failed {
  id: string;
  errorCode: string | null;
  at: Date;
}

export interface Troubles {
  notices: (Failed & { caseId: string | null })[];
  events: Failed[];
  jobs: FailedJob[];
  verification: Verification | undefined;
}

const SHOWN = 100;

/** All that has failed for good, and waits for an admin. */
export async function loadTroubles(tx: Tx): Promise<Troubles> {
  return {
    notices: await tx.select().from(outbox).where(eq(outbox.status, "failed")).limit(SHOWN),
    events: await tx.select().from(events).where(eq(events.status, "failed")).limit(SHOWN),
    jobs: await listFailedJobs(tx),
    verification: await lastVerification(tx),
  };
}
