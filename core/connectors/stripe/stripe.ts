import type Stripe from "stripe";
import { z } from "zod";
import type { Store } from "../../platform/db/store.ts";
import { readSecret } from "../../platform/keys/secrets.ts";
import type { Order } from "../../shop/tables.ts";
import { HOUR_MS } from "../../values/dates.ts";
import { decimalPlaces } from "../../values/money.ts";
import type { PayoutOutcome, Provider } from "../provider.ts";

/** Stripe forgets an idempotency key after 24 hours. */
const RESEND_WINDOW_MS = 23 * HOUR_MS;
const TIMEOUT_MS = 20_000;
const WHOLE_UNITS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" ");
/** Stripe's pages leave the unit of these unclear. */
const UNSUPPORTED = "BHD JOD KWD OMR TND UGX".split(" ");

// The SDK resolves some 5xx replies as if they had succeeded, so no reply is taken on trust.
const refundSchema = z.object({
  object: z.literal("refund"),
  id: z.string(),
  amount: z.int(),
  currency: z.string().toUpperCase(),
  created: z.number(),
  status: z.enum(["pending", "requires_action", "succeeded", "failed", "canceled"]),
  failure_reason: z.string().nullish(),
  metadata: z.object({ qinghe_merchant: z.string().optional(), qinghe_payout: z.string().optional() }).nullish(),
});
type StripeRefund = z.infer<typeof refundSchema>;

/** How many of Stripe's units make one of ours. */
function scaleOf(currency: string): number {
  return 10 ** ((WHOLE_UNITS.includes(currency) ? 0 : 2) - decimalPlaces(currency));
}

function paymentOf({
  paymentReference: id,
}: Pick<Order, "paymentReference">): { payment_intent: string } | { charge: string } | null {
  if (id?.startsWith("pi_")) return { payment_intent: id };
  return id && /^(?:ch|py)_/.test(id) ? { charge: id } : null;
}

function outcomeOf({ id, status, failure_reason }: StripeRefund): PayoutOutcome {
  if (status === "succeeded") return { status: "paid", receiptId: id };
  return status === "failed" || status === "canceled"
    ? { status: "failed", code: failure_reason ?? status }
    : { status: "pending" };
}

/** Null unless Stripe has definitely turned the request down. A conflict, a 5xx or a bad key settles nothing. */
function refusalIn(error: unknown): string | null {
  const { data } = z
    .object({
      type: z.enum(["StripeInvalidRequestError", "StripeCardError"]),
      statusCode: z.literal([400, 402, 404]),
      code: z.string().nullish(),
    })
    .safeParse(error);
  return data ? (data.code ?? "invalid_request") : null;
}

export async function stripeClient(key: string, apiUrl: string = "https://api.stripe.com"): Promise<Stripe> {
  const { default: Client } = await import("stripe");
  const { hostname: host, port, protocol } = new URL(apiUrl);
  const isPlain = protocol === "http:";
  return new Client(key, {
    host,
    port: port || (isPlain ? 80 : 443),
    protocol: isPlain ? "http" : "https",
    maxNetworkRetries: 0,
    timeout: TIMEOUT_MS,
    telemetry: false,
  });
}

export function stripeProvider(store: Store, apiUrl?: string): Provider {
  const keyOf = (merchantId: string): Promise<string | null> =>
    store.within(merchantId, (tx) => readSecret(tx, "stripe_key"));
  const clientFor = async (merchantId: string): Promise<Stripe> =>
    stripeClient(z.string().parse(await keyOf(merchantId)), apiUrl);

  async function list(merchantId: string, filter: Stripe.RefundListParams | null): Promise<StripeRefund[]> {
    const found: StripeRefund[] = [];
    try {
      if (filter)
        for await (const refund of (await clientFor(merchantId)).refunds.list({ ...filter, limit: 100 }))
          found.push(refundSchema.parse(refund));
    } catch (error) {
      if (refusalIn(error) !== "resource_missing") throw error;
    }
    return found;
  }

  const isLive = (refund: StripeRefund): boolean => outcomeOf(refund).status !== "failed";
  const minorOf = ({ amount, currency }: StripeRefund): number => Math.round(amount / scaleOf(currency));

  return {
    resendWindowMs: RESEND_WINDOW_MS,

    async send(payout) {
      const payment = paymentOf(payout);
      if (!payment) return { status: "failed", code: "no_stripe_payment" };
      if (UNSUPPORTED.includes(payout.currency)) return { status: "failed", code: "unsupported_currency" };
      const amount = payout.amountMinor * scaleOf(payout.currency);
      const metadata = { qinghe_merchant: payout.merchantId, qinghe_payout: payout.id };
      try {
        const refund = refundSchema.parse(
          await (await clientFor(payout.merchantId)).refunds.create(
            { ...payment, amount, metadata },
            { idempotencyKey: payout.id },
          ),
        );
        return refund.amount === amount && refund.currency === payout.currency
          ? outcomeOf(refund)
          : { status: "unknown" };
      } catch (error) {
        const code = refusalIn(error);
        if (!code) throw error;
        return { status: "failed", code };
      }
    },

    async lookUp(payout) {
      const own = (await list(payout.merchantId, paymentOf(payout))).find(
        ({ metadata }) => metadata?.qinghe_payout === payout.id,
      );
      if (!own) return null;
      return minorOf(own) === payout.amountMinor && own.currency === payout.currency
        ? outcomeOf(own)
        : { status: "unknown" };
    },

    async outsideRefunds(order) {
      const others = (await list(order.merchantId, paymentOf(order))).filter(
        (refund) => isLive(refund) && refund.metadata?.qinghe_merchant !== order.merchantId,
      );
      return others.map((refund) => ({
        reference: refund.id,
        amountMinor: minorOf(refund),
        at: new Date(refund.created * 1000).toISOString(),
      }));
    },

    async records(merchantId) {
      const all = (await keyOf(merchantId)) ? await list(merchantId, {}) : [];
      return all
        .filter((refund) => isLive(refund) && refund.metadata?.qinghe_merchant === merchantId)
        .map((refund) => ({
          payoutId: refund.metadata?.qinghe_payout ?? "",
          receiptId: refund.id,
          amountMinor: minorOf(refund),
          currency: refund.currency,
          status: refund.status === "succeeded" ? "paid" : "pending",
        }));
    },
  };
}
