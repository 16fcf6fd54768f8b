import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { errorCode } from "../../core/platform/telemetry/log.ts";
import { InputError } from "../../core/values/input-error.ts";

export interface Running {
  origin: string;
  stop(): Promise<void>;
}

export interface Listener {
  origin: string;
  answerWith(app: Pick<Hono, "fetch">): void;
  close(): Promise<void>;
}

// "Every address" is no place for a link to lead.
const LOOPBACK_OF: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** Takes the port first, since the routes need their own address. Until they are ready it answers 503. */
export async function listen(host: string, port: number): Promise<Listener> {
  let app: Pick<Hono, "fetch"> = { fetch: () => new Response("Starting", { status: 503, headers: { refresh: "2" } }) };
  const server = createServer(getRequestListener((request, env) => app.fetch(request, env))).listen({
    host,
    port,
    backlog: 2048,
  });
  await once(server, "listening").catch((error: unknown) => {
    throw new InputError(`Cannot listen on ${host}:${port} (${errorCode(error)}). Choose another port with --port.`);
  });
  const reachable = LOOPBACK_OF[host] ?? host;
  return {
    origin: `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
    answerWith(next) {
      app = next;
    },
    async close() {
      // Requests in progress get a moment to finish; streams never would.
      const impatience = setTimeout(() => server.closeAllConnections(), 1000);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(impatience);
    },
  };
}
