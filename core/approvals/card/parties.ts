import { eq, sql } from "drizzle-orm";
import { readerIn } from "../../cases/access.ts";
import { findCase } from "../../cases/cases.ts";
import { cases } from "../../cases/tables.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import type { Customer } from "../../customers/customers.ts";
import { customerAt, customerOfCase } from "../../customers/links.ts";
import { findPerson } from "../../customers/people.ts";
import { companies, customers, people } from "../../customers/tables.ts";
import { statement } from "../../platform/db/statements.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import type { Action } from "../records.ts";

export interface Parties {
  /** Whose order it is. */
  customer: Customer;
  companyName: string | null;
  /** Who asked, where that need not be the customer: in a company, or for a colleague. Gone with their case. */
  asker: { slackId: string | null; slackName: string | null; customerId: string | null; name: string | null } | null;
}

const askedAs = customerAt(cases.personId, cases.openedAt);

const partiesByCase = statement((db, customerId, caseId) =>
  db
    .select({
      customer: customers,
      companyName: companies.name,
      personId: people.id,
      slackId: people.slackId,
      slackName: people.slackName,
      askedAs,
      name: sql<string | null>`(select asking.name from customers asking where asking.id = ${askedAs})`,
    })
    .from(customers)
    .leftJoin(companies, eq(companies.id, customers.companyId))
    .leftJoin(cases, eq(cases.id, caseId))
    .leftJoin(people, eq(people.id, cases.personId))
    .where(eq(customers.id, customerId)),
);

export async function partiesTo(tx: Tx, { customerId, caseId, setBy, loweredFromMinor }: Action): Promise<Parties> {
  const { customer, companyName, personId, askedAs, ...names } = only(await partiesByCase(tx, customerId, caseId));
  const isStaffsOwn = setBy !== null && loweredFromMinor === null;
  const isNamed = personId && !isStaffsOwn && (companyName !== null || askedAs !== customerId);
  return { customer, companyName, asker: isNamed ? { ...names, customerId: askedAs } : null };
}

/** Whether it was asked for on a colleague's order, by someone who may no longer read that order. */
export async function hasAskerLeft(tx: Tx, action: Action): Promise<boolean> {
  const found = action.caseId && !action.setBy ? await findCase(tx, action.caseId) : undefined;
  const person = found && (await findPerson(tx, found.personId));
  if (!person || (await customerOfCase(tx, found, person)) === action.customerId) return false;
  return !(await mayRead(tx, readerIn(found, person), action));
}
