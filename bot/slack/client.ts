import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { activeInstallation, type Installation, isSimulated } from "../../core/merchants/installations.ts";
import { siteOrigin } from "../../core/platform/db/site-address.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { lightFetch } from "./transport.ts";

export const CALL_TIMEOUT_MS = 10_000;

/** The SDKs' own log lines quote payloads, so only the fact of a problem is kept. */
export const quietLogger: Logger = {
  debug() {},
  info() {},
  warn: () => log.debug("Slack SDK warning"),
  error: (...parts: unknown[]) =>
    log.warn({ code: errorCode(parts.find((part) => part instanceof Error)) }, "Slack SDK error"),
  setLevel() {},
  getLevel: () => LogLevel.WARN,
  setName() {},
};

/** The SDK's default retries post twice after a lost reply. The outbox decides about retries instead. */
export function clientOptions(apiUrl: string): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: CALL_TIMEOUT_MS,
    logger: quietLogger,
    fetch: lightFetch,
  };
}

export interface Connection {
  client: WebClient;
  installation: Installation;
}

// Making a client binds several hundred methods.
const clients = new LRUCache<string, WebClient>({ max: 1000 });

export function simulatedApiAt(origin: string = "http://127.0.0.1:3000"): string {
  return `${origin}/demo/slack/api/`;
}

/** Null while the app is not installed in the merchant's workspace. */
export async function connectionOf(tx: Tx, slackUrl: string): Promise<Connection | null> {
  const installation = await activeInstallation(tx);
  if (!installation) return null;
  // Whichever process asks, nothing meant for the simulated Slack may go to the real one.
  const apiUrl = isSimulated(installation.teamId) ? simulatedApiAt(await siteOrigin(tx)) : slackUrl;
  const key = `${apiUrl} ${installation.token}`;
  const client = clients.get(key) ?? new WebClient(installation.token, clientOptions(apiUrl));
  clients.set(key, client);
  return { installation, client };
}

export interface BotContext {
  store: Store;
  apiUrl: string;
}

export async function openDirectChannel(client: WebClient, slackId: string): Promise<string> {
  const { channel } = await client.conversations.open({ users: slackId });
  return z.string().parse(channel?.id);
}
