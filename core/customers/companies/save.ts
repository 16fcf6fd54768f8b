import { eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, audit } from "../../merchants/audit.ts";
import { findInstallation } from "../../merchants/installations.ts";
import type { Tx } from "../../platform/db/store.ts";
import { saying } from "../../values/faults.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import { companies, customers, slackOrganisations } from "../tables.ts";
import { type Company, findCompanies, findCompany } from "./lookups.ts";
import { refuseIfNotesHeld } from "./notes.ts";
import { lockSharing, refreshSharing } from "./sharing.ts";

const label = z.string().trim().min(1).max(200);

export const slackTeamIdSchema = z
  .string()
  .trim()
  .regex(
    /^[TE][A-Z0-9]{2,30}$/,
    saying("must be a Slack team id, such as T024BE7LD", "必须是 Slack 团队编号，例如 T024BE7LD"),
  );

export const companySchema = z.object({
  id: label,
  name: label.optional(),
  customerIds: z.array(label).max(10_000).optional(),
  sharesOrders: z.boolean().optional(),
  slackTeamIds: z.array(slackTeamIdSchema).max(50).optional(),
});
export type CompanyInput = z.infer<typeof companySchema>;

type Wanted = Omit<Company, "merchantId" | "ownerId">;

/**
 * What a record leaves out stays as it was, and a new company shares nothing. A list replaces the one before it.
 * A customer who is listed leaves any other company, and must exist.
 */
export async function saveCompanies(tx: Tx, actor: Actor, given: CompanyInput[]): Promise<void> {
  const records = parseInput(z.array(companySchema), given);
  refuseRepeats(records);
  const stored = async (): Promise<Map<string, Company>> => {
    const ids = records.map(({ id }) => id);
    return new Map((await findCompanies(tx, ids)).map((company) => [company.id, company]));
  };
  lockSharing(tx, "company");
  const before = await stored();
  const changed = records.filter((record) => changesTo(before.get(record.id), record));
  if (changed.length === 0) return;
  await refuseUnknownCustomers(tx, changed);

  // An organisation may pass from one of these companies to another.
  const rebound = changed.flatMap(({ id, slackTeamIds }) => (slackTeamIds ? [id] : []));
  await tx.delete(slackOrganisations).where(inArray(slackOrganisations.companyId, rebound));
  for (const record of changed) {
    const { id, name, sharesOrders } = wantedOf(before.get(record.id), record);
    await tx
      .insert(companies)
      .values({ id, name, sharesOrders })
      .onConflictDoUpdate({ target: [companies.merchantId, companies.id], set: { name, sharesOrders } });
    if (record.customerIds) await setMembers(tx, id, record.customerIds);
    for (const teamId of new Set(record.slackTeamIds)) await bind(tx, id, teamId);
    await audit(tx, actor, "company.saved", id, changesTo(before.get(id), record));
  }
  await refreshSharing(
    tx,
    changed.map(({ id }) => id),
  );
}

/** Never overwrites. Without an id, it goes by its name. Returns the id. */
export async function addCompany(tx: Tx, actor: Actor, name: string, id?: string): Promise<string> {
  const record = parseInput(companySchema, { name, id: id?.trim() || name });
  lockSharing(tx, "company");
  if (await findCompany(tx, record.id))
    throw new InputError(`There is already a company "${record.id}"`, `已有编号为“${record.id}”的公司`).on("id");
  await saveCompanies(tx, actor, [record]);
  return record.id;
}

/** Works a change out from the company as it stands, so that two at once lose nothing. False if there is none. */
export async function changeCompany(
  tx: Tx,
  actor: Actor,
  id: string,
  change: (company: Company) => Partial<Company> | Promise<Partial<Company>>,
): Promise<boolean> {
  lockSharing(tx, "company");
  const company = await findCompany(tx, id);
  if (company) await saveCompanies(tx, actor, [parseInput(companySchema, { ...(await change(company)), id })]);
  return company !== undefined;
}

