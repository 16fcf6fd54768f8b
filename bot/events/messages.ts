import { z } from "zod";
import { followEdit } from "../../core/actions/verbs.ts";
import { blockEvent, isBlocked, storeEvent } from "../../core/cases/inbox/events.ts";
import { maskWritten } from "../../core/cases/inbox/masking.ts";
import { withinLimit } from "../../core/cases/inbox/quoted.ts";
import type { MessageBody, Written } from "../../core/cases/inbox/tables.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { quotedIn } from "../slack/attachments.ts";
import { fileSchema, keptOf } from "../slack/files.ts";
import { isAddressed, mentionedIn, timeOf, typedText } from "../slack/markup.ts";

const ts = z.string().regex(/^\d+\.\d+$/);

export const messageSchema = z.object({
  ts,
  thread_ts: ts.optional(),
  edited: z.object({ ts }).optional().catch(undefined),
  subtype: z.string().optional(),
  user: z.string().optional(),
  bot_id: z.string().nullish(),
  text: z.string().nullish(),
  files: z.array(fileSchema).optional(),
  attachments: z.unknown().optional(),
  blocks: z.unknown().optional(),
  metadata: z.unknown().optional(),
});
export type SlackMessage = z.infer<typeof messageSchema>;

export type Said = { isDirect: boolean; threadTs: string; mentions: string[]; isAddressed: boolean } & MessageBody;

/** All that is kept of an event until intake: already masked, and nothing that intake does not need. */
export type ChatEvent = ({ kind: "message" } & Said) | ({ kind: "edit"; ts: string } & Said) | { kind: "removal" };

const WRITTEN_BY_A_PERSON = [undefined, "file_share", "thread_broadcast", "me_message"];

export function messageKey(channel: string, messageTs: string): string {
  return `${channel}/${messageTs}`;
}

/** Deleting a thread's parent leaves a tombstone in its place. */
export function isTombstone({ subtype, user }: SlackMessage): boolean {
  return subtype === "tombstone" || user === "USLACKBOT";
}

export async function storeMessage(tx: Tx, channel: string, message: SlackMessage, isDirect: boolean): Promise<void> {
  const said = await saidIn(tx, message, isDirect);
  if (!said) return;
  const body: ChatEvent = { kind: "message", ...said.body };
  await storeEvent(
    tx,
    { ...said, key: messageKey(channel, message.ts), lane: channel, ts: message.ts, body },
    timeOf(message.ts),
  );
}

export async function storeEdit(
  tx: Tx,
  channel: string,
  editedTs: string,
  message: SlackMessage,
  isDirect: boolean,
): Promise<void> {
  const key = messageKey(channel, message.ts);
  const said = await saidIn(tx, message, isDirect);
  if (!said || (await isBlocked(tx, key))) return;
  const body: ChatEvent = { kind: "edit", ts: message.ts, ...said.body };
  await storeEvent(
    tx,
    { ...said, key: `${key}/edit/${editedTs}`, lane: channel, ts: editedTs, body },
    timeOf(message.ts),
  );
}

export async function forgetMessage(tx: Tx, channel: string, messageTs: string): Promise<void> {
  await blockEvent(tx, messageKey(channel, messageTs), channel);
  await followEdit(tx, { channel, ts: messageTs }, null);
}

async function saidIn(
  tx: Tx,
  message: SlackMessage,
  isDirect: boolean,
): Promise<{ author: string; body: Said } | null> {
  const { user, text } = message;
  if (!user || message.bot_id || !WRITTEN_BY_A_PERSON.includes(message.subtype)) return null;
  const body: Said = {
    isDirect,
    threadTs: message.thread_ts ?? message.ts,
    mentions: mentionedIn(text ?? ""),
    isAddressed: isAddressed(text ?? ""),
    ...(await maskedWords(tx, user, message)),
    files: message.files?.map(keptOf),
  };
  return { author: user, body };
}

function maskedWords(tx: Tx, author: string, message: SlackMessage): Promise<Written> {
  return maskWritten(
    tx,
    { text: typedText(message.text ?? ""), quoted: withinLimit(quotedIn(message)) },
    { slackId: author },
  );
}
