import { arrayContains, asc, eq } from "drizzle-orm";
import { z } from "zod";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { saying } from "../values/faults.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { type Actor, audit } from "./audit.ts";
import { formerStaff, RIGHTS, type Right, staff } from "./tables.ts";

export type StaffMember = typeof staff.$inferSelect;

/** Whoever opened the set-up link, until they have picked themselves from Slack's members. */
export const FIRST_ADMIN = "UQINGHEFIRSTADMIN";

export const slackUserIdSchema = z
  .string()
  .trim()
  .regex(
    /^[UW][A-Z0-9]{2,30}$/,
    saying("not a Slack member id, such as U024BE7LH", "这不是 Slack 用户编号，编号形如 U024BE7LH"),
  );

const memberSchema = z.object({
  slackId: slackUserIdSchema,
  name: z.string().trim().min(1).max(100),
  rights: z.array(z.enum(RIGHTS)),
  limitMinor: z.int().min(0).nullable().default(null),
});

const memberById = statement((db, slackId) => db.select().from(staff).where(eq(staff.slackId, slackId)));

export async function findStaff(tx: Tx, slackId: string): Promise<StaffMember | undefined> {
  return (await memberById(tx, slackId))[0];
}

export function listStaff(tx: Tx): Promise<StaffMember[]> {
  return tx.select().from(staff).orderBy(asc(staff.name));
}

/** Those whom Slack can reach. */
export async function listAdminIds(tx: Tx): Promise<string[]> {
  const admins = (await listStaff(tx)).filter(({ rights }) => rights.includes("administer"));
  return admins.map(({ slackId }) => slackId).filter((slackId) => slackId !== FIRST_ADMIN);
}

export async function saveStaff(tx: Tx, actor: Actor, details: z.input<typeof memberSchema>): Promise<void> {
  const member = parseInput(memberSchema, details);
  if (!member.rights.includes("administer")) await keepAnAdmin(tx, member.slackId);
  await tx
    .insert(staff)
    .values(member)
    .onConflictDoUpdate({ target: [staff.merchantId, staff.slackId], set: member });
  await tx.delete(formerStaff).where(eq(formerStaff.slackId, member.slackId));
  await audit(tx, actor, "staff.saved", member.slackId, { rights: member.rights, limitMinor: member.limitMinor });
}

/** Unlike `saveStaff`, this leaves someone who is already on the list as they are. */
export async function addStaff(tx: Tx, actor: Actor, details: z.input<typeof memberSchema>): Promise<void> {
  const member = parseInput(memberSchema, details);
  const { count } = await tx.insert(staff).values(member).onConflictDoNothing();
  if (count > 0) return saveStaff(tx, actor, member);
  const name = (await findStaff(tx, member.slackId))?.name;
  throw new InputError(
    `This is ${name}, who is already on the list. Change their rights there.`,
    `这是 ${name}，已在员工名单中。请直接修改其权限。`,
  ).on("slackId");
}

export async function removeStaff(tx: Tx, actor: Actor, slackId: string): Promise<void> {
  await keepAnAdmin(tx, slackId);
  const [left] = await tx.delete(staff).where(eq(staff.slackId, slackId)).returning();
  if (!left) return;
  await tx.insert(formerStaff).values({ slackId, name: left.name }).onConflictDoNothing();
  await audit(tx, actor, "staff.removed", slackId);
}

type Name = Pick<StaffMember, "slackId" | "name">;

export function listFormerStaff(tx: Tx): Promise<Name[]> {
  return tx.select().from(formerStaff).orderBy(asc(formerStaff.name));
}

/** Of those on the list, and of those who were. */
export function staffNames(tx: Tx): Promise<Name[]> {
  const namesIn = (table: typeof staff | typeof formerStaff) =>
    tx.select({ slackId: table.slackId, name: table.name }).from(table);
  return namesIn(formerStaff).unionAll(namesIn(staff));
}

export async function forgetFormerStaff(tx: Tx, actor: Actor, slackId: string): Promise<void> {
  const { count } = await tx.delete(formerStaff).where(eq(formerStaff.slackId, slackId));
  if (count > 0) await audit(tx, actor, "staff.name_erased", slackId);
}

async function keepAnAdmin(tx: Tx, leaving: string): Promise<void> {
  const admins = await tx
    .select()
    .from(staff)
    .where(arrayContains(staff.rights, ["administer"]))
    .for("update");
  if (admins.length === 1 && admins[0]?.slackId === leaving) {
    throw new InputError(
      "This is the last administrator. Appoint another first.",
      "这是最后一位管理员，请先指定另一位。",
    );
  }
}

export async function hasRight(tx: Tx, slackId: string, right: Right): Promise<boolean> {
  return (await findStaff(tx, slackId))?.rights.includes(right) ?? false;
}
