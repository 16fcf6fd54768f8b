import { and, eq, inArray } from "drizzle-orm";
import { assess } from "../actions/refund/assessment.ts";
import { statusLine } from "../actions/refund/describe.ts";
import { redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { refundWords } from "../wording/refunds.ts";
import { stillHolds } from "./digest.ts";
import { commitPlan, describePlan, planRequest, quorumFor, voidProposal } from "./proposals.ts";
import { proposals, VOIDABLE } from "./tables.ts";
import { announce, type Locked, lockRefund } from "./transitions.ts";

/** After a publication or a change of settings, or for one order after it changed. */
export async function recheckRefunds(store: Store, merchantId: string, orderId?: string): Promise<void> {
  const open = await store.within(merchantId, (tx) =>
    tx
      .select({ id: proposals.id })
      .from(proposals)
      .where(and(inArray(proposals.status, VOIDABLE), orderId ? eq(proposals.orderId, orderId) : undefined)),
  );
  for (const { id } of open) {
    await store.within(merchantId, async (tx) => {
      const locked = await lockRefund(tx, id);
      if (locked && VOIDABLE.includes(locked.refund.status)) await confirmOrRequote(tx, locked);
    });
  }
}

/** True if the proposal stands as it is. Otherwise it is voided, and the case gets a fresh quote. */
export async function confirmOrRequote(tx: Tx, locked: Locked): Promise<boolean> {
  const { order, refund } = locked;
  const quorum = quorumFor(await currentMerchant(tx), refund.earlierMinor + refund.amountMinor, refund.currency);
  if (quorum <= refund.quorum && (await stillHolds(tx, order, refund))) return true;
  await requote(tx, locked, "changed");
  return false;
}

export async function requote(
  tx: Tx,
  { order, refund }: Locked,
  cause: "changed" | "approver_lost_right",
): Promise<void> {
  const merchant = await currentMerchant(tx);
  const voided = await voidProposal(tx, "system", refund, cause);
  // Only a person can set such an amount again.
  if (order.customerId !== refund.customerId || refund.setBy) {
    await announce(tx, refund, (language) => ({
      statusLines: [statusLine(order, voided, language)],
      handOff: "refund_review",
    }));
    return;
  }
  const plan = planRequest(
    merchant,
    await assess(tx, order, { wanted: refund.wanted, at: refund.requestedAt }),
    refund.caseId,
    tx.now,
  );
  await commitPlan(tx, "system", refund.caseId, plan);
  await announce(tx, refund, (language) => {
    const news = describePlan(plan, language, merchant.timeZone);
    const arrived =
      refund.status === "waiting_return" && plan.proposal?.status === "pending" && order.returned.length > 0;
    const opening = refundWords[language][arrived ? "returnArrived" : "requoted"];
    const statusLines = plan.proposal ? news.statusLines : [statusLine(order, voided, language)];
    return { ...news, text: `${opening}\n${news.text}`, statusLines };
  });
}

/** A card quotes the customer, so it is drawn again when they write or delete a message. */
export async function redrawCardsOfCase(tx: Tx, caseId: string): Promise<void> {
  for (const { id } of await tx.select({ id: proposals.id }).from(proposals).where(eq(proposals.caseId, caseId)))
    await redrawApprovalCard(tx, id);
}
