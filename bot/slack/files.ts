import { WebAPIHTTPError } from "@slack/web-api";
import { z } from "zod";
import type { SentFile } from "../../core/cases/inbox/tables.ts";
import type { Destination } from "../../core/cases/outbox/dispatch.ts";
import type { Connection } from "./client.ts";
import { failureOf } from "./failures.ts";

const TRANSFER_TIMEOUT_MS = 120_000;

export const fileSchema = z.object({
  id: z.string().optional(),
  name: z.string().nullish(),
  /** `tombstone`, once it has been deleted. */
  mode: z.string().optional().catch(undefined),
  permalink: z
    .url({ protocol: /^https$/ })
    .optional()
    .catch(undefined),
});

export function keptOf({ id, name, permalink }: z.infer<typeof fileSchema>): SentFile {
  return { id, name: name ?? undefined, link: permalink };
}

/** A file from another company arrives as an id alone. If Slack will not say more, it stays so. */
export async function describeFile({ client }: Connection, file: SentFile): Promise<SentFile> {
  if (file.link || !file.id) return file;
  return client.files
    .info({ file: file.id })
    .then((answer) => keptOf(fileSchema.parse(answer.file)))
    .catch(() => file);
}

/** Null when Slack has no bytes for us. The token goes to Slack's own file host and nowhere else. */
export async function download(
  { client }: Connection,
  { url_private, mimetype }: { url_private?: string; mimetype?: string },
): Promise<AsyncIterable<Uint8Array> | null> {
  const api = new URL(client.slackApiUrl);
  if (!url_private || !URL.canParse(url_private)) return null;
  if (![api.origin, `https://files.${api.host}`].includes(new URL(url_private).origin)) return null;
  const { status, statusText, headers, body } = await fetch(url_private, {
    headers: { authorization: `Bearer ${client.token}` },
    redirect: "manual",
    signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS),
  });
  // Without the scope, Slack answers 200 with its sign-in page.
  const isSignIn = headers.get("content-type")?.startsWith("text/html") && mimetype !== "text/html";
  if (status === 200 && !isSignIn) return body;
  await body?.cancel();
  if (status === 429 || status >= 500) throw new WebAPIHTTPError(status, statusText, {}, "");
  return null;
}

const ticketSchema = z.object({ file_id: z.string(), upload_url: z.url() });

/**
 * The first two of `filesUploadV2`'s three calls. It gives the file's id only after the third, and we must store the id
 * before that. Nobody sees a file that is never shared.
 */
export async function uploadBytes(
  { client }: Connection,
  filename: string,
  bytes: Buffer<ArrayBuffer>,
): Promise<string> {
  const ticket = ticketSchema.parse(await client.files.getUploadURLExternal({ filename, length: bytes.length }));
  const answer = await fetch(ticket.upload_url, {
    method: "POST",
    body: bytes,
    signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS),
  });
  await answer.body?.cancel();
  if (!answer.ok) throw new WebAPIHTTPError(answer.status, answer.statusText, {}, "");
  return ticket.file_id;
}

/** Slack does this once for each file, and refuses a second time. */
export async function shareUpload(
  connection: Connection,
  id: string,
  title: string,
  { channel, threadTs }: Destination,
): Promise<void> {
  const where = threadTs ? { channel_id: channel, thread_ts: threadTs } : { channel_id: channel };
  await connection.client.files
    .completeUploadExternal({ files: [{ id, title }], ...where })
    .catch(async (error: unknown) => {
      if (failureOf(error).kind !== "refused" || !(await isShared(connection, id))) throw error;
    });
}

export function isShared({ client }: Connection, id: string): Promise<boolean> {
  return client.files.info({ file: id }).then(
    ({ file }) => Object.keys({ ...file?.shares?.public, ...file?.shares?.private }).length > 0,
    (error: unknown) => {
      if (failureOf(error).kind !== "refused") throw error;
      return false;
    },
  );
}
