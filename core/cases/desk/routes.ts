import { and, type Column, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { companies } from "../../customers/tables.ts";
import { companyAt, peopleOfCompanies } from "../../customers/writers.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import type { Settings } from "../../merchants/settings.ts";
import { hasRight } from "../../merchants/staff.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { type Case, cases } from "../tables.ts";
import { requireDeskMember } from "./assignment.ts";

// A route calls a person without claiming the case for them, since a claim would silence the agent.

export function routeOf({ settings }: Merchant, reason: HandOffReason | null): Settings["routes"][number] | undefined {
  return settings.routes.find((route) => route.reason === reason);
}

/**
 * Whom a hand-off goes to: the person whom its reason is routed to, who knows the matter, or else the account's owner.
 * Someone who may no longer read cases is passed over.
 */
export async function routedTo(
  tx: Tx,
  { id, handOffReason }: Pick<Case, "id" | "handOffReason">,
): Promise<{ slackId: string; about: "routed" | "owned" } | null> {
  const staffId = routeOf(await currentMerchant(tx), handOffReason)?.staffId;
  if (staffId && (await hasRight(tx, staffId, "read_cases"))) return { slackId: staffId, about: "routed" };
  const [owner] = await tx
    .select({ slackId: companies.ownerId })
    .from(cases)
    .innerJoin(companies, eq(companies.id, companyAt(cases.personId, cases.openedAt)))
    .where(and(eq(cases.id, id), readsCases(companies.ownerId)));
  return owner?.slackId ? { slackId: owner.slackId, about: "owned" } : null;
}

/** Holds for the cases that someone has claimed, and for unclaimed ones that `routedTo` gives them. */
export async function isOwnCase(tx: Tx, staffId: string): Promise<SQL | undefined> {
  const [{ settings }, accounts] = await Promise.all([
    currentMerchant(tx),
    tx.$count(companies, eq(companies.ownerId, staffId)),
  ]);
  const reasons = settings.routes.flatMap((route) => (route.staffId === staffId ? route.reason : []));
  const owned = sql`array(select id from companies where owner_id = ${staffId})`;
  const isOwned = and(
    sql`${cases.personId} in (${peopleOfCompanies(owned)})`,
    ...settings.routes.map((route) =>
      route.staffId ? sql`not (${eq(cases.handOffReason, route.reason)} and ${readsCases(route.staffId)})` : undefined,
    ),
    // The dear test is only for those who have changed customers.
    sql`(${cases.personId} not in (select id from people where unlinked_at is not null)
      or ${companyAt(cases.personId, cases.openedAt)} = any(${owned}))`,
  );
  // With nothing routed to them this is constant, and the planner keeps to the index of their own cases.
  const isRouted = or(inArray(cases.handOffReason, reasons), accounts > 0 ? isOwned : undefined);
  return or(eq(cases.claimedBy, staffId), and(isNull(cases.claimedBy), isRouted));
}

function readsCases(slackId: string | Column): SQL {
  return sql`exists (select from staff where staff.slack_id = ${slackId} and 'read_cases' = any(staff.rights))`;
}

/** Null leaves the account with no owner. Cases that are waiting pass to the new one, since none was claimed for them. */
export async function setOwner(tx: Tx, actor: Actor, companyId: string, ownerId: string | null): Promise<void> {
  if (ownerId) await requireDeskMember(tx, ownerId);
  const { count } = await tx
    .update(companies)
    .set({ ownerId })
    .where(and(eq(companies.id, companyId), sql`${companies.ownerId} is distinct from ${ownerId}`));
  if (count > 0) await audit(tx, actor, "company.owner_set", companyId, { ownerId });
}
