import { z } from "zod";
import { PRIORITIES } from "../values/priority.ts";
import { TARGET_KINDS, TARGET_MINUTES_MAX } from "../values/targets.ts";

/** Business minutes. Null is no target or, for a company, the merchant's usual one. */
export const targetsSchema = z.record(
  z.enum(PRIORITIES),
  z.record(z.enum(TARGET_KINDS), z.int().min(1).max(TARGET_MINUTES_MAX).nullable()),
);

export type Targets = z.infer<typeof targetsSchema>;

const HOUR = 60;

export const DEFAULT_TARGETS: Targets = {
  urgent: { first_reply: HOUR / 2, next_reply: HOUR, resolution: 8 * HOUR },
  high: { first_reply: HOUR, next_reply: 2 * HOUR, resolution: 16 * HOUR },
  normal: { first_reply: 4 * HOUR, next_reply: 8 * HOUR, resolution: 40 * HOUR },
  low: { first_reply: 8 * HOUR, next_reply: 16 * HOUR, resolution: 80 * HOUR },
};
