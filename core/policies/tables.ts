import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  customType,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId } from "../platform/db/columns.ts";
import type { PolicyDocument } from "./revisions/document.ts";

/** A policy is the series of revisions that share a `policyId`. A trigger keeps published ones from changing. */
export const revisions = pgTable(
  "policy_revisions",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    policyId: text().notNull(),
    number: integer().notNull(),
    status: text().$type<"draft" | "published" | "cancelled">().notNull(),
    document: jsonb().$type<PolicyDocument>().notNull(),
    hasRules: boolean().notNull(),
    /** Counts saves of a draft, so that one editor cannot overwrite another. */
    edition: integer().notNull().default(1),
    effectiveAt: instant(),
    forEarlierOrders: boolean().notNull().default(false),
    retiredAt: instant(),
    savedAt: instant().notNull(),
    savedBy: text().notNull(),
  },
  (table) => [
    unique().on(table.merchantId, table.policyId, table.number),
    uniqueIndex("one_draft_per_policy").on(table.merchantId, table.policyId).where(sql`${table.status} = 'draft'`),
    check("published_has_date", sql`${table.status} = 'draft' or ${table.effectiveAt} is not null`),
    ownMerchantOnly(),
  ],
);

export type Revision = typeof revisions.$inferSelect;

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** What the search model made of a published passage. A row can always be computed again. */
export const passageVectors = pgTable(
  "passage_vectors",
  {
    merchantId: owningMerchant(),
    /** Of the model and the text, so a new revision pays only for the passages that it changes. */
    digest: text().notNull(),
    vectors: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.digest] }), ownMerchantOnly()],
);
