import { randomUUID } from "node:crypto";
import { asc, inArray } from "drizzle-orm";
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

type Batch = { traces: [caseId: string, steps: TraceStep[]][]; written: Promise<void>; hasBegun: boolean };

/** The latest batch of each merchant that has not yet been written. */
const batchesOn = new WeakMap<Store, Map<string, Batch>>();

/** Traces that arrive while a write is under way share the next one, so a rush costs few transactions. */
export function writeTrace(store: Store, merchantId: string, caseId: string, steps: TraceStep[]): Promise<void> {
  const batches = batchesOn.get(store) ?? new Map<string, Batch>();
  batchesOn.set(store, batches);
  const latest = batches.get(merchantId);
  if (latest && !latest.hasBegun) {
    latest.traces.push([caseId, steps]);
    return latest.written;
  }
  const write = async (): Promise<void> => {
    await latest?.written.catch(() => {});
    batch.hasBegun = true;
    await store
      .withinTraces(merchantId, async (tx) => addTraces(tx, batch.traces))
      .finally(() => batches.get(merchantId) === batch && batches.delete(merchantId));
  };
  const batch: Batch = { traces: [[caseId, steps]], written: write(), hasBegun: false };
  batches.set(merchantId, batch);
  return batch.written;
}

const ADD_STEPS = `insert into trace.steps (at, id, case_id, step, tool, outcome, tokens, duration_ms, sealed)
  select $1, * from json_to_recordset($2::text::json)
    as given (id uuid, "caseId" uuid, step text, tool text, outcome text, tokens int, "durationMs" int, sealed text)`;

function addTraces(tx: Tx, traces: Batch["traces"]): void {
  const rows = traces.flatMap(([caseId, steps]) =>
    steps.map(({ sourceIds = [], tokens = 0, durationMs = 0, ...step }) => {
      const id = randomUUID();
      const sealed = tx.seal(traceSteps, id, { sourceIds });
      return { ...step, id, caseId, tokens, durationMs: Math.round(durationMs), sealed };
    }),
  );
  tx.alongside({ sql: ADD_STEPS, params: [tx.now.toISOString(), JSON.stringify(rows)] });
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
