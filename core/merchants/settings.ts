import { z } from "zod";
import { daySchema } from "../values/dates.ts";
import { saying } from "../values/faults.ts";
import { ROUTED_REASONS } from "../wording/hand-offs.ts";
import { DEFAULT_TARGETS, targetsSchema } from "./targets.ts";

export const PROVIDERS = ["manual", "stripe", "simulated"] as const;
/** Shopify is nobody's default: it carries out its own orders. */
export type ProviderName = (typeof PROVIDERS)[number] | "shopify";

const words = (max: number) => z.string().trim().max(max).default("");
const count = (fallback: number, max: number) => z.int().min(1).max(max).default(fallback);
const daysOrNever = (fallback: number) => z.int().min(1).max(90).nullable().default(fallback);
const weekday = z.int().min(1).max(7);
const calendarDays = z.array(daySchema).max(1000).default([]);
const clockTime = z.iso.time({ precision: -1, error: saying("give a time like 09:00", "请填写时间，如 09:00") });

/** Stored sparsely: a setting that was never changed follows its default. */
export const settingsSchema = z.object({
  modelCallsPerRequest: count(6, 50),
  toolCallsPerRequest: count(12, 100),
  tokensPerRequest: count(120_000, 1_000_000),
  secondsPerRequest: count(120, 900),
  /** Null lifts the limit. */
  requestsPerHour: z.int().min(1).max(100_000).nullable().default(30),
  tokensPerDay: count(5_000_000, 2_000_000_000),

  /** Null until the merchant chooses: nobody gets a simulated receipt by default. */
  provider: z.enum(PROVIDERS).nullable().default(null),
  twoApproversAboveMinor: z.int().min(0).nullable().default(null),
  twoOrderApproversAboveMinor: z.int().min(0).nullable().default(null),
  /** Whether the catalogue's prices include tax. Null: each order's own line tells, where it can. */
  pricesIncludeTax: z.boolean().nullable().default(null),
  /** Whether buyers read how many are in stock, or only whether there are enough. */
  showsStock: z.boolean().default(true),
  proposalHours: count(72, 24 * 30),
  reminderHours: count(24, 24 * 30),
  returnDays: count(14, 365),

  approvalsChannel: z.string().nullable().default(null),
  triageChannel: z.string().nullable().default(null),
  /** Who hears of each kind of hand-off, and where its card goes in place of triage. */
  routes: z
    .array(z.object({ reason: z.enum(ROUTED_REASONS), staffId: z.string().nullable(), channel: z.string().nullable() }))
    .default([]),
  unclaimedMinutes: count(30, 7 * 24 * 60),
  /** ISO weekdays, Monday being 1. Closing at or before opening is on the next day. Null: staff are always in. */
  businessHours: z
    .object({
      days: z.array(weekday).min(1),
      opens: clockTime,
      closes: clockTime,
      /** Taken on each day whose work goes on after it. */
      pause: z.object({ from: clockTime, to: clockTime }).optional(),
      /** Those of the days that keep other hours, such as a short Saturday. */
      otherHours: z.array(z.object({ day: weekday, opens: clockTime, closes: clockTime })).optional(),
    })
    .nullable()
    .default(null),
  holidays: calendarDays,
  /** Worked at the usual hours although they fall on a day off, as around China's holidays. */
  makeUpDays: calendarDays,
  targets: targetsSchema.default(DEFAULT_TARGETS),
  companyTargets: z.array(z.object({ companyId: z.string(), targets: targetsSchema })).default([]),
  /** Slack ids. With none, the admins. */
  escalateTo: z.array(z.string()).default([]),
  nudgeDays: daysOrNever(3),
  closeDays: daysOrNever(4),

  /** Whether customers' files are sent to the model. */
  readsFiles: z.boolean().default(true),
  tone: words(200),
  signOffZh: words(80),
  signOffEn: words(80),

  /** What the admin has said of the steps of the set-up. */
  setUpSteps: z.record(z.string(), z.enum(["done", "skipped"])).default({}),

  caseRetentionDays: count(90, 3650),
  traceRetentionDays: count(30, 3650),
  idleDays: count(7, 365),
});

export type Settings = z.infer<typeof settingsSchema>;
