import { and, desc, eq, inArray, type SQL } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import type { Case } from "../tables.ts";
import { notes } from "./tables.ts";

// A case's tags are the text of its latest "tagged" note, so they are encrypted, held and erased with the notes.

export const TAG_SEPARATOR = ", ";
export type Tagged<Row = Case> = Row & { tags: string[] };

async function tagsByCase(tx: Tx, among: SQL): Promise<Map<string, string[]>> {
  const latest = await tx
    .selectDistinctOn([notes.caseId], { id: notes.id, caseId: notes.caseId, sealed: notes.sealed })
    .from(notes)
    .where(and(eq(notes.kind, "tagged"), among))
    .orderBy(notes.caseId, desc(notes.position));
  return new Map(
    latest.map(({ id, caseId, sealed }) => [caseId, sealed ? tx.unseal(notes, id, sealed).split(TAG_SEPARATOR) : []]),
  );
}

export async function tagsOf(tx: Tx, caseId: string): Promise<string[]> {
  return (await tagsByCase(tx, eq(notes.caseId, caseId))).get(caseId) ?? [];
}

export async function withTags<Row extends { id: string }>(tx: Tx, rows: Row[]): Promise<Tagged<Row>[]> {
  const ids = rows.map(({ id }) => id);
  const tags = await tagsByCase(tx, inArray(notes.caseId, ids));
  return rows.map((row) => ({ ...row, tags: tags.get(row.id) ?? [] }));
}
