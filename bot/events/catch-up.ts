import { addGap, narrowGap, nextGap } from "../../core/cases/inbox/outage-gaps.ts";
import { findChannel } from "../../core/merchants/channels.ts";
import { log } from "../../core/platform/telemetry/log.ts";
import { later } from "../../core/values/dates.ts";
import { type BotContext, connectionOf } from "../slack/client.ts";
import { failureOf } from "../slack/failures.ts";
import { readPage } from "../slack/history.ts";
import { timeOf } from "../slack/markup.ts";
import { storeMessage } from "./messages.ts";

/** Reads what was written during an outage, a page at a time, as fast as Slack's rate limit allows. */
export async function catchUp({ store, apiUrl }: BotContext, merchantId: string): Promise<void> {
  for (;;) {
    const [gap, connection] = await store.within(merchantId, (tx) =>
      Promise.all([nextGap(tx), connectionOf(tx, apiUrl)]),
    );
    if (!gap || !connection) return;
    try {
      const { messages, next } = await readPage(connection.client, gap);
      await store.within(merchantId, async (tx) => {
        const { isDirect } = gap;
        if (!isDirect && !(await findChannel(tx, gap.channel))) return narrowGap(tx, gap, undefined);
        // A thread's parent comes with every page, however old it is.
        for (const message of messages.filter(({ ts }) => timeOf(ts) >= gap.since)) {
          await storeMessage(tx, gap.channel, message, isDirect);
          if (!gap.threadTs && message.reply_count)
            await addGap(tx, { channel: gap.channel, threadTs: message.ts, since: gap.since, isDirect });
        }
        await narrowGap(tx, gap, next);
      });
    } catch (error) {
      const failure = failureOf(error);
      if (failure.kind === "wait")
        return store.within(merchantId, (tx) => tx.enqueue("catch_up", "all", later(tx.now, failure.waitMs)));
      if (failure.kind === "unknown") throw error;
      log.warn({ merchantId, code: failure.code }, "a channel's history cannot be read");
      await store.within(merchantId, (tx) => narrowGap(tx, gap, undefined));
    }
  }
}
