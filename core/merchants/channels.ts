import { asc, eq, sql } from "drizzle-orm";
import { kept } from "../platform/db/statements.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import { type Actor, audit } from "./audit.ts";
import { changeSettings, currentMerchant } from "./merchants.ts";
import { channels } from "./tables.ts";

export type Channel = typeof channels.$inferSelect;

export async function bindChannel(tx: Tx, actor: Actor, channel: Omit<Channel, "merchantId">): Promise<void> {
  const { count: updated } = await tx.update(channels).set(channel).where(eq(channels.id, channel.id));
  const { count } = updated ? { count: updated } : await tx.insert(channels).values(channel).onConflictDoNothing();
  if (count === 0) throw new InputError("This channel already belongs to another merchant", "这个频道已属于另一个商家");
  await audit(tx, actor, "slack.channel_bound", channel.id, {
    mode: channel.mode,
    alwaysPrivate: channel.alwaysPrivate,
  });
}

export async function unbindChannel(tx: Tx, actor: Actor, id: string): Promise<void> {
  const { count } = await tx.delete(channels).where(eq(channels.id, id));
  if (count > 0) await audit(tx, actor, "slack.channel_unbound", id);
}

export async function followChannelId(tx: Tx, oldId: string, newId: string): Promise<void> {
  await tx.update(channels).set({ id: newId }).where(eq(channels.id, oldId));
  const { approvalsChannel, triageChannel, routes } = (await currentMerchant(tx)).settings;
  await changeSettings(tx, "system", {
    approvalsChannel: approvalsChannel === oldId ? newId : approvalsChannel,
    triageChannel: triageChannel === oldId ? newId : triageChannel,
    routes: routes.map((route) => (route.channel === oldId ? { ...route, channel: newId } : route)),
  });
}

// All at once: the set-up changes every minute, and most channels are written in less often than that.
const channelsById = kept(async (tx) => new Map((await listChannels(tx)).map((channel) => [channel.id, channel])));

export async function findChannel(tx: Tx, id: string): Promise<Channel | undefined> {
  return (await channelsById(tx)).get(id);
}

export function listChannels(tx: Tx): Promise<Channel[]> {
  return tx.select().from(channels).orderBy(asc(channels.name));
}

export async function merchantOfChannel(store: Store, channelId: string): Promise<string | null> {
  const [row] = await store.db.execute<{ id: string | null }>(sql`select merchant_of_channel(${channelId}) as id`);
  return row?.id ?? null;
}
