import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { removeCompany, saveCompanies } from "../../../customers/companies/save.ts";
import { companies, customers } from "../../../customers/tables.ts";
import type { Tx } from "../../../platform/db/store.ts";
import { addressErasures } from "../../../shop/addresses/tables.ts";
import { BACKGROUND } from "../client.ts";
import { customersFor } from "../orders/buyers.ts";
import { fill, PAGE_INFO, pageOf, pagesFrom } from "../pages.ts";
import type { Shop } from "../shop.ts";
import { labelOf, numberIn } from "../values.ts";

const PREFIX = "shopify-";
const CONTACTS = `{
  nodes { customer { id displayName @include(if: $buyers) defaultEmailAddress @include(if: $buyers) { emailAddress } } }
  ${PAGE_INFO}
}`;
const COMPANIES = `query Companies($query: String, $sortKey: CompanySortKeys, $after: String, $buyers: Boolean!) {
  companies(first: 25, query: $query, sortKey: $sortKey, after: $after) {
    nodes { id name contacts(first: 10) ${CONTACTS} } ${PAGE_INFO}
  }
}`;
const MORE_CONTACTS = `query Contacts($id: ID!, $after: String, $buyers: Boolean!) {
  company(id: $id) { contacts(first: 100, after: $after) ${CONTACTS} }
}`;

const customerSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  defaultEmailAddress: z.object({ emailAddress: z.string().nullish() }).nullish(),
});
const withContacts = z.object({ contacts: pageOf(z.object({ customer: customerSchema })) });
const sourceSchema = withContacts.extend({ id: z.string(), name: z.string() });

/** A sync takes nobody out of another company, and adds nobody who has been erased. */
async function save(tx: Tx, id: string, { name, contacts }: z.infer<typeof sourceSchema>): Promise<void> {
  const ids = await customersFor(
    tx,
    contacts.nodes.map(({ customer }) => ({
      id: customer.id,
      name: customer.displayName,
      email: customer.defaultEmailAddress?.emailAddress,
    })),
  );
  const mayJoin = sql`${customers.companyId} is null and ${addressErasures.customerId} is null`;
  const members = await tx
    .select({ id: customers.id })
    .from(customers)
    .leftJoin(addressErasures, eq(addressErasures.customerId, customers.id))
    .where(
      and(sql`${customers.id} = any(${sql.param(ids)}::text[])`, sql`(${customers.companyId} = ${id} or ${mayJoin})`),
    );
  await saveCompanies(tx, "system", [{ id, name: labelOf(name), customerIds: members.map((member) => member.id) }]);
}

/** Reads the B2B companies that match. With no query it reads all, and removes those that the shop no longer has. */
export async function syncCompanies(shop: Shop, query: string | null): Promise<void> {
  const { readsCompanies, readsBuyers } = shop.connection.grants;
  if (!readsCompanies) return;
  const buyers = readsBuyers !== false;
  const seen = new Set<string>();
  const read = async (after: string | null) => {
    const variables = { query, after, buyers, sortKey: query ? "UPDATED_AT" : "ID" };
    return (await shop.request(COMPANIES, variables, z.object({ companies: pageOf(sourceSchema) }), BACKGROUND))
      .companies;
  };
  for await (const sources of pagesFrom(read))
    for (const source of sources) {
      await fill(source.contacts, async (after) => {
        const variables = { id: source.id, after, buyers };
        return (await shop.request(MORE_CONTACTS, variables, z.object({ company: withContacts }), BACKGROUND)).company
          .contacts;
      });
      const id = PREFIX + numberIn(source.id);
      seen.add(id);
      await shop.within((tx) => save(tx, id, source));
    }
  if (query) return;
  await shop.within(async (tx) => {
    const held = await tx
      .select({ id: companies.id })
      .from(companies)
      .where(sql`${companies.id} ~ ${`^${PREFIX}\\d+$`}`);
    for (const { id } of held) if (!seen.has(id)) await removeCompany(tx, "system", id);
  });
}
