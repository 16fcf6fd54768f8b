import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { inbox } from "../cases/inbox/tables.ts";
import { outbox } from "../cases/outbox/tables.ts";
import { caseReference } from "../cases/tables.ts";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId, sealed } from "../platform/db/columns.ts";
import { orders } from "../shop/tables.ts";
import type { DocumentKind } from "../wording/files.ts";
import type { MediaType } from "./media-types.ts";

/** A file is either case data, which goes with its case, or one of an order's documents. */
export const files = pgTable(
  "files",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference(),
    /** For what a customer sent: their message, and Slack's id for the file. */
    messageId: uuid().references(() => inbox.id, { onDelete: "cascade" }),
    slackId: text(),
    orderId: text(),
    kind: text().$type<DocumentKind>(),
    /** Only one that is `kept` has all its pieces. */
    status: text().$type<"due" | "kept">().notNull(),
    attempts: integer().notNull().default(0),
    /** Told from its first bytes, never from its name. */
    mediaType: text().$type<MediaType>(),
    size: integer().notNull().default(0),
    at: instant().notNull(),
    sealed: sealed<{ name: string; sha256?: string }>().notNull(),
  },
  (table) => [
    index().on(table.caseId),
    unique().on(table.messageId, table.slackId),
    index().on(table.merchantId, table.slackId),
    index().on(table.merchantId, table.orderId),
    index("files_due_index").on(table.merchantId).where(sql`${table.status} = 'due'`),
    foreignKey({
      name: "files_order",
      columns: [table.merchantId, table.orderId],
      foreignColumns: [orders.merchantId, orders.id],
    }).onDelete("cascade"),
    check("file_has_one_owner", sql`num_nonnulls(${table.caseId}, ${table.orderId}) = 1`),
    ownMerchantOnly(),
  ],
);

/** Contents are sealed a piece at a time, so that neither a download nor key rotation holds whole files in memory. */
export const filePieces = pgTable(
  "file_pieces",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    fileId: uuid()
      .notNull()
      .references(() => files.id, { onDelete: "cascade" }),
    position: integer().notNull(),
    /** In base64. */
    sealed: sealed<string>().notNull(),
  },
  (table) => [unique().on(table.fileId, table.position), ownMerchantOnly()],
);

/** A reply's file as Slack knows it. Committed before the file is shared, so that no retry shares a second copy. */
export const uploads = pgTable(
  "uploads",
  {
    merchantId: owningMerchant(),
    noticeId: uuid()
      .notNull()
      .references(() => outbox.id, { onDelete: "cascade" }),
    fileId: uuid().notNull(),
    slackId: text().notNull(),
    isShared: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.noticeId, table.fileId] }), ownMerchantOnly()],
);
