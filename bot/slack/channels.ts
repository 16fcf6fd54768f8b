import type { ChannelFacts } from "../../core/merchants/new-channel.ts";
import { type BotContext, connectionOf } from "./client.ts";
import { failureOf } from "./failures.ts";

/** Null when Slack is not connected or does not answer. */
export async function lookUpChannel(
  { store, apiUrl }: BotContext,
  merchantId: string,
  id: string,
): Promise<ChannelFacts | null> {
  const connection = await store.within(merchantId, (tx) => connectionOf(tx, apiUrl));
  try {
    const channel = (await connection?.client.conversations.info({ channel: id }))?.channel;
    if (!channel) return null;
    const isShared = channel.is_ext_shared || channel.is_pending_ext_shared;
    return { name: channel.name, audience: isShared ? "shared" : channel.is_private ? "staff" : "public" };
  } catch (error) {
    return failureOf(error).code === "channel_not_found" ? { audience: "unknown" } : null;
  }
}
