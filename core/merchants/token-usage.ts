import { eq, sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { dayOf } from "../values/dates.ts";
import { currentMerchant, type Merchant } from "./merchants.ts";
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

/**
 * Adds to today's count, or corrects an estimate when negative. Every request changes this one row, so it is changed
 * last, and the day's total is known only after the commit.
 */
export function chargeTokens(tx: Tx, { timeZone }: Merchant, tokens: number): { total: Promise<number> } {
  const add = async (): Promise<number> =>
    (await addToDay(tx, dayOf(tx.now, timeZone), Math.max(0, tokens), tokens))[0]?.tokens ?? 0;
  return { total: tx.lastly(add) };
}

export async function tokensUsedToday(tx: Tx): Promise<number> {
  const day = dayOf(tx.now, (await currentMerchant(tx)).timeZone);
  return (await tx.select().from(tokenUsage).where(eq(tokenUsage.day, day)))[0]?.tokens ?? 0;
}
