import { and, eq, inArray, isNotNull, lte, sql } from "drizzle-orm";
import { staffReturnAt } from "../../merchants/business-hours.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import { listAdminIds, listStaff } from "../../merchants/staff.ts";
import { changeRow } from "../../platform/db/statements.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { later } from "../../values/dates.ts";
import { targetWords } from "../../wording/targets.ts";
import { changeCase, lockCase } from "../cases.ts";
import { hasOpenDataRequest } from "../desk/data-requests.ts";
import { maySpeakUnasked } from "../desk/farewell.ts";
import { closeCase } from "../desk/hand-off.ts";
import { routedTo } from "../desk/routes.ts";
import { plainReply } from "../outbox/notice.ts";
import { redrawCards, tellCustomer, tellTriage } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import { type Case, cases } from "../tables.ts";
import { nextAlertAt } from "./clock.ts";
import { chaseAt, deadlinesOf, HELD_OPEN_MS, moveClocks } from "./clocks.ts";
import { nextForSilence } from "./silence.ts";
import { caseTargets, type Target } from "./tables.ts";

const BATCH = 1000;

/**
 * A waiting case holds no timer. This finds, by index, those whose time has come. What is said commits with the mark
 * that it was said, under the case's lock, so neither a restart nor a second worker says it again.
 */
export async function keepTargets(store: Store, merchantId: string): Promise<void> {
  const due = await store.within(merchantId, (tx) =>
    tx.select({ id: cases.id }).from(cases).where(lte(cases.checkAt, tx.now)).orderBy(cases.checkAt).limit(BATCH),
  );
  for (const { id } of due)
    await store.within(merchantId, async (tx) => {
      const locked = await lockCase(tx, id);
      if (locked?.checkAt && locked.checkAt <= tx.now) await check(tx, locked);
    });
}

/** After the hours or the targets have changed. */
export async function retimeCases(store: Store, merchantId: string): Promise<void> {
  await store.within(merchantId, (tx) =>
    tx
      .update(cases)
      .set({ checkAt: sql`least(${cases.checkAt}, ${tx.now.toISOString()})` })
      .where(isNotNull(cases.handOffReason)),
  );
  await keepTargets(store, merchantId);
}

async function check(tx: Tx, locked: Case): Promise<void> {
  const merchant = await currentMerchant(tx);
  const isTime = (at: Date | null | undefined): boolean => Boolean(at && at <= tx.now);
  // After an outage, what waits for working hours goes on waiting for them.
  const backAt = staffReturnAt(merchant, tx.now);
  let current = locked;

  const targets: Target[] = [];
  for (const target of await moveClocks(tx, locked))
    targets.push(isTime(nextAlertAt(target)) ? await alertStaff(tx, merchant, locked, target) : target);

  if (!backAt && isTime(chaseAt(merchant, current))) {
    await tellTriage(tx, locked.id, { type: "nudge", about: "unclaimed" });
    current = { ...current, chasedAt: tx.now };
  }

  const next = nextForSilence(merchant, current);
  if (!backAt && next && isTime(next.at) && (await mayPressCustomer(tx, current))) {
    const words = targetWords[locked.language];
    if (next.step === "close") return void (await closeCase(tx, "system", current, { farewell: words.closed }));
    await tellCustomer(tx, current, plainReply(locked.language, { text: words.nudge(merchant.settings.closeDays) }));
    current = await changeCase(tx, current, { silence: "nudged" });
  }

  const deadlines = await deadlinesOf(tx, current, targets);
  const putOff = backAt ?? later(tx.now, HELD_OPEN_MS);
  const soonest = Math.min(Number(putOff), ...targets.map((target) => Number(nextAlertAt(target) ?? putOff)));
  const checkAt = isTime(deadlines.checkAt) ? new Date(soonest) : deadlines.checkAt;
  // Not `changeCase`: a look is no activity, and must not put off the case's retention.
  await changeRow(tx, cases, locked.id, { ...deadlines, checkAt, chasedAt: current.chasedAt });
  if (locked.dueAt && Number(locked.dueAt) !== Number(deadlines.dueAt)) await redrawCards(tx, locked.id);
}

/** The owner is warned. Those who take escalations hear of a miss, and stand in for an owner where there is none. */
async function alertStaff(
  tx: Tx,
  merchant: Merchant,
  { id, claimedBy, handOffReason }: Case,
  target: Target,
): Promise<Target> {
  const alert = target.outcome ? "escalated" : "warned";
  const owner = claimedBy ?? (await routedTo(tx, { id, handOffReason }))?.slackId;
  const leads = alert === "escalated" || !owner ? await leadsOf(tx, merchant) : [];
  await tellTriage(tx, id, {
    type: "target",
    alert,
    kind: target.kind,
    dueAt: (target.dueAt as Date).toISOString(),
    slackIds: [...new Set([...(owner ? [owner] : []), ...leads])],
  });
  await tx.update(caseTargets).set({ alert }).where(eq(caseTargets.id, target.id));
  return { ...target, alert };
}

async function leadsOf(tx: Tx, { settings }: Merchant): Promise<string[]> {
  const chosen = (await listStaff(tx)).map(({ slackId }) => slackId).filter((id) => settings.escalateTo.includes(id));
  return chosen.length > 0 ? chosen : listAdminIds(tx);
}

/** Their silence means nothing while they are owed something, or have not been reached. */
async function mayPressCustomer(tx: Tx, locked: Case): Promise<boolean> {
  const isUndelivered = and(
    eq(outbox.caseId, locked.id),
    eq(outbox.type, "reply"),
    inArray(outbox.status, ["due", "sending", "failed"]),
  );
  return (
    !locked.activity &&
    (await maySpeakUnasked(tx, locked)) &&
    !(await hasOpenDataRequest(tx, locked.id)) &&
    (await tx.$count(outbox, isUndelivered)) === 0
  );
}
