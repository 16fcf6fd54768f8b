import { createHash } from "node:crypto";
import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Customer } from "./customers.ts";
import { customers, erasures } from "./tables.ts";

const hashOf = (tx: Tx, text: string): string => createHash("sha256").update(`${tx.merchantId}/${text}`).digest("hex");

/**
 * Gives the hash that marks go by. Under this lock, a message is stored either before an erasure, which removes it, or
 * not at all.
 */
export function lockSlackUser(tx: Tx, slackId: string): string {
  const hash = hashOf(tx, slackId);
  tx.alongside({ sql: "select pg_advisory_xact_lock(hashtextextended($1, 0))", params: [hash] });
  return hash;
}

/** Covers what they wrote up to `erasedAt`. */
export async function markErased(tx: Tx, slackId: string, erasedAt: Date, isOutsideBindings: boolean): Promise<void> {
  const slackIdHash = lockSlackUser(tx, slackId);
  await tx
    .insert(erasures)
    .values({ slackIdHash, erasedAt, isOutsideBindings })
    .onConflictDoUpdate({
      target: [erasures.merchantId, erasures.slackIdHash],
      set: {
        erasedAt: sql`greatest(${erasures.erasedAt}, excluded.erased_at)`,
        isOutsideBindings: sql`${erasures.isOutsideBindings} or excluded.is_outside_bindings`,
      },
    });
}

const markOf = statement((db, hash) => db.select().from(erasures).where(eq(erasures.slackIdHash, hash)));

export async function wasErasedSince(tx: Tx, slackId: string, writtenAt: Date): Promise<boolean> {
  return (await markOf(tx, lockSlackUser(tx, slackId))).some(({ erasedAt }) => erasedAt >= writtenAt);
}

/** What a person who is met again starts with as `unlinkedAt`. */
export function unlinkedByErasure(tx: Tx, slackId: string): SQL<Date | null> {
  return sql`(select erased_at from ${erasures} where slack_id_hash = ${hashOf(tx, slackId)} and is_outside_bindings)`;
}

export async function eraseNameAndEmail(tx: Tx, { id, email, erasedEmailHash }: Customer): Promise<void> {
  const hash = email ? hashOf(tx, email.toLowerCase()) : erasedEmailHash;
  await tx
    .update(customers)
    .set({ name: id, email: null, erasedAt: tx.now, erasedEmailHash: hash })
    .where(eq(customers.id, id));
}

/** The customers from whom these lower-case addresses were erased. */
export async function erasedOwnersOf(tx: Tx, emails: string[]): Promise<{ id: string; email: string }[]> {
  const byHash = new Map<string | null, string>(emails.map((email) => [hashOf(tx, email), email]));
  const isOne = inArray(
    customers.erasedEmailHash,
    emails.map((email) => hashOf(tx, email)),
  );
  const found = await tx
    .select()
    .from(customers)
    .where(and(isOne, isNull(customers.email)));
  return found.map(({ id, erasedEmailHash }) => ({ id, email: byHash.get(erasedEmailHash) ?? "" }));
}
