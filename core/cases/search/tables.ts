import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { ownMerchantOnly } from "../../platform/db/columns.ts";
import { caseReference } from "../tables.ts";

/**
 * A blind index: each case's words as keyed hashes. Row-level security keeps `@>` from using an index, so it is
 * searched through the function `cases_with_words`, which keeps to the transaction's merchant by itself.
 */
export const caseWords = pgTable(
  "case_words",
  {
    caseId: caseReference().primaryKey(),
    merchantId: owningMerchant(),
    /** The case key from which the hashes' key was derived. */
    keyId: text().notNull(),
    hashes: integer().array().notNull(),
  },
  (table) => [index().using("gin", table.hashes), ownMerchantOnly()],
);
