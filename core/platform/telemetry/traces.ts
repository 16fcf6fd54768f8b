import { randomUUID } from "node:crypto";
import { asc, inArray } from "drizzle-orm";
import { APP_ROLE, TRACE_ROLE } from "../db/columns.ts";
import { actingAs } from "../db/roles.ts";
import type { Store, Tx } from "../db/store.ts";
import { traceSteps } from "../db/tables.ts";

/** Codes, ids and numbers only: never message text or the contents of a record. */
export interface TraceStep {
  step: "prepare" | "model" | "tool" | "check" | "conclude";
  tool?: string | null;
  outcome: string;
  sourceIds?: string[];
  tokens?: number;
  durationMs?: number;
}

export type SavedTraceStep = Omit<typeof traceSteps.$inferSelect, "sealed"> & { sourceIds: string[] };

const ADD_STEPS = `insert into trace.steps (at, case_id, id, step, tool, outcome, tokens, duration_ms, sealed)
  select $1, $2, * from json_to_recordset($3::text::json)
    as given (id uuid, step text, tool text, outcome text, tokens int, "durationMs" int, sealed text)`;

/** Goes with the commit of what it tells of, under the role for traces. */
export function traceWithCommit(tx: Tx, caseId: string, steps: TraceStep[]): void {
  const rows = steps.map(({ sourceIds = [], tokens = 0, durationMs = 0, ...step }) => {
    const id = randomUUID();
    return { ...step, id, tokens, durationMs: Math.round(durationMs), sealed: tx.seal(traceSteps, id, { sourceIds }) };
  });
  tx.alongside(actingAs(TRACE_ROLE, tx.merchantId));
  tx.alongside({ sql: ADD_STEPS, params: [tx.now.toISOString(), caseId, JSON.stringify(rows)] });
  tx.alongside(actingAs(APP_ROLE, tx.merchantId));
}

export function readTraces(store: Store, merchantId: string, caseIds: string[]): Promise<SavedTraceStep[]> {
  return store.withinTraces(merchantId, async (tx) => {
    const rows = await tx
      .select()
      .from(traceSteps)
      .where(inArray(traceSteps.caseId, caseIds))
      .orderBy(asc(traceSteps.at), asc(traceSteps.position));
    return rows.map(({ sealed, ...row }) => ({ ...row, ...tx.unseal(traceSteps, row.id, sealed) }));
  });
}

export function deleteTraces(store: Store, merchantId: string, caseIds: string[]): Promise<number> {
  return store.withinTraces(merchantId, async (tx) => {
    const { count } = await tx.delete(traceSteps).where(inArray(traceSteps.caseId, caseIds));
    return count;
  });
}
