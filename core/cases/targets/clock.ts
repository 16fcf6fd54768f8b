import { afterBusinessTime, businessMsBetween } from "../../merchants/business-hours.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import { MINUTE_MS } from "../../values/dates.ts";
import type { TargetKind } from "../../values/targets.ts";
import type { Case } from "../tables.ts";
import type { Target } from "./tables.ts";

// How one clock follows its case. Nothing here touches the database.

const WARNING_SHARE = 0.75;

export type Motion = "running" | "paused" | "stopped";

/** Time that the customer takes to answer does not count against resolution. A snooze stops nothing. */
export function motionOf(kind: TargetKind, found: Case): Motion {
  if (!found.handOffReason) return "stopped";
  if (kind === "resolution") return found.awaitsCustomerSince ? "paused" : "running";
  return found.awaitsStaffSince && kind === replyKindOf(found) ? "running" : "stopped";
}

export function replyKindOf(found: Pick<Case, "firstStaffReplyAt"> | undefined): TargetKind {
  return found?.firstStaffReplyAt ? "next_reply" : "first_reply";
}

export interface Moment {
  merchant: Merchant;
  now: Date;
  /** The target as the settings now stand, or null if there is none. */
  minutes: number | null;
  motion: Motion;
  owner: string | null;
  hasJustReplied: boolean;
}

/** The clock brought up to that moment, or null if it ends with nothing to say, neither met nor missed. */
export function follow(target: Target, moment: Moment): Target | null {
  const { now, minutes, motion, owner, hasJustReplied } = moment;
  // Judged first as it stood, so that lowering a priority or adding a holiday takes back no miss.
  const judged = judge(target, moment);
  if (judged.outcome) {
    const runningSince = motion === "running" ? (judged.runningSince ?? now) : null;
    return { ...judged, runningSince, endedAt: motion === "stopped" || minutes === null ? now : null };
  }
  if (minutes === null) return null;
  if (motion !== "stopped")
    return judge(motion === "paused" ? pause(judged, moment) : run(judged, minutes, moment), moment);
  if (target.kind !== "resolution" && !hasJustReplied) return null;
  return { ...judged, outcome: "met", staffId: owner, endedAt: now };
}

function judge(target: Target, { now, owner }: Moment): Target {
  return !target.outcome && target.dueAt && target.dueAt <= now
    ? { ...target, outcome: "missed", staffId: owner }
    : target;
}

function pause(target: Target, { merchant, now }: Moment): Target {
  const spentMs = target.spentMs + businessMsBetween(merchant, target.runningSince ?? now, now);
  return { ...target, spentMs, runningSince: null, warnAt: null, dueAt: null };
}

function run(target: Target, minutes: number, { merchant, now }: Moment): Target {
  const runningSince = target.runningSince ?? now;
  const after = (share: number): Date =>
    afterBusinessTime(merchant, runningSince, share * minutes * MINUTE_MS - target.spentMs);
  return { ...target, runningSince, warnAt: after(WARNING_SHARE), dueAt: after(1) };
}

/** When staff are next to hear of it. */
export function nextAlertAt({ alert, outcome, warnAt, dueAt }: Target): Date | null {
  if (alert === "escalated" || alert === "muted") return null;
  return alert || outcome ? dueAt : warnAt;
}
