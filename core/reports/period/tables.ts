import { boolean, date, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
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

/**
 * The facts of all the cases opened on a day, packed into one row, because PostgreSQL cannot work out 100,000 rows
 * in the time that a page may take. It is only a copy: a day that has no row is counted from its cases.
 */
export const dayFacts = pgTable(
  "day_facts",
  {
    merchantId: owningMerchant(),
    day: date().notNull(),
    timeZone: text().notNull(),
    /** See `Bundle`. */
    bundles: json().notNull(),
    /** In the bundles' order, between commas. A deleted case's is empty. */
    caseIds: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.day] }), ownMerchantOnly()],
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
