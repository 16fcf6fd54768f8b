import { index, integer, pgTable } from "drizzle-orm/pg-core";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId } from "../platform/db/columns.ts";

export const sweeps = pgTable(
  "sweeps",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    at: instant().notNull(),
    cases: integer().notNull(),
    events: integer().notNull(),
    traces: integer().notNull(),
  },
  (table) => [index().on(table.merchantId, table.at), ownMerchantOnly()],
);
