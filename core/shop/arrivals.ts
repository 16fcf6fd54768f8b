import { sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { orderArrivals } from "./tables.ts";

export type Arrival = typeof orderArrivals.$inferSelect;

/** `at` is when the orders were exported, where the sender says. An older export leaves the record as it is. */
export async function noteArrival(tx: Tx, by: Arrival["by"], at: Date = tx.now): Promise<void> {
  const row = { by, at: at < tx.now ? at : tx.now };
  await tx
    .insert(orderArrivals)
    .values(row)
    .onConflictDoUpdate({
      target: orderArrivals.merchantId,
      set: row,
      setWhere: sql`${orderArrivals.at} <= excluded.at`,
    });
}

export async function lastArrival(tx: Tx): Promise<Arrival | undefined> {
  return (await tx.select().from(orderArrivals))[0];
}
