import { randomUUID } from "node:crypto";
import { asc, eq } from "drizzle-orm";
import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { maskSecrets } from "../inbox/masking.ts";
import { type NoteKind, notes } from "../tables.ts";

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

export async function notesOf(tx: Tx, caseId: string): Promise<Note[]> {
  const rows = await tx.select().from(notes).where(eq(notes.caseId, caseId)).orderBy(asc(notes.position));
  return rows.map(({ sealed, ...row }) => ({ ...row, text: sealed ? tx.unseal(notes, row.id, sealed) : null }));
}
