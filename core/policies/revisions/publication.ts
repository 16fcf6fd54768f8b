import { and, eq, gt, isNull } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type Day, dayOf, startOfDay } from "../../values/dates.ts";
import { InputError } from "../../values/input-error.ts";
import { type Revision, revisions } from "../tables.ts";
import { isPlaceholder, type PolicyDocument, sectionName } from "./document.ts";
import { changedMeanwhile, isDraftAsSeen, lockPolicies } from "./drafts.ts";
import { publishedRevisions } from "./in-force.ts";
import { kindOf } from "./kinds.ts";

export interface Timing {
  /** Takes effect at midnight in the merchant's time zone. Absent or today means now. */
  on?: Day;
  forEarlierOrders?: boolean;
}

export async function effectiveTime(tx: Tx, { on }: Timing): Promise<Date> {
  const { timeZone } = await currentMerchant(tx);
  const today = dayOf(tx.now, timeZone);
  if (on && on < today) throw new InputError("A revision cannot take effect in the past", "生效日期不能早于今天");
  return on && on > today ? startOfDay(on, timeZone) : tx.now;
}

export async function publish(
  tx: Tx,
  actor: Actor,
  seen: Pick<Revision, "id" | "edition">,
  timing: Timing = {},
): Promise<Revision> {
  await lockPolicies(tx);
  const effectiveAt = await effectiveTime(tx, timing);
  const forEarlierOrders = timing.forEarlierOrders ?? false;
  const others = (await publishedRevisions(tx)).filter(({ retiredAt }) => !retiredAt);
  const [revision] = await tx
    .update(revisions)
    .set({ status: "published", effectiveAt, forEarlierOrders, savedAt: tx.now, savedBy: actor })
    .where(isDraftAsSeen(seen))
    .returning();
  if (!revision) throw changedMeanwhile();
  refusePlaceholders(revision.document);

  const latest = [...new Map(others.map((other) => [other.policyId, other])).values()];
  const rival =
    revision.hasRules && latest.find(({ policyId, hasRules }) => hasRules && policyId !== revision.policyId);
  if (rival) {
    throw new InputError(
      `The policy "${rival.policyId}" already holds the refund rules. Change them there, or retire it first.`,
      `退款规则已在政策“${rival.policyId}”中。请在那里修改，或先停用它。`,
    );
  }
  await audit(tx, actor, `${kindOf(revision.policyId)}.published`, revision.policyId, {
    revision: revision.number,
    effectiveAt,
    forEarlierOrders,
  });
  await tx.enqueue("recheck_refunds", "all", effectiveAt);
  return revision;
}

function refusePlaceholders({ sections }: PolicyDocument): void {
  const at = sections.findIndex(isPlaceholder);
  const section = sections[at];
  if (!section) return;
  const [en, zh] = [sectionName(section, "en"), sectionName(section, "zh")];
  throw new InputError(
    `Nothing was published: section ${at + 1}${en && ` (“${en}”)`} has no text yet. Write it or remove it.`,
    `尚未发布：第 ${at + 1} 节${zh && `（“${zh}”）`}还没有正文。请补写或删除。`,
  );
}

export async function cancelScheduled(tx: Tx, actor: Actor, revisionId: string): Promise<void> {
  const [cancelled] = await tx
    .update(revisions)
    .set({ status: "cancelled" })
    .where(and(eq(revisions.id, revisionId), eq(revisions.status, "published"), gt(revisions.effectiveAt, tx.now)))
    .returning();
  if (!cancelled)
    throw new InputError("Only a revision that is not yet in force can be cancelled", "只能取消尚未生效的版本");
  await audit(tx, actor, "policy.cancelled", cancelled.policyId, { revision: cancelled.number });
}

/** The policy stops answering general questions. Orders placed under it keep it. */
export async function retire(tx: Tx, actor: Actor, policyId: string): Promise<void> {
  await lockPolicies(tx);
  const live = and(eq(revisions.policyId, policyId), eq(revisions.status, "published"), isNull(revisions.retiredAt));
  await tx
    .update(revisions)
    .set({ status: "cancelled" })
    .where(and(live, gt(revisions.effectiveAt, tx.now)));
  const { count } = await tx.update(revisions).set({ retiredAt: tx.now }).where(live);
  if (count === 0) throw new InputError(`This ${kindOf(policyId)} is not in force`, "它当前并未生效");
  await audit(tx, actor, `${kindOf(policyId)}.retired`, policyId);
  await tx.enqueue("recheck_refunds", "all");
}
