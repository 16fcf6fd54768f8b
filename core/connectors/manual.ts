import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { auditLog } from "../merchants/tables.ts";
import type { Store } from "../platform/db/store.ts";
import type { Provider } from "./provider.ts";

const recordedSchema = z.object({
  payoutId: z.string(),
  receiptId: z.string(),
  amountMinor: z.number(),
  currency: z.string(),
});

/** Staff pay elsewhere and record the reference, so the audit log is the only other record there is. */
export function manualProvider(store: Store): Provider {
  return {
    resendWindowMs: 0,
    send: async () => ({ status: "pending" }),
    lookUp: async () => null,
    async records(merchantId) {
      const recorded = and(eq(auditLog.action, "payout.paid"), sql`${auditLog.detail}->>'provider' = 'manual'`);
      const entries = await store.within(merchantId, (tx) => tx.select().from(auditLog).where(recorded));
      return entries.map(({ detail }) => ({ ...recordedSchema.parse(detail), status: "paid" }));
    },
  };
}
