import type { Command } from "commander";
import { migrate } from "../../../core/platform/db/migrate.ts";
import type { Store } from "../../../core/platform/db/store.ts";
import { DEMO_KEY_LABEL } from "../../../core/platform/keys/key-source.ts";
import { log } from "../../../core/platform/telemetry/log.ts";
import { defaultProviders, startWorker } from "../../../core/worker.ts";
import { type Config, configuredAssistant, readConfig } from "../config.ts";
import { listen } from "../listener.ts";
import { type MetricsOptions, serveMetrics, withMetricsOptions } from "../metrics.ts";
import { wholeNumber } from "../options.ts";
import { print } from "../output.ts";
import { findKeys, refuseDemoKeys, stopSignal, withDatabase, withStore } from "../session.ts";

const port = wholeNumber(0, 65_535);

export function addRunCommands(program: Command): void {
  program
    .command("demo")
    .description("run the seeded demo on this machine, with a simulated Slack")
    .option("--port <n>", "the port; 0 picks a free one", port, 3000)
    .option("--reset", "delete the demo's data and seed it afresh", false)
    .action(demo);
  withMetricsOptions(program.command("serve"))
    .description("serve Slack's events, the admin site and the API, with one worker")
    .option("--port <n>", "the port", port, 3000)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-worker", "leave the jobs to separate workers")
    .action(serve);
  withMetricsOptions(program.command("worker")).description("run jobs; start as many as you need").action(work);
  program
    .command("migrate")
    .description("bring the database up to date")
    .action(async () => {
      await withDatabase(readConfig(), migrate);
      print("The database is up to date.");
    });
}

async function demo(options: { port: number; reset: boolean }): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig();
  const { startDemo } = await import("../../demo/demo.ts");
  await withDatabase(config, async (url) => {
    await migrate(url);
    const [keys, assistant] = await Promise.all([findKeys(config, url, DEMO_KEY_LABEL), configuredAssistant(config)]);
    const running = await startDemo({ ...options, url, keys, assistant, dataDir: config.QINGHE_DATA_DIR });
    print(`The Qinghe demo is ready at ${running.origin}/demo\nAssistant: ${assistant.name}. Press Ctrl-C to stop.`);
    await stopped;
    await running.stop();
  });
}

async function serve(options: MetricsOptions & { port: number; host: string; worker: boolean }): Promise<void> {
  const stopped = stopSignal();
  const { assemble } = await import("../service.ts");
  await withStore(async (store, config) => {
    refuseDemoKeys(store.keys);
    const assistant = await configuredAssistant(config);
    const server = await listen(options.host, options.port);
    const slack = {
      apiUrl: config.SLACK_API_URL,
      signingSecret: config.SLACK_SIGNING_SECRET,
      appToken: config.SLACK_APP_TOKEN,
      clientId: config.SLACK_CLIENT_ID,
      clientSecret: config.SLACK_CLIENT_SECRET,
    };
    if (!slack.signingSecret && !slack.appToken)
      log.warn("neither SLACK_SIGNING_SECRET nor SLACK_APP_TOKEN is set, so no Slack event will be heard");
    const service = await assemble({
      store,
      providers: defaultProviders(store, config.STRIPE_API_URL),
      assistant,
      slack,
      publicUrl: config.QINGHE_PUBLIC_URL ?? server.origin,
    });
    server.answerWith(service.routes);
    const worker = options.worker ? await startConfiguredWorker(store, config) : undefined;
    const metrics = await serveMetrics(options);
    print(`Qinghe is serving at ${server.origin}`);
    await stopped;
    await Promise.all([server.close(), service.stop(), worker?.stop(), metrics?.close()]);
  });
}

async function work(options: MetricsOptions): Promise<void> {
  const stopped = stopSignal();
  await withStore(async (store, config) => {
    const worker = await startConfiguredWorker(store, config);
    const metrics = await serveMetrics(options);
    print("The worker is running.");
    await stopped;
    await Promise.all([worker.stop(), metrics?.close()]);
  });
}

async function startConfiguredWorker(store: Store, config: Config): Promise<{ stop(): Promise<void> }> {
  const { chatHandlers } = await import("../../../bot/jobs.ts");
  return startWorker({
    store,
    providers: defaultProviders(store, config.STRIPE_API_URL),
    assistant: await configuredAssistant(config),
    chat: chatHandlers({ store, apiUrl: config.SLACK_API_URL }),
  });
}
