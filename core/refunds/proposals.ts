import { randomUUID } from "node:crypto";
import { tellApprovers } from "../cases/outbox.ts";
import type { Tx } from "../db/store.ts";
import { DAY_MS, HOUR_MS, later } from "../language/dates.ts";
import { joinSentences, type Language } from "../language/language.ts";
import { refundWords } from "../language/refunds.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Merchant } from "../merchants/merchants.ts";
import { type Assessment, recordOf, saveQuote } from "./assessment.ts";
import { digestOf } from "./digest.ts";
import { isOffer } from "./quote.ts";
import type { Refund } from "./records.ts";
import { proposals, UNDECIDED } from "./tables.ts";
import { announce, followInCase, lockRefund, moveTo, type News } from "./transitions.ts";
import { describeQuote, earlierMinorOf, humanButton, sourcesBehind, statusLine, withdrawButtons } from "./wording.ts";

/** What a request comes to. Worked out without writing, so that a rehearsal reaches the same answer. */
export interface Plan {
  assessment: Assessment;
  /** This case's own undecided proposal, which a corrected request replaces. */
  replaces?: Refund;
  /** A refund already under way, which stands instead of a new one. */
  standing?: Refund;
  proposal?: Refund;
}

export function quorumFor({ settings, currency }: Merchant, cumulativeMinor: number, refundCurrency: string): number {
  const threshold = settings.twoApproversAboveMinor;
  // The threshold is in the merchant's currency. With no exchange rate to compare by, take the careful side.
  return threshold !== null && (cumulativeMinor > threshold || refundCurrency !== currency) ? 2 : 1;
}

export function planRequest(merchant: Merchant, assessment: Assessment, caseId: string | null, now: Date): Plan {
  const { order, result, revision, live } = assessment;
  const { provider, proposalHours, reminderHours, returnDays } = merchant.settings;
  if (!isOffer(result) || !revision || !provider || !order.customerId) return { assessment, standing: live };

  const digest = digestOf(order, assessment.inputs.facts, result, revision.id, provider);
  const isCorrection = live?.caseId === caseId && UNDECIDED.includes(live.status) && live.digest !== digest;
  if (live && !isCorrection) return { assessment, standing: live };

  const waits = result.outcome === "awaiting_return";
  const earlierMinor = earlierMinorOf(assessment);
  const dueAt = later(now, waits ? returnDays * DAY_MS : proposalHours * HOUR_MS);
  const proposal: Refund = {
    id: randomUUID(),
    merchantId: merchant.id,
    orderId: order.id,
    customerId: order.customerId,
    caseId,
    status: waits ? "waiting_return" : "pending",
    kind: result.kind,
    wanted: assessment.inputs.wanted,
    lines: result.lines,
    shippingMinor: result.shippingMinor,
    earlierMinor,
    amountMinor: result.amountMinor,
    taxMinor: result.taxMinor,
    currency: order.currency,
    revisionId: revision.id,
    provider,
    digest,
    quorum: quorumFor(merchant, earlierMinor + result.amountMinor, order.currency),
    requestedAt: assessment.requestedAt,
    createdAt: now,
    dueAt,
    remindAt: waits ? dueAt : later(now, reminderHours * HOUR_MS),
    decidedAt: null,
    payout: null,
  };
  return { assessment, replaces: live, proposal };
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
  if (!proposal) return;
  await tx.insert(proposals).values(proposal);
  await followInCase(tx, caseId);
  if (proposal.status !== "pending") return;
  await audit(tx, actor, "refund.proposed", proposal.id, {
    orderId: proposal.orderId,
    amountMinor: proposal.amountMinor,
    currency: proposal.currency,
  });
  await tellApprovers(tx, proposal.id, { type: "approval", proposalId: proposal.id });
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
  cause: "corrected" | "changed" | "approver_lost_right",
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
