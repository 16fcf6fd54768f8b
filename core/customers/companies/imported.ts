import { sql } from "drizzle-orm";
import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { customers } from "../tables.ts";
import { findCompanies } from "./lookups.ts";
import { saveCompanies } from "./save.ts";
import { lockSharing } from "./sharing.ts";

export interface NamedCompany {
  id: string;
  name?: string;
}

/**
 * Puts customers in the companies that a file names, making those that are new. A file of unknown age takes nobody
 * out, moves nobody and brings back nobody who has left.
 */
export async function placeInCompanies(
  tx: Tx,
  actor: Actor,
  named: Map<string, NamedCompany>,
): Promise<Record<"placed" | "skipped", string[]>> {
  const [placed, skipped]: [string[], string[]] = [[], []];
  if (named.size === 0) return { placed, skipped };
  lockSharing(tx, "company");
  const [theirs, stored] = await Promise.all([
    tx
      .select()
      .from(customers)
      .where(sql`${customers.id} = any(${sql.param([...named.keys()])}::text[])`),
    findCompanies(tx, [...new Set([...named.values()].map(({ id }) => id))]),
  ]);
  const wanted = new Map(stored.map(({ id, name, customerIds }) => [id, { id, name, customerIds }]));
  for (const { id: customerId, companyId, hasLeftCompany } of theirs) {
    const { id, name } = named.get(customerId) as NamedCompany;
    if (companyId ? companyId !== id : hasLeftCompany) {
      skipped.push(customerId);
      continue;
    }
    const company = wanted.get(id) ?? { id, name: id, customerIds: [] };
    // A name that staff may have given is kept.
    if (company.name === id && name) company.name = name;
    if (!companyId) {
      company.customerIds.push(customerId);
      placed.push(customerId);
    }
    wanted.set(id, company);
  }
  await saveCompanies(tx, actor, [...wanted.values()]);
  return { placed, skipped };
}
