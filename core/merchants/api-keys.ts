import { createHash, randomBytes } from "node:crypto";
import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { only, type Store, type Tx } from "../platform/db/store.ts";
import { parseInput } from "../values/input-error.ts";
import { type Actor, audit } from "./audit.ts";
import { apiKeys } from "./tables.ts";

export type ApiKey = typeof apiKeys.$inferSelect;

// A key is 192 random bits, so a fast hash is enough.
const hashOf = (key: string): string => createHash("sha256").update(key).digest("hex");

/** The key is shown once. It names its merchant, so that checking it needs no lookup across merchants. */
export async function issueApiKey(tx: Tx, actor: Actor, name: string): Promise<string> {
  const key = `qh_${tx.merchantId}_${randomBytes(24).toString("hex")}`;
  const values = {
    ...parseInput(z.object({ name: z.string().trim().min(1).max(100) }), { name }),
    hash: hashOf(key),
    createdAt: tx.now,
  };
  await audit(tx, actor, "merchant.key_issued", only(await tx.insert(apiKeys).values(values).returning()).id);
  return key;
}

export async function revokeApiKey(tx: Tx, actor: Actor, id: string): Promise<void> {
  const { count } = await tx
    .update(apiKeys)
    .set({ revokedAt: tx.now })
    .where(and(eq(apiKeys.id, id), isNull(apiKeys.revokedAt)));
  if (count > 0) await audit(tx, actor, "merchant.key_revoked", id);
}

export function listApiKeys(tx: Tx): Promise<ApiKey[]> {
  return tx.select().from(apiKeys).where(isNull(apiKeys.revokedAt)).orderBy(apiKeys.createdAt);
}

/** Of revoked keys too. */
export function apiKeyNames(tx: Tx): Promise<Pick<ApiKey, "id" | "name">[]> {
  return tx.select({ id: apiKeys.id, name: apiKeys.name }).from(apiKeys);
}

export async function findApiKey(store: Store, key: string): Promise<ApiKey | undefined> {
  const [, merchantId] = /^qh_([\w.-]+)_[0-9a-f]{48}$/.exec(key) ?? [];
  if (!merchantId) return undefined;
  return store.within(
    merchantId,
    async (tx) =>
      (
        await tx
          .select()
          .from(apiKeys)
          .where(and(eq(apiKeys.hash, hashOf(key)), isNull(apiKeys.revokedAt)))
      )[0],
  );
}
