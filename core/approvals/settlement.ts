import { statusLine } from "../actions/refund/describe.ts";
import { redrawApprovalCard, tellApprovers } from "../cases/outbox/outbox.ts";
import type { PayoutOutcome } from "../connectors/provider.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { changeRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import { refundWords } from "../wording/refunds.ts";
import { type Payout, payouts } from "./tables.ts";
import { announce, type Locked, lockRefund, moveTo } from "./transitions.ts";

const QUICK_RETRIES = 5;
/** Lets a send that began just before the deadline finish. */
const LAST_SEND_MS = 5 * MINUTE_MS;

/** Records what became of a payout, and tells the customer. A paid one can still fail; a failed one is final. */
export async function settle(tx: Tx, actor: Actor, proposalId: string, outcome: PayoutOutcome): Promise<void> {
  const locked = await lockRefund(tx, proposalId);
  const before = locked?.refund.payout;
  const isReversal = before?.status === "paid" && outcome.status === "failed";
  if (!locked || !before || (locked.refund.status !== "paying" && !isReversal)) return;
  const changes = {
    status: outcome.status,
    ...(outcome.status === "paid" && { receiptId: outcome.receiptId, paidAt: tx.now }),
    ...(outcome.status === "failed" && { failureCode: outcome.code }),
  };
  changeRow(tx, payouts, before.id, changes);
  const payout = { ...before, ...changes };
  if (outcome.status === "pending" || outcome.status === "unknown") {
    if (outcome.status !== before.status) await redrawApprovalCard(tx, proposalId);
    return keepAsking(tx, locked, payout);
  }
  const settled = await moveTo(tx, { ...locked.refund, payout }, outcome.status);
  const { id: payoutId, provider, amountMinor, currency } = payout;
  await audit(tx, actor, `payout.${outcome.status}`, proposalId, {
    ...outcome,
    payoutId,
    provider,
    amountMinor,
    currency,
  });
  await announce(tx, settled, (language) => ({
    statusLines: [
      ...(isReversal ? [refundWords[language].paymentReversed] : []),
      statusLine(locked.order, settled, language),
    ],
    handOff: outcome.status === "failed" ? "payout_failed" : undefined,
  }));
}

async function keepAsking(tx: Tx, { order, refund }: Locked, payout: Payout): Promise<void> {
  const escalates = needsAPerson(payout, tx.now) && !payout.escalatedAt;
  if (escalates) {
    changeRow(tx, payouts, payout.id, { escalatedAt: tx.now });
    await tellApprovers(tx, refund.id, { type: "nudge", about: "payout", orderId: order.id });
  }
  if (escalates || payout.sends === 1) {
    await announce(tx, refund, (language) => ({
      statusLines: [statusLine(order, refund, language)],
      handOff: escalates ? "payout_unknown" : undefined,
    }));
  }
  // Quick retries mend a blip. After them, the regular sweep asks again until the answer is definite.
  if (payout.sends <= QUICK_RETRIES) await tx.enqueue("pay", refund.id, later(tx.now, 1000 * 2 ** (payout.sends - 1)));
}

/** Nothing more will be sent and the provider shows nothing, so only a person can say what happened. */
export function needsAPerson({ status, sendBy }: Payout, now: Date): boolean {
  return status === "unknown" && now > later(sendBy, LAST_SEND_MS);
}
