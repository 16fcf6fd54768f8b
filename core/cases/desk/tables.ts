import { index, pgTable, text } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, position, rowId, sealed } from "../../platform/db/columns.ts";
import { caseReference } from "../tables.ts";

export type DeskNoteKind =
  | "handed_off"
  | "claimed"
  | "assigned"
  | "unassigned"
  | "prioritised"
  | "tagged"
  | "noted"
  | "snoozed"
  | "woken"
  | "dismissed"
  | "handed_back"
  | "closed"
  | "reopened";

export type NoteKind =
  DeskNoteKind | "agent" | "data_request" | "data_request_settled" | "rejection" | "reason" | "exception";

/** The case's internal journal. Nothing in it reaches the customer or a prompt. */
export const notes = pgTable(
  "notes",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    position: position(),
    kind: text().$type<NoteKind>().notNull(),
    actor: text().notNull(),
    /** A hand-off's reason, an assignee, a priority, a snooze's end, a data request's kind or a proposal's id. */
    about: text(),
    at: instant().notNull(),
    sealed: sealed<string>(),
  },
  (table) => [index().on(table.caseId), index().on(table.merchantId, table.kind, table.at), ownMerchantOnly()],
);
