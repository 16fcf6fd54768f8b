import type { Command } from "commander";
import { Hono } from "hono";
import { collectDefaultMetrics, register } from "prom-client";
import { type Listener, listen } from "./listener.ts";
import { wholeNumber } from "./options.ts";
import { print } from "./output.ts";

export interface MetricsOptions {
  metricsPort?: number;
  metricsHost: string;
}

export function withMetricsOptions(command: Command): Command {
  return command
    .option("--metrics-port <n>", "serve Prometheus metrics on this port of their own", wholeNumber(0, 65_535))
    .option("--metrics-host <address>", "the address for metrics; keep it private", "127.0.0.1");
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
