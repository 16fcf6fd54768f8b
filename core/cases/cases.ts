import { and, desc, eq, getTableColumns, type SQL } from "drizzle-orm";
import { belongsTo } from "../customers/links.ts";
import type { Person } from "../customers/people.ts";
import { people, preferences } from "../customers/tables.ts";
import { belongsToCompany, type Writer, writerColumns } from "../customers/writers.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { addRowIfNew, changeRow, rowById, statement } from "../platform/db/statements.ts";
import { only, type Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import type { Paging } from "../values/paging.ts";
import { type Phase, phaseOf } from "./phase.ts";
import { type Case, cases } from "./tables.ts";

export async function openCase(tx: Tx, personId: string, openedAt: Date = tx.now): Promise<Case> {
  const { language } = await currentMerchant(tx);
  return only(await addRowIfNew(tx, cases, { personId, language, phase: "answered", openedAt, activeAt: tx.now }));
}

export const findCase: (tx: Tx, id: string) => Promise<Case | undefined> = rowById(cases);

const withPersonById = statement((db, id) =>
  db
    .select({ found: cases, person: people, savedLanguage: preferences.value })
    .from(cases)
    .innerJoin(people, eq(people.id, cases.personId))
    .leftJoin(preferences, eq(preferences.personId, people.id))
    .where(eq(cases.id, id)),
);

export type CaseWithPerson = { found: Case; person: Person; savedLanguage: Language | null };

export async function findCaseWithPerson(tx: Tx, id: string): Promise<CaseWithPerson | undefined> {
  return (await withPersonById(tx, id))[0];
}

/** Undefined when the case has been erased or swept. */
export const lockCase: (tx: Tx, id: string) => Promise<Case | undefined> = rowById(cases, { locks: true });

export function casesOf(tx: Tx, personId: string): Promise<Case[]> {
  return tx.select().from(cases).where(eq(cases.personId, personId)).orderBy(cases.openedAt);
}

/** Takes a locked case, and keeps its phase in step. */
export async function changeCase(tx: Tx, locked: Case, changes: Partial<Case>): Promise<Case> {
  const changed = { activeAt: tx.now, isIndexed: false, ...changes, phase: phaseOf({ ...locked, ...changes }) };
  await changeRow(tx, cases, locked.id, changed);
  return { ...locked, ...changed };
}

export interface CaseFilter extends Paging {
  phase?: Phase;
  customerId?: string;
  companyId?: string;
}

export type ListedCase = Case & Writer;

export const LISTED_COLUMNS = { ...getTableColumns(cases), ...writerColumns(cases.personId, cases.openedAt) };

export async function writerOf(tx: Tx, caseId: string): Promise<Writer> {
  return only(await tx.select(writerColumns(cases.personId, cases.openedAt)).from(cases).where(eq(cases.id, caseId)));
}

export function withinFilter({ phase, customerId, companyId }: Omit<CaseFilter, keyof Paging>): SQL | undefined {
  return and(
    phase && eq(cases.phase, phase),
    customerId ? belongsTo(customerId, cases.personId, cases.openedAt) : undefined,
    companyId ? belongsToCompany(companyId, cases.personId, cases.openedAt) : undefined,
  );
}

export function listCases(tx: Tx, filter: CaseFilter): Promise<ListedCase[]> {
  return tx
    .select(LISTED_COLUMNS)
    .from(cases)
    .where(withinFilter(filter))
    .orderBy(desc(cases.activeAt))
    .limit(filter.limit)
    .offset(filter.offset);
}
