import { whenStaffAreIn } from "../../merchants/business-hours.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import { DAY_MS, later } from "../../values/dates.ts";
import type { HandOffReason } from "../../wording/hand-offs.ts";
import type { Case } from "../tables.ts";

/** The customer is owed something, whatever staff last wrote. */
const STAFF_MUST_CLOSE: (HandOffReason | null)[] = ["payout_failed", "payout_unknown"];

/**
 * What happens, and when, if the customer stays silent. It counts from the last thing that happened in the case, so
 * a refund's outcome or the end of a snooze gives them the whole time again.
 */
export function nextForSilence(merchant: Merchant, found: Case): { step: "nudge" | "close"; at: Date } | null {
  const { nudgeDays, closeDays } = merchant.settings;
  if (!found.silence || found.snoozedUntil || found.refundStage || STAFF_MUST_CLOSE.includes(found.handOffReason))
    return null;
  const [step, days] = found.silence === "awaited" ? (["nudge", nudgeDays] as const) : (["close", closeDays] as const);
  return days === null ? null : { step, at: whenStaffAreIn(merchant, later(found.activeAt, days * DAY_MS)) };
}
