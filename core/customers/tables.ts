import { sql } from "drizzle-orm";
import { boolean, check, foreignKey, index, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, position, rowId, sealed } from "../platform/db/columns.ts";
import type { Language } from "../values/language.ts";

/** A group of customers who buy for one business. */
export const companies = pgTable(
  "companies",
  {
    merchantId: owningMerchant(),
    id: text().notNull(),
    name: text().notNull(),
    /** Its people see all of its orders, and not only their own. */
    sharesOrders: boolean().notNull().default(false),
    /** The member of staff who gets its hand-offs. It outlasts their leaving, so that its page can say so. */
    ownerId: text(),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.id] }), ownMerchantOnly()],
);

/** What staff keep in mind about an account. */
export const companyNotes = pgTable(
  "company_notes",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    companyId: text().notNull(),
    position: position(),
    actor: text().notNull(),
    at: instant().notNull(),
    sealed: sealed<string>().notNull(),
  },
  (table) => [
    index().on(table.merchantId, table.companyId),
    foreignKey({
      name: "company_notes_company",
      columns: [table.merchantId, table.companyId],
      foreignColumns: [companies.merchantId, companies.id],
    }).onDelete("cascade"),
    ownMerchantOnly(),
  ],
);

/** Whoever Slack places in this workspace or Enterprise organisation is one of the company's people. */
export const slackOrganisations = pgTable(
  "slack_organisations",
  { merchantId: owningMerchant(), teamId: text().notNull(), companyId: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.teamId] }),
    foreignKey({
      name: "slack_organisations_company",
      columns: [table.merchantId, table.companyId],
      foreignColumns: [companies.merchantId, companies.id],
    }),
    ownMerchantOnly(),
  ],
);

/** The merchant's own record of who buys. */
export const customers = pgTable(
  "customers",
  {
    merchantId: owningMerchant(),
    id: text().notNull(),
    name: text().notNull(),
    email: text(),
    legalHold: boolean().notNull().default(false),
    companyId: text(),
    /** They were once taken out of a company, which a file of unknown age must not undo. */
    hasLeftCompany: boolean().notNull().default(false),
    /** When their name and e-mail address were erased. No import restores them until they order again. */
    erasedAt: instant(),
    /** Lets a shop that knows them only by that address find this row, and not add another. */
    erasedEmailHash: text(),
  },
  (table) => [
    primaryKey({ columns: [table.merchantId, table.id] }),
    index("customers_of_company").on(table.merchantId, table.companyId).where(sql`${table.companyId} is not null`),
    index("customers_erased_email")
      .on(table.merchantId, table.erasedEmailHash)
      .where(sql`${table.erasedEmailHash} is not null`),
    foreignKey({
      name: "customers_company",
      columns: [table.merchantId, table.companyId],
      foreignColumns: [companies.merchantId, companies.id],
    }),
    ownMerchantOnly(),
  ],
);

/** Someone who writes to us. Several people may share a customer's orders, but never their cases or consent. */
export const people = pgTable(
  "people",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    /** Null for a customer who has only been spoken for at the terminal. */
    slackId: text(),
    /** What Slack called them when they last wrote. They choose it, so it opens nothing. */
    slackName: text(),
    customerId: text(),
    /** Their workspace and its Enterprise organisation, as Slack last reported them while they had no customer. */
    slackTeamIds: text().array().notNull().default([]),
    /** The company whose orders they may read. `refreshSharing` keeps it, so that a request need not work it out. */
    sharedCompanyId: text(),
    legalHold: boolean().notNull().default(false),
    consentChangedAt: instant(),
    satisfactionAskedAt: instant(),
    /** When their latest former link ended. */
    unlinkedAt: instant(),
    position: position(),
    createdAt: instant().notNull(),
  },
  (table) => [
    unique().on(table.merchantId, table.slackId),
    index().on(table.merchantId, table.customerId),
    foreignKey({
      name: "people_customer",
      columns: [table.merchantId, table.customerId],
      foreignColumns: [customers.merchantId, customers.id],
    }),
    ownMerchantOnly(),
  ],
);

export const owningPerson = () =>
  uuid()
    .notNull()
    .references(() => people.id, { onDelete: "cascade" });

/** What a person began up to `endedAt`, and after any earlier link's end, stays that customer's. */
export const formerLinks = pgTable(
  "former_links",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    personId: owningPerson(),
    customerId: text().notNull(),
    endedAt: instant().notNull(),
  },
  (table) => [
    index().on(table.personId, table.endedAt),
    index().on(table.merchantId, table.customerId),
    foreignKey({
      name: "former_links_customer",
      columns: [table.merchantId, table.customerId],
      foreignColumns: [customers.merchantId, customers.id],
    }),
    ownMerchantOnly(),
  ],
);

export const preferences = pgTable(
  "preferences",
  {
    personId: owningPerson().primaryKey(),
    merchantId: owningMerchant(),
    field: text().$type<"language">().notNull(),
    value: text().$type<Language>().notNull(),
  },
  (table) => [
    check("only_language", sql`${table.field} = 'language' and ${table.value} in ('zh', 'en')`),
    ownMerchantOnly(),
  ],
);

export const consentRecords = pgTable(
  "consent_records",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    personId: owningPerson(),
    position: position(),
    at: instant().notNull(),
    /** Null records a withdrawal. */
    language: text().$type<Language>(),
    actor: text().notNull(),
    via: text().$type<"slack" | "cli" | "site">().notNull(),
    sealed: sealed<{ wording: string; evidence?: string }>().notNull(),
  },
  (table) => [index().on(table.personId), ownMerchantOnly()],
);

export const linkCodes = pgTable(
  "link_codes",
  {
    hash: text().primaryKey(),
    merchantId: owningMerchant(),
    customerId: text().notNull(),
    expiresAt: instant().notNull(),
  },
  () => [ownMerchantOnly()],
);

/** Lets intake drop an erased person's old messages when Slack sends them again. */
export const erasures = pgTable(
  "erasures",
  {
    merchantId: owningMerchant(),
    slackIdHash: text().notNull(),
    erasedAt: instant().notNull(),
    /** Staff had linked or unlinked them, so a company's binding does not cover them when they come back. */
    isOutsideBindings: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.merchantId, table.slackIdHash] }), ownMerchantOnly()],
);
