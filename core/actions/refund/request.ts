import { isDeepStrictEqual } from "node:util";
import { humanButton } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { draftProposal, submitProposal } from "../../approvals/proposals.ts";
import { UNDECIDED } from "../../approvals/tables.ts";
import type { Actor } from "../../merchants/audit.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { isDispatched } from "../../shop/order.ts";
import { isPartlyDispatched } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { joinSentences, type Language, present } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { creditWords } from "../../wording/credits.ts";
import { refundWords } from "../../wording/refunds.ts";
import { returnWords } from "../../wording/returns.ts";
import { earlierMinorOf } from "../facts.ts";
import { refundTerms } from "../giving.ts";
import { hasArrived, type Told, toldAgain, withNextSteps } from "../news.ts";
import { describeQuote, namesOf, sourcesBehind, statusLine } from "./describe.ts";
import { type Assessment, assess, recordOf, saveQuote } from "./quoting/assessment.ts";
import { isOffer, restockingFeeOf } from "./quoting/quote.ts";
import type { Refund } from "./records.ts";

/** What a request comes to. Worked out without writing, so that a rehearsal reaches the same answer. */
export interface Plan {
  assessment: Assessment;
  /** This case's own undecided proposal, which a corrected request replaces. */
  replaces?: Refund;
  /** A refund already under way, which stands instead of a new one. */
  standing?: Refund;
  proposal?: Refund;
}

export function planRequest(merchant: Merchant, assessment: Assessment, caseId: string | null, now: Date): Plan {
  const { order, result, revision, live, inputs, requestedAt, provider } = assessment;
  if (!isOffer(result) || !revision || !provider || !order.customerId) return { assessment, standing: live };
  const { kind, lines, shippingMinor, taxMinor } = result;
  const asked = { wanted: inputs.wanted, requestedAt, caseId, customerId: order.customerId, revisionId: revision.id };
  const terms = { ...refundTerms(result, inputs.facts), ...asked, kind, lines, shippingMinor, taxMinor, provider };
  const proposal = draftProposal(merchant, order, terms, now, { awaitsReturn: result.outcome === "awaiting_return" });
  const isCorrection =
    live?.caseId === caseId &&
    UNDECIDED.includes(live.status) &&
    !live.setBy &&
    live.kind !== "claim" &&
    live.digest !== proposal.digest;
  return live && !isCorrection ? { assessment, standing: live } : { assessment, replaces: live, proposal };
}

/** The order must have been locked before it was assessed. */
export async function commitPlan(
  tx: Tx,
  actor: Actor,
  caseId: string | null,
  { assessment, replaces, standing, proposal }: Plan,
): Promise<void> {
  if (standing) return;
  await Promise.all([
    saveQuote(tx, caseId, recordOf(assessment), assessment.requestedAt),
    proposal && submitProposal(tx, actor, proposal, replaces),
  ]);
}

/** Whether what is under way on the order is something else than these goods, and so only stands in their way. */
export function standsInTheWay(live: Refund, wanted: Refund["wanted"]): boolean {
  return live.kind === "claim" || !isDeepStrictEqual(live.wanted ?? null, wanted ?? null);
}

/** The customer does not get what they asked for, now or through an earlier request. */
export function isRefused({ assessment, standing, proposal }: Plan): boolean {
  return !proposal && (!standing || standsInTheWay(standing, assessment.inputs.wanted));
}

export function describePlan(plan: Plan, language: Language, timeZone: string): Told {
  const { assessment, standing, proposal } = plan;
  const { order, result, revision } = assessment;
  const told = { text: "", cited: sourcesBehind(assessment, language, timeZone), statusLines: [], buttons: [] };
  if (standing) {
    const statusLines = [statusLine(order, standing, language)];
    const buttons = isRefused(plan) ? [humanButton(language)] : [];
    return { ...told, cited: [], text: refundWords[language].alreadyOpen, statusLines, buttons };
  }
  if (proposal) {
    const statusLines = present([statusLine(order, proposal, language), notesOn(assessment, proposal, language)]);
    return withNextSteps({ ...told, statusLines }, proposal, revision, language, timeZone);
  }
  const text = joinSentences(describeQuote(assessment, language), language);
  return {
    ...told,
    text,
    ...(result.outcome === "review" ? { handOff: "refund_review" } : { buttons: [humanButton(language)] }),
  };
}

/** What the status line leaves unsaid about the amount. */
function notesOn({ order, result }: Assessment, proposal: Refund, language: Language): string {
  const words = refundWords[language];
  const { status, kind, amountMinor, creditMinor, shippingMinor, facts } = proposal;
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const leftOut = isOffer(result) && namesOf(order, result.excludedItemIds, language);
  const notes = present([
    status === "waiting_return" && creditMinor && creditWords[language].comesOff(money(creditMinor)),
    status === "waiting_return" && amountMinor && words.comesTo(money(amountMinor)),
    restockingFeeOf(proposal) && returnWords[language].fee(money(restockingFeeOf(proposal))),
    kind === "cancellation" && (isDispatched(facts) ? words.cancelsTheRest : words.cancels),
    shippingMinor && words.withShipping(money(shippingMinor)),
    !shippingMinor && order.shippingMinor && words.shipping(money(order.shippingMinor), false),
    earlierMinorOf(facts) && words.earlier(money(earlierMinorOf(facts))),
    leftOut && words.leftOut(leftOut),
  ]);
  return joinSentences(notes, language);
}

export async function quoteAgain(tx: Tx, order: Order, outdated: Refund): Promise<(language: Language) => News> {
  const merchant = await currentMerchant(tx);
  const { kind, wanted, caseId, requestedAt: at } = outdated;
  const only = isPartlyDispatched(order) && (kind === "return" || kind === "cancellation") ? kind : undefined;
  const plan = planRequest(merchant, await assess(tx, order, { only, wanted, at }), caseId, tx.now);
  await commitPlan(tx, "system", caseId, plan);
  const { result } = plan.assessment;
  const isBack =
    hasArrived(order, outdated, plan.proposal) || ("review" in result && result.review === "return_damaged");
  return (language) => {
    const told = describePlan(plan, language, merchant.timeZone);
    if (!plan.proposal) told.statusLines = [statusLine(order, { ...outdated, status: "voided" }, language)];
    const opening = refundWords[language][isBack ? "returnArrived" : "requoted"];
    return toldAgain(order, outdated, plan.proposal, opening, told, language);
  };
}
