import type { FetchFunction } from "@slack/web-api";
import { request } from "undici";

/**
 * Every request makes several small calls to Slack, and `fetch` spends most of each on streams that they do not need.
 * This goes through the same connections without them.
 */
export const lightFetch: FetchFunction = async (url, init = {}) => {
  const { method, headers, body, signal } = init;
  if (typeof body !== "string") return fetch(url, init);
  const response = await request(url, { method, headers, body, signal });
  const bytes = await response.body.arrayBuffer();
  const text = async (): Promise<string> => Buffer.from(bytes).toString();
  const said = new Map(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
  return {
    url: String(url),
    ok: response.statusCode >= 200 && response.statusCode < 300,
    status: response.statusCode,
    statusText: response.statusText,
    headers: { get: (name) => said.get(name.toLowerCase()) ?? null, entries: () => said.entries() },
    arrayBuffer: async () => bytes,
    text,
    json: async () => JSON.parse(await text()),
  };
};
