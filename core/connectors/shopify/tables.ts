import { boolean, index, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly } from "../../platform/db/columns.ts";
import type { Language } from "../../values/language.ts";
import type { Grants } from "./grants.ts";

/** A merchant's connected shop, and how far its sync has come. The credentials are among the secrets. */
export const shopifyConnections = pgTable(
  "shopify_connections",
  {
    merchantId: owningMerchant().primaryKey(),
    domain: text().notNull(),
    grants: jsonb().$type<Grants>().notNull(),
    takesTestOrders: boolean().notNull(),
    /** The id up to which a listing of every order has come, while one is under way. */
    listedUpTo: text(),
    listedAt: instant(),
    /** Orders that changed before this have been noticed. */
    polledAt: instant().notNull(),
    /** When products and companies were last read whole, and the products that the shop then had. */
    surveyedAt: instant(),
    productIds: text().array().notNull().default([]),
    /** When nothing was last left to read. Null until the first sync ends. */
    syncedAt: instant(),
    /** Why the shop cannot be read at present. */
    trouble: text(),
    /** Where Shopify has agreed to send webhooks. */
    webhookUrl: text(),
  },
  () => [ownMerchantOnly()],
);

/** Every order that the shop has listed, by its id there. Those that are due are the sync's queue. */
export const shopifyOrders = pgTable(
  "shopify_orders",
  {
    merchantId: owningMerchant(),
    id: text().notNull(),
    name: text().notNull(),
    /** Ours. Null until it has been saved, and for a test order that is left out. */
    orderId: text(),
    /** Shopify's own time for the version that was last read. */
    updatedAt: instant(),
    readAt: instant(),
    dueAt: instant(),
    /** Why the last attempt saved nothing. */
    fault: jsonb().$type<Record<Language, string>>(),
  },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.id] }),
    index().on(table.merchantId, table.dueAt),
    ownMerchantOnly(),
  ],
);

export type Connection = typeof shopifyConnections.$inferSelect;
export type ListedOrder = typeof shopifyOrders.$inferSelect;
