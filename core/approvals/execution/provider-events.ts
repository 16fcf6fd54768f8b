import { eq } from "drizzle-orm";
import { readStripeEvent } from "../../connectors/stripe/webhook.ts";
import type { Store } from "../../platform/db/store.ts";
import { payouts } from "../tables.ts";

/** Events come in any order, so one only prompts us to ask how things stand. False if it is not signed. */
export async function acceptStripeEvent(
  store: Store,
  merchantId: string,
  body: string,
  signature: string,
): Promise<boolean> {
  const event = await readStripeEvent(store, merchantId, body, signature);
  const payoutId = event?.payoutId;
  if (payoutId) {
    await store.within(merchantId, async (tx) => {
      const [payout] = await tx.select().from(payouts).where(eq(payouts.id, payoutId));
      if (payout) await tx.enqueue("pay", payout.proposalId);
    });
  }
  return event !== null;
}
