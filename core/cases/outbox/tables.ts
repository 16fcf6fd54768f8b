import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, position, rowId, sealed } from "../../platform/db/columns.ts";
import { caseReference } from "../tables.ts";
import type { NoticeBody } from "./notice.ts";

export type NoticeStatus = "due" | "sending" | "done" | "held" | "failed";

export const outbox = pgTable(
  "outbox",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    /** Null for approval cards, which hold no case data and must stay true after an erasure. */
    caseId: caseReference(),
    position: position(),
    /** Notices in one lane leave in order. */
    lane: text().notNull(),
    /** The lane whose job delivers this one too, as a case's thread does its approval cards. */
    carrier: text(),
    type: text().$type<NoticeBody["type"]>().notNull(),
    status: text().$type<NoticeStatus>().notNull(),
    /** Rises with each redraw, so that one asked for during a send is not lost. */
    edition: integer().notNull().default(1),
    channel: text(),
    threadTs: text(),
    postedTs: text(),
    /** Set from just before a post until its outcome is known. */
    attemptedAt: instant(),
    attempts: integer().notNull().default(0),
    /** Attempts that went wrong. Waiting out a rate limit is not one. */
    failures: integer().notNull().default(0),
    /** The end of a wait, or of the lease of an attempt that is under way. */
    notBefore: instant(),
    errorCode: text(),
    released: boolean().notNull().default(false),
    cited: text().array().notNull().default([]),
    helpful: boolean(),
    at: instant().notNull(),
    sealed: sealed<NoticeBody>().notNull(),
  },
  (table) => [
    index().on(table.merchantId, table.lane, table.position),
    index("outbox_unsent_index")
      .on(table.merchantId, sql`coalesce(${table.carrier}, ${table.lane})`)
      .where(sql`${table.status} in ('due', 'sending')`),
    index().on(table.caseId),
    index().on(table.merchantId, table.status).where(sql`${table.status} <> 'done'`),
    index("outbox_unhelpful_index").on(table.merchantId, table.at).where(sql`not ${table.helpful}`),
    ownMerchantOnly(),
  ],
);
