import { z } from "zod";
import {
  countFailure,
  markFailed,
  markFound,
  markPosted,
  markSending,
  postpone,
} from "../../core/cases/outbox/dispatch.ts";
import type { Notice } from "../../core/cases/outbox/outbox.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { log } from "../../core/platform/telemetry/log.ts";
import { later } from "../../core/values/dates.ts";
import type { BotContext, Connection } from "../slack/client.ts";
import { type Failure, failureOf } from "../slack/failures.ts";
import { readPage } from "../slack/history.ts";
import { isStaffOnly } from "../slack/members.ts";
import { hiddenCard } from "../views/cards.ts";
import { address } from "./address.ts";
import { type NextPost, nextPost } from "./next-post.ts";
import { notePost, noticeIdOf, tagFor } from "./tags.ts";

const ATTEMPTS_MAX = 8;
/** Allows for the difference between Slack's clock and ours. */
const CLOCK_SLACK_MS = 30_000;

/** What to write down about an attempt. It shares a transaction with the look for the next notice. */
type Entry = (tx: Tx) => Promise<void>;

/** Posts a lane's notices in order. One that must wait holds up its own lane and no other. */
export async function deliver(bot: BotContext, merchantId: string, lane: string): Promise<void> {
  let entry: Entry | undefined;
  for (;;) {
    const post = await bot.store.within(merchantId, async (tx) => {
      await entry?.(tx);
      return nextPost(tx, bot.apiUrl, lane);
    });
    if (!post) return;
    const progress = { mayHavePosted: post.notice.attemptedAt !== null };
    entry = await send(bot, post, progress).catch(
      (error: unknown): Entry =>
        (tx) =>
          recordFailure(tx, post.notice, failureOf(error), progress.mayHavePosted),
    );
  }
}

async function send(
  { store }: BotContext,
  post: NextPost,
  progress: { mayHavePosted: boolean },
): Promise<Entry | undefined> {
  const { notice, connection, view } = post;
  const { channel, postedTs } = notice;
  if (channel && postedTs) {
    const isHidden = notice.type !== "reply" && !(await isStaffOnly(connection, channel));
    await connection.client.chat.update({ channel, ts: postedTs, ...(isHidden ? hiddenCard(post.merchant) : view) });
    return (tx) => markPosted(tx, notice, postedTs);
  }

  const earlierTs = await findOwnPost(connection, notice);
  if (channel && earlierTs) return (tx) => markFound(tx, notice.id, channel, earlierTs);
  progress.mayHavePosted = false;

  const within = <T>(work: (tx: Tx) => Promise<T>): Promise<T> => store.within(notice.merchantId, work);
  const to = await address(post, within);
  if (!to || !(await within((tx) => markSending(tx, notice, to)))) return undefined;
  const posting = connection.client.chat.postMessage({
    channel: to.channel,
    thread_ts: to.threadTs ?? undefined,
    metadata: tagFor(notice.id),
    unfurl_links: false,
    unfurl_media: false,
    ...view,
  });
  notePost(notice.id, posting);
  const { ts } = await posting.catch((error: unknown) => {
    progress.mayHavePosted = failureOf(error).kind === "unknown";
    throw error;
  });
  return (tx) => markPosted(tx, notice, z.string().parse(ts));
}

async function findOwnPost(
  { client, installation }: Connection,
  { id, channel, threadTs, attemptedAt }: Notice,
): Promise<string | undefined> {
  if (!channel || !attemptedAt) return undefined;
  let cursor: string | undefined;
  do {
    const { messages, next } = await readPage(client, {
      channel,
      threadTs,
      since: later(attemptedAt, -CLOCK_SLACK_MS),
      cursor,
    });
    const own = messages.find((message) => message.bot_id === installation.botId && noticeIdOf(message) === id);
    if (own) return own.ts;
    cursor = next;
  } while (cursor);
  return undefined;
}

async function recordFailure(tx: Tx, notice: Notice, failure: Failure, mayHavePosted: boolean): Promise<void> {
  log.warn({ merchantId: notice.merchantId, noticeId: notice.id, code: failure.code }, "notice not delivered");
  if (failure.kind === "wait") return postpone(tx, notice, later(tx.now, failure.waitMs), failure.code, mayHavePosted);
  if (failure.kind === "refused" || notice.failures + 1 >= ATTEMPTS_MAX)
    return markFailed(tx, notice, failure.code, mayHavePosted);
  await countFailure(tx, notice);
  await postpone(tx, notice, later(tx.now, 1000 * 2 ** notice.failures), failure.code, mayHavePosted);
}
