import { z } from "zod";
import type { Store } from "../../platform/db/store.ts";
import { readSecret } from "../../platform/keys/secrets.ts";

const eventSchema = z.object({
  data: z.object({ object: z.object({ metadata: z.object({ qinghe_payout: z.uuid() }) }) }),
});

/** Which of our payouts an event is about, if any. Null if Stripe did not sign it. */
export async function readStripeEvent(
  store: Store,
  merchantId: string,
  body: string,
  signature: string,
): Promise<{ payoutId: string | undefined } | null> {
  const secret = await store.within(merchantId, (tx) => readSecret(tx, "stripe_webhook_secret"));
  if (!secret) return null;
  const { default: Stripe } = await import("stripe");
  const event = await Stripe.webhooks.constructEventAsync(body, signature, secret).catch(() => null);
  return event && { payoutId: eventSchema.safeParse(event).data?.data.object.metadata.qinghe_payout };
}