/** Its customers and their orders stay. */
export async function removeCompany(tx: Tx, actor: Actor, id: string): Promise<void> {
  if (!(await findCompany(tx, id))) return;
  await refuseIfNotesHeld(tx, id);
  await saveCompanies(tx, actor, [{ id, customerIds: [], slackTeamIds: [], sharesOrders: false }]);
  await tx.delete(companies).where(eq(companies.id, id));
  await audit(tx, actor, "company.removed", id);
}

function wantedOf(before: Company | undefined, record: CompanyInput): Wanted {
  return {
    id: record.id,
    name: record.name ?? before?.name ?? record.id,
    sharesOrders: record.sharesOrders ?? before?.sharesOrders ?? false,
    customerIds: record.customerIds ?? before?.customerIds ?? [],
    slackTeamIds: record.slackTeamIds ?? before?.slackTeamIds ?? [],
  };
}

/** For the audit log. Nothing, if the record says what is stored already. */
function changesTo(before: Company | undefined, record: CompanyInput): Record<string, unknown> | undefined {
  const { name, sharesOrders, customerIds, slackTeamIds } = wantedOf(before, record);
  const lists = {
    joined: without(customerIds, before?.customerIds),
    left: without(before?.customerIds, customerIds),
    bound: without(slackTeamIds, before?.slackTeamIds),
    unbound: without(before?.slackTeamIds, slackTeamIds),
  };
  const isSame = name === before?.name && sharesOrders === before.sharesOrders;
  return isSame && Object.values(lists).flat().length === 0 ? undefined : { sharesOrders, ...lists };
}

function without(all: string[] = [], some: string[] = []): string[] {
  const dropped = new Set(some);
  return [...new Set(all)].filter((id) => !dropped.has(id));
}

function refuseRepeats(records: CompanyInput[]): void {
  const repeatedIn = (all: string[]): string | undefined => all.toSorted().find((id, at, ids) => id === ids[at + 1]);
  const company = repeatedIn(records.map(({ id }) => id));
  if (company) throw new InputError(`The company "${company}" is given twice`, `公司“${company}”出现了两次`);
  const customer = repeatedIn(records.flatMap(({ customerIds }) => [...new Set(customerIds)]));
  if (customer)
    throw new InputError(`The customer "${customer}" can be in only one company`, `客户“${customer}”只能属于一家公司`);
}

async function refuseUnknownCustomers(tx: Tx, records: CompanyInput[]): Promise<void> {
  const ids = records.flatMap(({ customerIds = [] }) => customerIds);
  const known = await tx
    .select({ id: customers.id })
    .from(customers)
    .where(sql`${customers.id} = any(${sql.param(ids)}::text[])`);
  const [unknown] = without(
    ids,
    known.map(({ id }) => id),
  );
  if (unknown) throw new InputError(`There is no customer "${unknown}"`, `没有编号为“${unknown}”的客户`);
}

async function setMembers(tx: Tx, companyId: string, customerIds: string[]): Promise<void> {
  const isListed = sql`${customers.id} = any(${sql.param(customerIds)}::text[])`;
  await tx
    .update(customers)
    .set({ companyId: null, hasLeftCompany: true })
    .where(sql`${customers.companyId} = ${companyId} and not ${isListed}`);
  await tx
    .update(customers)
    .set({ companyId })
    .where(sql`${isListed} and ${customers.companyId} is distinct from ${companyId}`);
}

async function bind(tx: Tx, companyId: string, teamId: string): Promise<void> {
  const home = await findInstallation(tx);
  if (teamId === home?.teamId || teamId === home?.enterpriseId) {
    throw new InputError(
      `${teamId} is your own Slack organisation, which cannot be bound to a company`,
      `${teamId} 是你们自己的 Slack 组织，不能绑定到客户公司`,
    ).on("slackTeamIds");
  }
  const added = await tx.insert(slackOrganisations).values({ teamId, companyId }).onConflictDoNothing();
  if (added.count === 0) {
    throw new InputError(
      `The Slack organisation ${teamId} is bound to another company. Unbind it there first`,
      `Slack 组织 ${teamId} 已绑定到另一家公司，请先在那里解绑`,
    ).on("slackTeamIds");
  }
}
