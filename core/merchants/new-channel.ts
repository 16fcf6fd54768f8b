import type { Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import type { Actor } from "./audit.ts";
import { bindChannel, type Channel, findChannel } from "./channels.ts";
import { currentMerchant } from "./merchants.ts";

/** What Slack says of a channel. A private one is unknown until the bot is invited. */
export interface ChannelFacts {
  name?: string;
  audience: "staff" | "public" | "shared" | "unknown";
}

/** Unlike `bindChannel`, this leaves a channel that is already in use as it is. */
export async function addChannel(tx: Tx, actor: Actor, channel: Omit<Channel, "merchantId">): Promise<void> {
  const bound = await findChannel(tx, channel.id);
  if (bound)
    throw new InputError(
      `#${bound.name} is already bound. Change it in its own row.`,
      `#${bound.name} 已经绑定，请在它所在的一行修改。`,
    ).on("id");
  const { approvalsChannel, triageChannel } = (await currentMerchant(tx)).settings;
  if ([approvalsChannel, triageChannel].includes(channel.id))
    throw new InputError(
      "This is a staff channel, so customers cannot write in it.",
      "这是员工频道，不能用作客户频道。",
    ).on("id");
  await bindChannel(tx, actor, channel);
}
