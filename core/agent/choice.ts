import { LRUCache } from "lru-cache";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { deleteSecret, readSecret, saveSecret } from "../platform/keys/secrets.ts";
import { InputError } from "../values/input-error.ts";
import { keyRefusalWords } from "../wording/staff/model-trouble.ts";
import type { Assistant } from "./assistant.ts";
import type { Access } from "./claude/client.ts";
import { offlineAssistant } from "./offline/assistant.ts";

/** Claude for each merchant that has saved a key, and the offline assistant for the rest. */
export interface OwnKeys {
  withOwnKey: Omit<Access, "apiKey">;
}

/** One assistant for every merchant, or each merchant's own. */
export type AssistantChoice = Assistant | OwnKeys;

// A client remembers an outage, so it must outlast one request.
const clients = new LRUCache<string, Assistant>({ max: 1000 });

export function takesOwnKeys(choice: AssistantChoice): choice is OwnKeys {
  return "withOwnKey" in choice;
}

export async function assistantOf(tx: Tx, choice: AssistantChoice): Promise<Assistant> {
  if (!takesOwnKeys(choice)) return choice;
  const apiKey = await readSecret(tx, "claude_key");
  if (!apiKey) return offlineAssistant;
  const access = { ...choice.withOwnKey, apiKey };
  const id = JSON.stringify([tx.merchantId, access]);
  const client = clients.get(id) ?? (await import("./claude/client.ts")).claude(access);
  clients.set(id, client);
  return client;
}

/** Only a key that Claude has just answered to is kept. */
export async function saveClaudeKey(
  store: Store,
  { withOwnKey }: OwnKeys,
  actor: Actor,
  merchantId: string,
  apiKey: string,
): Promise<void> {
  if (!/^[!-~]{8,500}$/.test(apiKey))
    throw new InputError(
      "This is not an API key. Copy the whole key, which starts with sk-ant-.",
      "这不是 API 密钥。请复制以 sk-ant- 开头的完整密钥。",
    ).on("key");
  const [{ greetModel }, { troubleOf }] = await Promise.all([
    import("./claude/client.ts"),
    import("./claude/availability.ts"),
  ]);
  await greetModel({ ...withOwnKey, apiKey }, AbortSignal.timeout(15_000)).catch((error: unknown) => {
    throw new InputError(keyRefusalWords.en[troubleOf(error)], keyRefusalWords.zh[troubleOf(error)]).on("key");
  });
  await store.within(merchantId, async (tx) => {
    await saveSecret(tx, "claude_key", apiKey);
    await audit(tx, actor, "merchant.secret_changed", "claude_key");
  });
}

export async function removeClaudeKey(tx: Tx, actor: Actor): Promise<void> {
  if (!(await readSecret(tx, "claude_key"))) return;
  await deleteSecret(tx, "claude_key");
  await audit(tx, actor, "merchant.secret_changed", "claude_key");
}
