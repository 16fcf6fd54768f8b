import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { kept, statement } from "../platform/db/statements.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { timeZoneSchema } from "../values/dates.ts";
import { saying } from "../values/faults.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { languageSchema } from "../values/language.ts";
import { currencySchema } from "../values/money.ts";
import { type Actor, audit } from "./audit.ts";
import { type Settings, settingsSchema } from "./settings.ts";
import { merchants } from "./tables.ts";

export type Merchant = Omit<typeof merchants.$inferSelect, "settings"> & { settings: Settings };

const newMerchantSchema = z.object({
  id: z
    .string()
    .regex(
      /^[a-z0-9][a-z0-9._-]{0,62}$/i,
      saying("use letters, digits, dots, dashes and underscores", "只能使用字母、数字、点、连字符和下划线"),
    ),
  name: z.string().min(1).optional(),
  currency: currencySchema,
  timeZone: timeZoneSchema,
  language: languageSchema.default("en"),
  demo: z.boolean().default(false),
});

export async function createMerchant(
  tx: Tx,
  actor: Actor,
  details: Omit<z.input<typeof newMerchantSchema>, "id">,
): Promise<void> {
  const merchant = parseInput(newMerchantSchema, { ...details, id: tx.merchantId });
  const { count } = await tx
    .insert(merchants)
    .values({ ...merchant, name: merchant.name ?? merchant.id, createdAt: tx.now })
    .onConflictDoNothing();
  if (count === 0) throw new InputError(`The merchant "${merchant.id}" already exists`);
  await audit(tx, actor, "merchant.created", merchant.id);
}

const ownRow = statement((db) => db.select().from(merchants));

export const currentMerchant: (tx: Tx) => Promise<Merchant> = kept(async (tx) => {
  const [row] = await ownRow(tx);
  if (!row) throw new InputError(`There is no merchant "${tx.merchantId}"`);
  return { ...row, settings: settingsSchema.parse(row.settings) };
});

/** Makes changes to the set-up take turns. What is read of it afterwards is the latest. */
export async function lockSetUp(tx: Tx): Promise<void> {
  tx.setUp.readAfresh();
  await tx.execute(sql`select from merchants for no key update`);
}

/** The deadlines of open cases are worked out from these. */
const TIMING: (keyof Settings)[] = [
  "businessHours",
  "holidays",
  "makeUpDays",
  "targets",
  "companyTargets",
  "unclaimedMinutes",
  "nudgeDays",
  "closeDays",
];

export async function changeSettings(tx: Tx, actor: Actor, wanted: Partial<Settings>): Promise<void> {
  const before = (await currentMerchant(tx)).settings;
  const after = parseInput(settingsSchema, { ...before, ...wanted });
  const changed = (Object.keys(after) as (keyof Settings)[]).filter(
    (name) => !isDeepStrictEqual(before[name], after[name]),
  );
  if (changed.length === 0) return;
  const patch = Object.fromEntries(changed.map((name) => [name, after[name]]));
  await tx.update(merchants).set({ settings: sql`${merchants.settings} || ${JSON.stringify(patch)}::jsonb` });
  const detail = Object.fromEntries(changed.map((name) => [name, { from: before[name], to: after[name] }]));
  await audit(tx, actor, "merchant.settings_changed", tx.merchantId, detail);
  if (
    (["provider", "twoApproversAboveMinor", "twoOrderApproversAboveMinor"] as const).some((name) =>
      changed.includes(name),
    )
  )
    await tx.enqueue("recheck_refunds", "all");
  if (changed.some((name) => TIMING.includes(name))) await tx.enqueue("retime_cases", "all");
}

/** The language of what staff read in Slack, and of a reply when nothing else decides. */
export async function changeLanguage(tx: Tx, actor: Actor, wanted: string | undefined): Promise<void> {
  const from = (await currentMerchant(tx)).language;
  const { language: to } = parseInput(z.object({ language: languageSchema }), { language: wanted });
  if (to === from) return;
  await tx.update(merchants).set({ language: to });
  await audit(tx, actor, "merchant.settings_changed", tx.merchantId, { language: { from, to } });
}

const businessSchema = newMerchantSchema
  .pick({ currency: true, timeZone: true, language: true })
  .extend({ name: z.string().trim().min(1).max(100) });

/** Stored amounts are not converted, so the caller makes sure that there are none before the currency changes. */
export async function changeBusiness(tx: Tx, actor: Actor, wanted: Record<string, unknown>): Promise<void> {
  const [before, after] = [await currentMerchant(tx), parseInput(businessSchema, wanted)];
  const changed = (Object.keys(after) as (keyof typeof after)[]).filter((name) => before[name] !== after[name]);
  if (changed.length === 0) return;
  await tx.update(merchants).set(after);
  const detail = Object.fromEntries(changed.map((name) => [name, { from: before[name], to: after[name] }]));
  await audit(tx, actor, "merchant.settings_changed", tx.merchantId, detail);
  if (!changed.includes("timeZone")) return;
  await tx.enqueue("retime_cases", "all");
  await tx.enqueue("recheck_refunds", "all");
}

export async function listMerchantIds(store: Store): Promise<string[]> {
  const rows = await store.db.execute<{ id: string }>(sql`select merchant_ids() as id`);
  return rows.map(({ id }) => id);
}
