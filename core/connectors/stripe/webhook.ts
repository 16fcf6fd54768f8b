import { eq } from "drizzle-orm";
import { z } from "zod";
import { payouts } from "../../approvals/tables.ts";
import type { Store } from "../../platform/db/store.ts";
import { readSecret } from "../../platform/keys/secrets.ts";

const eventSchema = z.object({
  data: z.object({ object: z.object({ metadata: z.object({ qinghe_payout: z.uuid() }) }) }),
});

/** Events come in any order, so one only prompts us to ask Stripe how things stand. False if it is not signed. */
export async function acceptStripeEvent(
  store: Store,
  merchantId: string,
  body: string,
  signature: string,
): Promise<boolean> {
  const secret = await store.within(merchantId, (tx) => readSecret(tx, "stripe_webhook_secret"));
  if (!secret) return false;
  const { default: Stripe } = await import("stripe");
  const event = await Stripe.webhooks.constructEventAsync(body, signature, secret).catch(() => null);
  const payoutId = eventSchema.safeParse(event).data?.data.object.metadata.qinghe_payout;
  if (payoutId) {
    await store.within(merchantId, async (tx) => {
      const [payout] = await tx.select().from(payouts).where(eq(payouts.id, payoutId));
      if (payout) await tx.enqueue("pay", payout.proposalId);
    });
  }
  return event !== null;
}
