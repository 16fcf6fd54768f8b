import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { owningPerson } from "../customers/tables.ts";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId, sealed } from "../platform/db/columns.ts";
import type { Language } from "../values/language.ts";
import type { Priority } from "../values/priority.ts";
import type { TargetKind } from "../values/targets.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { LooseEnd } from "../wording/staff/loose-ends.ts";
import type { Activity, Phase, RefundStage } from "./phase.ts";
import { workingOrder } from "./queue/working-order.ts";

export const cases = pgTable(
  "cases",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    personId: owningPerson(),
    /** Rises with every new message and every save; a worker that holds an older one may not write. */
    version: integer().notNull().default(0),
    phase: text().$type<Phase>().notNull(),
    activity: text().$type<Activity>(),
    refundStage: text().$type<RefundStage>(),
    procedure: text(),
    /** What reports file it under: a procedure, or the reason for which it went to staff. */
    topic: text(),
    language: text().$type<Language>().notNull(),
    /** Where replies go: under the person's latest message. Null for a case at the terminal. */
    channel: text(),
    threadTs: text(),
    directChannel: text(),
    handOffReason: text().$type<HandOffReason>(),
    handedOffAt: instant(),
    chasedAt: instant(),
    /** The assignee. While set, the bot stays silent, apart from refund outcomes. */
    claimedBy: text(),
    priority: text().$type<Priority>().notNull().default("normal"),
    snoozedUntil: instant(),
    /** The oldest hand-off or customer's message that staff have not answered. */
    awaitsStaffSince: instant(),
    /** Staff's last reply, while the customer has not written since. */
    awaitsCustomerSince: instant(),
    firstStaffReplyAt: instant(),
    staffReplies: integer().notNull().default(0),
    /** When the nearest target falls due. */
    dueAt: instant(),
    dueTarget: text().$type<TargetKind>(),
    /** How far the chasing of a customer who has not answered staff has gone. */
    silence: text().$type<"awaited" | "nudged">(),
    /** When a warning, an escalation, a reminder or a nudge is next due. */
    checkAt: instant(),
    /** What the agent left open. It stays when staff dismiss it, since that settles nothing. */
    looseEnd: text().$type<LooseEnd>(),
    /** From when staff see it among the loose ends. */
    looseAt: instant(),
    awaitingLink: boolean().notNull().default(false),
    /** Any change clears it, and the minute's check then indexes the case's words again. */
    isIndexed: boolean().notNull().default(false),
    /** Whether its day's stored facts are true of it. Triggers clear it, and only `countChangedDays` sets it. */
    isCounted: boolean().notNull().default(false),
    openedAt: instant().notNull(),
    firstReplyAt: instant(),
    activeAt: instant().notNull(),
    /** The last answer or outcome that the customer was given. Housekeeping does not move it. */
    answeredAt: instant(),
    closedAt: instant(),
    /** The person's answer when they were asked, at its end, how it went. */
    satisfied: boolean(),
    /** What the model has used on it. */
    tokens: integer().notNull().default(0),
    /** The agent's saved state, whose shape is the agent's business. */
    sealed: sealed<unknown>(),
  },
  (table) => [
    index().on(table.personId),
    // With the id, a search can walk it without reading the cases.
    index().on(table.merchantId, table.activeAt, table.id),
    index().on(table.merchantId, table.phase, table.activeAt),
    index().on(table.merchantId, table.openedAt),
    index("cases_with_staff_index")
      .on(table.merchantId, table.claimedBy, table.dueAt)
      .where(sql`${table.handOffReason} is not null`),
    index("cases_queue_index")
      .on(table.merchantId, ...workingOrder(table))
      .where(sql`${table.handOffReason} is not null and ${table.snoozedUntil} is null`),
    index("cases_queue_by_assignee_index")
      .on(table.merchantId, table.claimedBy, ...workingOrder(table))
      .where(sql`${table.handOffReason} is not null and ${table.snoozedUntil} is null`),
    index().on(table.merchantId, table.dueAt).where(sql`${table.dueAt} is not null`),
    index("cases_unindexed_index").on(table.merchantId, table.activeAt).where(sql`not ${table.isIndexed}`),
    index("cases_uncounted_index").on(table.merchantId, table.openedAt).where(sql`not ${table.isCounted}`),
    index().on(table.merchantId, table.checkAt).where(sql`${table.checkAt} is not null`),
    index().on(table.merchantId, table.looseAt).where(sql`${table.looseAt} is not null`),
    index().on(table.merchantId, table.snoozedUntil).where(sql`${table.snoozedUntil} is not null`),
    index().on(table.merchantId, table.awaitsCustomerSince).where(sql`${table.awaitsCustomerSince} is not null`),
    ownMerchantOnly(),
  ],
);

export const caseReference = () => uuid().references(() => cases.id, { onDelete: "cascade" });

export type Case = typeof cases.$inferSelect;
