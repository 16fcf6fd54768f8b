import { createHmac, randomUUID } from "node:crypto";
import { VERSION } from "./api/schema.ts";
import { iso, numberOf } from "./model/values.ts";

const RETRIES = 8;

/** Only the ids of a payload, where each topic puts them. */
function payloadOf(topic, record, order) {
  const own = { id: numberOf(record.id), admin_graphql_api_id: record.id, updated_at: iso(record.updatedAt) };
  if (topic.endsWith("/delete")) return { id: own.id };
  if (topic === "orders/edited") return { order_edit: { id: own.id + 1, order_id: own.id } };
  if (topic.startsWith("returns/"))
    return { ...own, order: { id: numberOf(order.id), admin_graphql_api_id: order.id } };
  return order ? { ...own, order_id: numberOf(order.id) } : own;
}

function sendOnLoopback(request) {
  if (new URL(request.url).hostname !== "127.0.0.1") throw new Error("Deliveries go to loopback only. Pass `send`.");
  return fetch(request, { redirect: "manual", signal: AbortSignal.timeout(5000) }).catch(() => ({ ok: false }));
}

/** Deliveries wait until `flush`, so that a test decides when each arrives, and how often. */
export function webhooksOf(shop) {
  const webhooks = {
    waiting: [],
    signed(topic, payload, uri, { id = randomUUID(), eventId = randomUUID(), secret = shop.clientSecret } = {}) {
      const body = typeof payload === "string" ? payload : JSON.stringify(payload);
      const headers = {
        "content-type": "application/json",
        "x-shopify-topic": topic,
        "x-shopify-shop-domain": shop.domain,
        "x-shopify-api-version": VERSION,
        "x-shopify-webhook-id": id,
        "x-shopify-event-id": eventId,
        "x-shopify-hmac-sha256": createHmac("sha256", secret).update(body).digest("base64"),
      };
      return new Request(uri, { method: "POST", headers, body });
    },
    emit(topic, record, order = undefined) {
      const eventId = randomUUID();
      for (const subscription of shop.subscriptions)
        if (subscription.topic === topic.replace("/", "_").toUpperCase()) {
          const payload = payloadOf(topic, record, order);
          webhooks.waiting.push({ id: randomUUID(), eventId, topic, payload, subscription, tries: 0 });
        }
    },
    /** A failed delivery waits for the next flush. Returns the status of each one sent. */
    async flush({ send = sendOnLoopback, fate = () => undefined } = {}) {
      const statuses = [];
      for (const delivery of webhooks.waiting.splice(0)) {
        const { topic, payload, subscription } = delivery;
        const copies = { drop: 0, double: 2 }[fate(delivery)] ?? 1;
        for (let copy = 0; copy < copies && shop.subscriptions.includes(subscription); copy += 1) {
          const response = await send(webhooks.signed(topic, payload, subscription.uri, delivery));
          await response.arrayBuffer?.().catch(() => {});
          statuses.push(response.status);
          if (response.ok) continue;
          delivery.tries += 1;
          if (delivery.tries <= RETRIES) webhooks.waiting.push(delivery);
          else shop.subscriptions = shop.subscriptions.filter((each) => each !== subscription);
          break;
        }
      }
      return statuses;
    },
  };
  return webhooks;
}
