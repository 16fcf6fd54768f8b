import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { auditLog } from "./tables.ts";

/** A customer appears by their person id, which means nothing once they are erased. */
export type Actor = `staff:${string}` | `person:${string}` | `api:${string}` | "cli" | "system" | "agent";

/** Each needs a sentence on the audit page. */
export type AuditCode =
  | `merchant.${"created" | "settings_changed" | "secret_changed" | "key_issued" | "key_revoked"}`
  | `staff.${"saved" | "removed" | "signed_out" | "name_erased"}`
  | `slack.${"installed" | "uninstalled" | "channel_bound" | "channel_unbound"}`
  | `${"policy" | "procedure"}.${"published" | "cancelled" | "retired"}`
  | `policy.${"question_dismissed" | "question_relisted"}`
  | `consent.${"granted" | "withdrawn"}`
  | `person.${"linked" | "unlinked" | "exported" | "erased" | "request_settled"}`
  | `company.${"saved" | "removed" | "owner_set" | "noted" | "note_removed"}`
  | `customer.${"code_issued" | "hold_placed" | "hold_lifted"}`
  | `order.${"return_received" | "delivery_recorded" | "imported" | "refunds_confirmed" | "balance_confirmed"}`
  | `order.${"dispatched_after_cancellation" | "document_saved" | "document_removed"}`
  | `order.${"corrected" | "moved" | "mapping_saved" | "mapping_removed"}`
  | `case.${"opened_by_staff" | "trace_opened" | "claimed" | "handed_back" | "closed"}`
  | `case.${"assigned" | "unassigned" | "prioritised" | "tagged" | "noted" | "snoozed" | "replied" | "reopened"}`
  | `saved_reply.${"saved" | "removed"}`
  | `webhook.${"added" | "removed" | "replayed"}`
  | `shopify.${"connected" | "disconnected"}`
  | "refund.exported"
  | `payout.${"created" | "claimed" | "paid" | "failed"}`
  | `report.${"weekly_started" | "weekly_stopped" | "answer_dismissed" | "answer_relisted"}`
  | `report.${"scenario_saved" | "scenario_removed" | "scenarios_exported"}`
  | "retention.swept"
  | "catalogue.saved"
  | "company.channel_set"
  | "announcement.sent"
  | "announcement.stopped"
  | "prices.saved"
  | "prices.removed"
  | "audit.exported"
  | "keys.rotated";

/** In the log these follow the kind of action, as in `refund.proposed`. */
export type Step = "proposed" | "approved" | "rejected" | "withdrawn" | "voided" | "expired";

/** The log outlives erasure, so `detail` takes ids, codes and numbers, never anyone's words. */
export async function audit(
  tx: Tx,
  actor: Actor,
  action: AuditCode | `${string}.${Step}`,
  subject: string,
  detail: Record<string, unknown> = {},
): Promise<void> {
  await addRow(tx, auditLog, { at: tx.now, actor, action, subject, detail });
}
