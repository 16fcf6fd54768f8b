import { humanButton, withdrawButtons } from "../../approvals/buttons.ts";
import { refusalError, whyUnfit } from "../../approvals/decisions.ts";
import { stillHolds } from "../../approvals/digest.ts";
import { draftProposal, submitProposal, voidProposal } from "../../approvals/proposals.ts";
import { LIVE } from "../../approvals/tables.ts";
import { announce, lockAction } from "../../approvals/transitions.ts";
import { addNote } from "../../cases/desk/notes.ts";
import { maskSecrets } from "../../cases/inbox/masking.ts";
import { payerOf } from "../../connectors/choice.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { hasRight } from "../../merchants/staff.ts";
import type { Tx } from "../../platform/db/store.ts";
import { lockOrder } from "../../shop/lookups.ts";
import { collectedOf } from "../../shop/order.ts";
import { InputError } from "../../values/input-error.ts";
import { allocate, formatMoney, parseMoney, sum } from "../../values/money.ts";
import { actionWords, type ExceptionGround } from "../../wording/actions.ts";
import { refundWords } from "../../wording/refunds.ts";
import { triageWords } from "../../wording/staff/triage.ts";
import { caseFor, conversationsFor } from "./conversations.ts";
import { statusLine } from "./describe.ts";
import { refundKind } from "./kind.ts";
import { factsOf } from "./quoting/assessment.ts";
import { costSoFar, earlierMinorOf } from "./quoting/quote.ts";
import { mixesCurrencies } from "./quoting/refunded-so-far.ts";
import { isRefund, refundsOnOrder } from "./records.ts";

// Amounts that a person sets. The model has no way to either verb.

/** Replaces a waiting proposal with one for less, which needs approving in its turn. Returns its id. */
export async function lowerAmount(
  tx: Tx,
  approverId: string,
  proposalId: string,
  written: string,
  reason: string,
): Promise<string> {
  const locked = await lockAction({ refund: refundKind }, tx, proposalId);
  if (!locked || !isRefund(locked.action)) throw refusalError("already_settled");
  const { order, action: refund } = locked;
  const unfit = await whyUnfit(tx, approverId, refund, "reject");
  if (unfit || refund.status !== "pending") throw refusalError(unfit ?? "already_settled");
  if (!(await stillHolds(tx, locked))) throw refusalError("changed");
  const amountMinor = parseMoney(written, refund.currency);
  const money = (minor: number): string => formatMoney(minor, refund.currency);
  if (amountMinor === 0 || amountMinor >= refund.amountMinor) {
    throw new InputError(
      `The new amount must be above zero and below ${money(refund.amountMinor)}`,
      `新的金额必须大于零且小于 ${money(refund.amountMinor)}`,
    ).on("amount");
  }
  if (!reason.trim()) throw refusalError("needs_reason").on("reason");

  const actor = `staff:${approverId}` as const;
  const [taxMinor = 0] = allocate(refund.taxMinor, [amountMinor, refund.amountMinor - amountMinor]);
  const changes = {
    amountMinor,
    taxMinor,
    setBy: refund.kind === "exception" ? refund.setBy : approverId,
    loweredFromMinor: refund.loweredFromMinor ?? refund.amountMinor,
  };
  const lowered = draftProposal(await currentMerchant(tx), order, { ...refund, ...changes }, tx.now);
  await voidProposal(tx, actor, refund, "lowered");
  await submitProposal(tx, actor, lowered);
  const told = await maskSecrets(tx, reason, refund.customerId);
  if (refund.caseId) await addNote(tx, actor, refund.caseId, { kind: "reason", about: lowered.id, text: told });
  await announce(tx, lowered, (language) => {
    const words = refundWords[language];
    const statusLines = [
      words.lowered(money(refund.amountMinor), money(amountMinor)),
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
export async function proposeException(
  tx: Tx,
  staffId: string,
  { orderId, amount, ground, note, caseId }: Exception,
): Promise<string> {
  const merchant = await currentMerchant(tx);
  const order = await lockOrder(tx, orderId);
  const refunds = await refundsOnOrder(tx, orderId);
  const facts = factsOf(order, refunds, merchant.timeZone);
  const { customerId } = order;
  const provider = await payerOf(tx, order);
  const amountMinor = parseMoney(amount, order.currency);
  const leftMinor = Math.max(0, collectedOf(order) - earlierMinorOf(facts));
  const left = formatMoney(leftMinor, order.currency);
  if (!(await hasRight(tx, staffId, "read_cases")))
    throw new InputError(triageWords.en.notAllowed, triageWords.zh.notAllowed);
  if (!customerId) throw new InputError("This order has no customer to refund", "这个订单没有归属客户");
  if (!provider) throw new InputError("Choose a payment provider first", "请先选择支付渠道");
  if (facts.unclear) throw new InputError("Confirm this order's earlier refunds first", "请先核对这个订单此前的退款");
  if (mixesCurrencies(order, refunds))
    throw new InputError(
      "This order was refunded in another currency, so what is left cannot be worked out. Refund it in your shop",
      "这个订单此前以另一种货币退过款，无法算出可退余额，请在店铺中退款",
    );
  if (refunds.some(({ status }) => LIVE.includes(status)))
    throw new InputError("This order already has a refund under way", "这个订单已有一笔退款在处理中");
  if (amountMinor === 0 || amountMinor > leftMinor)
    throw new InputError(`The amount must be above zero and at most ${left}`, `金额必须大于零，且不超过 ${left}`).on(
      "amount",
    );
  if (!note.trim()) throw new InputError("Say why, for the approver", "请写明原因，供审批人参考").on("note");

  const { id } = await caseFor(
    tx,
    customerId,
    caseId === undefined ? (await conversationsFor(tx, order))[0]?.id : caseId,
  );
  const [taxMinor = 0] = allocate(sum(order.items.map((item) => item.taxMinor)), [
    amountMinor,
    order.totalMinor - amountMinor,
  ]);
  const terms = {
    customerId,
    caseId: id,
    facts,
    provider,
    amountMinor,
    taxMinor,
    ground,
    setBy: staffId,
    requestedAt: tx.now,
    earlierMinor: costSoFar(facts),
  };
  const proposal = draftProposal(
    merchant,
    order,
    { ...terms, actionKind: "refund", kind: "exception", revisionId: null },
    tx.now,
  );
  await addNote(tx, `staff:${staffId}`, id, { kind: "exception", about: proposal.id, text: note });
  await submitProposal(tx, `staff:${staffId}`, proposal);
  return proposal.id;
}
