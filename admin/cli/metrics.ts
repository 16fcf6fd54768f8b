import { Hono } from "hono";
import { collectDefaultMetrics, register } from "prom-client";
import { type Listener, listen } from "./listener.ts";
import { print } from "./output.ts";

export interface MetricsOptions {
  metricsPort?: number;
  metricsHost: string;
}

export async function serveMetrics({ metricsPort, metricsHost }: MetricsOptions): Promise<Listener | undefined> {
  if (metricsPort === undefined) return undefined;
  collectDefaultMetrics();
  const server = await listen(metricsHost, metricsPort);
  server.answerWith(
    new Hono().get("/metrics", async (c) =>
      c.text(await register.metrics(), 200, { "content-type": register.contentType }),
    ),
  );
  print(`Metrics are at ${server.origin}/metrics`);
  return server;
}
