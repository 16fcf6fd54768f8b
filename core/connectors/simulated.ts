import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { type Payout, simulatedLedger } from "../approvals/tables.ts";
import { addRowIfNew } from "../platform/db/statements.ts";
import type { Store } from "../platform/db/store.ts";
import { DAY_MS } from "../values/dates.ts";
import type { PayoutOutcome, Provider, ProviderRecord } from "./provider.ts";

/** Moves no money. Its ledger commits on its own, so "paid but not recorded" happens here as it does with a bank. */
export function simulatedProvider(store: Store): Provider {
  async function lookUp({ merchantId, id }: Payout): Promise<PayoutOutcome | null> {
    const [entry] = await store.within(merchantId, (tx) =>
      tx.select().from(simulatedLedger).where(eq(simulatedLedger.key, id)),
    );
    return entry ? { status: "paid", receiptId: entry.receiptId } : null;
  }

  async function send(payout: Payout): Promise<PayoutOutcome> {
    const { merchantId, id: key, orderId, amountMinor, currency } = payout;
    const receiptId = `SIM-${randomBytes(6).toString("hex").toUpperCase()}`;
    const added = await store.within(merchantId, (tx) =>
      addRowIfNew(tx, simulatedLedger, { receiptId, key, orderId, amountMinor, currency, at: tx.now }),
    );
    return added.length > 0 ? { status: "paid", receiptId } : ((await lookUp(payout)) ?? { status: "unknown" });
  }

  async function records(merchantId: string): Promise<ProviderRecord[]> {
    const entries = await store.within(merchantId, (tx) => tx.select().from(simulatedLedger));
    return entries.map((entry) => ({ ...entry, payoutId: entry.key, status: "paid" }));
  }

  return { resendWindowMs: 365 * DAY_MS, send, lookUp, records };
}
