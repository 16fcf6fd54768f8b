import { and, desc, eq, sql } from "drizzle-orm";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Paging } from "../values/paging.ts";
import { auditLog } from "./tables.ts";

/** A customer appears by their person id, which means nothing once they are erased. */
export type Actor = `staff:${string}` | `person:${string}` | `api:${string}` | "cli" | "system" | "agent";

export type AuditAction =
  | `merchant.${"created" | "settings_changed" | "secret_changed" | "key_issued" | "key_revoked"}`
  | `staff.${"saved" | "removed" | "signed_out"}`
  | `slack.${"installed" | "uninstalled" | "channel_bound" | "channel_unbound"}`
  | `policy.${"published" | "cancelled" | "retired"}`
  | `consent.${"granted" | "withdrawn"}`
  | `person.${"linked" | "unlinked" | "exported" | "erased"}`
  | `customer.${"code_issued" | "hold_placed" | "hold_lifted"}`
  | `order.${"return_received" | "delivery_recorded" | "imported" | "refunds_confirmed"}`
  | "order.dispatched_after_cancellation"
  | `order.${"corrected" | "moved" | "mapping_saved" | "mapping_removed"}`
  | `case.${"opened_by_staff" | "trace_opened" | "claimed" | "handed_back" | "closed"}`
  // These begin with the kind of action, such as `refund`.
  | `${string}.${"proposed" | "approved" | "rejected" | "withdrawn" | "voided" | "expired"}`
  | "refund.exported"
  | `payout.${"created" | "claimed" | "paid" | "failed"}`
  | "retention.swept"
  | "keys.rotated";

/** The log outlives erasure, so `detail` takes ids, codes and numbers, never anyone's words. */
export async function audit(
  tx: Tx,
  actor: Actor,
  action: AuditAction,
  subject: string,
  detail: Record<string, unknown> = {},
): Promise<void> {
  addRow(tx, auditLog, { at: tx.now, actor, action, subject, detail });
}

/** Newest first. A `kind` is what an action has before its dot. */
export function readAuditLog(
  tx: Tx,
  { kind, subject, limit, offset }: Paging & { kind?: string; subject?: string },
): Promise<(typeof auditLog.$inferSelect)[]> {
  const matching = and(
    kind ? sql`starts_with(${auditLog.action}, ${`${kind}.`})` : undefined,
    subject ? eq(auditLog.subject, subject) : undefined,
  );
  return tx.select().from(auditLog).where(matching).orderBy(desc(auditLog.id)).limit(limit).offset(offset);
}
