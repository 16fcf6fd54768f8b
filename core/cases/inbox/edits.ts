import { and, eq } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { changeCase } from "../cases.ts";
import { notes } from "../desk/tables.ts";
import { redrawCards } from "../outbox/outbox.ts";
import type { Case } from "../tables.ts";
import type { Message } from "./messages.ts";
import { separateQuoted } from "./quoted.ts";
import { isReworded } from "./rewording.ts";
import { inbox, type MessageBody, type Written } from "./tables.ts";
import { redrawMatesCards } from "./thread-mates.ts";

export interface Edit extends Written {
  editedTs: string;
}

/** A member of staff's message may stand in several cases. */
export function copiesOf(tx: Tx, channel: string, ts: string): Promise<Pick<Message, "id" | "caseId">[]> {
  return tx
    .select({ id: inbox.id, caseId: inbox.caseId })
    .from(inbox)
    .where(and(eq(inbox.channel, channel), eq(inbox.ts, ts)));
}

/**
 * On a locked case, an edit replaces the stored text and a deletion (null) removes it. True if the message may no
 * longer mean what it did.
 */
export async function rewriteMessage(tx: Tx, locked: Case, message: Message, edit: Edit | null): Promise<boolean> {
  const { id, body, staffId } = message;
  // Slack may deliver an earlier edit after a later one.
  if (!body || (edit && edit.editedTs < (body.editedTs ?? ""))) return false;
  const written = edit && (staffId ? edit : separateQuoted(edit));
  const hasChanged = !written || isReworded(body.text, written.text);
  const rewordedAt = hasChanged ? tx.now.getTime() : body.rewordedAt;
  const sealed = written && tx.seal<MessageBody>(inbox, id, { ...body, ...written, rewordedAt });
  await tx
    .update(inbox)
    .set({ sealed, ...(!edit && { uncovered: false }) })
    .where(eq(inbox.id, id));
  // The agent's notes may quote what was deleted.
  if (!edit)
    await tx
      .update(notes)
      .set({ sealed: null })
      .where(and(eq(notes.caseId, locked.id), eq(notes.actor, "agent")));
  await changeCase(tx, locked, { version: locked.version + 1 });
  await tx.enqueue("redraw_case", locked.id);
  await redrawCards(tx, locked.id);
  await redrawMatesCards(tx, locked.id);
  return hasChanged;
}

/** When a message came to say what it says now. */
export function saidAt({ at, body }: Message): Date {
  return body?.rewordedAt ? new Date(body.rewordedAt) : at;
}
