import { createHash, randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Action } from "../approvals/records.ts";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import { actionDetails, type SealedRequest } from "./changes/tables.ts";

// A request that holds an address or a tax number is sealed with its case. Its proposal keeps only a fingerprint.

export function salted<Own extends ConfirmableRequest>(request: Own): SealedRequest<Own> {
  return { request, salt: randomBytes(16).toString("hex") };
}

export function fingerprintOf(details: SealedRequest | null): string | null {
  return details && createHash("sha256").update(JSON.stringify(details)).digest("hex");
}

export async function saveDetails(tx: Tx, id: string, caseId: string, details: SealedRequest): Promise<void> {
  await addRow(tx, actionDetails, { id, caseId, sealed: tx.seal(actionDetails, id, details) });
}

export async function sealedDetailsOf(tx: Tx, id: string): Promise<SealedRequest | null> {
  const [row] = await tx.select().from(actionDetails).where(eq(actionDetails.id, id));
  return row ? tx.unseal(actionDetails, id, row.sealed) : null;
}

/** What the customer confirmed. Null for a plain refund, and once a sealed request has gone with its case. */
export async function requestBehind(tx: Tx, { id, terms }: Action): Promise<ConfirmableRequest | null> {
  const open = (terms as { request?: ConfirmableRequest } | null)?.request;
  return terms && (open ?? (await sealedDetailsOf(tx, id))?.request ?? null);
}

/** Stands in a button for what the customer was shown. */
export function tokenOf(shown: unknown): string {
  return createHash("sha256").update(JSON.stringify(shown)).digest("base64url").slice(0, 22);
}
