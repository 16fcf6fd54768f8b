import { and, eq, isNull, lt, or } from "drizzle-orm";
import { DateTime } from "luxon";
import { tellTeam } from "../../cases/outbox/outbox.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Day } from "../../values/dates.ts";
import { weeklySummaries } from "./tables.ts";

const HOUR_ON_MONDAY = 9;

export async function sendsWeeklySummary(tx: Tx): Promise<boolean> {
  return (await tx.$count(weeklySummaries, eq(weeklySummaries.isOn, true))) > 0;
}

export async function setWeeklySummary(tx: Tx, actor: Actor, isOn: boolean): Promise<void> {
  if ((await sendsWeeklySummary(tx)) === isOn) return;
  await tx
    .insert(weeklySummaries)
    .values({ isOn })
    .onConflictDoUpdate({ target: weeklySummaries.merchantId, set: { isOn } });
  await audit(tx, actor, isOn ? "report.weekly_started" : "report.weekly_stopped", tx.merchantId);
}

/** The minute's check. From nine on Monday, last week is summed up once, however late the check comes. */
export async function sendWeeklySummary(tx: Tx): Promise<void> {
  const now = DateTime.fromJSDate(tx.now, { zone: (await currentMerchant(tx)).timeZone });
  if (now.weekday === 1 && now.hour < HOUR_ON_MONDAY) return;
  const from = now.startOf("week").minus({ weeks: 1 }).toISODate() as Day;
  const { isOn, lastWeek } = weeklySummaries;
  const { count } = await tx
    .update(weeklySummaries)
    .set({ lastWeek: from })
    .where(and(eq(isOn, true), or(isNull(lastWeek), lt(lastWeek, from))));
  if (count > 0) await tellTeam(tx, { type: "weekly_summary", from });
}
