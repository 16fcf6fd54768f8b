import { boolean, foreignKey, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { companies } from "../../customers/tables.ts";
import { channels, owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId } from "../../platform/db/columns.ts";
import { orders } from "../../shop/tables.ts";
import type { Day } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { caseReference } from "../tables.ts";

/** Where a company is told things. It opens nothing to the channel's members. */
export const companyChannels = pgTable(
  "company_channels",
  {
    merchantId: owningMerchant(),
    companyId: text().notNull(),
    channelId: text()
      .notNull()
      .references(() => channels.id, { onDelete: "cascade", onUpdate: "cascade" }),
    language: text().$type<Language>().notNull(),
    getsNews: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.companyId] }),
    foreignKey({
      name: "company_channels_company",
      columns: [table.merchantId, table.companyId],
      foreignColumns: [companies.merchantId, companies.id],
    }).onDelete("cascade"),
    ownMerchantOnly(),
  ],
);

/** How an order that somebody follows stood when it was last looked at. News is the difference. */
export const followedOrders = pgTable(
  "followed_orders",
  {
    merchantId: owningMerchant(),
    orderId: text().notNull(),
    version: integer().notNull(),
    /** Null once it can no longer become late. */
    lookedOn: text().$type<Day>(),
    marks: text().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.orderId] }),
    foreignKey({
      name: "followed_orders_order",
      columns: [table.merchantId, table.orderId],
      foreignColumns: [orders.merchantId, orders.id],
    }).onDelete("cascade"),
    ownMerchantOnly(),
  ],
);

/** "Tell me when it ships." It is answered in its case, and goes with it. */
export const watches = pgTable(
  "watches",
  {
    merchantId: owningMerchant(),
    orderId: text().notNull(),
    caseId: caseReference().notNull(),
  },
  (table) => [primaryKey({ columns: [table.caseId, table.orderId] }), ownMerchantOnly()],
);

/** What staff wrote once for many accounts. */
export const announcements = pgTable(
  "announcements",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    author: text().notNull(),
    /** Either may be empty, and then every channel gets the other. */
    en: text().notNull(),
    zh: text().notNull(),
    channelIds: text().array().notNull(),
    /** How many of those, from the first, have been handed to the outbox. */
    queued: integer().notNull().default(0),
    at: instant().notNull(),
  },
  () => [ownMerchantOnly()],
);
