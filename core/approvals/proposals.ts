import { randomUUID } from "node:crypto";
import { askApprovers } from "../cases/outbox/outbox.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Merchant } from "../merchants/merchants.ts";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { lockOrder } from "../shop/lookups.ts";
import { quantityOf } from "../shop/order.ts";
import { DAY_MS, HOUR_MS, later, MINUTE_MS } from "../values/dates.ts";
import { digestOf, type Subject } from "./digest.ts";
import type { Authority, Kinds } from "./kind.ts";
import type { Action } from "./records.ts";
import { LIVE, type Proposal, proposals, UNDECIDED } from "./tables.ts";
import { announce, followInCase, lockAction, moveTo } from "./transitions.ts";
import { emitStatus } from "./webhook-events.ts";

/** The longest that a card waits for its order to be read again from a connected shop. */
const CARD_WAITS_MS = MINUTE_MS;

/** What a proposal holds unless its kind says otherwise. */
const PLAIN = {
  terms: null,
  wanted: null,
  lines: [],
  amountMinor: 0,
  creditMinor: 0,
  creditNote: false,
  goodsMinor: 0,
  orderedMinor: 0,
  shippingMinor: 0,
  taxMinor: 0,
  earlierMinor: 0,
  steps: 1,
  setBy: null,
  loweredFromMinor: null,
  ground: null,
} satisfies Partial<Proposal>;

type Stated = "actionKind" | "kind" | "customerId" | "caseId" | "facts" | "revisionId" | "provider" | "requestedAt";

/** What a kind's plan comes to. */
export type Terms = Pick<Proposal, Stated> & Partial<Pick<Proposal, keyof typeof PLAIN>>;

type Valued = Pick<Proposal, "earlierMinor" | "amountMinor" | "creditMinor" | "goodsMinor">;

/** What limits and the quorum are held against: all that the order will have cost, in money, credit and goods. */
export function valueAtStake({ earlierMinor, amountMinor, creditMinor, goodsMinor }: Valued): number {
  return earlierMinor + amountMinor + creditMinor + goodsMinor;
}

/** That of refunds and changes. */
export const GIVING_BACK: Authority = {
  right: "approve",
  isLimited: true,
  twoApproversAbove: ({ twoApproversAboveMinor }) => twoApproversAboveMinor,
  worth: valueAtStake,
};

export function quorumFor(
  { settings, currency }: Merchant,
  proposal: Valued & Pick<Proposal, "currency" | "orderedMinor">,
  authority: Authority = GIVING_BACK,
): number {
  const [threshold, value] = [authority.twoApproversAbove(settings), authority.worth(proposal)];
  // The threshold is in the merchant's currency. With no exchange rate to compare by, take the careful side.
  return threshold !== null && (value > threshold || proposal.currency !== currency) ? 2 : 1;
}

/** Binds terms to an order with a digest, a quorum and a deadline. Writes nothing. */
export function draftProposal<Own extends Terms, On extends Subject>(
  merchant: Merchant,
  order: On,
  own: Own,
  now: Date,
  { awaitsReturn, authority }: { awaitsReturn?: boolean; authority?: Authority } = {},
): Action & { orderId: On["id"] } & Pick<Own, "actionKind" | "kind" | "facts"> {
  const { proposalHours, reminderHours, returnDays } = merchant.settings;
  const dueAt = later(now, awaitsReturn ? returnDays * DAY_MS : proposalHours * HOUR_MS);
  const terms = { ...PLAIN, ...own, currency: order.currency, orderId: order.id };
  return {
    ...terms,
    id: randomUUID(),
    merchantId: merchant.id,
    status: awaitsReturn ? "waiting_return" : "pending",
    digest: digestOf(order, terms),
    quorum: quorumFor(merchant, terms, authority),
    step: 0,
    createdAt: now,
    dueAt,
    remindAt: awaitsReturn ? dueAt : later(now, reminderHours * HOUR_MS),
    decidedAt: null,
    payout: null,
  };
}

/** The live action that a new one cannot stand beside: one of its own kind, or one that takes the same item. */
export function rivalOf(onOrder: Action[], wanted: Pick<Proposal, "actionKind" | "lines">): Action | undefined {
  return onOrder.find(
    ({ status, actionKind, lines }) =>
      LIVE.includes(status) &&
      (actionKind === wanted.actionKind || lines.some(({ itemId }) => quantityOf(wanted.lines, itemId) > 0)),
  );
}

/** The order must have been locked before the proposal was planned, and have no rival but the one that it corrects. */
export async function submitProposal(tx: Tx, actor: Actor, proposal: Action, corrected?: Action): Promise<void> {
  const { id, orderId, amountMinor, currency, kind } = proposal;
  if (corrected) await voidProposal(tx, actor, corrected, "corrected");
  const isPending = proposal.status === "pending";
  const [, order] = await Promise.all([
    addRow(tx, proposals, proposal),
    orderId ? lockOrder(tx, orderId) : null,
    followInCase(tx, proposal.caseId),
    isPending && audit(tx, actor, `${proposal.actionKind}.proposed`, id, { orderId, amountMinor, currency, kind }),
    isPending && emitStatus(tx, proposal),
  ]);
  if (!isPending) return;
  if (!order?.shop) return askApprovers(tx, id, proposal.caseId);
  await askApprovers(tx, id, proposal.caseId, later(tx.now, CARD_WAITS_MS));
  await tx.enqueue("read_before_card", id);
}

export async function voidProposal(
  tx: Tx,
  actor: Actor,
  action: Action,
  cause: "corrected" | "changed" | "lowered" | "approver_lost_right" | "asker_left",
): Promise<Action> {
  await audit(tx, actor, `${action.actionKind}.voided`, action.id, { cause });
  return moveTo(tx, action, "voided");
}

/** False once it has been decided: from then on the customer cannot take it back. */
export async function withdraw(kinds: Kinds, tx: Tx, actor: Actor, proposalId: string): Promise<boolean> {
  const locked = await lockAction(kinds, tx, proposalId);
  if (!locked || !UNDECIDED.includes(locked.action.status)) return false;
  const { kind, order, action } = locked;
  const withdrawn = await moveTo(tx, action, "withdrawn");
  await audit(tx, actor, `${action.actionKind}.withdrawn`, proposalId);
  await announce(tx, withdrawn, (language) => ({ statusLines: [kind.statusLine(order, withdrawn, language)] }), {
    answersPress: actor.startsWith("person:"),
  });
  return true;
}
