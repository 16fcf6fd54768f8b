import { eq } from "drizzle-orm";
import { redrawApprovalCard } from "../cases/outbox.ts";
import { errorCode, log } from "../db/log.ts";
import { only, type Store, type Tx } from "../db/store.ts";
import { later } from "../language/dates.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { whyUnfit } from "./decisions.ts";
import type { PayoutOutcome, Provider, Providers } from "./providers/provider.ts";
import { confirmOrRequote, requote } from "./recheck.ts";
import { decisionsOn } from "./records.ts";
import { type Payout, payouts } from "./tables.ts";
import { announce, lockRefund, moveTo } from "./transitions.ts";
import { statusLine } from "./wording.ts";

const QUICK_RETRIES = 5;

/** Pays an approved proposal, or finds out what became of an earlier attempt. Safe to run any number of times. */
export async function pay(store: Store, providers: Providers, merchantId: string, proposalId: string): Promise<void> {
  const payout = await store.within(merchantId, (tx) => beginAttempt(tx, providers, proposalId));
  if (!payout) return;
  const outcome = await attempt(providers[payout.provider], payout, store.clock).catch(
    (error: unknown): PayoutOutcome => {
      log.warn({ merchantId, payoutId: payout.id, code: errorCode(error) }, "payout outcome unknown");
      return { status: "unknown" };
    },
  );
  await store.within(merchantId, (tx) => settle(tx, "system", proposalId, outcome));
}

/** Key, parameters and deadline are committed before anything is sent. */
async function beginAttempt(tx: Tx, providers: Providers, proposalId: string): Promise<Payout | null> {
  const locked = await lockRefund(tx, proposalId);
  if (!locked) return null;
  const { order, refund } = locked;
  if (refund.status === "paying" && refund.payout) {
    return only(
      await tx
        .update(payouts)
        .set({ sends: refund.payout.sends + 1 })
        .where(eq(payouts.id, refund.payout.id))
        .returning(),
    );
  }
  if (refund.status !== "approved" || !(await confirmOrRequote(tx, locked))) return null;
  for (const { approverId } of await decisionsOn(tx, proposalId)) {
    if (!(await whyUnfit(tx, approverId, refund, "approve"))) continue;
    await requote(tx, locked, "approver_lost_right");
    return null;
  }

  const { provider, amountMinor, currency } = refund;
  const sendBy = later(tx.now, providers[provider].resendWindowMs);
  const values = {
    proposalId,
    orderId: order.id,
    provider,
    amountMinor,
    currency,
    paymentReference: order.paymentReference,
    sendBy,
  };
  const payout = only(
    await tx
      .insert(payouts)
      .values({ ...values, status: "pending", sends: 1, createdAt: tx.now })
      .returning(),
  );
  await moveTo(tx, refund, "paying");
  await audit(tx, "system", "payout.created", proposalId, { provider, amountMinor, currency });
  return payout;
}

async function attempt(provider: Provider, payout: Payout, clock: () => Date): Promise<PayoutOutcome> {
  // An earlier send may have succeeded unrecorded, so ask before sending again.
  const known = payout.sends > 1 ? await provider.lookUp(payout) : null;
  if (known) return known;
  // Past the deadline the provider may have forgotten the key, and a resend could pay twice.
  return clock() < payout.sendBy ? provider.send(payout) : { status: "unknown" };
}

async function settle(tx: Tx, actor: Actor, proposalId: string, outcome: PayoutOutcome): Promise<void> {
  const locked = await lockRefund(tx, proposalId);
  const before = locked?.refund.payout;
  if (!locked || !before || locked.refund.status !== "paying") return;
  const changes = {
    status: outcome.status,
    ...(outcome.status === "paid" && { receiptId: outcome.receiptId, paidAt: tx.now }),
    ...(outcome.status === "failed" && { failureCode: outcome.code }),
  };
  await tx.update(payouts).set(changes).where(eq(payouts.id, before.id));

  if (outcome.status === "pending" || outcome.status === "unknown") {
    if (outcome.status !== before.status) await redrawApprovalCard(tx, proposalId);
    if (before.sends === 1)
      await announce(tx, locked.refund, (language) => ({
        statusLines: [statusLine(locked.order, locked.refund, language)],
      }));
    // Quick retries mend a blip. After them, the regular sweep asks again until the answer is definite.
    if (before.sends <= QUICK_RETRIES)
      await tx.enqueue("pay", proposalId, later(tx.now, 1000 * 2 ** (before.sends - 1)));
    return;
  }
  const settled = await moveTo(tx, { ...locked.refund, payout: { ...before, ...changes } }, outcome.status);
  await audit(tx, actor, `payout.${outcome.status}`, proposalId, {
    ...outcome,
    amountMinor: before.amountMinor,
    currency: before.currency,
  });
  await announce(tx, settled, (language) => ({
    statusLines: [statusLine(locked.order, settled, language)],
    handOff: outcome.status === "failed" ? "payout_failed" : undefined,
  }));
}
