import { and, eq, inArray, isNull } from "drizzle-orm";
import { actionDetails } from "../actions/changes/tables.ts";
import { withdraw } from "../actions/verbs.ts";
import { actionsOfCase } from "../approvals/records.ts";
import { clearEventsBy } from "../cases/inbox/events.ts";
import { redrawMatesCards } from "../cases/inbox/thread-mates.ts";
import { blankCards, redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { cases } from "../cases/tables.ts";
import { requireCustomer } from "../customers/customers.ts";
import { eraseNameAndEmail, markErased } from "../customers/erasure-marks.ts";
import type { Subject } from "../customers/people.ts";
import { consentRecords, formerLinks, linkCodes, people, preferences } from "../customers/tables.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { deleteTraces } from "../platform/telemetry/traces.ts";
import { deleteKeepingTotals } from "../reports/period/totals.ts";
import { accountPrices } from "../shop/prices/tables.ts";
import { orders } from "../shop/tables.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import { InputError } from "../values/input-error.ts";
import { joinList } from "../values/language.ts";
import { type Kept, whatIsKept } from "./kept.ts";
import { eraseOrderDetails } from "./order-details.ts";
import { holdsOn, type Scope, scopeOf } from "./scope.ts";
import { coversPreference, type Share, sharesOf } from "./shares.ts";

export interface ErasureReport {
  erased: { people: number; cases: number; preferences: number; addresses: number; traces: number };
  withdrawnProposals: number;
  kept: Kept[];
}

/** Removes all that is held on a person, or all that belongs to a customer, whoever wrote it. */
export async function erasePerson(
  store: Store,
  actor: Actor,
  merchantId: string,
  subject: Subject,
): Promise<ErasureReport> {
  const { caseIds, ...report } = await store.within(merchantId, (tx) => eraseCaseData(tx, actor, subject));
  report.erased.traces = await deleteTraces(store, merchantId, caseIds);
  return report;
}

async function eraseCaseData(tx: Tx, actor: Actor, subject: Subject): Promise<ErasureReport & { caseIds: string[] }> {
  await currentMerchant(tx);
  // First, since it waits for a message that is being stored, whose case must be in the scope.
  await eraseEvents(tx, subject);
  const scope = await scopeOf(tx, subject);
  const { shares, caseIds, wholeCustomerId } = scope;
  refuseIfHeld(await holdsOn(tx, scope));

  const withdrawnProposals = await stopRequests(tx, actor, scope);
  const addresses = await eraseOrderDetails(tx, scope);
  for (const caseId of caseIds) {
    await blankCards(tx, caseId);
    await redrawMatesCards(tx, caseId);
    // Traces are deleted in a transaction of their own, and a crash may come between the two.
    await tx.enqueue("erase_traces", caseId, later(tx.now, MINUTE_MS));
  }
  // A small company could point back at the person.
  await deleteKeepingTotals(tx, caseIds, { keepsCompany: false });
  const withPreference = shares.filter(coversPreference).map(({ person }) => person.id);
  const forgotten = await tx.delete(preferences).where(inArray(preferences.personId, withPreference));
  for (const share of shares) await eraseConsentAndLinks(tx, share);
  if (wholeCustomerId) await eraseCustomer(tx, wholeCustomerId);

  const counts = { people: shares.length, cases: caseIds.length };
  // The person's row is gone, so only `customerIds` lets the log be searched for this.
  const detail = { ...counts, withdrawnProposals, customerIds: scope.customerIds };
  await audit(tx, actor, "person.erased", wholeCustomerId ?? shares[0]?.person.id ?? "unknown", detail);
  const erased = { ...counts, preferences: forgotten.count, addresses, traces: 0 };
  return { erased, withdrawnProposals, kept: await whatIsKept(tx, scope), caseIds };
}

function refuseIfHeld(holds: Subject[]): void {
  if (holds.length === 0) return;
  const named = (customer: string, user: string): string[] =>
    holds.map(({ customerId, slackId }) => (customerId ? `${customer} ${customerId}` : `${user} ${slackId}`));
  throw new InputError(
    `Nothing was erased: there is a legal hold on ${joinList(named("the customer", "the Slack user"), "en")}. Lift it on their page first.`,
    `未删除任何内容：${joinList(named("客户", "Slack 用户"), "zh")} 处于法律保全中，请先在其页面解除。`,
  );
}

async function eraseEvents(tx: Tx, subject: Subject): Promise<void> {
  const shares = await sharesOf(tx, subject);
  if (subject.slackId && shares.length === 0) {
    await markErased(tx, subject.slackId, tx.now, false);
    await clearEventsBy(tx, subject.slackId);
  }
  for (const { person, isCurrent, formerLinks: ended, covers } of shares) {
    if (!person.slackId) continue;
    const upTo = (!isCurrent && ended[0]?.endedAt) || tx.now;
    await markErased(tx, person.slackId, upTo, person.customerId !== null || person.unlinkedAt !== null);
    await clearEventsBy(tx, person.slackId, covers);
  }
}

/** Withdraws what is undecided, and gives how many those were. An approved change cannot be made without its details. */
async function stopRequests(tx: Tx, actor: Actor, { caseIds, colleaguesRequests }: Scope): Promise<number> {
  const own = (await Promise.all(caseIds.map((id) => actionsOfCase(tx, id)))).flat();
  let withdrawn = 0;
  for (const { id } of [...own, ...colleaguesRequests]) {
    if (await withdraw(tx, actor, id)) withdrawn += 1;
    // Redrawn, the card loses the customer's words.
    await redrawApprovalCard(tx, id);
  }
  await tx.delete(actionDetails).where(
    inArray(
      actionDetails.id,
      colleaguesRequests.map(({ id }) => id),
    ),
  );
  return withdrawn;
}

async function eraseCustomer(tx: Tx, customerId: string): Promise<void> {
  await tx.delete(linkCodes).where(eq(linkCodes.customerId, customerId));
  await tx.delete(accountPrices).where(eq(accountPrices.customerId, customerId));
  const hasSales = (await tx.$count(orders, eq(orders.customerId, customerId))) > 0;
  if (!hasSales) await eraseNameAndEmail(tx, await requireCustomer(tx, customerId));
}

/** The person's own row goes too, unless something that the erasure does not cover still needs it. */
async function eraseConsentAndLinks(tx: Tx, { person, isCurrent, covers, formerLinks: ended }: Share): Promise<void> {
  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
  const consents = await tx.select().from(consentRecords).where(eq(consentRecords.personId, person.id));
  const covered = consents.filter(({ at }) => covers(at));
  await tx.delete(consentRecords).where(inArray(consentRecords.id, idsOf(covered)));
  await tx.delete(formerLinks).where(inArray(formerLinks.id, idsOf(ended)));
  const unlinked = { customerId: null, sharedCompanyId: null, slackName: null, slackTeamIds: [] };
  if (isCurrent) await tx.update(people).set(unlinked).where(eq(people.id, person.id));
  const leftOver = await Promise.all(
    [cases, consentRecords, formerLinks].map((table) => tx.$count(table, eq(table.personId, person.id))),
  );
  if (leftOver.every((count) => count === 0))
    await tx.delete(people).where(and(eq(people.id, person.id), isNull(people.customerId)));
}
