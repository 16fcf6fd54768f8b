import { and, eq, isNotNull, isNull, or } from "drizzle-orm";
import { cases } from "../../cases/tables.ts";
import { findPerson, noteSlackTeams, type Person } from "../../customers/people.ts";
import { people } from "../../customers/tables.ts";
import { statement } from "../../platform/db/statements.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { hasAskerLeft } from "../card/parties.ts";
import type { Kinds } from "../kind.ts";
import { replan } from "../recheck.ts";
import { proposals } from "../tables.ts";
import { lockAction } from "../transitions.ts";

/** Where Slack places someone now. `ask_later` is an outage, and `unknowable` a Slack that is not connected. */
export type Whereabouts = { teamIds: string[]; isDeactivated: boolean } | "ask_later" | "unknowable";
/** Reads what it needs in the transaction, and gives the question to ask outside it. */
export type LocatePerson = (tx: Tx) => Promise<(slackId: string) => Promise<Whereabouts>>;

type Asker = Pick<Person, "id" | "slackId" | "customerId">;

// What staff proposed themselves does not rest on the customer's word.
const isTheirs = or(isNull(proposals.setBy), isNotNull(proposals.loweredFromMinor));
const askerInSlack = statement((db, proposalId) =>
  db
    .select({ id: people.id, slackId: people.slackId, customerId: people.customerId })
    .from(proposals)
    .innerJoin(cases, eq(cases.id, proposals.caseId))
    .innerJoin(people, eq(people.id, cases.personId))
    .where(and(eq(proposals.id, proposalId), eq(proposals.status, "approved"), isTheirs, isNotNull(cases.channel))),
);

/**
 * Slack sends no event when someone leaves another organisation, so it is asked before an approved action begins.
 * This gives the question to ask outside the transaction, or null if there is nobody to ask about.
 */
export async function confirmingAsker(
  kinds: Kinds,
  store: Store,
  tx: Tx,
  locate: LocatePerson,
  proposalId: string,
): Promise<(() => Promise<boolean>) | null> {
  const [[asker], ask] = await Promise.all([askerInSlack(tx, proposalId), locate(tx)]);
  const slackId = asker?.slackId;
  return slackId ? async () => actOn(kinds, store, tx.merchantId, proposalId, asker, await ask(slackId)) : null;
}

/** The request of someone who has gone is voided and goes to staff. False while the action must wait for an answer. */
async function actOn(
  kinds: Kinds,
  store: Store,
  merchantId: string,
  proposalId: string,
  asker: Asker,
  now: Whereabouts,
): Promise<boolean> {
  if (typeof now === "string") return now === "unknowable";
  if (asker.customerId && !now.isDeactivated) return true;
  await store.within(merchantId, async (tx) => {
    const person = await findPerson(tx, asker.id);
    if (person) await noteSlackTeams(tx, person, now.teamIds);
  });
  await store.within(merchantId, async (tx) => {
    const locked = await lockAction(kinds, tx, proposalId);
    if (locked?.action.status === "approved" && (now.isDeactivated || (await hasAskerLeft(tx, locked.action))))
      await replan(tx, locked, "asker_left");
  });
  return true;
}
