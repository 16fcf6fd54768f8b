import { createHash } from "node:crypto";
import { and, eq, gte, sql } from "drizzle-orm";
import type { Tx } from "../db/store.ts";
import { erasures } from "./tables.ts";

/** Both verbs take this lock, so a message is stored either before an erasure, which removes it, or not at all. */
function lockSlackUser(tx: Tx, slackId: string): string {
  const hash = createHash("sha256").update(`${tx.merchantId}/${slackId}`).digest("hex");
  tx.alongside(tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${hash}, 0))`));
  return hash;
}

export async function markErased(tx: Tx, slackId: string): Promise<void> {
  const slackIdHash = lockSlackUser(tx, slackId);
  await tx
    .insert(erasures)
    .values({ slackIdHash, erasedAt: tx.now })
    .onConflictDoUpdate({ target: [erasures.merchantId, erasures.slackIdHash], set: { erasedAt: tx.now } });
}

export async function wasErasedSince(tx: Tx, slackId: string, writtenAt: Date): Promise<boolean> {
  const slackIdHash = lockSlackUser(tx, slackId);
  return (
    (
      await tx
        .select()
        .from(erasures)
        .where(and(eq(erasures.slackIdHash, slackIdHash), gte(erasures.erasedAt, writtenAt)))
    ).length > 0
  );
}
