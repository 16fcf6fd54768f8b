import { and, desc, eq, gte, inArray, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Proposal, proposals } from "../approvals/tables.ts";
import { cases } from "../cases/tables.ts";
import { belongsTo } from "../customers/links.ts";
import type { Person } from "../customers/people.ts";
import { searchCustomers } from "../customers/search.ts";
import { companies, customers, people } from "../customers/tables.ts";
import { auditLog } from "../merchants/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { numberKey } from "../shop/order-numbers.ts";
import { orders } from "../shop/tables.ts";

export type AuditEntry = typeof auditLog.$inferSelect;

export interface AuditFilter {
  /** What an action has before its dot. */
  kind?: string;
  /** A whole actor, or a kind of actor such as `api`. */
  actor?: string;
  /** An entry's own subject, an order number, a Slack member id, or part of a customer's name or address. */
  about?: string;
  from?: Date;
  before?: Date;
}

/** Newest first. */
export async function readAuditLog(
  tx: Tx,
  { kind, actor, about, from, before }: AuditFilter,
  { limit, offset }: { limit: number; offset: number },
): Promise<AuditEntry[]> {
  const matching = and(
    kind ? sql`starts_with(${auditLog.action}, ${`${kind}.`})` : undefined,
    actor ? sql`${actor} in (${auditLog.actor}, split_part(${auditLog.actor}, ':', 1))` : undefined,
    about ? isAbout(await subjectsOf(tx, about)) : undefined,
    from && gte(auditLog.at, from),
    before && lt(auditLog.at, before),
  );
  return tx.select().from(auditLog).where(matching).orderBy(desc(auditLog.id)).limit(limit).offset(offset);
}

/** An erasure names the customers whom its person spoke for, since nothing else is left to say so. */
function isAbout(subjects: string[]): SQL {
  const ids = sql`${sql.param(subjects)}::text[]`;
  return sql`(${auditLog.subject} = any(${ids}) or ${auditLog.detail}->'customerIds' ?| ${ids})`;
}

const CUSTOMERS_MAX = 20;

async function subjectsOf(tx: Tx, about: string): Promise<string[]> {
  const [numbered, named, slackUsers] = await Promise.all([
    tx
      .select({ id: orders.id })
      .from(orders)
      .where(eq(orders.numberKey, numberKey(about))),
    searchCustomers(tx, { find: about, limit: CUSTOMERS_MAX, offset: 0 }),
    tx.select({ id: people.id }).from(people).where(eq(people.slackId, about.toUpperCase())),
  ]);
  const theirs = await Promise.all([
    ...numbered.map(({ id }) => tx.select({ id: proposals.id }).from(proposals).where(eq(proposals.orderId, id))),
    ...named.flatMap(({ id }) => [
      tx.select({ id: proposals.id }).from(proposals).where(eq(proposals.customerId, id)),
      tx.select({ id: people.id }).from(people).where(eq(people.customerId, id)),
      tx
        .select({ id: cases.id })
        .from(cases)
        .where(belongsTo(id, cases.personId, cases.openedAt)),
    ]),
  ]);
  return [about, ...[numbered, named, slackUsers, ...theirs].flat().map(({ id }) => id)];
}

/** What some entries speak of, by id. Whatever has been erased or swept is missing. */
export interface Mentioned {
  actions: Map<
    string,
    Pick<Proposal, "actionKind" | "orderId" | "amountMinor" | "creditMinor" | "orderedMinor" | "currency">
  >;
  cases: Map<string, { personId: string; openedAt: Date }>;
  people: Map<string, Person>;
  customers: Map<string, { name: string }>;
  companies: Map<string, { name: string }>;
  orders: Map<string, { currency: string }>;
}

const ownTargetsSchema = z.array(z.object({ companyId: z.string() })).catch([]);

function idsIn({ subject, actor, detail }: AuditEntry): unknown[] {
  const ownTargets = Object.values(detail.companyTargets ?? {}).flatMap((side) => ownTargetsSchema.parse(side));
  const named = [detail.customerId, detail.companyId, detail.joined, detail.left].flat();
  return [subject, actor.split(":")[1], ...named, ...ownTargets.map(({ companyId }) => companyId)];
}

export async function mentionedIn(tx: Tx, entries: AuditEntry[]): Promise<Mentioned> {
  const ids = [...new Set(entries.flatMap(idsIn))].filter((id) => typeof id === "string");
  const uuids = ids.filter((id) => z.uuid().safeParse(id).success);
  const byId = <Row extends { id: string }>(rows: Row[]): Map<string, Row> => new Map(rows.map((row) => [row.id, row]));
  const { actionKind, orderId, amountMinor, creditMinor, orderedMinor, currency } = proposals;
  const [actions, theCases, theOrders, theCompanies] = await Promise.all([
    tx
      .select({ id: proposals.id, actionKind, orderId, amountMinor, creditMinor, orderedMinor, currency })
      .from(proposals)
      .where(inArray(proposals.id, uuids)),
    tx
      .select({ id: cases.id, personId: cases.personId, openedAt: cases.openedAt })
      .from(cases)
      .where(inArray(cases.id, uuids)),
    tx.select({ id: orders.id, currency: orders.currency }).from(orders).where(inArray(orders.id, ids)),
    tx.select({ id: companies.id, name: companies.name }).from(companies).where(inArray(companies.id, ids)),
  ]);
  const personIds = [...uuids, ...theCases.map(({ personId }) => personId)];
  const thePeople = await tx.select().from(people).where(inArray(people.id, personIds));
  const customerIds = [...ids, ...thePeople.flatMap(({ customerId }) => customerId ?? [])];
  const theCustomers = await tx.select().from(customers).where(inArray(customers.id, customerIds));
  return {
    actions: byId(actions),
    cases: byId(theCases),
    people: byId(thePeople),
    customers: byId(theCustomers),
    companies: byId(theCompanies),
    orders: byId(theOrders),
  };
}
