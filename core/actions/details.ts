import { createHash, randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Action } from "../approvals/records.ts";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import { actionDetails, type SealedRequest } from "./changes/tables.ts";

// A request that holds an address or a tax number is sealed with its case. Its proposal keeps only a fingerprint.

const fingerprintOf = (details: SealedRequest): string =>
  createHash("sha256").update(JSON.stringify(details)).digest("hex");

/** Save it once its proposal is submitted. */
export function seal(request: ConfirmableRequest): {
  fingerprint: string;
  save(tx: Tx, id: string, caseId: string): Promise<unknown>;
} {
  const details = { request, salt: randomBytes(16).toString("hex") };
  return {
    fingerprint: fingerprintOf(details),
    save: (tx, id, caseId) => addRow(tx, actionDetails, { id, caseId, sealed: tx.seal(actionDetails, id, details) }),
  };
}

/** What the customer confirmed. Null for a plain refund, and once a sealed request has gone with its case. */
export async function confirmedFor<Own = ConfirmableRequest>(
  tx: Tx,
  { id, terms }: Action,
): Promise<{ request: Own; fingerprint: string | null } | null> {
  const open = (terms as { request?: Own } | null)?.request;
  if (open || !terms) return open ? { request: open, fingerprint: null } : null;
  const [row] = await tx.select().from(actionDetails).where(eq(actionDetails.id, id));
  const details = row && tx.unseal(actionDetails, id, row.sealed);
  return details ? { request: details.request as Own, fingerprint: fingerprintOf(details) } : null;
}

export async function requestBehind<Own = ConfirmableRequest>(tx: Tx, action: Action): Promise<Own | null> {
  return (await confirmedFor<Own>(tx, action))?.request ?? null;
}

/** Stands in a button for what the customer was shown. */
export function tokenOf(shown: unknown): string {
  return createHash("sha256").update(JSON.stringify(shown)).digest("base64url").slice(0, 22);
}
