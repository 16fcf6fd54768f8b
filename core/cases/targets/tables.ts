import { sql } from "drizzle-orm";
import { bigint, index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId } from "../../platform/db/columns.ts";
import type { TargetKind } from "../../values/targets.ts";
import { caseReference } from "../tables.ts";

/** One run of one clock. A case has a `next_reply` for each time that its customer was left waiting again. */
export const caseTargets = pgTable(
  "case_targets",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    kind: text().$type<TargetKind>().notNull(),
    startedAt: instant().notNull(),
    /** Null while it is paused, as are `warnAt` and `dueAt` unless it has been missed. */
    runningSince: instant(),
    /** Business time used before `runningSince`. */
    spentMs: bigint({ mode: "number" }).notNull().default(0),
    warnAt: instant(),
    dueAt: instant(),
    /** The last thing that staff were told of it. Of a muted one they are told nothing. */
    alert: text().$type<"warned" | "escalated" | "muted">(),
    /** A miss is set when the time passes, and nothing undoes it. */
    outcome: text().$type<"met" | "missed">(),
    /** Who had the case when the outcome was settled. */
    staffId: text(),
    endedAt: instant(),
  },
  (table) => [
    index().on(table.caseId),
    uniqueIndex("case_targets_one_running").on(table.caseId, table.kind).where(sql`${table.endedAt} is null`),
    ownMerchantOnly(),
  ],
);

export type Target = typeof caseTargets.$inferSelect;
