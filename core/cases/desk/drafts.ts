import { and, asc, eq } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { triageWords } from "../../wording/staff/triage.ts";
import { lockCase } from "../cases.ts";
import { releaseDraft } from "../outbox/dispatch.ts";
import { findNotice } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import type { Case } from "../tables.ts";
import { type StaffWord, staffWordsOf } from "./staff-words.ts";

// In a shadow channel the agent's reply is held until staff send it.

/** Once staff have answered or closed the case, the draft would arrive under their words and contradict them. */
export function isOvertaken(draft: { at: Date }, { closedAt }: Case, lastReply: StaffWord | undefined): boolean {
  return [closedAt, lastReply?.at].some((at) => at && at > draft.at);
}

/** The oldest that can still be sent. */
export async function waitingDraftOf(tx: Tx, found: Case): Promise<string | undefined> {
  const held = await tx
    .select({ id: outbox.id, at: outbox.at })
    .from(outbox)
    .where(and(eq(outbox.caseId, found.id), eq(outbox.status, "held")))
    .orderBy(asc(outbox.position));
  const lastReply = held.length > 0 ? (await staffWordsOf(tx, found.id)).at(-1) : undefined;
  return held.find((draft) => !isOvertaken(draft, found, lastReply))?.id;
}

export async function sendDraft(tx: Tx, noticeId: string): Promise<void> {
  const draft = await findNotice(tx, noticeId);
  const locked = draft?.status === "held" && draft.caseId && (await lockCase(tx, draft.caseId));
  if (!locked) return;
  if (isOvertaken(draft, locked, (await staffWordsOf(tx, locked.id)).at(-1)))
    throw new InputError(triageWords.en.draft.withdrawn, triageWords.zh.draft.withdrawn);
  await releaseDraft(tx, noticeId);
}
