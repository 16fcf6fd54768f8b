import { sql } from "drizzle-orm";
import { z } from "zod";
import type { NamedCompany } from "../../customers/companies/imported.ts";
import { companySchema } from "../../customers/companies/save.ts";
import { customerSchema, saveCustomers } from "../../customers/customers.ts";
import { linkPerson } from "../../customers/people.ts";
import { customers } from "../../customers/tables.ts";
import type { Actor } from "../../merchants/audit.ts";
import { slackUserIdSchema } from "../../merchants/staff.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";

export const customerWithLinksSchema = customerSchema.extend({
  slackIds: z.array(slackUserIdSchema).max(100).optional(),
});
export type CustomerWithLinks = z.infer<typeof customerWithLinksSchema>;

export const importedCustomerSchema = customerWithLinksSchema.extend({
  company: companySchema.pick({ id: true, name: true }).optional(),
});
export type ImportedCustomer = z.infer<typeof importedCustomerSchema>;

export interface CustomerChange {
  customerId: string;
  field: "name" | "email";
  from: string;
  to: string;
}

const LINKS_TO_A_PLAN = 200;

interface Details {
  name: string;
  email: string | null;
}

/** The customers that one import names, as they were and as it leaves them. Each is looked up once. */
export class CustomerUpdates {
  readonly #before = new Map<string, Details>();
  readonly #now = new Map<string, Details>();

  async save(tx: Tx, records: CustomerWithLinks[]): Promise<void> {
    const unseen = [...new Set(records.map(({ id }) => id).filter((id) => !this.#now.has(id)))];
    for (const { id, ...details } of unseen.length > 0 ? await detailsOf(tx, unseen) : []) {
      this.#before.set(id, details);
      this.#now.set(id, details);
    }
    const news = records.filter(({ id, name, email }) => {
      const held = this.#now.get(id);
      const now = { name: (name !== id && name) || (held?.name ?? id), email: email ?? held?.email ?? null };
      const isNews = now.name !== held?.name || now.email !== held.email;
      if (isNews) this.#now.set(id, now);
      return isNews;
    });
    if (news.length > 0) await saveCustomers(tx, news);
  }

  /** What was overwritten. Filling a blank overwrites nothing. */
  *changes(): Generator<CustomerChange> {
    for (const [customerId, before] of this.#before)
      for (const field of ["name", "email"] as const) {
        const [from, to] = [before[field], this.#now.get(customerId)?.[field]];
        const wasBlank = field === "name" && from === customerId;
        if (from && to && from !== to && !wasBlank) yield { customerId, field, from, to };
      }
  }
}

function detailsOf(tx: Tx, ids: string[]): Promise<(Details & { id: string })[]> {
  // One lookup for each id, as for orders.
  return tx.execute<{ id: string; name: string; email: string | null }>(sql`
    select held.* from unnest(${sql.param(ids)}::text[]) as given(id)
    cross join lateral (select id, name, email from ${customers} where id = given.id limit 1) as held`);
}

/** Returns how many Slack links the records name. */
export async function saveCustomersWithLinks(tx: Tx, actor: Actor, records: CustomerWithLinks[]): Promise<number> {
  await saveCustomers(tx, records);
  const links = new Map<string, string>();
  for (const record of records) addLinks(links, record);
  for (const [slackId, customerId] of planningAfresh(tx, links)) await linkPerson(tx, actor, slackId, customerId);
  return links.size;
}

/** A first import's people outgrow the plans that were made for its first few, which read all of them for each. */
export function* planningAfresh(tx: Tx, links: Map<string, string>): Generator<[slackId: string, customerId: string]> {
  for (const [position, link] of [...links].entries()) {
    if (position % LINKS_TO_A_PLAN === LINKS_TO_A_PLAN - 1) tx.alongside({ sql: "discard plans", params: [] });
    yield link;
  }
}

export function addCompanyOf(named: Map<string, NamedCompany>, { id, company }: ImportedCustomer): void {
  const known = named.get(id);
  if (company && known && known.id !== company.id)
    throw new InputError(`the customer ${id} is given for two companies`, `客户 ${id} 对应了两家公司`);
  if (company) named.set(id, { id: company.id, name: company.name ?? known?.name });
}

export function addLinks(links: Map<string, string>, { id, slackIds = [] }: CustomerWithLinks): void {
  for (const slackId of slackIds) {
    if ((links.get(slackId) ?? id) !== id)
      throw new InputError(
        `the Slack user ${slackId} is given for two customers`,
        `Slack 用户 ${slackId} 对应了两个客户`,
      );
    links.set(slackId, id);
  }
}
