import { sql } from "drizzle-orm";
import { bigint, boolean, check, date, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, merchantId, minorUnits, ownMerchantOnly, rowId } from "../platform/db/columns.ts";
import type { Language } from "../values/language.ts";
import type { ModelTrouble } from "../wording/staff/model-trouble.ts";
import type { Settings } from "./settings.ts";

export const RIGHTS = ["read_cases", "read_traces", "edit_policy", "approve", "approve_orders", "administer"] as const;
export type Right = (typeof RIGHTS)[number];

export const CHANNEL_MODES = ["all", "mentions", "shadow", "off"] as const;
export type ChannelMode = (typeof CHANNEL_MODES)[number];

/** The latest stretch of failed calls to the model. */
export interface TroubleSpell {
  trouble: ModelTrouble;
  since: string;
  isOver: boolean;
  alertedAt: string;
}

export const merchants = pgTable(
  "merchants",
  {
    id: text().primaryKey(),
    name: text().notNull(),
    currency: text().notNull(),
    timeZone: text().notNull(),
    language: text().$type<Language>().notNull(),
    demo: boolean().notNull().default(false),
    settings: jsonb().$type<Partial<Settings>>().notNull().default({}),
    modelTrouble: jsonb().$type<TroubleSpell>(),
    createdAt: instant().notNull(),
  },
  () => [ownMerchantOnly("id")],
);

export const owningMerchant = () => merchantId().references(() => merchants.id, { onDelete: "cascade" });

export const staff = pgTable(
  "staff",
  {
    merchantId: owningMerchant(),
    slackId: text().notNull(),
    name: text().notNull(),
    rights: text().array().$type<Right[]>().notNull(),
    /** In the merchant's currency. Null means no limit. */
    limitMinor: minorUnits(),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.slackId] }), ownMerchantOnly()],
);

/** Only so that the audit log and old cases can still name them. */
export const formerStaff = pgTable(
  "former_staff",
  { merchantId: owningMerchant(), slackId: text().notNull(), name: text().notNull() },
  (table) => [primaryKey({ columns: [table.merchantId, table.slackId] }), ownMerchantOnly()],
);

export const installations = pgTable(
  "installations",
  {
    merchantId: owningMerchant().primaryKey(),
    teamId: text().notNull().unique(),
    enterpriseId: text(),
    teamName: text().notNull(),
    botUserId: text().notNull(),
    botId: text().notNull(),
    installedAt: instant().notNull(),
    removedAt: instant(),
    /** When a process last stood ready for events; a gap means that some may be missing. */
    listeningAt: instant(),
  },
  () => [ownMerchantOnly()],
);

/** The channels that customers write in. A channel belongs to one merchant, even if both sides run Qinghe. */
export const channels = pgTable(
  "channels",
  {
    id: text().primaryKey(),
    merchantId: owningMerchant(),
    name: text().notNull(),
    mode: text().$type<ChannelMode>().notNull(),
    alwaysPrivate: boolean().notNull().default(false),
  },
  (table) => [check("known_mode", sql`${table.mode} in ('all', 'mentions', 'shadow', 'off')`), ownMerchantOnly()],
);

export const auditLog = pgTable(
  "audit_log",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    merchantId: owningMerchant(),
    at: instant().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    subject: text().notNull(),
    detail: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index().on(table.merchantId, table.id), index().on(table.merchantId, table.subject), ownMerchantOnly()],
);

export const tokenUsage = pgTable(
  "token_usage",
  { merchantId: owningMerchant(), day: date().notNull(), tokens: integer().notNull() },
  (table) => [primaryKey({ columns: [table.merchantId, table.day] }), ownMerchantOnly()],
);

export const apiKeys = pgTable(
  "api_keys",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    name: text().notNull(),
    hash: text().notNull().unique(),
    createdAt: instant().notNull(),
    revokedAt: instant(),
  },
  () => [ownMerchantOnly()],
);
