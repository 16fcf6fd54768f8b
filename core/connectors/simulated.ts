import { randomBytes } from "node:crypto";
import { and, eq, gt, gte, inArray } from "drizzle-orm";
import { addRowIfNew } from "../platform/db/statements.ts";
import type { Store } from "../platform/db/store.ts";
import { DAY_MS } from "../values/dates.ts";
import { type Instruction, PAGE_SIZE, type PayoutOutcome, type Provider, type ProviderRecord } from "./provider.ts";
import { simulatedLedger } from "./tables.ts";

const recordIn = (entry: typeof simulatedLedger.$inferSelect): ProviderRecord => ({
  ...entry,
  payoutId: entry.key,
  status: "paid",
});

/** Moves no money. Its ledger commits on its own, so "paid but not recorded" happens here as it does with a bank. */
export function simulatedProvider(store: Store): Provider {
  async function lookUp({ merchantId, id }: Instruction): Promise<PayoutOutcome | null> {
    const [entry] = await store.within(merchantId, (tx) =>
      tx.select().from(simulatedLedger).where(eq(simulatedLedger.key, id)),
    );
    return entry ? { status: "paid", receiptId: entry.receiptId } : null;
  }

  async function send(payout: Instruction): Promise<PayoutOutcome> {
    const { merchantId, id: key, orderId, amountMinor, currency } = payout;
    const receiptId = `SIM-${randomBytes(6).toString("hex").toUpperCase()}`;
    const { adding } = await store.within(merchantId, async (tx) => ({
      adding: tx.lastly(() =>
        addRowIfNew(tx, simulatedLedger, { receiptId, key, orderId, amountMinor, currency, at: tx.now }),
      ),
    }));
    const added = await adding;
    return added.length > 0 ? { status: "paid", receiptId } : ((await lookUp(payout)) ?? { status: "unknown" });
  }

  async function recordsOf(merchantId: string, payouts: Instruction[]): Promise<ProviderRecord[]> {
    const keys = payouts.map(({ id }) => id);
    const entries = await store.within(merchantId, (tx) =>
      tx.select().from(simulatedLedger).where(inArray(simulatedLedger.key, keys)),
    );
    return entries.map(recordIn);
  }

  async function* records(merchantId: string, since: Date): AsyncIterable<ProviderRecord[]> {
    for (let after = ""; ; ) {
      const unread = and(gte(simulatedLedger.at, since), gt(simulatedLedger.key, after));
      const page = await store.within(merchantId, (tx) =>
        tx.select().from(simulatedLedger).where(unread).orderBy(simulatedLedger.key).limit(PAGE_SIZE),
      );
      const last = page.at(-1);
      if (!last) return;
      yield page.map(recordIn);
      after = last.key;
    }
  }

  return { resendWindowMs: 365 * DAY_MS, send, lookUp, recordsOf, records };
}
