export const PHASES = [
  "investigating",
  "drafting",
  "answered",
  "waiting_return",
  "waiting_approval",
  "executing",
  "with_staff",
  "closed",
] as const;
export type Phase = (typeof PHASES)[number];

export type Activity = "investigating" | "drafting";
export type RefundStage = "waiting_return" | "waiting_approval" | "executing";

export interface Standing {
  closedAt: Date | null;
  activity: Activity | null;
  handOffReason: string | null;
  refundStage: RefundStage | null;
}

/** The conversation and its refunds move apart, so a customer can ask something else while a refund waits. */
export function phaseOf({ closedAt, activity, handOffReason, refundStage }: Standing): Phase {
  if (activity) return activity;
  if (refundStage === "executing") return refundStage;
  if (handOffReason) return "with_staff";
  return refundStage ?? (closedAt ? "closed" : "answered");
}
