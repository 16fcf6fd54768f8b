import { eq } from "drizzle-orm";
import { only, type Tx } from "../db/store.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { phaseOf } from "./phase.ts";
import { type Case, cases } from "./tables.ts";

export async function openCase(tx: Tx, personId: string): Promise<Case> {
  const { language } = await currentMerchant(tx);
  return only(
    await tx
      .insert(cases)
      .values({ personId, language, phase: "answered", openedAt: tx.now, activeAt: tx.now })
      .returning(),
  );
}

export async function findCase(tx: Tx, id: string): Promise<Case | undefined> {
  return (await tx.select().from(cases).where(eq(cases.id, id)))[0];
}

/** Undefined when the case has been erased or swept. */
export async function lockCase(tx: Tx, id: string): Promise<Case | undefined> {
  return (await tx.select().from(cases).where(eq(cases.id, id)).for("no key update"))[0];
}

export function casesOf(tx: Tx, personId: string): Promise<Case[]> {
  return tx.select().from(cases).where(eq(cases.personId, personId)).orderBy(cases.openedAt);
}

/** Takes a locked case, and keeps its phase in step. */
export async function changeCase(tx: Tx, locked: Case, changes: Partial<Case>): Promise<Case> {
  const changed = { activeAt: tx.now, ...changes, phase: phaseOf({ ...locked, ...changes }) };
  await tx.update(cases).set(changed).where(eq(cases.id, locked.id));
  return { ...locked, ...changed };
}
