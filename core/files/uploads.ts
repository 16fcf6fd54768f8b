import { and, eq } from "drizzle-orm";
import { lockCase } from "../cases/cases.ts";
import { handOff, handOffLine } from "../cases/desk/hand-off.ts";
import { mayStillRead } from "../cases/outbox/dispatch.ts";
import type { Attachment } from "../cases/outbox/notice.ts";
import { changeReply, findNotice } from "../cases/outbox/outbox.ts";
import type { Tx } from "../platform/db/store.ts";
import { fileWords } from "../wording/files.ts";
import { uploads } from "./tables.ts";

// The verbs by which whoever sends a reply's files records how far each one got.

export type Upload = typeof uploads.$inferSelect;

const isOf = (noticeId: string, fileId: string) => and(eq(uploads.noticeId, noticeId), eq(uploads.fileId, fileId));

export async function findUpload(tx: Tx, noticeId: string, fileId: string): Promise<Upload | undefined> {
  return (await tx.select().from(uploads).where(isOf(noticeId, fileId)))[0];
}

/** Of two deliverers, the first to get here decides which copy is shared. */
export async function noteUpload(tx: Tx, noticeId: string, fileId: string, slackId: string): Promise<Upload> {
  await tx.insert(uploads).values({ noticeId, fileId, slackId }).onConflictDoNothing();
  return (await findUpload(tx, noticeId, fileId)) as Upload;
}

export async function markShared(tx: Tx, { noticeId, fileId }: Upload): Promise<void> {
  await tx.update(uploads).set({ isShared: true }).where(isOf(noticeId, fileId));
}

/** Asked just before each file is shared. */
export async function mayShare(tx: Tx, noticeId: string): Promise<boolean> {
  const notice = await findNotice(tx, noticeId);
  return notice?.body.type === "reply" && mayStillRead(tx, notice, notice.body);
}

/** The reply goes without the file and says so, and staff get the case. */
export async function giveUpUpload(
  tx: Tx,
  caseId: string,
  noticeId: string,
  file: Attachment,
  code: string,
): Promise<void> {
  const locked = await lockCase(tx, caseId);
  const reply = (await findNotice(tx, noticeId))?.body;
  if (!locked || reply?.type !== "reply" || !reply.files?.some(({ id }) => id === file.id)) return;
  const notSent = fileWords[reply.language].notSent(file.name);
  const isFirst = locked.handOffReason !== "file_not_sent";
  const passedOn =
    isFirst && !reply.staff ? [await handOffLine(tx, caseId, { reason: "file_not_sent" }, reply.language)] : [];
  await changeReply(tx, noticeId, ({ statusLines, files }) => ({
    statusLines: [...statusLines.filter((line) => line !== file.line), ...(files ? [notSent] : []), ...passedOn],
    files: files?.filter(({ id }) => id !== file.id),
  }));
  await handOff(tx, "system", locked, "file_not_sent", { summary: `${file.name} (${code})` });
}
