import { humanButton, withdrawButtons } from "../../approvals/buttons.ts";
import { refusalError, whyUnfit } from "../../approvals/decisions.ts";
import { stillHolds } from "../../approvals/digest.ts";
import { draftProposal, submitProposal, voidProposal } from "../../approvals/proposals.ts";
import { actionsOnOrder } from "../../approvals/records.ts";
import { LIVE } from "../../approvals/tables.ts";
import { announce, lockAction } from "../../approvals/transitions.ts";
import { addNote } from "../../cases/desk/notes.ts";
import { maskSecrets } from "../../cases/inbox/masking.ts";
import { payerOf } from "../../connectors/choice.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { standing } from "../../shop/ledger/standing.ts";
import { formatMoney, parseMoney, shareOf, sum, sumMinor } from "../../values/money.ts";
import { actionWords, type ExceptionGround } from "../../wording/actions.ts";
import { refundWords } from "../../wording/refunds.ts";
import { amountError } from "../../wording/staff/amounts.ts";
import { creditFirst, readFacts, worthOf } from "../facts.ts";
import { lastProviderOf, refundTerms } from "../giving.ts";
import { KINDS } from "../kinds.ts";
import { cancelsTheOrder } from "./cancellation.ts";
import { openForStaff } from "./conversations.ts";
import { statusLine } from "./describe.ts";
import { isRefund } from "./records.ts";

// Amounts that a person sets. The model has no way to either verb.

/** Replaces a waiting proposal with one for less, which needs approving in its turn. Returns its id. */
export async function lowerAmount(
  tx: Tx,
  approverId: string,
  proposalId: string,
  written: string,
  reason: string,
): Promise<string> {
  const locked = await lockAction(KINDS, tx, proposalId);
  if (!locked) throw refusalError("already_settled");
  if (!isRefund(locked.action) || !locked.order) throw amountError("not_a_refund");
  const { order, action: refund } = locked;
  const unfit = await whyUnfit(tx, approverId, locked, "reject");
  if (unfit || refund.status !== "pending") throw refusalError(unfit ?? "already_settled");
  if (!(await stillHolds(tx, locked))) throw refusalError("changed");
  const amountMinor = parseMoney(written, refund.currency);
  const money = (minor: number): string => formatMoney(minor, refund.currency);
  const wasMinor = worthOf(refund);
  if (amountMinor === 0 || amountMinor >= wasMinor) throw amountError("not_lower", money(wasMinor)).on("amount");
  if (!reason.trim()) throw refusalError("needs_reason").on("reason");

  const actor = `staff:${approverId}` as const;
  const given = creditFirst(amountMinor, refund.facts);
  const changes = {
    ...refundTerms(given, refund.facts),
    provider: lastProviderOf(given, refund.provider, cancelsTheOrder(refund)) ?? refund.provider,
    taxMinor: shareOf(refund.taxMinor, amountMinor, wasMinor),
    setBy: refund.kind === "exception" ? refund.setBy : approverId,
    loweredFromMinor: refund.loweredFromMinor ?? wasMinor,
  };
  const lowered = draftProposal(await currentMerchant(tx), order, { ...refund, ...changes }, tx.now);
  await voidProposal(tx, actor, refund, "lowered");
  await submitProposal(tx, actor, lowered);
  const told = await maskSecrets(tx, reason, refund.customerId);
  if (refund.caseId) await addNote(tx, actor, refund.caseId, { kind: "reason", about: lowered.id, text: told });
  await announce(tx, lowered, (language) => {
    const words = refundWords[language];
    const statusLines = [
      words.lowered(money(wasMinor), money(amountMinor)),
      actionWords[language].because(told),
      statusLine(order, lowered, language),
    ];
    return { statusLines, buttons: [...withdrawButtons(lowered, language), humanButton(language)] };
  });
  return lowered.id;
}

export interface Exception {
  orderId: string;
  amount: string;
  ground: ExceptionGround;
  note: string;
  /** Where the customer hears the outcome. Left out, it is the likeliest conversation; null tells nobody. */
  caseId?: string | null;
}

/** A refund outside the rules. Someone else must approve it. Returns its id. */
export async function proposeException(tx: Tx, staffId: string, exception: Exception): Promise<string> {
  const { orderId, ground, note } = exception;
  const merchant = await currentMerchant(tx);
  const { order, whose } = await openForStaff(tx, staffId, orderId, exception.caseId);
  const live = (await actionsOnOrder(tx, orderId)).filter(({ status }) => LIVE.includes(status));
  const [facts, now] = [await readFacts(tx, order, merchant.timeZone), standing(order)];
  const amountMinor = parseMoney(exception.amount, order.currency);
  const given = creditFirst(amountMinor, facts);
  const provider = lastProviderOf(given, await payerOf(tx, order));
  // Goods that a change is working on are spoken for, and with them whatever it will give back.
  const leftMinor = Math.max(0, now.leftMinor - sumMinor(live.flatMap(({ lines }) => lines)));
  if (!provider) throw amountError("no_provider");
  if (facts.unclear) throw amountError("unclear");
  if (now.mixesCurrencies) throw amountError("other_currency");
  if (live.some(isRefund)) throw amountError("under_way");
  if (amountMinor === 0 || amountMinor > leftMinor)
    throw amountError(leftMinor < now.leftMinor ? "held" : "too_much", formatMoney(leftMinor, order.currency)).on(
      "amount",
    );
  if (!note.trim()) throw amountError("no_note").on("note");

  const taxMinor = shareOf(sum(order.items.map((item) => item.taxMinor)), amountMinor, order.totalMinor);
  const own = { kind: "exception", revisionId: null, ground, setBy: staffId, requestedAt: tx.now, provider, taxMinor };
  const proposal = draftProposal(merchant, order, { ...refundTerms(given, facts), ...whose, ...own }, tx.now);
  await addNote(tx, `staff:${staffId}`, whose.caseId, { kind: "exception", about: proposal.id, text: note });
  await submitProposal(tx, `staff:${staffId}`, proposal);
  return proposal.id;
}
