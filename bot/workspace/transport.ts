import { createHmac } from "node:crypto";
import { request } from "undici";

export interface Acknowledgement {
  ok: boolean;
  body?: unknown;
}

/** How the workspace reaches an app. It never throws: silence and errors are both "not acknowledged". */
export type Transport = (kind: "event" | "interaction", payload: unknown, retry?: number) => Promise<Acknowledgement>;

export const ACKNOWLEDGE_WITHIN_MS = 3000;

export function signedHttp(requestUrl: string, signingSecret: string): Transport {
  return async (kind, payload, retry) => {
    const json = JSON.stringify(payload);
    const body = kind === "event" ? json : new URLSearchParams({ payload: json }).toString();
    const timestamp = String(Math.floor(Date.now() / 1000));
    const headers = {
      "content-type": kind === "event" ? "application/json" : "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${createHmac("sha256", signingSecret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
      ...(retry ? { "x-slack-retry-num": String(retry), "x-slack-retry-reason": "http_error" } : {}),
    };
    try {
      const response = await request(requestUrl, {
        method: "POST",
        headers,
        body,
        signal: AbortSignal.timeout(ACKNOWLEDGE_WITHIN_MS),
      });
      const text = await response.body.text();
      const ok = response.statusCode < 300;
      return { ok, body: ok && text ? JSON.parse(text) : undefined };
    } catch {
      return { ok: false };
    }
  };
}
