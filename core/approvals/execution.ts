import { eq } from "drizzle-orm";
import type { PayoutOutcome, Provider, Providers } from "../connectors/provider.ts";
import { audit } from "../merchants/audit.ts";
import { addRowIfNew } from "../platform/db/statements.ts";
import { only, type Store, type Tx } from "../platform/db/store.ts";
import { errorCode, log } from "../platform/telemetry/log.ts";
import { noteOutsideRefunds } from "../shop/orders.ts";
import type { Order } from "../shop/tables.ts";
import { later } from "../values/dates.ts";
import { whyUnfit } from "./decisions.ts";
import { confirmOrRequote, requote } from "./recheck.ts";
import { decisionsOn } from "./records.ts";
import { settle } from "./settlement.ts";
import { awaitManualPayment } from "./staff-execution.ts";
import { type Payout, payouts } from "./tables.ts";
import { lockRefund, moveTo } from "./transitions.ts";

/** Pays an approved proposal, or finds out what became of an earlier attempt. Safe to run any number of times. */
export async function pay(store: Store, providers: Providers, merchantId: string, proposalId: string): Promise<void> {
  let step = await store.within(merchantId, (tx) => beginAttempt(tx, providers, proposalId));
  if (step && "askAbout" in step) {
    const { askAbout: order, provider } = step;
    const outside = (await provider.outsideRefunds?.(order)) ?? [];
    step = await store.within(merchantId, async (tx) => {
      await noteOutsideRefunds(tx, order.id, outside);
      return beginAttempt(tx, providers, proposalId, true);
    });
  }
  if (!step || "askAbout" in step) return;
  const payout = step;
  const outcome = await attempt(providers[payout.provider], payout, store.clock).catch(
    (error: unknown): PayoutOutcome => {
      // Whoever told us to look at a paid refund again must not be forgotten, so this job is retried.
      if (payout.status === "paid") throw error;
      log.warn({ merchantId, payoutId: payout.id, code: errorCode(error) }, "payout outcome unknown");
      return { status: "unknown" };
    },
  );
  await store.within(merchantId, (tx) => settle(tx, "system", proposalId, outcome));
}

/** Key, parameters and deadline are committed before anything is sent. */
async function beginAttempt(
  tx: Tx,
  providers: Providers,
  proposalId: string,
  hasAsked: boolean = false,
): Promise<Payout | { askAbout: Order; provider: Provider } | null> {
  const locked = await lockRefund(tx, proposalId);
  if (!locked) return null;
  const { order, refund } = locked;
  if (refund.payout) {
    if (refund.provider === "manual" || refund.payout.status === "failed") return null;
    return only(
      await tx
        .update(payouts)
        .set({ sends: refund.payout.sends + 1 })
        .where(eq(payouts.id, refund.payout.id))
        .returning(),
    );
  }
  if (refund.status !== "approved") return null;
  // A refund made in the provider's dashboard changes the order, and so voids the proposal below.
  if (providers[refund.provider].outsideRefunds && !hasAsked)
    return { askAbout: order, provider: providers[refund.provider] };
  const [approvals, stands] = await Promise.all([decisionsOn(tx, proposalId), confirmOrRequote(tx, locked)]);
  if (!stands) return null;
  for (const { approverId } of approvals) {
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
  const payout = only(await addRowIfNew(tx, payouts, { ...values, status: "pending", sends: 1, createdAt: tx.now }));
  await moveTo(tx, refund, "paying");
  await audit(tx, "system", "payout.created", proposalId, { provider, amountMinor, currency });
  if (provider !== "manual") return payout;
  await awaitManualPayment(tx, locked);
  return null;
}

async function attempt(provider: Provider, payout: Payout, clock: () => Date): Promise<PayoutOutcome> {
  // An earlier send may have succeeded unrecorded, so ask before sending again.
  const known = payout.sends > 1 ? await provider.lookUp(payout) : null;
  if (known) return known;
  // Past the deadline the provider may have forgotten the key, and a resend could pay twice.
  return payout.status !== "paid" && clock() < payout.sendBy ? provider.send(payout) : { status: "unknown" };
}
