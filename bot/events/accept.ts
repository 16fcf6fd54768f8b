import { LRUCache } from "lru-cache";
import { z } from "zod";
import { storeEvent } from "../../core/cases/inbox/events.ts";
import { moveToChannel } from "../../core/cases/inbox/threads.ts";
import { markFound, retryFailed } from "../../core/cases/outbox/dispatch.ts";
import { forgetFile } from "../../core/files/received.ts";
import { findChannel, followChannelId, merchantOfChannel } from "../../core/merchants/channels.ts";
import { findInstallation, merchantOfWorkspace } from "../../core/merchants/installations.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { aheadOfJobs } from "../../core/platform/jobs/right-of-way.ts";
import { isPostConfirmed, noticeIdOf } from "../delivery/tags.ts";
import { type ChatEvent, forgetMessage, isTombstone, messageSchema, storeEdit, storeMessage } from "./messages.ts";

const messageEventSchema = messageSchema.extend({
  type: z.enum(["message", "app_mention"]),
  channel: z.string(),
  channel_type: z.string().optional(),
  deleted_ts: z.string().optional(),
  message: messageSchema.optional(),
  previous_message: z.object({ text: z.string().nullish() }).nullish(),
});

const envelopeSchema = z.object({
  event_id: z.string(),
  // The envelope's own team id may be either side's. Only this one names an installation.
  authorizations: z.array(z.object({ team_id: z.string().nullish() })).optional(),
  team_id: z.string().nullish(),
  event: z.union([
    messageEventSchema,
    z.object({ type: z.literal("channel_id_changed"), old_channel_id: z.string(), new_channel_id: z.string() }),
    z.object({ type: z.literal("file_deleted"), file_id: z.string() }),
    z.object({ type: z.enum(["app_uninstalled", "tokens_revoked"]) }),
  ]),
});

/** Whose each channel was when last heard from. It is only a guess, which the transaction that uses it confirms. */
const lastOwners = new LRUCache<string, string>({ max: 50_000 });

/**
 * Commits what an event says, so that it may be acknowledged. Events of no concern are dropped unread, as are those
 * that concern another merchant than the `only` one whose app sent them.
 */
export async function acceptEvent(store: Store, body: unknown, only?: string): Promise<void> {
  const { data: envelope } = envelopeSchema.safeParse(body);
  if (!envelope) return;
  const { event } = envelope;
  const installedIn = async (teamId = envelope.authorizations?.[0]?.team_id): Promise<string | null> =>
    teamId ? merchantOfWorkspace(store, teamId) : null;
  const within = async (merchantId: string | null, work: (tx: Tx) => Promise<void>): Promise<void> => {
    if (merchantId && merchantId === (only ?? merchantId)) await store.within(merchantId, work);
  };

  if (event.type === "channel_id_changed") {
    return within((await merchantOfChannel(store, event.old_channel_id)) ?? (await installedIn()), async (tx) => {
      await followChannelId(tx, event.old_channel_id, event.new_channel_id);
      await moveToChannel(tx, event.old_channel_id, event.new_channel_id);
      await retryFailed(tx);
    });
  }
  if (event.type === "file_deleted") return within(await installedIn(), (tx) => forgetFile(tx, event.file_id));
  if (!("channel" in event)) {
    // A removal concerns no shared channel, and may come with no authorization left to name.
    const removal = {
      key: envelope.event_id,
      lane: "workspace",
      ts: "0",
      author: null,
      body: { kind: "removal" } satisfies ChatEvent,
    };
    return within((await installedIn()) ?? (await installedIn(envelope.team_id)), (tx) => storeEvent(tx, removal));
  }

  const isDirect = event.channel_type === "im";
  const noticeId = noticeIdOf(event);
  if ((noticeId && (await isPostConfirmed(noticeId))) || event.message?.bot_id) return;
  const record = async (tx: Tx): Promise<void> => {
    for (const { id, mode } of event.message?.files ?? []) if (id && mode === "tombstone") await forgetFile(tx, id);
    if (noticeId) {
      if (event.bot_id === (await findInstallation(tx))?.botId) await markFound(tx, noticeId, event.channel, event.ts);
    } else if (event.deleted_ts) await forgetMessage(tx, event.channel, event.deleted_ts);
    else if (!event.message) await storeMessage(tx, event.channel, event, isDirect);
    else if (isTombstone(event.message)) await forgetMessage(tx, event.channel, event.message.ts);
    else if (event.message.text !== event.previous_message?.text)
      await storeEdit(tx, event.channel, event.ts, event.message, isDirect);
  };
  const recordIfOwn = async (tx: Tx): Promise<boolean> =>
    (await findChannel(tx, event.channel)) ? record(tx).then(() => true) : false;

  // When both sides run Qinghe, Slack names either installation. The channel's binding decides.
  return aheadOfJobs(async () => {
    const guess = only ?? lastOwners.get(event.channel);
    if (guess && (await store.within(guess, recordIfOwn))) return;
    const owner = await merchantOfChannel(store, event.channel);
    lastOwners.set(event.channel, owner ?? undefined);
    await within(owner ?? (isDirect || noticeId ? await installedIn() : null), record);
  });
}
