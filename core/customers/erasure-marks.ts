import { createHash } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { erasures } from "./tables.ts";

/** Both verbs take this lock, so a message is stored either before an erasure, which removes it, or not at all. */
function lockSlackUser(tx: Tx, slackId: string): string {
  const hash = createHash("sha256").update(`${tx.merchantId}/${slackId}`).digest("hex");
  tx.alongside({ sql: "select pg_advisory_xact_lock(hashtextextended($1, 0))", params: [hash] });
  return hash;
}

/** Covers what they wrote up to `erasedAt`. */
export async function markErased(tx: Tx, slackId: string, erasedAt: Date): Promise<void> {
  const slackIdHash = lockSlackUser(tx, slackId);
  await tx
    .insert(erasures)
    .values({ slackIdHash, erasedAt })
    .onConflictDoUpdate({
      target: [erasures.merchantId, erasures.slackIdHash],
      set: { erasedAt: sql`greatest(${erasures.erasedAt}, excluded.erased_at)` },
    });
}

const markOf = statement((db, hash) => db.select().from(erasures).where(eq(erasures.slackIdHash, hash)));

export async function wasErasedSince(tx: Tx, slackId: string, writtenAt: Date): Promise<boolean> {
  return (await markOf(tx, lockSlackUser(tx, slackId))).some(({ erasedAt }) => erasedAt >= writtenAt);
}
