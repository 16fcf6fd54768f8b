import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, asc, eq, isNull } from "drizzle-orm";
import { whenStaffAreIn } from "../../merchants/business-hours.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { DAY_MS, HOUR_MS, later, MINUTE_MS } from "../../values/dates.ts";
import { TARGET_KINDS, type TargetKind } from "../../values/targets.ts";
import type { Case } from "../tables.ts";
import { allowanceFor } from "./allowance.ts";
import { follow, motionOf, nextAlertAt } from "./clock.ts";
import { nextForSilence } from "./silence.ts";
import { caseTargets, type Target } from "./tables.ts";

/** Nothing tells the desk when an action finishes, so a case that is held open by one is looked at this often. */
export const HELD_OPEN_MS = HOUR_MS;

/** Oldest first. */
export function targetsOf(tx: Tx, caseId: string): Promise<Target[]> {
  return tx.select().from(caseTargets).where(eq(caseTargets.caseId, caseId)).orderBy(asc(caseTargets.startedAt));
}

/** Starts, pauses and ends the clocks of a locked case to match it, and returns those that go on. */
export async function moveClocks(
  tx: Tx,
  locked: Case,
  { owner = locked.claimedBy, hasJustReplied = false } = {},
): Promise<Target[]> {
  const [merchant, allowance, open] = await Promise.all([
    currentMerchant(tx),
    allowanceFor(tx, locked),
    tx
      .select()
      .from(caseTargets)
      .where(and(eq(caseTargets.caseId, locked.id), isNull(caseTargets.endedAt))),
  ]);
  const goingOn: Target[] = [];
  for (const kind of TARGET_KINDS) {
    const motion = motionOf(kind, locked);
    const before = open.find((target) => target.kind === kind);
    if (!before && motion === "stopped") continue;
    const moment = { merchant, now: tx.now, minutes: allowance[kind], motion, owner, hasJustReplied };
    const after = follow(before ?? newTarget(tx, locked, kind), moment);
    if (before && !after) await tx.delete(caseTargets).where(eq(caseTargets.id, before.id));
    if (after && !isDeepStrictEqual(before, after))
      await tx.insert(caseTargets).values(after).onConflictDoUpdate({ target: caseTargets.id, set: after });
    if (after && !after.endedAt) goingOn.push(after);
  }
  return goingOn;
}

/** A wait that was already old when it first got a target, as after an upgrade, shows in the queue and pings nobody. */
function newTarget(tx: Tx, { id, awaitsStaffSince, handedOffAt }: Case, kind: TargetKind): Target {
  const waitingSince = (kind === "resolution" ? handedOffAt : awaitsStaffSince) ?? tx.now;
  return {
    id: randomUUID(),
    merchantId: tx.merchantId,
    caseId: id,
    kind,
    startedAt: tx.now,
    runningSince: null,
    spentMs: 0,
    warnAt: null,
    dueAt: null,
    alert: waitingSince < later(tx.now, -DAY_MS) ? "muted" : null,
    outcome: null,
    staffId: null,
    endedAt: null,
  };
}

/** When staff are reminded that nobody has claimed it. */
export function chaseAt(merchant: Merchant, { handedOffAt, claimedBy, chasedAt, snoozedUntil }: Case): Date | null {
  if (!handedOffAt || claimedBy || chasedAt || snoozedUntil) return null;
  return whenStaffAreIn(merchant, later(handedOffAt, merchant.settings.unclaimedMinutes * MINUTE_MS));
}

/** What the case's own row says of its clocks: its nearest deadline, and when it next needs a look. */
export async function deadlinesOf(
  tx: Tx,
  found: Case,
  targets: Target[],
): Promise<Pick<Case, "dueAt" | "dueTarget" | "checkAt">> {
  const merchant = await currentMerchant(tx);
  const [nearest] = targets.filter((it) => it.runningSince).sort((a, b) => Number(a.dueAt) - Number(b.dueAt));
  const [checkAt = null] = [
    ...targets.map(nextAlertAt),
    chaseAt(merchant, found),
    found.silence && found.refundStage ? later(tx.now, HELD_OPEN_MS) : nextForSilence(merchant, found)?.at,
  ]
    .flatMap((at) => at ?? [])
    .sort((a, b) => Number(a) - Number(b));
  return { dueAt: nearest?.dueAt ?? null, dueTarget: nearest?.kind ?? null, checkAt };
}

/** What a change at the desk does to a locked case's clocks, as further changes to the case. */
export async function retime(tx: Tx, before: Case, after: Case): Promise<Partial<Case>> {
  if (!before.handOffReason && !after.handOffReason) return {};
  const hasJustReplied = after.staffReplies > before.staffReplies;
  const silence = after.awaitsCustomerSince && (hasJustReplied ? "awaited" : after.silence);
  const owner = after.claimedBy ?? before.claimedBy;
  const targets = await moveClocks(tx, after, { owner, hasJustReplied });
  return { silence, ...(await deadlinesOf(tx, { ...after, silence }, targets)) };
}
