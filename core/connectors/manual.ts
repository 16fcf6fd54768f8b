import { and, eq, gt, gte, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { auditLog } from "../merchants/tables.ts";
import type { Store } from "../platform/db/store.ts";
import { PAGE_SIZE, type Provider, type ProviderRecord } from "./provider.ts";

const recordedSchema = z.object({
  payoutId: z.string(),
  receiptId: z.string(),
  amountMinor: z.number(),
  currency: z.string(),
});

const paidByHand = and(eq(auditLog.action, "payout.paid"), sql`${auditLog.detail}->>'provider' = 'manual'`);

const recordIn = ({ detail }: typeof auditLog.$inferSelect): ProviderRecord => ({
  ...recordedSchema.parse(detail),
  status: "paid",
});

/** Staff act elsewhere and record the reference, so the audit log is the only other record there is. */
export function manualProvider(store: Store): Provider {
  const entries = (merchantId: string, matching: SQL | undefined, limit: number) =>
    store.within(merchantId, (tx) =>
      tx.select().from(auditLog).where(and(paidByHand, matching)).orderBy(auditLog.id).limit(limit),
    );
  return {
    resendWindowMs: 0,
    send: async () => ({ status: "pending" }),
    lookUp: async () => null,
    async recordsOf(merchantId, payouts) {
      const ids = payouts.map(({ proposalId }) => proposalId);
      return (await entries(merchantId, inArray(auditLog.subject, ids), Number.MAX_SAFE_INTEGER)).map(recordIn);
    },
    async *records(merchantId, since) {
      let after: SQL | undefined;
      for (;;) {
        const page = await entries(merchantId, and(gte(auditLog.at, since), after), PAGE_SIZE);
        const last = page.at(-1);
        if (!last) return;
        yield page.map(recordIn);
        after = gt(auditLog.id, last.id);
      }
    },
  };
}
