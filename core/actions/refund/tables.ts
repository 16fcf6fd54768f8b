import { boolean, index, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { originatingCase } from "../../approvals/tables.ts";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId } from "../../platform/db/columns.ts";
import { revisions } from "../../policies/tables.ts";
import type { Quote, QuoteInputs } from "./quoting/quote.ts";

export const quotes = pgTable(
  "quotes",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    orderId: text().notNull(),
    caseId: originatingCase(),
    revisionId: uuid().references(() => revisions.id),
    /** Whether the customer asked for the refund, rather than about it. */
    requested: boolean().notNull(),
    inputs: jsonb().$type<QuoteInputs>().notNull(),
    result: jsonb().$type<Quote>().notNull(),
    at: instant().notNull(),
  },
  (table) => [
    index().on(table.merchantId, table.orderId),
    index().on(table.merchantId, table.at),
    index().on(table.caseId),
    ownMerchantOnly(),
  ],
);
