import { randomUUID } from "node:crypto";
import { asc, eq } from "drizzle-orm";
import type { Actor } from "../../merchants/audit.ts";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import { maskSecrets } from "../inbox/masking.ts";
import { type NoteKind, notes } from "./tables.ts";

export type Note = Omit<typeof notes.$inferSelect, "sealed"> & { text: string | null };

export async function addNote(
  tx: Tx,
  actor: Actor,
  caseId: string,
  note: { kind: NoteKind; about?: string; text?: string },
): Promise<void> {
  const id = randomUUID();
  const sealed = note.text ? tx.seal(notes, id, await maskSecrets(tx, note.text, null)) : null;
  await tx.insert(notes).values({ id, caseId, actor, kind: note.kind, about: note.about, at: tx.now, sealed });
}

/** The case itself forgets why it came to staff once it leaves them. */
export function lastHandOffReason(all: Note[]): HandOffReason | undefined {
  return all.findLast(({ kind }) => kind === "handed_off")?.about as HandOffReason | undefined;
}

const notesByCase = statement((db, caseId) =>
  db.select().from(notes).where(eq(notes.caseId, caseId)).orderBy(asc(notes.position)),
);

export async function notesOf(tx: Tx, caseId: string): Promise<Note[]> {
  const rows = await notesByCase(tx, caseId);
  return rows.map(({ sealed, ...row }) => ({ ...row, text: sealed ? tx.unseal(notes, row.id, sealed) : null }));
}
