import { and, type Column, desc, inArray, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { only, type Tx } from "../platform/db/store.ts";
import { groupBy } from "../values/groups.ts";
import { customerAt } from "./links.ts";
import { people } from "./tables.ts";

/** Who began a case, as staff know them. Belonging to a company is no right to read its orders. */
export interface Writer {
  slackId: string | null;
  /** What they call themselves in Slack, which nobody has checked. */
  slackName: string | null;
  customerId: string | null;
  customerName: string | null;
  companyId: string | null;
  companyName: string | null;
}

/** The company of the customer to whom a row belongs or, with no customer, the one whose binding covers its person. */
export function companyAt(personId: Column, begunAt: Column | SQL): SQL<string | null> {
  // A workspace and then its organisation, each by its key: a join would read every binding for each row.
  const [workspace, organisation] = [1, 2].map((place) =>
    sql.raw(`(select company_id from slack_organisations where team_id = covered.slack_team_ids[${place}])`),
  );
  return sql`(select coalesce(
    (select member.company_id from customers member where member.id = ${customerAt(personId, begunAt)}),
    (select coalesce(${workspace}, ${organisation}) from people covered
      where covered.id = ${sql`${personId}`} and covered.customer_id is null and covered.unlinked_at is null)))`;
}

/** Takes a person's `position`, and when the row was begun, in milliseconds. */
export type CompanyFinder = (person: number, begunAt: number) => string | null;

/** `companyAt` for a great many rows: it reads everyone's company once. With `onlyOf`, it may know of no other. */
export async function companyFinder(tx: Tx, onlyOf?: string): Promise<CompanyFinder> {
  type Link = { person: number; endedAt: number; companyId: string | null };
  const { persons, companyIds, former } = only(
    await tx.execute<{ persons: number[] | null; companyIds: (string | null)[]; former: Link[] }>(sql`
      select to_json(array_agg(people.position)) as persons, to_json(array_agg(case
          when people.customer_id is not null then member.company_id
          when people.unlinked_at is null then coalesce(workspace.company_id, organisation.company_id) end)) as "companyIds",
        (select coalesce(json_agg(link order by "endedAt"), '[]') from (
          select (select position from people where id = person_id) as person, 1000 * extract(epoch from ended_at) as "endedAt",
            (select company_id from customers where id = customer_id) as "companyId" from former_links) link) as former
      from people left join customers member on member.id = people.customer_id
        left join slack_organisations workspace on workspace.team_id = people.slack_team_ids[1]
        left join slack_organisations organisation on organisation.team_id = people.slack_team_ids[2]
      where ${onlyOf ? sql`people.id = any(array(${peopleOfCompanies(sql`array[${onlyOf}::text]`)}))` : sql`true`}`),
  );
  const companies = new Map(persons?.map((person, at) => [person, companyIds[at]]));
  const links = groupBy(former, ({ person }) => person);
  return (person, begunAt) => {
    const link = links.get(person)?.find(({ endedAt }) => endedAt >= begunAt);
    return link ? link.companyId : (companies.get(person) ?? null);
  };
}

/** The ids of everyone who is or was one of these companies' people. `companyIds` is an array. */
export function peopleOfCompanies(companyIds: SQL): SQL {
  const members = sql`array(select id from customers where company_id = any(${companyIds}))`;
  return sql`select id from people where customer_id = any(${members})
    union select person_id from former_links where customer_id = any(${members})
    union select id from people where unlinked_at is null and ${isBoundTo(sql`company_id = any(${companyIds})`)}`;
}

/** For a row of `people`: one of those companies' bindings covers them. `&&` would compare every pair of ids. */
export function isBoundTo(companies: SQL): SQL {
  const teams = sql`(select team_id from slack_organisations where ${companies})`;
  return sql`(customer_id is null and (slack_team_ids[1] in ${teams} or slack_team_ids[2] in ${teams}))`;
}

/** Matches the rows that belong to a company, by way of the index on their person. */
export function belongsToCompany(companyId: string, personId: Column, begunAt: Column): SQL {
  const theirs = peopleOfCompanies(sql`array[${companyId}::text]`);
  return sql`(${personId} = any(array(${theirs})) and ${companyAt(personId, begunAt)} = ${companyId})`;
}

/** For a query's list of columns. A join could tempt the planner to read every row and then sort. */
export function writerColumns(personId: Column, begunAt: Column | SQL): { [Key in keyof Writer]: SQL<string | null> } {
  const [customerId, companyId] = [customerAt(personId, begunAt), companyAt(personId, begunAt)];
  return {
    slackId: sql`(select writer.slack_id from people writer where writer.id = ${sql`${personId}`})`,
    slackName: sql`(select writer.slack_name from people writer where writer.id = ${sql`${personId}`})`,
    customerId,
    customerName: sql`(select named.name from customers named where named.id = ${customerId})`,
    companyId,
    companyName: sql`(select named.name from companies named where named.id = ${companyId})`,
  };
}

/** The merchant's own record of a person is fuller than "Lin", but a business's name does not say who wrote. */
export function nameOfWriter(writer: Pick<Writer, "slackId" | "slackName" | "customerName">): string {
  const { slackId, slackName, customerName } = writer;
  const isSamePerson = !slackName || customerName?.toLowerCase().includes(slackName.toLowerCase());
  return (isSamePerson ? customerName : null) ?? slackName ?? slackId ?? "";
}

/** Whom they write for, unless their name says it. */
export function accountOfWriter(writer: Omit<Writer, "customerId" | "companyId">): string | null {
  const account = writer.companyName ?? writer.customerName;
  return account === nameOfWriter(writer) ? null : account;
}

/** Neither a link nor a binding vouches for them, so their name is only their own word. */
export function isStranger({ customerId, companyId }: Pick<Writer, "customerId" | "companyId">): boolean {
  return customerId === null && companyId === null;
}

/** Names customers' people by their Slack ids. */
export async function namesOfSlackUsers(tx: Tx, slackIds: string[]): Promise<(slackId: string) => string> {
  const found = await tx
    .select({
      slackId: people.slackId,
      slackName: people.slackName,
      customerName: sql<string | null>`(select name from customers where id = people.customer_id)`,
    })
    .from(people)
    .where(inArray(people.slackId, slackIds));
  const names = new Map(found.map((person) => [person.slackId, nameOfWriter(person)]));
  return (slackId) => names.get(slackId) ?? slackId;
}

/** The latest newcomers who are linked to no customer. */
export function unlinkedWriters(tx: Tx, limit: number): Promise<(Writer & { createdAt: Date })[]> {
  return tx
    .select({ ...writerColumns(people.id, sql`${tx.now.toISOString()}::timestamptz`), createdAt: people.createdAt })
    .from(people)
    .where(and(isNull(people.customerId), isNotNull(people.slackId)))
    .orderBy(desc(people.position))
    .limit(limit);
}
