import { and, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import type { Paging } from "../../values/paging.ts";
import { type Customer, findCustomer } from "../customers.ts";
import type { Person } from "../people.ts";
import { withAnyAccents } from "../search.ts";
import { companies, customers, people } from "../tables.ts";
import { companyAt } from "../writers.ts";

const WORDS_MAX = 8;

export type Company = typeof companies.$inferSelect & { customerIds: string[]; slackTeamIds: string[] };

function selectCompanies(tx: Tx, matching?: SQL) {
  return (
    tx
      .select({
        ...getTableColumns(companies),
        customerIds: sql<string[]>`array(select member.id from customers member
        where member.company_id = companies.id order by member.id)`,
        slackTeamIds: sql<string[]>`coalesce(bound.team_ids, '{}')`,
      })
      .from(companies)
      // Gathered once, since no index leads from a company to its organisations.
      .leftJoin(
        sql`(select company_id, array_agg(team_id order by team_id) as team_ids from slack_organisations group by 1) bound`,
        sql`bound.company_id = companies.id`,
      )
      .where(matching)
      .orderBy(companies.name, companies.id)
  );
}

export function findCompanies(tx: Tx, ids: string[]): Promise<Company[]> {
  return selectCompanies(tx, sql`${companies.id} = any(${sql.param(ids)}::text[])`);
}

export async function findCompany(tx: Tx, id: string): Promise<Company | undefined> {
  return (await findCompanies(tx, [id]))[0];
}

/** By name. Each word of `find` is any part of a name or an id. */
export async function listCompanies(tx: Tx, page?: Paging & { find?: string }): Promise<Company[]> {
  const described = sql`concat_ws(' ', ${companies.id}, ${companies.name})`;
  const words = page?.find?.split(/\s+/, WORDS_MAX) ?? [];
  const query = selectCompanies(tx, and(...words.map((word) => sql`${described} ~* ${withAnyAccents(word)}`)));
  return page ? query.limit(page.limit).offset(page.offset) : query;
}

export async function companyOfCustomer(tx: Tx, customerId: string | null): Promise<Company | undefined> {
  const companyId = customerId && (await findCustomer(tx, customerId))?.companyId;
  return companyId ? findCompany(tx, companyId) : undefined;
}

/** Their customer's company, or the one whose Slack organisation lets them in. */
export async function companyOfPerson(tx: Tx, person: Person): Promise<Company | undefined> {
  return person.sharedCompanyId ? findCompany(tx, person.sharedCompanyId) : companyOfCustomer(tx, person.customerId);
}

/** The company that staff know them by, whether or not it shares anything with them. */
export async function companyNaming(tx: Tx, personId: string): Promise<Company | undefined> {
  const theirs = tx
    .select({ id: companyAt(people.id, sql`'infinity'`) })
    .from(people)
    .where(eq(people.id, personId));
  return (await selectCompanies(tx, sql`${companies.id} = (${theirs})`))[0];
}

export function membersOf(tx: Tx, companyId: string): Promise<Customer[]> {
  return tx.select().from(customers).where(eq(customers.companyId, companyId)).orderBy(customers.name, customers.id);
}

/** Those who have written from one of its Slack organisations, and whom the binding covers. */
export function boundPeopleOf(tx: Tx, { slackTeamIds }: Company): Promise<Person[]> {
  const isInIt = sql`${people.slackTeamIds} && ${sql.param(slackTeamIds)}::text[]`;
  return tx
    .select()
    .from(people)
    .where(and(isInIt, isNull(people.customerId), isNull(people.unlinkedAt)))
    .orderBy(people.position);
}

/** For a list to choose from. */
export function namesOfCompanies(tx: Tx): Promise<Pick<Company, "id" | "name">[]> {
  return tx.select({ id: companies.id, name: companies.name }).from(companies).orderBy(companies.name, companies.id);
}
