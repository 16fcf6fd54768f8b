import { eq } from "drizzle-orm";
import { redrawApprovalCard } from "../../cases/outbox/outbox.ts";
import { audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { hasRight } from "../../merchants/staff.ts";
import type { Tx } from "../../platform/db/store.ts";
import { HOUR_MS, later } from "../../values/dates.ts";
import { InputError } from "../../values/input-error.ts";
import type { Task } from "../../wording/staff/tasks.ts";
import { refusalError, whyUnfit } from "../decisions.ts";
import type { Kinds } from "../kind.ts";
import { taskOf } from "../records.ts";
import { type Payout, payouts, proposals } from "../tables.ts";
import { announce, type Locked, lockAction } from "../transitions.ts";
import { needsAPerson, settle } from "./settlement.ts";

// Steps that a person completes: every manual one, and any whose outcome the provider cannot tell.

export async function awaitStaff(tx: Tx, { kind, order, action }: Locked): Promise<void> {
  const remindAt = later(tx.now, (await currentMerchant(tx)).settings.reminderHours * HOUR_MS);
  await tx.update(proposals).set({ remindAt }).where(eq(proposals.id, action.id));
  await announce(tx, action, (language) => ({
    statusLines: [kind.statusLine(order, action, language)],
  }));
}

/** One person takes a manual payout, so that two never both pay it. */
export async function claimPayout(
  kinds: Kinds,
  tx: Tx,
  staffId: string,
  proposalId: string,
  meant?: Task,
): Promise<void> {
  const { locked, payout } = await openPayout(kinds, tx, staffId, proposalId);
  if (meant && meant !== taskOf(locked.action))
    throw new InputError("That is not the step that this has reached.", "这项申请目前不在这一步。");
  if (payout.provider !== "manual") throw refusalError("already_settled");
  if (payout.claimedBy === staffId) return;
  if (payout.claimedBy)
    throw payout.amountMinor > 0
      ? new InputError("Someone else is already paying this. Do not pay it.", "已有其他人在打款，请勿再付。")
      : new InputError("Someone else is already doing this.", "已有其他人在办理。");
  await tx.update(payouts).set({ claimedBy: staffId }).where(eq(payouts.id, payout.id));
  await audit(tx, `staff:${staffId}`, "payout.claimed", proposalId);
  await redrawApprovalCard(tx, proposalId);
}

/** With a reference, it was paid. With null, it was not and will not be. */
export async function settleByHand(
  kinds: Kinds,
  tx: Tx,
  staffId: string,
  proposalId: string,
  reference: string | null,
): Promise<void> {
  const { locked, payout } = await openPayout(kinds, tx, staffId, proposalId);
  if (payout.provider !== "manual" && !needsAPerson(payout, tx.now)) {
    throw new InputError(
      "Qinghe is still asking the provider about this payout, so it cannot be settled by hand yet.",
      "青禾仍在向支付渠道查询这笔打款，暂时不能手工处理。",
    );
  }
  // An admin can finish for a colleague who is away.
  if (
    payout.provider === "manual" &&
    payout.claimedBy !== staffId &&
    !(payout.claimedBy && (await hasRight(tx, staffId, "administer")))
  ) {
    throw new InputError("Only the person who claimed this can record it.", "只有认领的人可以登记。");
  }
  const receiptId = reference?.trim();
  if (receiptId === "" || Number(receiptId?.length) > 200)
    throw new InputError("Give a reference, of at most 200 characters", "请填写流水号或单号，最多 200 个字符");
  await settle(
    tx,
    `staff:${staffId}`,
    locked,
    receiptId ? { status: "paid", receiptId } : { status: "failed", code: "not_paid_by_staff" },
  );
}

async function openPayout(
  kinds: Kinds,
  tx: Tx,
  staffId: string,
  proposalId: string,
): Promise<{ locked: Locked; payout: Payout }> {
  const locked = await lockAction(kinds, tx, proposalId);
  const unfit = locked && (await whyUnfit(tx, staffId, locked, "reject"));
  if (unfit) throw refusalError(unfit);
  if (locked?.action.status !== "paying" || !locked.action.payout)
    throw new InputError("This is not waiting to be paid or carried out.", "这项申请不在等待打款或办理。");
  return { locked, payout: locked.action.payout };
}
