import { randomUUID } from "node:crypto";
import { asc, inArray } from "drizzle-orm";
import { addRow } from "../db/statements.ts";
import type { Store } from "../db/store.ts";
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

export async function writeTrace(store: Store, merchantId: string, caseId: string, steps: TraceStep[]): Promise<void> {
  if (steps.length === 0) return;
  await store.withinTraces(merchantId, async (tx) => {
    for (const { sourceIds = [], tokens = 0, durationMs = 0, ...step } of steps) {
      const id = randomUUID();
      const sealed = tx.seal(traceSteps, id, { sourceIds });
      addRow(tx, traceSteps, { ...step, id, caseId, at: tx.now, tokens, durationMs: Math.round(durationMs), sealed });
    }
  });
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
