import { addNote } from "../cases/desk/notes.ts";
import { maskSecrets } from "../cases/inbox/masking.ts";
import { redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { mayRead } from "../customers/companies/sharing.ts";
import { findSlackUser } from "../customers/people.ts";
import { audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { findStaff } from "../merchants/staff.ts";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import { actionWords, type RejectionReason } from "../wording/actions.ts";
import type { DecisionRefusal } from "../wording/staff/approvals.ts";
import { approvalWords } from "../wording/staff/approvals.ts";
import { humanButton } from "./buttons.ts";
import type { Kinds } from "./kind.ts";
import { GIVING_BACK } from "./proposals.ts";
import { confirmOrReplan } from "./recheck.ts";
import { type Action, decisionsOn } from "./records.ts";
import { type Decision, decisions, type Proposal } from "./tables.ts";
import { announce, kindOf, type Locked, lockAction, moveTo } from "./transitions.ts";

export interface Rejection {
  verdict: "reject";
  /** At least one of these two. Both are for the customer to read. */
  reason?: RejectionReason;
  typedReason?: string;
  internalNote?: string;
}

export type Verdict = { verdict: "approve" } | Rejection;
export type DecisionOutcome = "approved" | "needs_another" | "rejected" | DecisionRefusal;

/** The same verb for a press in Slack and a form on the site. A refusal changes nothing. */
export async function decide(
  kinds: Kinds,
  tx: Tx,
  approverId: string,
  proposalId: string,
  given: Verdict,
): Promise<DecisionOutcome> {
  const locked = await lockAction(kinds, tx, proposalId);
  if (!locked) return "already_settled";
  const { action } = locked;
  const earlier = decisionsOn(tx, proposalId);
  const refusal = await whyUndecidable(kinds, tx, approverId, action, given.verdict, earlier);
  if (refusal) return refusal;
  if (given.verdict === "reject" && !given.reason && !given.typedReason) return "needs_reason";
  if (!(await confirmOrReplan(tx, locked))) return "changed";

  const reason = given.verdict === "reject" ? given.reason : undefined;
  const detail = { orderId: action.orderId, amountMinor: action.amountMinor, currency: action.currency, reason };
  const step = given.verdict === "approve" ? "approved" : "rejected";
  await Promise.all([
    addRow(tx, decisions, {
      proposalId,
      approverId,
      verdict: given.verdict,
      reason,
      digest: action.digest,
      at: tx.now,
    }),
    audit(tx, `staff:${approverId}`, `${action.actionKind}.${step}`, proposalId, detail),
  ]);

  if (given.verdict === "reject") return reject(tx, approverId, locked, given);
  if ((await earlier).length + 1 < action.quorum) {
    await redrawApprovalCard(tx, proposalId);
    return "needs_another";
  }
  await moveTo(tx, action, "approved");
  await tx.enqueue("pay", proposalId);
  return "approved";
}

/** All that can be known against a decision before it is made, so that nobody is asked for one in vain. */
export async function whyUndecidable(
  kinds: Kinds,
  tx: Tx,
  approverId: string,
  proposal: Action,
  verdict: Verdict["verdict"],
  earlier: Promise<Decision[]> = decisionsOn(tx, proposal.id),
): Promise<DecisionRefusal | null> {
  const [unfit, before] = await Promise.all([
    whyUnfit(tx, approverId, { kind: kindOf(kinds, proposal), action: proposal }, verdict),
    earlier,
  ]);
  if (unfit) return unfit;
  if (proposal.status !== "pending") return "already_settled";
  if (tx.now >= proposal.dueAt) return "expired";
  return before.some((decision) => decision.approverId === approverId) ? "already_decided" : null;
}

/** Asked at the click, and of every approver again at payout. Any approver may reject, whatever their limit. */
export async function whyUnfit(
  tx: Tx,
  approverId: string,
  { kind: { authority = GIVING_BACK }, action: proposal }: Pick<Locked, "kind" | "action">,
  verdict: Verdict["verdict"],
): Promise<DecisionRefusal | null> {
  const [member, asCustomer] = await Promise.all([findStaff(tx, approverId), findSlackUser(tx, approverId)]);
  if (!member?.rights.includes(authority.right)) return "not_an_approver";
  if (asCustomer && (await mayRead(tx, asCustomer, proposal))) return "own_refund";
  if (verdict === "approve" && proposerOf(proposal) === approverId) return "own_exception";
  if (verdict === "reject" || member.limitMinor === null || !authority.isLimited) return null;
  const comparable = proposal.currency === (await currentMerchant(tx)).currency;
  return comparable && authority.worth(proposal) <= member.limitMinor ? null : "over_limit";
}

/** Whoever proposed it needs someone else's approval. Lowering what the rules allow is not proposing. */
export function proposerOf({ setBy, loweredFromMinor, revisionId }: Proposal): string | null {
  return loweredFromMinor !== null && revisionId !== null ? null : setBy;
}

export function refusalError(refusal: DecisionRefusal): InputError {
  return new InputError(approvalWords.en.refusals[refusal], approvalWords.zh.refusals[refusal]);
}

async function reject(
  tx: Tx,
  approverId: string,
  { kind, order, action }: Locked,
  { reason, typedReason, internalNote }: Rejection,
): Promise<"rejected"> {
  const rejected = await moveTo(tx, action, "rejected");
  const typed = typedReason && (await maskSecrets(tx, typedReason, action.customerId));
  for (const [noteKind, text] of [
    ["reason", typed],
    ["rejection", internalNote],
  ] as const) {
    if (action.caseId && text)
      await addNote(tx, `staff:${approverId}`, action.caseId, { kind: noteKind, about: action.id, text });
  }
  await announce(tx, action, (language) => {
    const words = actionWords[language];
    const why = [reason && words.rejectionReasons[reason], typed].filter(Boolean).join(" ");
    return {
      statusLines: [kind.statusLine(order, rejected, language), words.because(why)],
      buttons: [humanButton(language)],
    };
  });
  return "rejected";
}
