import { and, eq, inArray, lte, ne, or } from "drizzle-orm";
import { statusLine } from "../actions/refund/describe.ts";
import { tellApprovers, tellTriage } from "../cases/outbox/outbox.ts";
import { audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { HOUR_MS, later, MINUTE_MS } from "../values/dates.ts";
import { proposals } from "./tables.ts";
import { announce, type Locked, lockRefund, moveTo } from "./transitions.ts";

const BATCH = 500;

/** A waiting refund holds no timer. This finds, by index, the ones whose time has come. */
export async function tendRefunds(store: Store, merchantId: string): Promise<void> {
  const due = await store.within(merchantId, async (tx) => {
    const stalled = and(
      or(eq(proposals.status, "approved"), ne(proposals.provider, "manual")),
      inArray(proposals.status, ["approved", "paying"]),
      lte(proposals.decidedAt, later(tx.now, -MINUTE_MS)),
    );
    for (const { id } of await tx.select({ id: proposals.id }).from(proposals).where(stalled))
      await tx.enqueue("pay", id);
    const expiring = and(eq(proposals.status, "pending"), lte(proposals.dueAt, tx.now));
    return tx
      .select({ id: proposals.id })
      .from(proposals)
      .where(or(expiring, lte(proposals.remindAt, tx.now)))
      .limit(BATCH);
  });
  for (const { id } of due) {
    await store.within(merchantId, async (tx) => {
      const locked = await lockRefund(tx, id);
      if (locked?.refund.status === "pending" && locked.refund.dueAt <= tx.now) await expire(tx, locked);
      else if (locked?.refund.remindAt && locked.refund.remindAt <= tx.now) await remind(tx, locked);
    });
  }
}

async function expire(tx: Tx, { order, refund }: Locked): Promise<void> {
  const expired = await moveTo(tx, refund, "expired");
  await audit(tx, "system", "refund.expired", refund.id);
  await announce(tx, expired, (language) => ({
    statusLines: [statusLine(order, expired, language)],
    handOff: "refund_expired",
  }));
}

async function remind(tx: Tx, { order, refund }: Locked): Promise<void> {
  const isWithApprovers = refund.status !== "waiting_return";
  const remindAt = isWithApprovers ? later(tx.now, (await currentMerchant(tx)).settings.reminderHours * HOUR_MS) : null;
  await tx.update(proposals).set({ remindAt }).where(eq(proposals.id, refund.id));
  if (isWithApprovers)
    await tellApprovers(tx, refund.id, {
      type: "nudge",
      about: refund.status === "pending" ? "proposal" : "payout",
      orderId: order.id,
    });
  else if (refund.caseId) await tellTriage(tx, refund.caseId, { type: "nudge", about: "return", orderId: order.id });
}
