import * as evidence from "../approvals/card/evidence.ts";
import * as deadlines from "../approvals/deadlines.ts";
import * as decisions from "../approvals/decisions.ts";
import * as edits from "../approvals/edited-requests.ts";
import * as staffExecution from "../approvals/execution/by-staff.ts";
import * as execution from "../approvals/execution/carry-out.ts";
import * as proposals from "../approvals/proposals.ts";
import * as reading from "../approvals/read-before-card.ts";
import * as recheck from "../approvals/recheck.ts";
import type { Action } from "../approvals/records.ts";
import { kindOf } from "../approvals/transitions.ts";
import type { Right } from "../merchants/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Order } from "../shop/tables.ts";
import { KINDS } from "./kinds.ts";

// The life cycle's verbs, given the kinds. Each works on an action of any kind.

export function rightFor(action: Action): Right {
  return (kindOf(KINDS, action).authority ?? proposals.GIVING_BACK).right;
}

/** Any of these lets someone decide some kind of action. */
export const DECIDING_RIGHTS = [
  ...new Set(Object.values(KINDS).map(({ authority = proposals.GIVING_BACK }) => authority.right)),
];

export const evidenceFor = evidence.evidenceFor.bind(null, KINDS);
export const readBeforeCard = reading.readBeforeCard.bind(null, KINDS);
export const decide = decisions.decide.bind(null, KINDS);
export const whyUndecidable = decisions.whyUndecidable.bind(null, KINDS);
export const withdraw = proposals.withdraw.bind(null, KINDS);
export const followEdit = edits.followEdit.bind(null, KINDS);
export const carryOut = execution.carryOut.bind(null, KINDS);
export const claimPayout = staffExecution.claimPayout.bind(null, KINDS);
export const settleByHand = staffExecution.settleByHand.bind(null, KINDS);
export const recheckActions = recheck.recheckActions.bind(null, KINDS);
export const keepDeadlines = deadlines.keepDeadlines.bind(null, KINDS);

/** The order that an action made, if it made one. */
export async function orderPlacedBy(tx: Tx, { id, actionKind }: Action): Promise<Order | undefined> {
  return KINDS[actionKind]?.writes?.orderOf?.(tx, id);
}
