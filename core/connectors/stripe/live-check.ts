import { desc, sql } from "drizzle-orm";
import type { Store } from "../../platform/db/store.ts";
import { readSecret } from "../../platform/keys/secrets.ts";
import { errorCode } from "../../platform/telemetry/log.ts";
import { collectedOf } from "../../shop/order.ts";
import { orders } from "../../shop/tables.ts";
import { type Check, fail } from "../../values/check.ts";
import { refusalIn, stripeClient } from "./client.ts";
import { misfitOf, paymentOf, refundSchema, scaleOf } from "./stripe.ts";

const SAMPLE = 5;

/** What a payout takes for granted, tried with reads alone. None if the merchant has no key. */
export async function stripeAssumptions(store: Store, merchantId: string, apiUrl?: string): Promise<Check[]> {
  const [key, newest] = await store.within(merchantId, (tx) =>
    Promise.all([
      readSecret(tx, "stripe_key"),
      tx
        .select()
        .from(orders)
        .where(sql`${orders.paymentReference} ~ '^(pi|ch|py)_' and ${orders.status} not in ('unpaid', 'cancelled')`)
        .orderBy(desc(orders.placedAt))
        .limit(SAMPLE),
    ]),
  );
  if (!key) return [];
  const stripe = await stripeClient(key, apiUrl);
  const refused = (error: unknown): never =>
    fail(`Stripe says ${refusalIn(error) ?? errorCode(error)}. Check the key with: qinghe doctor`);

  return Object.entries({
    async "refunds have the expected shape"() {
      const { data } = await stripe.refunds.list({ limit: 20 }).catch(refused);
      const odd = data.find((refund) => !refundSchema.safeParse(refund).success);
      if (odd) fail(`${odd.id} cannot be read, so a payout like it would be left to staff.`);
      return data.length > 0 ? `${data.length} read` : "the list can be read, but is empty, so no shape was seen";
    },
    async "the newest orders match their payments"() {
      if (newest.length === 0) fail("No order has a pi_… or ch_… payment id, so none could be refunded by Stripe.");
      for (const order of newest) {
        const payment = paymentOf(order);
        const amount = collectedOf(order) * scaleOf(order.currency);
        const misfit =
          payment &&
          (await misfitOf(stripe, payment, amount, order.currency).catch(
            (error: unknown) => refusalIn(error) ?? refused(error),
          ));
        if (misfit) fail(`A full refund of ${order.id} would fail with ${misfit}. Check its payment id and amounts.`);
      }
      return `${newest.length} compared in currency and amount`;
    },
  });
}
