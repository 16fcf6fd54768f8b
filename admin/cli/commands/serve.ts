import { setFlagsFromString } from "node:v8";
import type { Store } from "../../../core/platform/db/store.ts";
import { keyFileIn } from "../../../core/platform/keys/key-source.ts";
import { defaultProviders, startWorker } from "../../../core/worker.ts";
import { type Config, configuredAssistant, readConfig } from "../config.ts";
import { listen } from "../listener.ts";
import { type MetricsOptions, serveMetrics } from "../metrics.ts";
import { print } from "../output.ts";
import { runSearchModel } from "../search-model.ts";
import { hasKeys, refuseDemoKeys, stopSignal, withStore } from "../session.ts";

// Once a few queries have been slow, V8 takes all the driver's records of queries for long-lived. Every parameter and
// row then stays in memory until the next full collection, which is hundreds of megabytes when files arrive.
setFlagsFromString("--no-allocation-site-pretenuring");

interface ServeOptions extends MetricsOptions {
  port: number;
  host: string;
  worker: boolean;
  /** How many accounts the simulated workspace has. */
  simulateSlack?: number;
}

export async function serve(options: ServeOptions): Promise<void> {
  const stopped = stopSignal();
  const [{ assemble }, { warnOfUnheard, waysIn }] = await Promise.all([
    import("../service.ts"),
    import("../welcome.ts"),
  ]);
  const simulator = options.simulateSlack ? await import("../../simulation/simulation.tsx") : undefined;
  simulator?.refuseUnlessPrivate(readConfig(), options.host);
  const isFirstStart = !hasKeys(readConfig());
  const run = async (store: Store, config: Config): Promise<void> => {
    const dataDir = config.QINGHE_DATA_DIR;
    refuseDemoKeys(store.keys);
    const server = await listen(options.host, options.port);
    const publicUrl = config.QINGHE_PUBLIC_URL ?? server.origin;
    const accounts = options.simulateSlack ?? 0;
    const simulation = await simulator?.simulateSlack(store, { dataDir, accounts, origin: server.origin });
    const service = await assemble({
      store,
      providers: defaultProviders(store, config.STRIPE_API_URL),
      assistant: await configuredAssistant(config),
      slack: {
        apiUrl: simulation?.apiUrl ?? config.SLACK_API_URL,
        signingSecret: config.SLACK_SIGNING_SECRET,
        appToken: config.SLACK_APP_TOKEN,
        clientId: config.SLACK_CLIENT_ID,
        clientSecret: config.SLACK_CLIENT_SECRET,
      },
      simulation,
      webhookNetworks: config.QINGHE_WEBHOOK_NETWORKS,
      shopifyUrl: config.SHOPIFY_API_URL,
      publicUrl,
    });
    server.answerWith(simulation?.around(service.routes) ?? service.routes);
    simulation?.connect();
    if (!config.SLACK_SIGNING_SECRET && !config.SLACK_APP_TOKEN) await warnOfUnheard(store);
    const worker = options.worker ? await startConfiguredWorker(store, config) : undefined;
    const metrics = await serveMetrics(options);
    const search = runSearchModel(config, store);
    const lines = [
      `Qinghe is serving at ${server.origin}`,
      isFirstStart && `It made ${keyFileIn(dataDir)}. Back that up: without these keys no case can be read.`,
      simulation && `Slack is simulated, on this machine only: ${server.origin}/demo`,
      ...(await waysIn(store, publicUrl, simulation !== undefined)),
    ];
    print(lines.filter(Boolean).join("\n"));
    await stopped;
    // A post that is under way needs the simulated Slack until it is done.
    const working = worker?.stop();
    if (simulation) await Promise.resolve(working).then(simulation.stop);
    await Promise.all([server.close(), service.stop(), working, metrics?.close(), search.stop()]);
  };
  await withStore(run, { isFirstStart });
}

export async function work(options: MetricsOptions): Promise<void> {
  const stopped = stopSignal();
  await withStore(async (store, config) => {
    const worker = await startConfiguredWorker(store, config);
    const metrics = await serveMetrics(options);
    const search = runSearchModel(config, store);
    print("The worker is running.");
    await stopped;
    await Promise.all([worker.stop(), metrics?.close(), search.stop()]);
  });
}

async function startConfiguredWorker(store: Store, config: Config): Promise<{ stop(): Promise<void> }> {
  const { chatHandlers } = await import("../../../bot/jobs.ts");
  return startWorker({
    store,
    providers: defaultProviders(store, config.STRIPE_API_URL),
    assistant: await configuredAssistant(config),
    webhookNetworks: config.QINGHE_WEBHOOK_NETWORKS,
    publicUrl: config.QINGHE_PUBLIC_URL,
    chat: chatHandlers({ store, apiUrl: config.SLACK_API_URL }),
  });
}
