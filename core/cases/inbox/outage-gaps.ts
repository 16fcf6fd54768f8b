import { and, asc, desc, eq, gt, isNotNull, isNull, lt, max, or } from "drizzle-orm";
import { listChannels } from "../../merchants/channels.ts";
import { installations } from "../../merchants/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../../values/dates.ts";
import { cases } from "../tables.ts";
import { gaps, inbox } from "./tables.ts";

export type Gap = typeof gaps.$inferSelect;

/** Slack retries an event for about five minutes, so a shorter silence than this loses nothing. */
const OUTAGE_MS = 3 * MINUTE_MS;
/** Older questions have been answered by someone, or given up on. */
const LOOK_BACK_MS = 3 * DAY_MS;

/** Records that events are being heard now. After a long silence, it lists where some may have been missed. */
export async function noteListening(tx: Tx): Promise<void> {
  const [installation] = await tx.select().from(installations).for("update");
  await tx.update(installations).set({ listeningAt: tx.now });
  if (!installation?.listeningAt || installation.removedAt) return;
  if (installation.listeningAt < later(tx.now, -OUTAGE_MS)) {
    const since = new Date(Math.max(Number(installation.listeningAt), Number(tx.now) - LOOK_BACK_MS));
    const bound = await listChannels(tx);
    for (const { id, mode } of bound) if (mode !== "off") await addGap(tx, { channel: id, threadTs: null, since });
    const isCurrent = or(isNull(cases.closedAt), gt(cases.closedAt, later(since, -LOOK_BACK_MS)));
    const direct = await tx.selectDistinct({ channel: cases.directChannel }).from(cases).where(isCurrent);
    for (const { channel } of direct) if (channel) await addGap(tx, { channel, threadTs: null, since, isDirect: true });
    // A channel's history leaves out replies and earlier messages, so each thread is a gap, the liveliest first.
    for (const { channel, threadTs } of await tx
      .select({ channel: inbox.channel, threadTs: inbox.threadTs })
      .from(inbox)
      .innerJoin(cases, eq(cases.id, inbox.caseId))
      .where(isCurrent)
      .groupBy(inbox.channel, inbox.threadTs)
      .orderBy(desc(max(cases.activeAt)))) {
      const isDirect = direct.some((each) => each.channel === channel);
      if (channel && threadTs && (isDirect || bound.some(({ id }) => id === channel)))
        await addGap(tx, { channel, threadTs, since, isDirect });
    }
  }
  if (await nextGap(tx)) await tx.enqueue("catch_up", "all");
}

export async function addGap(
  tx: Tx,
  gap: Pick<typeof gaps.$inferInsert, "channel" | "threadTs" | "since" | "isDirect">,
): Promise<void> {
  const sameThread = gap.threadTs ? eq(gaps.threadTs, gap.threadTs) : isNull(gaps.threadTs);
  const listed = await tx.$count(gaps, and(eq(gaps.channel, gap.channel), sameThread, isNull(gaps.cursor)));
  if (listed === 0) await tx.insert(gaps).values(gap);
}

export async function nextGap(tx: Tx): Promise<Gap | undefined> {
  return (await tx.select().from(gaps).orderBy(asc(gaps.position)).limit(1))[0];
}

/** What a thread held when its gap began. Older messages are left out, since Slack's retention may have removed them. */
export async function heldBefore(tx: Tx, { channel, threadTs, since }: Gap): Promise<string[]> {
  if (!threadTs) return [];
  const isRecent = and(gt(inbox.at, later(since, -LOOK_BACK_MS)), lt(inbox.at, since));
  const rows = await tx
    .selectDistinct({ ts: inbox.ts })
    .from(inbox)
    .where(and(eq(inbox.channel, channel), eq(inbox.threadTs, threadTs), isNotNull(inbox.sealed), isRecent));
  return rows.flatMap(({ ts }) => ts ?? []);
}

/** Moves on to the gap's next page, or closes it when there is none. */
export async function narrowGap(tx: Tx, { id }: Gap, cursor: string | undefined): Promise<void> {
  if (cursor) await tx.update(gaps).set({ cursor }).where(eq(gaps.id, id));
  else await tx.delete(gaps).where(eq(gaps.id, id));
}
