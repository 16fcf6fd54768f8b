import { setOwner } from "../../../core/cases/desk/routes.ts";
import { addCompanyNote } from "../../../core/customers/companies/notes.ts";
import { recogniseSlackUser } from "../../../core/customers/people.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { demoDirectory } from "../cast.ts";

const KEPT: [companyId: string, owner: string, note?: string][] = [
  ["willow", "UADMIN", "A fourth teahouse opens next month. Pia pays the invoices, on Fridays."],
  ["cedar", "UADMIN", "西湖店下个月开业。收货部只在工作日上午收货。"],
  ["lotus", "UADMIN", "Prefers one delivery a month."],
  ["osmanthus", "USUPPORT"],
];

/** What a team comes to know of its accounts: who looks after each, what to remember, and its people's names. */
export async function knowAccounts(tx: Tx): Promise<void> {
  for (const [companyId, owner, note] of KEPT) {
    await setOwner(tx, "system", companyId, owner);
    if (note) await addCompanyNote(tx, `staff:${owner}`, companyId, note);
  }
  for (const { id, name } of demoDirectory().users) await recogniseSlackUser(tx, id, name);
}
