import { createHash, randomUUID } from "node:crypto";
import { and, asc, eq, gte, type SQL } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { InputError } from "../values/input-error.ts";
import { clip } from "../values/text.ts";
import { mediaTypeOf } from "./media-types.ts";
import { filePieces, files } from "./tables.ts";

export const FILE_BYTES_MAX = 20 * 1024 * 1024;
export const FILES_PER_MESSAGE_MAX = 10;
export const PIECE_BYTES = 128 * 1024;
const PIECES_PER_READ = 8;
const NAME_CHARACTERS_MAX = 200;

export type StoredFile = Omit<typeof files.$inferSelect, "sealed"> & { name: string; sha256?: string };

export interface NewFile {
  name: string;
  bytes: Buffer;
}

export function checkSize(name: string, size: number): void {
  if (size === 0) throw new InputError("the file is empty", "文件是空的").at(name);
  if (size > FILE_BYTES_MAX)
    throw new InputError("the file is larger than the limit of 20 MB", "文件超过了 20 MB 的上限").at(name);
}

/** With no folders, and none of the characters that hide or reverse a part of it. */
export function plainName(name: string): string {
  const last = name.split(/[/\\]/).at(-1) ?? "";
  return clip(last.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, "").trim(), NAME_CHARACTERS_MAX) || "file";
}

export function sha256Of(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export async function saveFile(
  tx: Tx,
  owner: Pick<typeof files.$inferInsert, "id" | "caseId" | "messageId" | "orderId" | "kind">,
  { name: given, bytes }: NewFile,
): Promise<{ id: string; name: string }> {
  const { id = randomUUID() } = owner;
  const name = plainName(given);
  checkSize(name, bytes.length);
  const sealed = tx.seal(files, id, { name, sha256: sha256Of(bytes) });
  await tx
    .insert(files)
    .values({ ...owner, id, status: "kept", mediaType: mediaTypeOf(bytes), size: bytes.length, at: tx.now, sealed });
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    await savePiece(tx, id, at / PIECE_BYTES, bytes.subarray(at, at + PIECE_BYTES));
  return { id, name };
}

const addPiece = statement((db, id, fileId, position, sealed) =>
  db.insert(filePieces).values({ id, fileId, position, sealed }).onConflictDoNothing(),
);

/** A worker that takes over a download may save a piece that the other is saving too. */
export async function savePiece(tx: Tx, fileId: string, position: number, bytes: Buffer): Promise<void> {
  const id = randomUUID();
  await addPiece(tx, id, fileId, position, tx.seal(filePieces, id, bytes.toString("base64")));
}

/** Pieces are saved in order, so this is also the position of the next. */
export function countPieces(tx: Tx, fileId: string): Promise<number> {
  return tx.$count(filePieces, eq(filePieces.fileId, fileId));
}

/** Oldest first. */
export async function filesWhere(tx: Tx, matching: SQL | undefined): Promise<StoredFile[]> {
  const rows = await tx.select().from(files).where(matching).orderBy(asc(files.at), asc(files.id));
  return rows.map(({ sealed, ...row }) => ({ ...row, ...tx.unseal(files, row.id, sealed) }));
}

export function filesOfCase(tx: Tx, caseId: string): Promise<StoredFile[]> {
  return filesWhere(tx, eq(files.caseId, caseId));
}

export async function findFile(tx: Tx, id: string): Promise<StoredFile | undefined> {
  return (await filesWhere(tx, eq(files.id, id)))[0];
}

const piecesFrom = statement((db, fileId, position) =>
  db
    .select()
    .from(filePieces)
    .where(and(eq(filePieces.fileId, fileId), gte(filePieces.position, position)))
    .orderBy(filePieces.position)
    .limit(PIECES_PER_READ),
);

/** Undefined unless the whole file is here. */
export async function bytesOf(tx: Tx, { id, status, size }: StoredFile): Promise<Buffer<ArrayBuffer> | undefined> {
  if (status !== "kept") return undefined;
  const bytes = Buffer.alloc(size);
  for (let position = 0, filled = 0; filled < size; ) {
    const pieces = await piecesFrom(tx, id, position);
    if (pieces.length === 0) return undefined;
    for (const piece of pieces) {
      filled += bytes.write(tx.unseal(filePieces, piece.id, piece.sealed), filled, "base64");
      position = piece.position + 1;
    }
  }
  return bytes;
}
