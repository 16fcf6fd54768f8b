import { countPieces, FILE_BYTES_MAX, PIECE_BYTES, type StoredFile, savePiece } from "../../core/files/files.ts";
import { type MediaType, mediaTypeOf } from "../../core/files/media-types.ts";
import { beginFetch, keepFile, leaveInSlack } from "../../core/files/received.ts";
import { log } from "../../core/platform/telemetry/log.ts";
import { later } from "../../core/values/dates.ts";
import { inTurn } from "../../core/values/in-turn.ts";
import type { NotKept } from "../../core/wording/files.ts";
import type { Within } from "../delivery/address.ts";
import { type BotContext, type Connection, connectionOf } from "../slack/client.ts";
import { failureOf } from "../slack/failures.ts";
import { download } from "../slack/files.ts";

const ATTEMPTS_MAX = 10;

/** All downloads share one connection to the database, which leaves the others to intake and keeps memory low. */
const saveInTurn = inTurn();

/** Copies a customer's file from Slack. Each piece is committed as it comes, so no file is ever whole in memory. */
export async function fetchFile({ store, apiUrl }: BotContext, merchantId: string, id: string): Promise<void> {
  const within: Within = (work) => store.within(merchantId, work);
  const [file, connection] = await within((tx) => Promise.all([beginFetch(tx, id), connectionOf(tx, apiUrl)]));
  if (!file) return;
  try {
    const notKept = connection && file.attempts <= ATTEMPTS_MAX ? await copy(connection, file, within) : "unavailable";
    if (notKept) await within((tx) => leaveInSlack(tx, file, notKept));
  } catch (error) {
    const failure = failureOf(error);
    log.warn({ merchantId, fileId: id, code: failure.code }, "file not fetched");
    const waitMs = Math.max(failure.kind === "wait" ? failure.waitMs : 0, 500 * 2 ** file.attempts);
    await within((tx) =>
      failure.kind === "refused"
        ? leaveInSlack(tx, file, "unavailable")
        : tx.enqueue("fetch_file", id, later(tx.now, waitMs)),
    );
  }
}

async function copy(connection: Connection, file: StoredFile, within: Within): Promise<NotKept | undefined> {
  const { file: about = {} } = await connection.client.files.info({ file: file.slackId ?? "" });
  if ((about.size ?? 0) > FILE_BYTES_MAX) return "too_large";
  // A download that waits on a busy database can be cut off near its end, so the next saves only what is new.
  const saved = await within((tx) => countPieces(tx, file.id));
  const body = await download(connection, about);
  if (!body) return "unavailable";
  let size = 0;
  let mediaType: MediaType | null = null;
  for await (const piece of inPieces(body)) {
    const position = size / PIECE_BYTES;
    size += piece.length;
    if (size > FILE_BYTES_MAX) return "too_large";
    if (position === 0) mediaType = mediaTypeOf(piece);
    if (position >= saved) await saveInTurn(() => within((tx) => savePiece(tx, file.id, position, piece)));
  }
  await within((tx) => keepFile(tx, file, { name: about.name ?? file.name, size, mediaType }));
  return undefined;
}

/** Cut at the same places however the bytes arrive, so that a second attempt fits the first. */
async function* inPieces(body: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let [piece, filled] = [Buffer.allocUnsafe(PIECE_BYTES), 0];
  for await (const bytes of body)
    for (let taken = 0; taken < bytes.length; ) {
      const part = bytes.subarray(taken, taken + PIECE_BYTES - filled);
      piece.set(part, filled);
      [taken, filled] = [taken + part.length, filled + part.length];
      if (filled < PIECE_BYTES) continue;
      yield piece;
      [piece, filled] = [Buffer.allocUnsafe(PIECE_BYTES), 0];
    }
  if (filled > 0) yield piece.subarray(0, filled);
}
