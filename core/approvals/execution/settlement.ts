import { redrawApprovalCard, tellApprovers } from "../../cases/outbox/outbox.ts";
import type { PayoutOutcome } from "../../connectors/provider.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { changeRow } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { lockOrder } from "../../shop/lookups.ts";
import { HOUR_MS, later, MINUTE_MS } from "../../values/dates.ts";
import { actionWords } from "../../wording/actions.ts";
import { type Payout, payouts, proposals } from "../tables.ts";
import { announce, type Locked, moveTo } from "../transitions.ts";

const QUICK_RETRIES = 5;
/** Lets a send that began just before the deadline finish. */
const LAST_SEND_MS = 5 * MINUTE_MS;
const PAUSE_MAX_MS = 6 * HOUR_MS;
/** Only the merchant can mend these, so waiting quietly would not do. */
const MERCHANT_MUST_ACT = ["insufficient_funds", "approval_required"];

/** Records what became of a step, and tells the customer. A paid one can still fail; a failed one is final. */
export async function settle(tx: Tx, actor: Actor, locked: Locked, outcome: PayoutOutcome): Promise<void> {
  const { kind, order, action } = locked;
  const before = action.payout;
  const isReversal = before?.status === "paid" && outcome.status === "failed";
  if (!before || (action.status !== "paying" && !isReversal)) return;
  if (outcome.status === "pending" || outcome.status === "unknown") return keepAsking(tx, locked, before, outcome);

  const changes = {
    status: outcome.status,
    paymentUrl: null,
    pendingReason: (outcome.status === "paid" && outcome.remark) || null,
    ...(outcome.status === "paid"
      ? { receiptId: outcome.receiptId, paidAt: tx.now }
      : { failureCode: outcome.code, failedAt: tx.now }),
  };
  const { id: payoutId, provider, amountMinor, currency } = before;
  const detail = { ...outcome, payoutId, provider, amountMinor, currency };
  await Promise.all([
    changeRow(tx, payouts, payoutId, changes),
    audit(tx, actor, `payout.${outcome.status}`, action.id, detail),
  ]);
  if (outcome.status === "paid") await kind.currentStep(action).recordDone?.(tx, order, outcome.receiptId);
  if (outcome.status === "paid" && action.step < action.steps - 1) {
    await changeRow(tx, proposals, action.id, { step: action.step + 1 });
    return tx.enqueue("pay", action.id);
  }
  const settled = await moveTo(tx, { ...action, payout: { ...before, ...changes } }, outcome.status);
  // A step that moves no money has changed or credited the order, and the customer hears how it now stands.
  const current = amountMinor > 0 || !order ? order : await lockOrder(tx, order.id);
  await announce(tx, settled, (language) => ({
    statusLines: [
      ...(isReversal ? [actionWords[language].paymentReversed] : []),
      kind.statusLine(current, settled, language),
    ],
    handOff: outcome.status === "failed" ? (amountMinor > 0 ? "payout_failed" : kind.handOffs.review) : undefined,
  }));
}

/** Completes a step that waits for staff, if the order shows that they have done it. */
export async function settleIfShown(tx: Tx, locked: Locked): Promise<boolean> {
  const { kind, order, action } = locked;
  const receiptId = action.payout?.provider === "manual" && kind.currentStep(action).shownIn?.(order);
  if (receiptId) await settle(tx, "system", locked, { status: "paid", receiptId });
  return Boolean(receiptId);
}

async function keepAsking(
  tx: Tx,
  { kind, order, action }: Locked,
  before: Payout,
  outcome: Extract<PayoutOutcome, { status: "pending" | "unknown" }>,
): Promise<void> {
  const isStillUnknown = outcome.status === "unknown" && before.status === "unknown";
  const news = {
    status: outcome.status,
    pendingReason: outcome.reason ?? (isStillUnknown ? before.pendingReason : null),
    paymentUrl: (outcome.status === "pending" && outcome.paymentUrl) || before.paymentUrl,
  };
  const payout = { ...before, ...news };
  const escalates = needsAPerson(payout, tx.now) && !payout.escalatedAt;
  await changeRow(tx, payouts, payout.id, {
    ...news,
    askAt: nextAsk(payout, tx.now),
    ...(escalates && { escalatedAt: tx.now }),
  });
  if (payout.sends === 1 || news.status !== before.status || news.pendingReason !== before.pendingReason)
    await redrawApprovalCard(tx, action.id);
  const needsMerchant =
    MERCHANT_MUST_ACT.includes(news.pendingReason ?? "") && before.pendingReason !== news.pendingReason;
  if (escalates || needsMerchant)
    await tellApprovers(tx, action.id, { type: "nudge", about: "payout", orderId: action.orderId });
  const isNewLink = news.paymentUrl !== before.paymentUrl;
  if (escalates || payout.sends === 1 || isNewLink) {
    await announce(tx, action, (language) => ({
      statusLines: [kind.statusLine(order, isNewLink ? { ...action, payout } : action, language)],
      handOff: escalates ? "payout_unknown" : undefined,
    }));
  }
  // Quick retries mend a blip. After them, the check of every minute asks again until the answer is definite.
  if (payout.sends <= QUICK_RETRIES) await tx.enqueue("pay", action.id, later(tx.now, 1000 * 2 ** (payout.sends - 1)));
}

/** The longer it has taken, the less often we ask. While a resend could still mend it, we ask every minute. */
function nextAsk({ status, createdAt, sendBy }: Payout, now: Date): Date {
  if (status === "unknown" && now <= later(sendBy, LAST_SEND_MS)) return now;
  return later(now, Math.min((Number(now) - Number(createdAt)) / 2, PAUSE_MAX_MS));
}

/** Nothing more will be sent and the provider shows nothing, so only a person can say what happened. */
export function needsAPerson({ status, sendBy }: Payout, now: Date): boolean {
  return status === "unknown" && now > later(sendBy, LAST_SEND_MS);
}
