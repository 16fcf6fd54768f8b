import { migrate } from "../../../core/platform/db/migrate.ts";
import type { Store } from "../../../core/platform/db/store.ts";
import { DEMO_KEY_LABEL } from "../../../core/platform/keys/key-source.ts";
import { configuredAssistant, readConfig } from "../config.ts";
import { print } from "../output.ts";
import { runSearchModel } from "../search-model.ts";
import { findKeys, stopSignal, withDatabase } from "../session.ts";

export async function demo(options: { port: number; reset: boolean }): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig();
  // It loads while PostgreSQL starts.
  const loading = import("../../demo/demo.ts");
  await withDatabase(config, async (url) => {
    await migrate(url);
    const [keys, assistant] = await Promise.all([findKeys(config, url, DEMO_KEY_LABEL), configuredAssistant(config)]);
    const alongside = (store: Store): { stop(): Promise<void> } => runSearchModel(config, store);
    const { startDemo } = await loading;
    const running = await startDemo({ ...options, url, keys, assistant, alongside, dataDir: config.QINGHE_DATA_DIR });
    const name = "name" in assistant ? assistant.name : "offline";
    print(`The Qinghe demo is ready at ${running.origin}/demo\nAssistant: ${name}. Press Ctrl-C to stop.`);
    await stopped;
    await running.stop();
  });
}
