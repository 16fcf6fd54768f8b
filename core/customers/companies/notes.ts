import { randomUUID } from "node:crypto";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { companyNotes } from "../tables.ts";
import { peopleOfCompanies } from "../writers.ts";

const CHARACTERS_MAX = 2000;

export type CompanyNote = Pick<typeof companyNotes.$inferSelect, "id" | "companyId" | "actor" | "at"> & {
  text: string;
};

/** Latest first. Nothing in them reaches a customer or a prompt. */
export async function notesOnCompanies(tx: Tx, companyIds: string[]): Promise<CompanyNote[]> {
  const rows = await tx
    .select()
    .from(companyNotes)
    .where(inArray(companyNotes.companyId, companyIds))
    .orderBy(desc(companyNotes.position));
  return rows.map(({ id, companyId, actor, at, sealed }) => ({
    ...{ id, companyId, actor, at },
    text: tx.unseal(companyNotes, id, sealed),
  }));
}

export async function addCompanyNote(tx: Tx, actor: Actor, companyId: string, written: string): Promise<void> {
  const text = written.trim();
  if (!text) throw new InputError("Write the note first.", "请先填写备注。").on("text");
  if (text.length > CHARACTERS_MAX)
    throw new InputError(
      `A note holds at most ${CHARACTERS_MAX} characters.`,
      `备注最多 ${CHARACTERS_MAX} 个字符。`,
    ).on("text");
  const id = randomUUID();
  await tx.insert(companyNotes).values({ id, companyId, actor, at: tx.now, sealed: tx.seal(companyNotes, id, text) });
  await audit(tx, actor, "company.noted", companyId);
}

export async function removeCompanyNote(tx: Tx, actor: Actor, companyId: string, id: string): Promise<void> {
  await refuseIfNotesHeld(tx, companyId);
  const { count } = await tx
    .delete(companyNotes)
    .where(and(eq(companyNotes.companyId, companyId), eq(companyNotes.id, id)));
  if (count > 0) await audit(tx, actor, "company.note_removed", companyId);
}

/** A note may be about any of the company's people, so a hold on one of them keeps all. */
export async function refuseIfNotesHeld(tx: Tx, companyId: string): Promise<void> {
  const isHeld = sql`(exists (select from customers where company_id = ${companyId} and legal_hold)
    or exists (select from people where legal_hold and id in (${peopleOfCompanies(sql`array[${companyId}::text]`)})))`;
  if ((await tx.$count(companyNotes, and(eq(companyNotes.companyId, companyId), isHeld))) > 0)
    throw new InputError(
      "Someone in this company is under a legal hold, so its notes must be kept.",
      "这家公司有人处于法律保全中，其备注必须保留。",
    );
}
