import { and, asc, eq, isNull } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { cases, notes } from "../tables.ts";
import { addNote } from "./notes.ts";

export const DATA_REQUEST_KINDS = ["export", "erase"] as const;
export type DataRequestKind = (typeof DATA_REQUEST_KINDS)[number];

/** A person's request, made in chat, for a copy of their data or for its erasure. Only staff carry one out. */
export interface DataRequest {
  kind: DataRequestKind;
  caseId: string;
  personId: string;
  at: Date;
}

/** Asking again in the same case keeps the first date, from which a legal deadline runs. */
export async function recordDataRequest(tx: Tx, caseId: string, kind: DataRequestKind): Promise<void> {
  const isSame = and(eq(notes.caseId, caseId), eq(notes.kind, "data_request"), eq(notes.about, kind));
  if ((await tx.$count(notes, isSame)) === 0) await addNote(tx, "agent", caseId, { kind: "data_request", about: kind });
}

/** Oldest first. A request is open until its case is closed or erased. */
export async function openDataRequests(tx: Tx): Promise<DataRequest[]> {
  const rows = await tx
    .select({ kind: notes.about, caseId: notes.caseId, personId: cases.personId, at: notes.at })
    .from(notes)
    .innerJoin(cases, eq(cases.id, notes.caseId))
    .where(and(eq(notes.kind, "data_request"), isNull(cases.closedAt)))
    .orderBy(asc(notes.position));
  return rows.map((row) => ({ ...row, kind: row.kind as DataRequestKind }));
}
