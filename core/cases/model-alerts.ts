import { activeInstallation } from "../merchants/installations.ts";
import type { Merchant } from "../merchants/merchants.ts";
import { listAdminIds } from "../merchants/staff.ts";
import { merchants, type TroubleSpell } from "../merchants/tables.ts";
import { only, type Tx } from "../platform/db/store.ts";
import { MINUTE_MS } from "../values/dates.ts";
import type { ModelTrouble } from "../wording/staff/model-trouble.ts";
import { tellAdmin } from "./outbox/outbox.ts";

/** These come and go from one call to the next, so they alert no oftener than this. */
const FITFUL: ModelTrouble[] = ["outage", "rate_limit", "request"];
const QUIET_MS = 10 * MINUTE_MS;

export function modelTroubleOf({ modelTrouble }: Merchant): TroubleSpell | null {
  return modelTrouble?.isOver === false ? modelTrouble : null;
}

/** Records how the model's latest call went: null for well. Each admin is told once, when a trouble begins. */
export async function noteModelTrouble(tx: Tx, trouble: ModelTrouble | null): Promise<void> {
  const { last } = only(await tx.select({ last: merchants.modelTrouble }).from(merchants).for("no key update"));
  if (trouble === (last?.isOver === false ? last.trouble : null)) return;
  if (!trouble) {
    await tx.update(merchants).set({ modelTrouble: last && { ...last, isOver: true } });
    return;
  }
  const now = tx.now.toISOString();
  const isOldNews =
    last &&
    [last.trouble, trouble].every((each) => FITFUL.includes(each)) &&
    (!last.isOver || Number(tx.now) - Date.parse(last.alertedAt) < QUIET_MS);
  const since = last?.isOver === false ? last.since : now;
  await tx
    .update(merchants)
    .set({ modelTrouble: { trouble, since, isOver: false, alertedAt: isOldNews ? last.alertedAt : now } });
  if (isOldNews || !(await activeInstallation(tx))) return;
  for (const slackId of await listAdminIds(tx)) await tellAdmin(tx, { type: "model_trouble", slackId, trouble });
}
