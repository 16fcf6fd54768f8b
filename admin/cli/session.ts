import { mkdirSync } from "node:fs";
import type { Subject } from "../../core/customers/people.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { countPendingMigrations, isBlank, migrate } from "../../core/platform/db/migrate.ts";
import { Store, type Tx } from "../../core/platform/db/store.ts";
import { hasKeysInUse } from "../../core/platform/keys/key-register.ts";
import {
  createKeyFile,
  DEMO_KEY_LABEL,
  type KeySource,
  keyFileIn,
  keysFromEnvironment,
  keysFromFolder,
} from "../../core/platform/keys/key-source.ts";
import { keySetting, RINGS } from "../../core/platform/keys/keyring.ts";
import { exclusively, joinLocalServer } from "../../core/platform/local-server/local-server.ts";
import { InputError } from "../../core/values/input-error.ts";
import { type Config, readConfig } from "./config.ts";
import type { PersonOptions } from "./usage/options.ts";

/** `DATABASE_URL`, or else the data folder's own PostgreSQL, which is always kept up to date. */
export async function withDatabase<T>(config: Config, work: (url: string) => Promise<T>): Promise<T> {
  if (config.DATABASE_URL) return work(config.DATABASE_URL);
  const server = await joinLocalServer(config.QINGHE_DATA_DIR);
  try {
    if ((await countPendingMigrations(server.url)) > 0) await migrate(server.url);
    return await work(server.url);
  } finally {
    await server.leave();
  }
}

/** Keys are made only for a database that has never had any: new ones could not open the old data. */
export async function findKeys({ QINGHE_DATA_DIR: dataDir }: Config, url: string, label?: string): Promise<KeySource> {
  const found = keysFromEnvironment(process.env) ?? keysFromFolder(dataDir);
  if (found) return found;
  if (await hasKeysInUse(url))
    throw new InputError(
      `The encryption keys are missing. Set ${RINGS.map(keySetting).join(", ")}, or restore ${keyFileIn(dataDir)}.`,
    );
  mkdirSync(dataDir, { recursive: true });
  await exclusively(dataDir, async () => keysFromFolder(dataDir) ?? createKeyFile(dataDir, label));
  return keysFromFolder(dataDir) as KeySource;
}

export function hasKeys({ QINGHE_DATA_DIR: dataDir }: Config): boolean {
  return (keysFromEnvironment(process.env) ?? keysFromFolder(dataDir)) !== null;
}

/** A first start also migrates a blank `DATABASE_URL`. Any other database there is its operator's to migrate. */
export function withStore<T>(
  work: (store: Store, config: Config) => Promise<T>,
  { isFirstStart = false } = {},
): Promise<T> {
  const config = readConfig();
  return withDatabase(config, async (url) => {
    if (isFirstStart && (await isBlank(url))) await migrate(url);
    if ((await countPendingMigrations(url)) > 0)
      throw new InputError("The database is not up to date. Run: qinghe migrate");
    const store = await Store.open(url, await findKeys(config, url));
    return work(store, config).finally(() => store.close());
  });
}

/** One transaction for a merchant that must exist. */
export function asMerchant<T>(merchantId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
  return withStore((store) =>
    store.within(merchantId, async (tx) => {
      await currentMerchant(tx);
      return work(tx);
    }),
  );
}

export function subjectOf({ customer, user }: PersonOptions): Subject {
  if (!customer && !user) throw new InputError("Name a person with --customer or --user");
  return { customerId: customer, slackId: user };
}

/** Resolves on Ctrl-C or SIGTERM. Call it before starting up, so that an early signal still shuts down in order. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

export function refuseDemoKeys(keys: KeySource): void {
  if (Object.values(keys.rings()).some(({ currentId }) => currentId.startsWith(DEMO_KEY_LABEL))) {
    throw new InputError("These are the demo's keys. Use another QINGHE_DATA_DIR, and run: qinghe init");
  }
}
