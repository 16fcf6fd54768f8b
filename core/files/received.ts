import { randomUUID } from "node:crypto";
import { and, eq, lte, sql } from "drizzle-orm";
import { lockCase } from "../cases/cases.ts";
import { copiesOf } from "../cases/inbox/edits.ts";
import { messagesOf } from "../cases/inbox/messages.ts";
import { inbox, type MessageBody, type SentFile } from "../cases/inbox/tables.ts";
import { redrawCards } from "../cases/outbox/outbox.ts";
import { siteOrigin } from "../platform/db/site-address.ts";
import { changeRow } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import type { NotKept } from "../wording/files.ts";
import { FILES_PER_MESSAGE_MAX, filesWhere, plainName, type StoredFile } from "./files.ts";
import { isPhoto, type MediaType } from "./media-types.ts";
import { files } from "./tables.ts";

// What customers send. Intake only notes each file, and a job fetches it.

/** After this the agent answers without the file, and staff still get it when it comes. */
const AGENT_WAITS_MS = 45_000;

/** Notes the files of a message that has just been added to its case. */
export async function expectFiles(tx: Tx, channel: string, ts: string): Promise<void> {
  for (const { id: messageId, caseId } of await copiesOf(tx, channel, ts)) {
    const body = await lockMessage(tx, caseId, messageId);
    if (!body?.files?.some(({ id }) => id) || body.filesDueBy) continue;
    const noted = body.files.map(
      (file, at): SentFile => (file.id ? { ...file, notKept: at < FILES_PER_MESSAGE_MAX ? "due" : "too_many" } : file),
    );
    for (const { id: slackId, name = "" } of noted.filter(({ notKept }) => notKept === "due")) {
      const id = randomUUID();
      const sealed = tx.seal(files, id, { name: plainName(name) });
      await tx
        .insert(files)
        .values({ id, caseId, messageId, slackId, status: "due", at: tx.now, sealed })
        .onConflictDoNothing();
      await tx.enqueue("fetch_file", id);
    }
    await rewrite(tx, messageId, { ...body, files: noted, filesDueBy: Number(tx.now) + AGENT_WAITS_MS });
  }
}

/** When the agent should stop waiting for these messages' files. Undefined if it need not wait. */
export function awaitsFilesUntil(messages: MessageBody[], now: Date): Date | undefined {
  const due = messages.filter((message) => message.files?.some(({ notKept }) => notKept === "due"));
  const until = Math.max(0, ...due.map(({ filesDueBy = 0 }) => filesDueBy));
  return until > Number(now) ? new Date(until) : undefined;
}

/** Counts an attempt before it is made, so that a file which kills its worker is given up too. */
export async function beginFetch(tx: Tx, id: string): Promise<StoredFile | undefined> {
  const isDue = and(eq(files.id, id), eq(files.status, "due"));
  await tx
    .update(files)
    .set({ attempts: sql`${files.attempts} + 1` })
    .where(isDue);
  return (await filesWhere(tx, isDue))[0];
}

export async function keepFile(
  tx: Tx,
  file: StoredFile,
  { name, ...found }: { name: string; size: number; mediaType: MediaType | null },
): Promise<void> {
  const { id } = file;
  const origin = await siteOrigin(tx);
  const copy = { id, isPhoto: isPhoto(found), link: origin && `${origin}/admin/files/${id}` };
  await settle(
    tx,
    file,
    (sent) => ({ ...sent, name: plainName(name), copy, notKept: undefined }),
    () =>
      tx
        .update(files)
        .set({ ...found, status: "kept", sealed: tx.seal(files, id, { name: plainName(name) }) })
        .where(eq(files.id, id)),
  );
}

/** Its message still links to it in Slack. */
export function leaveInSlack(tx: Tx, file: StoredFile, notKept: NotKept): Promise<void> {
  return settle(
    tx,
    file,
    (sent) => ({ ...sent, notKept }),
    () => tx.delete(files).where(eq(files.id, file.id)),
  );
}

/** Its owner has deleted it in Slack. */
export async function forgetFile(tx: Tx, slackId: string): Promise<void> {
  for (const file of await filesWhere(tx, eq(files.slackId, slackId)))
    await settle(
      tx,
      file,
      () => [],
      () => tx.delete(files).where(eq(files.id, file.id)),
    );
}

/** Keeps a model's line with the photos that it saw, on a locked case. */
export async function describePhotos(tx: Tx, caseId: string, fileIds: string[], description: string): Promise<void> {
  const isSeen = ({ copy }: SentFile): boolean => Boolean(copy?.isPhoto && fileIds.includes(copy.id));
  for (const { id, body } of await messagesOf(tx, caseId))
    if (body?.files?.some(isSeen))
      await rewrite(tx, id, {
        ...body,
        files: body.files.map((file) => (isSeen(file) ? { ...file, description } : file)),
      });
  await tx.enqueue("redraw_case", caseId);
}

export async function forgetFilesOf(tx: Tx, messageId: string): Promise<void> {
  await tx.delete(files).where(eq(files.messageId, messageId));
}

export async function wakeDueFiles(tx: Tx): Promise<void> {
  const isStale = and(sql`${files.status} = 'due'`, lte(files.at, later(tx.now, -5 * MINUTE_MS)));
  for (const { id } of await tx.select({ id: files.id }).from(files).where(isStale)) await tx.enqueue("fetch_file", id);
}

/** Changes the file's row and its entry in its message together, under the case's lock. */
async function settle(
  tx: Tx,
  { caseId, messageId, slackId }: StoredFile,
  entry: (sent: SentFile) => SentFile | [],
  change: () => Promise<{ count: number }>,
): Promise<void> {
  if (!caseId || !messageId) return;
  const body = await lockMessage(tx, caseId, messageId);
  if ((await change()).count === 0 || !body) return;
  await rewrite(tx, messageId, {
    ...body,
    files: body.files?.flatMap((sent) => (sent.id === slackId ? entry(sent) : sent)),
  });
  await redrawCards(tx, caseId);
  await tx.enqueue("redraw_case", caseId);
  await tx.enqueue("advance", caseId);
}

async function lockMessage(tx: Tx, caseId: string, id: string): Promise<MessageBody | null | undefined> {
  await lockCase(tx, caseId);
  return (await messagesOf(tx, caseId)).find((message) => message.id === id)?.body;
}

async function rewrite(tx: Tx, id: string, body: MessageBody): Promise<void> {
  await changeRow(tx, inbox, id, { sealed: tx.seal(inbox, id, body) });
}
