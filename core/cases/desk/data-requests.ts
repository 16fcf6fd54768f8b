import { and, asc, eq, type SQL, sql } from "drizzle-orm";
import { customerAt } from "../../customers/links.ts";
import { people } from "../../customers/tables.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type Case, cases } from "../tables.ts";
import { addNote } from "./notes.ts";
import { notes } from "./tables.ts";

export const DATA_REQUEST_KINDS = ["export", "erase"] as const;
export type DataRequestKind = (typeof DATA_REQUEST_KINDS)[number];

/** A person's request, made in chat, for a copy of their data or for its erasure. Only staff carry one out. */
export interface DataRequest {
  kind: DataRequestKind;
  caseId: string;
  slackId: string | null;
  customerId: string | null;
  at: Date;
}

const isOpen = and(
  eq(notes.kind, "data_request"),
  sql`not exists (select from notes settled where settled.case_id = notes.case_id
    and settled.kind = 'data_request_settled' and settled.about = notes.about and settled.position > notes.position)`,
);

function isOpenIn(caseId: string, kind: DataRequestKind): SQL | undefined {
  return and(eq(notes.caseId, caseId), eq(notes.about, kind), isOpen);
}

export async function hasOpenDataRequest(tx: Tx, caseId: string): Promise<boolean> {
  return (await tx.$count(notes, and(eq(notes.caseId, caseId), isOpen))) > 0;
}

/** Asking again in the same case keeps the first date, from which a legal deadline runs. */
export async function recordDataRequest(tx: Tx, caseId: string, kind: DataRequestKind): Promise<void> {
  if ((await tx.$count(notes, isOpenIn(caseId, kind))) === 0)
    await addNote(tx, "agent", caseId, { kind: "data_request", about: kind });
}

export async function settleDataRequest(tx: Tx, actor: Actor, locked: Case, kind: DataRequestKind): Promise<void> {
  if ((await tx.$count(notes, isOpenIn(locked.id, kind))) === 0) return;
  await addNote(tx, actor, locked.id, { kind: "data_request_settled", about: kind });
  await audit(tx, actor, "person.request_settled", locked.personId, { kind });
}

/** Oldest first. Closing its case does not settle a request, since a case also closes by lying idle. */
export async function openDataRequests(tx: Tx): Promise<DataRequest[]> {
  const rows = await tx
    .select({
      kind: notes.about,
      caseId: notes.caseId,
      slackId: people.slackId,
      customerId: customerAt(cases.personId, cases.openedAt),
      at: notes.at,
    })
    .from(notes)
    .innerJoin(cases, eq(cases.id, notes.caseId))
    .innerJoin(people, eq(people.id, cases.personId))
    .where(isOpen)
    .orderBy(asc(notes.position));
  return rows.map((row) => ({ ...row, kind: row.kind as DataRequestKind }));
}
