import http from "node:http";
import https from "node:https";
import { Webhook } from "standardwebhooks";
import type { WebhookEndpoint } from "../../merchants/webhooks/endpoints.ts";
import type { Delivery } from "../../merchants/webhooks/tables.ts";
import { reachableAddresses } from "./networks.ts";

export type Answer = Pick<Delivery, "httpStatus" | "silence">;

const TIMEOUT_MS = 15_000;

/** One signed attempt. It connects to the very addresses that were checked, and follows no redirect. */
export async function post(endpoint: WebhookEndpoint, delivery: Delivery, allowedNetworks: string[]): Promise<Answer> {
  const { id, at, event } = delivery;
  const url = new URL(endpoint.url);
  const body = JSON.stringify({ type: event.type, timestamp: at, data: event.data });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const addresses = await reachableAddresses(url, allowedNetworks);
    if (!addresses) return { httpStatus: null, silence: "private_network" };
    const sentAt = new Date();
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": Math.floor(sentAt.getTime() / 1000),
      "webhook-signature": new Webhook(endpoint.secret).sign(id, sentAt, body),
    };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const options: http.RequestOptions = {
        method: "POST",
        headers,
        signal,
        agent: false,
        lookup: (_host, _options, found) => found(null, addresses),
      };
      (url.protocol === "https:" ? https : http).request(url, options, resolve).on("error", reject).end(body);
    });
    response.destroy();
    return { httpStatus: response.statusCode ?? null, silence: null };
  } catch {
    return { httpStatus: null, silence: signal.aborted ? "timeout" : "unreachable" };
  }
}
