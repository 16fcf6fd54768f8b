import type { Store } from "../../../core/platform/db/store.ts";
import { log } from "../../../core/platform/telemetry/log.ts";
import { defaultProviders, startWorker } from "../../../core/worker.ts";
import { type Config, configuredAssistant } from "../config.ts";
import { listen } from "../listener.ts";
import { type MetricsOptions, serveMetrics } from "../metrics.ts";
import { print } from "../output.ts";
import { runSearchModel } from "../search-model.ts";
import { refuseDemoKeys, stopSignal, withStore } from "../session.ts";

export async function serve(options: MetricsOptions & { port: number; host: string; worker: boolean }): Promise<void> {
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
      webhookNetworks: config.QINGHE_WEBHOOK_NETWORKS,
      shopifyUrl: config.SHOPIFY_API_URL,
      publicUrl: config.QINGHE_PUBLIC_URL ?? server.origin,
    });
    server.answerWith(service.routes);
    const worker = options.worker ? await startConfiguredWorker(store, config) : undefined;
    const metrics = await serveMetrics(options);
    const search = runSearchModel(config, store);
    print(`Qinghe is serving at ${server.origin}`);
    await stopped;
    await Promise.all([server.close(), service.stop(), worker?.stop(), metrics?.close(), search.stop()]);
  });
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
