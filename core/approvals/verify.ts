import { inArray, isNotNull, or } from "drizzle-orm";
import type { ProviderRecord, Providers } from "../connectors/provider.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { PROVIDERS, type ProviderName } from "../merchants/settings.ts";
import { only, type Store, type Tx } from "../platform/db/store.ts";
import { DAY_MS, HOUR_MS } from "../values/dates.ts";
import { groupBy } from "../values/groups.ts";
import type { MismatchCode } from "../wording/mismatches.ts";
import { digestOf } from "./digest.ts";
import { type Refund, readRefunds } from "./records.ts";
import { needsAPerson } from "./settlement.ts";
import { type Decision, decisions, type Mismatch, type Payout, payouts, proposals, verifications } from "./tables.ts";

export type Verification = typeof verifications.$inferSelect;

/** A payout that is simply on its way has no outcome either, so it gets some time. */
const PATIENCE_MS: Record<ProviderName, number> = { simulated: HOUR_MS, stripe: 10 * DAY_MS, manual: 3 * DAY_MS };

/** Holds approvals against payouts, and payouts against each provider's own records. */
export async function verify(store: Store, providers: Providers, merchantId: string): Promise<Verification> {
  const startedAt = store.clock();
  const mismatches: Mismatch[] = [];
  const records = new Map<ProviderName, ProviderRecord[]>();
  // The providers are read first: every record of theirs then has its payout committed already.
  for (const name of PROVIDERS) {
    await providers[name].records(merchantId).then(
      (found) => records.set(name, found),
      () => mismatches.push({ subject: name, code: "provider_unreachable" }),
    );
  }
  return store.within(merchantId, async (tx) => {
    await currentMerchant(tx);
    const refunds = await readRefunds(
      tx,
      or(inArray(proposals.status, ["approved", "paying", "paid", "failed"]), isNotNull(payouts.id)),
    );
    const decided = groupBy(await tx.select().from(decisions), ({ proposalId }) => proposalId);
    const unmatched = groupBy(
      [...records].flatMap(([name, all]) => all.map((record) => ({ ...record, name }))),
      ({ name, payoutId }) => `${name}/${payoutId}`,
    );
    for (const refund of refunds) {
      const { payout } = refund;
      const codes = faultsOf(refund, decided.get(refund.id) ?? [], startedAt);
      const key = `${payout?.provider}/${payout?.id}`;
      if (payout && records.has(payout.provider) && !agrees(payout, unmatched.get(key) ?? [], startedAt)) {
        codes.push("provider_disagrees");
        // A webhook may have been missed. Asking again pays nothing.
        if (payout.status === "paid") await tx.enqueue("pay", refund.id);
      }
      unmatched.delete(key);
      mismatches.push(...codes.map((code) => ({ subject: refund.id, code })));
    }
    for (const { receiptId } of [...unmatched.values()].flat())
      mismatches.push({ subject: receiptId, code: "unknown_to_us" });
    const result = { at: tx.now, payouts: refunds.filter(({ payout }) => payout).length, mismatches };
    return only(
      await tx
        .insert(verifications)
        .values(result)
        .onConflictDoUpdate({ target: verifications.merchantId, set: result })
        .returning(),
    );
  });
}

export async function lastVerification(tx: Tx): Promise<Verification | undefined> {
  return (await tx.select().from(verifications))[0];
}

function faultsOf(refund: Refund, decided: Decision[], now: Date): MismatchCode[] {
  const { payout, status } = refund;
  const waitedMs = Number(now) - Number(refund.decidedAt);
  if (!payout) return status !== "approved" ? ["payout_missing"] : waitedMs > HOUR_MS ? ["no_outcome"] : [];
  const shared = ["orderId", "provider", "amountMinor", "currency"] as const;
  const order = { ...refund, id: refund.orderId, paymentReference: payout.paymentReference };
  const approvals = decided.filter(({ verdict, digest }) => verdict === "approve" && digest === refund.digest);
  const faults = {
    not_as_proposed:
      shared.some((field) => payout[field] !== refund[field]) ||
      status !== (["paid", "failed"].includes(payout.status) ? payout.status : "paying"),
    approvals_missing: approvals.length < refund.quorum || approvals.length < decided.length,
    digest_differs:
      refund.digest !== digestOf(order, refund.facts, refund, refund.revisionId ?? undefined, refund.provider),
    no_outcome: status === "paying" && (needsAPerson(payout, now) || waitedMs > PATIENCE_MS[payout.provider]),
  };
  return (Object.keys(faults) as (keyof typeof faults)[]).filter((code) => faults[code]);
}

function agrees(payout: Payout, [record, second]: ProviderRecord[], readAt: Date): boolean {
  if (second || (record && (record.amountMinor !== payout.amountMinor || record.currency !== payout.currency)))
    return false;
  if (payout.status === "failed") return !record;
  if (payout.status !== "paid" || Number(payout.paidAt) >= Number(readAt)) return true;
  return record?.status === "paid" && record.receiptId === payout.receiptId;
}
