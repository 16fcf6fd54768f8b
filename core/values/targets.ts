export const TARGET_KINDS = ["first_reply", "next_reply", "resolution"] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

/** Ninety days, round the clock. */
export const TARGET_MINUTES_MAX = 90 * 24 * 60;
