import { eq } from "drizzle-orm";
import { kept, statement } from "../db/statements.ts";
import type { Tx } from "../db/store.ts";
import { secrets } from "../db/tables.ts";

export type SecretName =
  | "slack_bot_token"
  | "stripe_key"
  | "stripe_webhook_secret"
  | "webhook_endpoints"
  | "shopify_credentials"
  | "slack_app_secret"
  | "claude_key";

export async function saveSecret(tx: Tx, id: SecretName, value: string): Promise<void> {
  const sealed = tx.seal(secrets, id, value);
  await tx
    .insert(secrets)
    .values({ id, sealed })
    .onConflictDoUpdate({ target: [secrets.merchantId, secrets.id], set: { sealed } });
}

const secretById = statement((db, id) => db.select().from(secrets).where(eq(secrets.id, id)));

export const readSecret: (tx: Tx, id: SecretName) => Promise<string | null> = kept(async (tx, id) => {
  const [row] = await secretById(tx, id);
  return row ? tx.unseal(secrets, id, row.sealed) : null;
});

export async function deleteSecret(tx: Tx, id: SecretName): Promise<void> {
  await tx.delete(secrets).where(eq(secrets.id, id));
}
