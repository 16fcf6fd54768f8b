import { randomUUID } from "node:crypto";
import { asc, eq } from "drizzle-orm";
import { z } from "zod";
import { type Actor, audit } from "../merchants/audit.ts";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { parseInput } from "../values/input-error.ts";
import { type Language, languageSchema } from "../values/language.ts";
import { consentRecords, people, preferences } from "./tables.ts";

const preferenceSchema = z.strictObject({ language: languageSchema });

/** How the choice was made: the words the person was shown, or the evidence that staff hold. */
export interface Consent {
  via: typeof consentRecords.$inferSelect.via;
  wording: string;
  evidence?: string;
}

export type ConsentRecord = Consent & { at: Date; actor: string; language: Language | null };

export async function remember(
  tx: Tx,
  actor: Actor,
  personId: string,
  preference: unknown,
  consent: Consent,
): Promise<void> {
  const { language } = parseInput(preferenceSchema, preference);
  await tx
    .insert(preferences)
    .values({ personId, field: "language", value: language })
    .onConflictDoUpdate({ target: preferences.personId, set: { value: language } });
  await record(tx, actor, personId, language, consent);
}

/** False when nothing was saved. */
export async function forget(tx: Tx, actor: Actor, personId: string, consent: Consent): Promise<boolean> {
  const { count } = await tx.delete(preferences).where(eq(preferences.personId, personId));
  if (count > 0) await record(tx, actor, personId, null, consent);
  return count > 0;
}

async function record(
  tx: Tx,
  actor: Actor,
  personId: string,
  language: Language | null,
  { via, ...words }: Consent,
): Promise<void> {
  const id = randomUUID();
  await tx
    .insert(consentRecords)
    .values({ id, personId, at: tx.now, language, actor, via, sealed: tx.seal(consentRecords, id, words) });
  await tx.update(people).set({ consentChangedAt: tx.now }).where(eq(people.id, personId));
  await audit(tx, actor, language ? "consent.granted" : "consent.withdrawn", personId, { via });
}

const preferencesOf = statement((db, personId) =>
  db.select().from(preferences).where(eq(preferences.personId, personId)),
);

export async function savedLanguage(tx: Tx, personId: string): Promise<Language | null> {
  return (await preferencesOf(tx, personId))[0]?.value ?? null;
}

export async function consentHistory(tx: Tx, personId: string): Promise<ConsentRecord[]> {
  const rows = await tx
    .select()
    .from(consentRecords)
    .where(eq(consentRecords.personId, personId))
    .orderBy(asc(consentRecords.position));
  return rows.map(({ id, at, actor, via, language, sealed }) => ({
    at,
    actor,
    via,
    language,
    ...tx.unseal(consentRecords, id, sealed),
  }));
}
