import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import type { Place } from "./messages.ts";
import { inbox, peoplesThreads } from "./tables.ts";

// Threads in which people talk to each other, and the agent answers nobody.

export type Keeper = (typeof peoplesThreads.$inferSelect)["keeper"];
type Thread = Pick<Place, "channel" | "threadTs">;

const isRowOf = ({ channel, threadTs }: Thread) =>
  and(eq(peoplesThreads.channel, channel), eq(peoplesThreads.threadTs, threadTs));

export async function keepThread(tx: Tx, { channel, threadTs }: Thread, keeper: Keeper): Promise<void> {
  await tx
    .insert(peoplesThreads)
    .values({ channel, threadTs, keeper, at: tx.now })
    .onConflictDoUpdate({
      target: [peoplesThreads.merchantId, peoplesThreads.channel, peoplesThreads.threadTs],
      set: { keeper, at: tx.now },
    });
}

export async function keeperOf(tx: Tx, thread: Thread): Promise<Keeper | undefined> {
  return (await tx.select().from(peoplesThreads).where(isRowOf(thread)))[0]?.keeper;
}

export async function releaseThreadsOf(tx: Tx, caseId: string): Promise<void> {
  const own = tx
    .select({ channel: inbox.channel, threadTs: inbox.threadTs })
    .from(inbox)
    .where(eq(inbox.caseId, caseId));
  await tx.delete(peoplesThreads).where(sql`(${peoplesThreads.channel}, ${peoplesThreads.threadTs}) in ${own}`);
}

/** No case holds any of it, and it may be staff's, so what they wrote there has yet to be read. */
export async function isUnread(tx: Tx, thread: Thread): Promise<boolean> {
  const [keeper, held] = await Promise.all([
    keeperOf(tx, thread),
    tx.$count(inbox, and(eq(inbox.channel, thread.channel), eq(inbox.threadTs, thread.threadTs))),
  ]);
  return (keeper ?? "staff") === "staff" && held === 0;
}
