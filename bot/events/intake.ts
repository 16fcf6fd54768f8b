import { z } from "zod";
import { followEdit } from "../../core/actions/verbs.ts";
import { EDIT_ANSWERED_WITHIN_MS } from "../../core/approvals/edited-requests.ts";
import { dueEvents, recordEventFailure, type StoredEvent, takeEvent } from "../../core/cases/inbox/events.ts";
import { wasErasedSince } from "../../core/customers/erasure-marks.ts";
import { findSlackUser, type Person } from "../../core/customers/people.ts";
import { expectFiles } from "../../core/files/received.ts";
import { activeInstallation, uninstall } from "../../core/merchants/installations.ts";
import { findStaff } from "../../core/merchants/staff.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { errorCode } from "../../core/platform/telemetry/log.ts";
import { later } from "../../core/values/dates.ts";
import { detectLanguage } from "../../core/values/language.ts";
import { type BotContext, type Connection, connectionOf } from "../slack/client.ts";
import { DEAD_TOKEN, failureOf } from "../slack/failures.ts";
import { describeFile } from "../slack/files.ts";
import { timeOf } from "../slack/markup.ts";
import { isInACrowd, memberOf } from "../slack/members.ts";
import { showWorking } from "../slack/working.ts";
import type { ChatEvent } from "./messages.ts";
import { staffPostsBefore } from "./staff-posts.ts";
import { hear } from "./who-answers.ts";

const MENTIONS_LOOKED_UP = 5;
const ASK_AGAIN_MS = 10_000;

/** Turns a lane's stored events into messages on cases, in Slack's order. It never waits for a model. */
export async function intake(bot: BotContext, merchantId: string, lane: string): Promise<void> {
  const [due, connection] = await bot.store.within(merchantId, (tx) =>
    Promise.all([dueEvents(tx, lane), connectionOf(tx, bot.apiUrl)]),
  );
  for (const event of due) {
    try {
      const waitMs = connection && event.author ? await waitToPlace(bot, connection, merchantId, event.author) : 0;
      if (waitMs > 0)
        return await bot.store.within(merchantId, (tx) => tx.enqueue("intake", lane, later(tx.now, waitMs)));
      await takeIn(bot, connection, event);
    } catch (error) {
      const next = await bot.store.within(merchantId, (tx) => recordEventFailure(tx, event, errorCode(error)));
      if (next === "retry") throw error;
    }
  }
}

/** Only Slack can tell a new colleague from a new customer, so a newcomer's message waits out a passing fault. */
async function waitToPlace(
  { store }: BotContext,
  connection: Connection,
  merchantId: string,
  author: string,
): Promise<number> {
  const failure = await memberOf(connection, author).then(() => null, failureOf);
  if (!failure || failure.kind === "refused") return 0;
  if (await store.within(merchantId, async (tx) => (await findSlackUser(tx, author)) ?? findStaff(tx, author)))
    return 0;
  return failure.kind === "wait" ? failure.waitMs : ASK_AGAIN_MS;
}

async function takeIn({ store }: BotContext, connection: Connection | null, event: StoredEvent): Promise<void> {
  const body = event.body as ChatEvent;
  const take = <T>(work: (tx: Tx, known: Person | undefined) => Promise<T>): Promise<T | undefined> =>
    store.within(event.merchantId, async (tx) => {
      tx.mayBeRedone();
      // The same order of locks as an erasure's, which may be running now.
      const [isErased, isTaken, known] = await Promise.all([
        event.author && wasErasedSince(tx, event.author, timeOf(event.ts)),
        takeEvent(tx, event.id),
        event.author ? findSlackUser(tx, event.author) : undefined,
      ]);
      return isTaken && !isErased ? work(tx, known) : undefined;
    });

  if (!connection) return take(async () => {});
  if (body.kind === "removal") {
    const isDead = await isTokenDead(connection);
    return take(async (tx) => {
      if (isDead && (await activeInstallation(tx))?.token === connection.client.token) await uninstall(tx);
    });
  }

  const author = z.string().parse(event.author);
  const { botUserId } = connection.installation;
  const mentioned = [...new Set(body.mentions)].filter((id) => id !== botUserId).slice(0, MENTIONS_LOOKED_UP);
  const [member = null, ...others] = await Promise.all(
    [author, ...mentioned].map((id) => memberOf(connection, id).catch(() => null)),
  );
  const colleagues = mentioned.filter((_, position) => others[position]?.kind === "colleague");
  const files = body.files && (await Promise.all(body.files.map((file) => describeFile(connection, file))));
  const ts = body.kind === "edit" ? body.ts : event.ts;
  const place = { channel: event.lane, ts, threadTs: body.threadTs, at: timeOf(ts) };
  const isCustomersReply = member?.kind === "outsider" && !body.isDirect && place.threadTs !== ts;
  const staffPosts = isCustomersReply
    ? await staffPostsBefore(connection, (work) => store.within(event.merchantId, work), place)
    : [];
  const inACrowd = member?.kind === "outsider" && !body.isDirect && (await isInACrowd(connection, event.lane, author));
  const isWorking = await take(async (tx, known) => {
    if (body.kind === "edit") {
      const edit = { text: body.text.replaceAll(`@${botUserId}`, "").trim(), quoted: body.quoted, editedTs: event.ts };
      const isForStaff = body.isAddressed && !body.mentions.includes(botUserId);
      if (await followEdit(tx, { ...place, isForStaff }, edit)) return false;
      // No case holds it: the edit has overtaken its message, or may have made a question of it.
      if (!body.threadTs || timeOf(event.ts) > later(place.at, EDIT_ANSWERED_WITHIN_MS)) return false;
    }
    const heard = {
      ...body,
      kind: "message" as const,
      files,
      author,
      known,
      member,
      colleagues,
      place,
      staffPosts,
      inACrowd,
    };
    const isAnswered = await hear(tx, heard, botUserId);
    if (files?.length) await expectFiles(tx, place.channel, place.ts);
    return isAnswered;
  });
  if (isWorking) showWorking(connection, place, detectLanguage(body.text) ?? "en");
}

/** Removal events can arrive after a reinstall, so the token that is stored now has the last word. */
async function isTokenDead({ client }: Connection): Promise<boolean> {
  return client.auth.test().then(
    () => false,
    (error: unknown) => {
      if (DEAD_TOKEN.includes(failureOf(error).code)) return true;
      throw error;
    },
  );
}
