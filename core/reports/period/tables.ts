import { boolean, date, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { ownMerchantOnly } from "../../platform/db/columns.ts";

/** What a deleted case leaves for the reports. It has no id, no time of day, no words, and names no person. */
export const caseTotals = pgTable(
  "case_totals",
  {
    merchantId: owningMerchant(),
    day: date().notNull(),
    topic: text().notNull(),
    companyId: text(),
    outcome: text().notNull(),
    handOffReason: text(),
    firstReplySeconds: integer(),
    staffReplySeconds: integer(),
    resolutionSeconds: integer(),
    targetsMet: integer().notNull(),
    targetsMissed: integer().notNull(),
    satisfied: boolean(),
    tokens: integer().notNull(),
  },
  (table) => [index().on(table.merchantId, table.day), ownMerchantOnly()],
);

export const weeklySummaries = pgTable(
  "weekly_summaries",
  {
    merchantId: owningMerchant().primaryKey(),
    isOn: boolean().notNull(),
    /** The Monday of the last week that was summed up. */
    lastWeek: date(),
  },
  () => [ownMerchantOnly()],
);
