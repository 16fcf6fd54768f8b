import { inArray, sql } from "drizzle-orm";
import { cases } from "../../cases/tables.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { liveFacts } from "./case-facts.ts";
import { forgetDaysOf } from "./stored-days.ts";

const KEPT = sql.raw(`day, topic, outcome, hand_off_reason, first_reply_seconds, staff_reply_seconds,
  resolution_seconds, targets_met, targets_missed, satisfied, tokens`);

/** Deletes cases and keeps their totals. They are locked first, so that a sweep and an erasure count each once. */
export async function deleteKeepingTotals(
  tx: Tx,
  caseIds: string[],
  { keepsCompany }: { keepsCompany: boolean },
): Promise<number> {
  if (caseIds.length === 0) return 0;
  const { timeZone } = await currentMerchant(tx);
  const isGoing = inArray(cases.id, caseIds);
  await tx.select({ id: cases.id }).from(cases).where(isGoing).orderBy(cases.id).for("update");
  await tx.execute(sql`
    insert into case_totals (company_id, ${KEPT})
    select ${keepsCompany ? sql`company_id` : sql`null`}, ${KEPT} from (${liveFacts(timeZone, tx.now, isGoing)}) live`);
  await forgetDaysOf(tx, timeZone, isGoing);
  return (await tx.delete(cases).where(isGoing)).count;
}
