import { z } from "zod";
import type { ChannelFacts } from "../../core/merchants/new-channel.ts";
import { type BotContext, type Connection, connectionOf } from "./client.ts";
import { failureOf } from "./failures.ts";

const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  is_private: z.boolean().optional(),
  is_ext_shared: z.boolean().optional(),
  is_pending_ext_shared: z.boolean().optional(),
});

function audienceOf(channel: Omit<z.infer<typeof channelSchema>, "id" | "name">): ChannelFacts["audience"] {
  if (channel.is_ext_shared || channel.is_pending_ext_shared) return "shared";
  return channel.is_private ? "staff" : "public";
}

/** Every channel that the bot has been invited to, by name. Throws if Slack does not answer. */
export async function channelsOfBot({ client }: Connection): Promise<(Required<ChannelFacts> & { id: string })[]> {
  const wanted = { types: "public_channel,private_channel", exclude_archived: true, limit: 999 };
  const found: z.infer<typeof channelSchema>[] = [];
  for await (const page of client.paginate("users.conversations", wanted))
    found.push(...z.object({ channels: z.array(channelSchema) }).parse(page).channels);
  return found
    .map((channel) => ({ id: channel.id, name: channel.name, audience: audienceOf(channel) }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Null when Slack is not connected or does not answer. */
export async function lookUpChannel(
  { store, apiUrl }: BotContext,
  merchantId: string,
  id: string,
): Promise<ChannelFacts | null> {
  const connection = await store.within(merchantId, (tx) => connectionOf(tx, apiUrl));
  try {
    const channel = (await connection?.client.conversations.info({ channel: id }))?.channel;
    return channel ? { name: channel.name, audience: audienceOf(channel) } : null;
  } catch (error) {
    return failureOf(error).code === "channel_not_found" ? { audience: "unknown" } : null;
  }
}
