import { and, isNotNull, isNull } from "drizzle-orm";
import { redrawCards } from "../../core/cases/outbox/outbox.ts";
import { cases } from "../../core/cases/tables.ts";
import { changeLanguage, currentMerchant } from "../../core/merchants/merchants.ts";
import type { Tx } from "../../core/platform/db/store.ts";

/** Staff's cards follow the page's language, those that already wait in triage included. */
export async function showStaffIn(tx: Tx, language: string): Promise<void> {
  if ((await currentMerchant(tx)).language === language) return;
  await changeLanguage(tx, "system", language);
  const waiting = await tx
    .select({ id: cases.id })
    .from(cases)
    .where(and(isNotNull(cases.handOffReason), isNull(cases.closedAt)));
  for (const { id } of waiting) await redrawCards(tx, id);
}
