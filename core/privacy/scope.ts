import { and, asc, eq, inArray, isNull, or, type SQL } from "drizzle-orm";
import { KINDS } from "../actions/kinds.ts";
import { type Proposal, proposals } from "../approvals/tables.ts";
import { casesOf } from "../cases/cases.ts";
import { cases } from "../cases/tables.ts";
import { companyNaming, companyOfCustomer } from "../customers/companies/lookups.ts";
import { customerAt } from "../customers/links.ts";
import type { Subject } from "../customers/people.ts";
import { customers, people } from "../customers/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { type Share, sharesOf } from "./shares.ts";

/** The kinds of action that write what someone typed onto an order. */
const WRITING_KINDS = Object.keys(KINDS).filter((name) => KINDS[name]?.writes);

/** All that an erasure would reach. */
export interface Scope {
  shares: Share[];
  /** Set when it is a whole customer's, and not one person's. */
  wholeCustomerId: string | undefined;
  /** Those whom its people speak or spoke for. */
  customerIds: string[];
  companyIds: string[];
  caseIds: string[];
  /** Changes that have written the subject's details onto an order. */
  written: Proposal[];
  /** Changes that colleagues asked for on the customer's orders, done or not. Their details are the customer's. */
  colleaguesRequests: Proposal[];
}

export async function scopeOf(tx: Tx, subject: Subject): Promise<Scope> {
  const shares = await sharesOf(tx, subject);
  const wholeCustomerId = subject.slackId ? undefined : subject.customerId;
  const spokenFor = shares.flatMap(({ person, formerLinks }) => [person, ...formerLinks]);
  const customerIds = subject.customerId
    ? [subject.customerId]
    : [...new Set(spokenFor.flatMap(({ customerId }) => customerId ?? []))];
  const caseIds: string[] = [];
  for (const { person, covers } of shares)
    caseIds.push(...(await casesOf(tx, person.id)).filter(({ openedAt }) => covers(openedAt)).map(({ id }) => id));

  // Once its case is swept nobody knows who asked for a change, so it goes with any of the customer's people.
  const onTheirOrders = and(
    inArray(proposals.customerId, customerIds),
    wholeCustomerId ? undefined : isNull(proposals.caseId),
  );
  const changes = await changesMatching(tx, or(inArray(proposals.caseId, caseIds), onTheirOrders));
  return {
    shares,
    wholeCustomerId,
    customerIds,
    companyIds: await companiesOf(tx, subject, shares),
    caseIds,
    written: changes.filter(
      (change) => change.status === "paid" && (KINDS[change.actionKind]?.writes?.isTyped?.(change) ?? true),
    ),
    colleaguesRequests: changes.filter(({ caseId }) => caseId && !caseIds.includes(caseId)),
  };
}

/** Oldest first. */
export function changesMatching(tx: Tx, matching: SQL | undefined): Promise<Proposal[]> {
  return tx
    .select()
    .from(proposals)
    .where(and(inArray(proposals.actionKind, WRITING_KINDS), matching))
    .orderBy(asc(proposals.createdAt));
}

/** Whoever is under a legal hold and would lose something by the erasure: each is one customer or one Slack user. */
export async function holdsOn(tx: Tx, { shares, customerIds, written, colleaguesRequests }: Scope): Promise<Subject[]> {
  const colleagues = await tx
    .select({ personId: cases.personId, customerId: customerAt(cases.personId, cases.openedAt) })
    .from(cases)
    .where(
      inArray(
        cases.id,
        colleaguesRequests.flatMap(({ caseId }) => caseId ?? []),
      ),
    );
  const personIds = [...shares.map(({ person }) => person.id), ...colleagues.map(({ personId }) => personId)];
  const owners = [...customerIds, ...[...written, ...colleagues].flatMap(({ customerId }) => customerId ?? [])];
  const [heldCustomers, heldPeople] = await Promise.all([
    tx
      .select()
      .from(customers)
      .where(and(inArray(customers.id, owners), eq(customers.legalHold, true))),
    tx
      .select()
      .from(people)
      .where(and(inArray(people.id, personIds), eq(people.legalHold, true))),
  ]);
  return [
    ...heldCustomers.map(({ id }) => ({ customerId: id })),
    ...heldPeople.map(({ slackId }) => ({ slackId: slackId ?? undefined })),
  ];
}

/** The companies on whose page staff may have written of the subject. */
export async function companiesOf(tx: Tx, { customerId }: Subject, shares: Share[]): Promise<string[]> {
  const found = await Promise.all(
    customerId ? [companyOfCustomer(tx, customerId)] : shares.map(({ person }) => companyNaming(tx, person.id)),
  );
  return found.flatMap((company) => company?.id ?? []);
}
