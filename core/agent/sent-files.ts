import type { SentFile } from "../cases/inbox/tables.ts";
import { FILES_PER_MESSAGE_MAX } from "../files/files.ts";
import { offerWords } from "../wording/changes/offers.ts";
import { fileWords } from "../wording/files.ts";
import { replyWords } from "../wording/replies.ts";
import { type Draft, handedOff } from "./draft.ts";
import type { Progress } from "./progress.ts";
import type { Request } from "./request/request.ts";

type Messages = Pick<Request, "messages">;

/** Those of the request's files that the merchant lets a model read. */
export function copiesToRead({ messages, merchant }: Request): { id: string; name: string }[] {
  if (!merchant.settings.readsFiles) return [];
  return filesIn({ messages })
    .flatMap(({ copy, name = "" }) => (copy ? { id: copy.id, name } : []))
    .slice(0, FILES_PER_MESSAGE_MAX);
}

export function filesIn({ messages }: Messages): SentFile[] {
  return messages.flatMap(({ files = [] }) => files);
}

export function unreadFiles(request: Messages, { filesRead = [] }: Progress): SentFile[] {
  return filesIn(request).filter(({ copy }) => !copy || !filesRead.includes(copy.id));
}

/** For a file with no words that nobody has read: it joins the claim that asked for it, or goes to staff. */
export function forFileAlone({ memory, language }: Request): Draft {
  return memory.claiming ? { by: "application", text: offerWords[language].photoKept } : handedOff("attachment");
}

/** What the customer is told of the files that were not read. `saysUnread`: the reply has already said so in general. */
export function aboutUnread(request: Request, progress: Progress, isClaim: boolean, saysUnread: boolean): string[] {
  const { language } = request;
  const unread = unreadFiles(request, progress);
  if (unread.length === 0) return [];
  const limits = Object.entries(fileWords[language].pastLimit).flatMap(([limit, line]) =>
    unread.some(({ notKept }) => notKept === limit) ? line : [],
  );
  if (progress.filesRead) return [fileWords[language].notRead(unread.flatMap(({ name }) => name ?? [])), ...limits];
  const kept = isClaim ? offerWords[language].photoKept : replyWords[language].attachmentKept;
  return saysUnread ? limits : [kept, ...limits];
}
