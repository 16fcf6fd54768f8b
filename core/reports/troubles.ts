import { and, eq, gte, ne, or } from "drizzle-orm";
import { lastVerification, type Verification } from "../approvals/reconciliation/verify.ts";
import { events } from "../cases/inbox/tables.ts";
import { type NoticeStatus, outbox } from "../cases/outbox/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { type FailedJob, listFailedJobs } from "../platform/jobs/failed-jobs.ts";

interface Failed {
  id: string;
  errorCode: string | null;
  at: Date;
}

export interface Troubles {
  notices: (Failed & { caseId: string | null; status: NoticeStatus })[];
  events: Failed[];
  jobs: FailedJob[];
  verification: Verification | undefined;
}

const SHOWN = 100;
/** With the back-off, about a minute of trying. */
const FAILURES_UNTIL_SHOWN = 6;

/** All that has failed for good and waits for an admin, and the posts that keep failing. */
export async function loadTroubles(tx: Tx): Promise<Troubles> {
  const isStuck = or(eq(outbox.status, "failed"), gte(outbox.failures, FAILURES_UNTIL_SHOWN));
  return {
    notices: await tx
      .select()
      .from(outbox)
      .where(and(ne(outbox.status, "done"), isStuck))
      .limit(SHOWN),
    events: await tx.select().from(events).where(eq(events.status, "failed")).limit(SHOWN),
    jobs: await listFailedJobs(tx),
    verification: await lastVerification(tx),
  };
}
