import { eq, sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { dayOf } from "../values/dates.ts";
import { currentMerchant } from "./merchants.ts";
import { tokenUsage } from "./tables.ts";

const addToDay = statement((db, day, atFirst, tokens) =>
  db
    .insert(tokenUsage)
    .values({ day, tokens: atFirst })
    .onConflictDoUpdate({
      target: [tokenUsage.merchantId, tokenUsage.day],
      set: { tokens: sql`greatest(0, ${tokenUsage.tokens} + ${tokens})` },
    })
    .returning(),
);

/** Adds to today's count, or corrects an estimate when negative, and returns the day's total. */
export async function chargeTokens(tx: Tx, tokens: number): Promise<number> {
  const day = dayOf(tx.now, (await currentMerchant(tx)).timeZone);
  const [row] = await addToDay(tx, day, Math.max(0, tokens), tokens);
  return row?.tokens ?? 0;
}

export async function tokensUsedToday(tx: Tx): Promise<number> {
  const day = dayOf(tx.now, (await currentMerchant(tx)).timeZone);
  return (await tx.select().from(tokenUsage).where(eq(tokenUsage.day, day)))[0]?.tokens ?? 0;
}
