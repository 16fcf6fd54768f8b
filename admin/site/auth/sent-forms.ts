import { eq, lt } from "drizzle-orm";
import type { Store } from "../../../core/platform/db/store.ts";
import { DAY_MS, later } from "../../../core/values/dates.ts";
import { sentForms } from "./tables.ts";

const REMEMBERED_MS = 7 * DAY_MS;

/** False when that form has been sent before. */
export async function noteSentForm({ db, clock }: Store, digest: string): Promise<boolean> {
  await db.delete(sentForms).where(lt(sentForms.at, later(clock(), -REMEMBERED_MS)));
  const added = await db.insert(sentForms).values({ digest, at: clock() }).onConflictDoNothing().returning();
  return added.length > 0;
}

export async function forgetSentForm({ db }: Store, digest: string): Promise<void> {
  await db.delete(sentForms).where(eq(sentForms.digest, digest));
}
