import { z } from "zod";
import {
  type Destination,
  markFailed,
  markFound,
  markPosted,
  markSending,
  postpone,
  unsent,
} from "../../core/cases/outbox/dispatch.ts";
import { isForAccount } from "../../core/cases/outbox/notice.ts";
import type { Notice } from "../../core/cases/outbox/outbox.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { log } from "../../core/platform/telemetry/log.ts";
import { later, MINUTE_MS } from "../../core/values/dates.ts";
import { type BotContext, CALL_TIMEOUT_MS } from "../slack/client.ts";
import { type Failure, failureOf } from "../slack/failures.ts";
import { isStaffOnly } from "../slack/members.ts";
import { endWorking } from "../slack/working.ts";
import { hiddenCard } from "../views/cards.ts";
import { address, type Within } from "./address.ts";
import { type NextPost, nextRound, type Round } from "./next-post.ts";
import { findOwnPost, notePost, tagFor } from "./tags.ts";
import { sendFiles } from "./upload.ts";

/** A post begins this soon after its lease does, or not at all. */
const BEGIN_WITHIN_MS = 5000;
/** It outlasts the call, with time for Slack to show a post whose answer never came. */
const LEASE_MS = BEGIN_WITHIN_MS + CALL_TIMEOUT_MS + 5000;
const BACK_OFF_MAX_MS = 2 * MINUTE_MS;

/** What to write down about an attempt. It shares a transaction with the look for the next notice. */
type Entry = (tx: Tx) => Promise<void>;

type Addressed = { post: NextPost; to: Destination };

/**
 * Posts the notices of a job's lanes, each lane in order. The lanes go in step, so that they share their
 * transactions; one that must wait, as for a rate limit, sits the round out.
 */
export async function deliver(bot: BotContext, merchantId: string, jobId: string): Promise<void> {
  const within: Within = (work) => bot.store.within(merchantId, work);
  const look = (): Promise<Round> => within((tx) => nextRound(tx, bot.apiUrl, jobId));
  let round = await look();
  while (round.posts.length > 0) {
    const redrawing = round.posts.filter(({ notice }) => notice.postedTs).map(redraw);
    const posting = postAll(
      round.posts.filter(({ notice }) => !notice.postedTs),
      within,
      bot.store.clock,
    );
    const entries = (await Promise.all([...redrawing, posting])).flat();
    const { left } = await within(async (tx) => {
      await Promise.all(entries.map((entry) => entry(tx)));
      return { left: tx.lastly(() => unsent(tx, jobId)) };
    });
    if ((await left).length === 0) return;
    round = await look();
  }
  if (round.faults.length > 0) throw round.faults[0];
}

function failed(notice: Notice, error: unknown, mayHavePosted: boolean): Entry {
  return (tx) => recordFailure(tx, notice, failureOf(error), mayHavePosted);
}

async function redraw({ notice, connection, merchant, view }: NextPost): Promise<Entry> {
  const [channel, ts] = [notice.channel as string, notice.postedTs as string];
  try {
    const isHidden = notice.type !== "reply" && !isForAccount(notice.body) && !(await isStaffOnly(connection, channel));
    await connection.client.chat.update({ channel, ts, ...(isHidden ? hiddenCard(merchant) : view) });
    return (tx) => markPosted(tx, notice, ts);
  } catch (error) {
    return failed(notice, error, notice.attemptedAt !== null);
  }
}

async function postAll(posts: NextPost[], within: Within, clock: () => Date): Promise<Entry[]> {
  const prepared = await Promise.all(posts.map((post) => prepare(post, within)));
  const entries = prepared.filter((each) => typeof each === "function");
  const addressed = prepared.filter((each) => each !== null && typeof each === "object");
  if (addressed.length === 0) return entries;
  const leasedAt = clock();
  const marked = await within((tx) =>
    Promise.all(
      addressed.map(({ post, to }) => markSending(tx, post.notice, to, later(leasedAt, LEASE_MS), post.found)),
    ),
  );
  const leased = await Promise.all(marked.map((each) => each.leased));
  const isLate = clock() > later(leasedAt, BEGIN_WITHIN_MS);
  const sending = addressed.flatMap(({ post, to }, position): (Entry | Promise<Entry>)[] => {
    const notice = leased[position];
    if (!notice) return [];
    if (isLate) return [(tx) => postpone(tx, notice, { notBefore: tx.now, errorCode: "stalled" }, false)];
    return [send({ post: { ...post, notice }, to })];
  });
  return [...entries, ...(await Promise.all(sending))];
}

/** Where a notice is to go, unless it turns out to have been posted, or has been set aside or readdressed. */
async function prepare(post: NextPost, within: Within): Promise<Addressed | Entry | null> {
  const { notice, connection } = post;
  let mayHavePosted = notice.attemptedAt !== null;
  try {
    const earlierTs = await findOwnPost(connection, notice);
    if (earlierTs) return (tx) => markFound(tx, notice.id, notice.channel as string, earlierTs);
    mayHavePosted = false;
    const to = await address(post, within);
    return to && (await sendFiles(post, to, within)) ? { post, to } : null;
  } catch (error) {
    return failed(notice, error, mayHavePosted);
  }
}

async function send({ post: { notice, connection, view, asides = [] }, to }: Addressed): Promise<Entry> {
  endWorking(to.channel, to.threadTs);
  const posting = connection.client.chat.postMessage({
    channel: to.channel,
    thread_ts: to.threadTs ?? undefined,
    metadata: tagFor(notice.id),
    unfurl_links: false,
    unfurl_media: false,
    ...view,
  });
  notePost(notice.id, posting);
  // Slack shows an aside only to someone who is there, so App Home repeats it, and one that fails is let go.
  for (const { slackId, view: aside } of asides)
    await posting
      .then(() => connection.client.chat.postEphemeral({ channel: to.channel, user: slackId, ...aside }))
      .catch(() => {});
  return posting.then(
    ({ ts }) =>
      (tx) =>
        markPosted(tx, notice, z.string().parse(ts)),
    (error: unknown) => failed(notice, error, failureOf(error).kind === "unknown"),
  );
}

/** Only a refusal is final. */
async function recordFailure(tx: Tx, notice: Notice, failure: Failure, mayHavePosted: boolean): Promise<void> {
  const { code: errorCode } = failure;
  log.warn({ merchantId: notice.merchantId, noticeId: notice.id, code: errorCode }, "notice not delivered");
  if (failure.kind === "refused") return markFailed(tx, notice, errorCode, mayHavePosted);
  if (failure.kind === "wait" && errorCode === "ratelimited")
    return postpone(tx, notice, { notBefore: later(tx.now, failure.waitMs), errorCode }, mayHavePosted);
  const backOff = later(tx.now, Math.min(1000 * 2 ** notice.failures, BACK_OFF_MAX_MS));
  const leasedUntil = failure.kind === "unknown" && failure.mayStillHappen && notice.notBefore;
  const notBefore = leasedUntil && leasedUntil > backOff ? leasedUntil : backOff;
  await postpone(tx, notice, { notBefore, errorCode, failures: notice.failures + 1 }, mayHavePosted);
}
