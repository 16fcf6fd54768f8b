import { randomUUID } from "node:crypto";
import { type Assessment, recordOf, saveQuote } from "../actions/refund/assessment.ts";
import { describeQuote, humanButton, sourcesBehind, statusLine, withdrawButtons } from "../actions/refund/describe.ts";
import { isOffer } from "../actions/refund/quote.ts";
import { tellApprovers } from "../cases/outbox/outbox.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Merchant } from "../merchants/merchants.ts";
import { addRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Order } from "../shop/tables.ts";
import { DAY_MS, HOUR_MS, later } from "../values/dates.ts";
import { joinSentences, type Language } from "../values/language.ts";
import { sum } from "../values/money.ts";
import { refundWords } from "../wording/refunds.ts";
import { digestOf } from "./digest.ts";
import type { Refund } from "./records.ts";
import { type Proposal, proposals, UNDECIDED } from "./tables.ts";
import { announce, followInCase, lockRefund, moveTo, type News } from "./transitions.ts";

/** What a request comes to. Worked out without writing, so that a rehearsal reaches the same answer. */
export interface Plan {
  assessment: Assessment;
  /** This case's own undecided proposal, which a corrected request replaces. */
  replaces?: Refund;
  /** A refund already under way, which stands instead of a new one. */
  standing?: Refund;
  proposal?: Refund;
}

type Terms = Pick<
  Proposal,
  | "customerId"
  | "caseId"
  | "kind"
  | "facts"
  | "wanted"
  | "lines"
  | "shippingMinor"
  | "amountMinor"
  | "taxMinor"
  | "revisionId"
  | "provider"
  | "requestedAt"
> &
  Partial<Pick<Proposal, "setBy" | "loweredFromMinor" | "ground">>;

export function quorumFor({ settings, currency }: Merchant, cumulativeMinor: number, refundCurrency: string): number {
  const threshold = settings.twoApproversAboveMinor;
  // The threshold is in the merchant's currency. With no exchange rate to compare by, take the careful side.
  return threshold !== null && (cumulativeMinor > threshold || refundCurrency !== currency) ? 2 : 1;
}

/** Binds terms to an order with a digest, a quorum and a deadline. */
export function draftProposal(
  merchant: Merchant,
  order: Order,
  terms: Terms,
  now: Date,
  awaitsReturn: boolean = false,
): Refund {
  const { proposalHours, reminderHours, returnDays } = merchant.settings;
  const earlierMinor = sum(terms.facts.earlier.map(({ amountMinor }) => amountMinor));
  const dueAt = later(now, awaitsReturn ? returnDays * DAY_MS : proposalHours * HOUR_MS);
  return {
    actionKind: "refund",
    terms: null,
    goodsMinor: 0,
    steps: 1,
    step: 0,
    setBy: null,
    loweredFromMinor: null,
    ground: null,
    ...terms,
    id: randomUUID(),
    merchantId: merchant.id,
    orderId: order.id,
    currency: order.currency,
    status: awaitsReturn ? "waiting_return" : "pending",
    earlierMinor,
    digest: digestOf(order, terms.facts, terms, terms.revisionId ?? undefined, terms.provider),
    quorum: quorumFor(merchant, earlierMinor + terms.amountMinor, order.currency),
    createdAt: now,
    dueAt,
    remindAt: awaitsReturn ? dueAt : later(now, reminderHours * HOUR_MS),
    decidedAt: null,
    payout: null,
  };
}

export function planRequest(merchant: Merchant, assessment: Assessment, caseId: string | null, now: Date): Plan {
  const { order, result, revision, live, inputs, requestedAt } = assessment;
  const { provider } = merchant.settings;
  if (!isOffer(result) || !revision || !provider || !order.customerId) return { assessment, standing: live };
  const { kind, lines, shippingMinor, amountMinor, taxMinor } = result;
  const terms = {
    kind,
    lines,
    shippingMinor,
    amountMinor,
    taxMinor,
    facts: inputs.facts,
    wanted: inputs.wanted,
    requestedAt,
    provider,
    caseId,
  };
  const proposal = draftProposal(
    merchant,
    order,
    { ...terms, customerId: order.customerId, revisionId: revision.id },
    now,
    result.outcome === "awaiting_return",
  );
  const isCorrection =
    live?.caseId === caseId && UNDECIDED.includes(live.status) && !live.setBy && live.digest !== proposal.digest;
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
  await saveQuote(tx, caseId, recordOf(assessment), assessment.requestedAt);
  if (replaces) await voidProposal(tx, actor, replaces, "corrected");
  if (proposal) await submitProposal(tx, actor, proposal);
}

export async function submitProposal(tx: Tx, actor: Actor, proposal: Refund): Promise<void> {
  const { id, orderId, amountMinor, currency, kind } = proposal;
  addRow(tx, proposals, proposal);
  await followInCase(tx, proposal.caseId);
  if (proposal.status !== "pending") return;
  await audit(tx, actor, "refund.proposed", id, { orderId, amountMinor, currency, kind });
  await tellApprovers(tx, id, { type: "approval", proposalId: id });
}

export function describePlan(
  { assessment, standing, proposal }: Plan,
  language: Language,
  timeZone: string,
): Required<Omit<News, "handOff">> & News {
  const { order, result } = assessment;
  if (standing)
    return {
      text: refundWords[language].alreadyOpen,
      statusLines: [statusLine(order, standing, language)],
      cited: [],
      buttons: [],
    };
  const cited = sourcesBehind(assessment, language, timeZone);
  const quoted = joinSentences(describeQuote(assessment, language), language);
  if (proposal) {
    // The first section cited for an awaited return is the merchant's own instructions for sending goods back.
    const instructions = proposal.status === "waiting_return" ? (cited[0]?.lines ?? []) : [];
    const text = [quoted, ...instructions.map((line) => `> ${line}`)].join("\n");
    return {
      text,
      cited,
      statusLines: [statusLine(order, proposal, language)],
      buttons: withdrawButtons(proposal, language),
    };
  }
  if (result.outcome === "review")
    return { text: quoted, cited, statusLines: [], buttons: [], handOff: "refund_review" };
  return { text: quoted, cited, statusLines: [], buttons: [humanButton(language)] };
}

export async function voidProposal(
  tx: Tx,
  actor: Actor,
  refund: Refund,
  cause: "corrected" | "changed" | "lowered" | "approver_lost_right",
): Promise<Refund> {
  await audit(tx, actor, "refund.voided", refund.id, { cause });
  return moveTo(tx, refund, "voided");
}

/** False once it has been decided: from then on the customer cannot take it back. */
export async function withdraw(tx: Tx, actor: Actor, proposalId: string): Promise<boolean> {
  const locked = await lockRefund(tx, proposalId);
  if (!locked || !UNDECIDED.includes(locked.refund.status)) return false;
  const withdrawn = await moveTo(tx, locked.refund, "withdrawn");
  await audit(tx, actor, "refund.withdrawn", proposalId);
  await announce(tx, withdrawn, (language) => ({ statusLines: [statusLine(locked.order, withdrawn, language)] }));
  return true;
}
