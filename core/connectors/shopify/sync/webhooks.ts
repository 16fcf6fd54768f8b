import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import type { Store } from "../../../platform/db/store.ts";
import { BACKGROUND } from "../client.ts";
import { ShopifyError } from "../errors.ts";
import { readOrders } from "../orders/read-again.ts";
import { changeConnection, openShop, readCredentials, type Shop } from "../shop.ts";

/** By the scope that each needs. */
const TOPICS: Record<string, string[]> = {
  read_orders: [
    ...["ORDERS_CREATE", "ORDERS_UPDATED", "ORDERS_EDITED", "ORDERS_DELETE"],
    ...["REFUNDS_CREATE", "ORDER_TRANSACTIONS_CREATE"],
  ],
  read_fulfillments: ["FULFILLMENTS_CREATE", "FULFILLMENTS_UPDATE"],
  read_returns: ["RETURNS_REQUEST", "RETURNS_APPROVE", "RETURNS_PROCESS", "RETURNS_CLOSE"],
  read_shopify_payments_disputes: ["DISPUTES_CREATE", "DISPUTES_UPDATE"],
};

const SUBSCRIPTIONS =
  "query Subscriptions($uri: String) { webhookSubscriptions(first: 100, uri: $uri) { nodes { topic } } }";
const subscriptionsSchema = z.object({
  webhookSubscriptions: z.object({ nodes: z.array(z.object({ topic: z.string() })) }),
});
const SUBSCRIBE = `mutation Subscribe($topic: WebhookSubscriptionTopic!, $uri: String) {
  result: webhookSubscriptionCreate(topic: $topic, webhookSubscription: { uri: $uri }) { userErrors { field } }
}`;
const subscribedSchema = z.object({ result: z.object({ userErrors: z.array(z.unknown()) }) });

/** Shopify deletes a subscription whose deliveries keep failing, so this is done again and again. */
export async function keepSubscribed(shop: Shop, publicUrl: string | undefined): Promise<void> {
  const { clientSecret, apiUrl } = (await shop.within(readCredentials)) ?? {};
  if (!publicUrl || !clientSecret || !(apiUrl || publicUrl.startsWith("https:")))
    return changeConnection(shop, { webhookUrl: null });
  const uri = `${publicUrl}/api/v1/shopify/${encodeURIComponent(shop.merchantId)}`;
  const held = (await shop.request(SUBSCRIPTIONS, { uri }, subscriptionsSchema, BACKGROUND)).webhookSubscriptions.nodes;
  const wanted = Object.entries(TOPICS).flatMap(([scope, topics]) => (shop.can(scope) ? topics : []));
  let count = held.length;
  for (const topic of wanted.filter((name) => !held.some((each) => each.topic === name))) {
    const answer = await shop
      .request(SUBSCRIBE, { topic, uri }, subscribedSchema, BACKGROUND)
      .catch((error: unknown) => {
        if (!(error instanceof ShopifyError) || error.code !== "access_denied") throw error;
      });
    if (answer?.result.userErrors.length === 0) count += 1;
  }
  await changeConnection(shop, { webhookUrl: count > 0 ? uri : null });
}

const id = z.int().positive().nullish().catch(null);
const payloadSchema = z.object({
  id,
  order_id: id,
  order: z.object({ id }).nullish().catch(null),
  order_edit: z.object({ order_id: id }).nullish().catch(null),
});

function orderNumberIn(topic: string, body: Buffer): number | null | undefined {
  try {
    const { id, order_id, order, order_edit } = payloadSchema.parse(JSON.parse(body.toString()));
    return order_edit?.order_id ?? order?.id ?? order_id ?? (topic.startsWith("orders/") ? id : null);
  } catch {
    return null;
  }
}

/** False if Shopify did not sign it. Only an order's number is taken from it, so a repeated or late one does no harm. */
export function acceptShopifyWebhook(
  store: Store,
  merchantId: string,
  { topic, signature, body }: { topic: string; signature: string; body: Buffer },
): Promise<boolean> {
  return store.within(merchantId, async (tx) => {
    const secret = (await readCredentials(tx))?.clientSecret;
    if (!secret) return false;
    const [given, expected] = [Buffer.from(signature, "base64"), createHmac("sha256", secret).update(body).digest()];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return false;
    const number = orderNumberIn(topic, body);
    if (number) await tx.enqueue("read_shop_order", String(number));
    return true;
  });
}

/** If the shop does not answer now, polling will find the change. */
export async function readPromptedOrder(store: Store, merchantId: string, number: string): Promise<void> {
  const shop = await openShop({ store }, merchantId);
  if (!shop) return;
  await readOrders(shop, [`gid://shopify/Order/${number}`], BACKGROUND).catch((error: unknown) => {
    if (!(error instanceof ShopifyError)) throw error;
  });
}
