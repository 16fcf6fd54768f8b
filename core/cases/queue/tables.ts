import { pgTable, text, unique } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { ownMerchantOnly, rowId } from "../../platform/db/columns.ts";

/** The merchant's own stock phrases. Like policy, they are about nobody, and so are not sealed. */
export const savedReplies = pgTable(
  "saved_replies",
  { id: rowId(), merchantId: owningMerchant(), title: text().notNull(), en: text(), zh: text() },
  (table) => [unique().on(table.merchantId, table.title), ownMerchantOnly()],
);

export type SavedReply = typeof savedReplies.$inferSelect;
