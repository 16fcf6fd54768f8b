import { and, eq, inArray } from "drizzle-orm";
import { redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { hasAskerLeft } from "./card/parties.ts";
import { stillHolds } from "./digest.ts";
import { settleIfShown } from "./execution/settlement.ts";
import type { Kinds } from "./kind.ts";
import { quorumFor, voidProposal } from "./proposals.ts";
import { LIVE, proposals, UNDECIDED, VOIDABLE } from "./tables.ts";
import { announce, type Locked, lockAction } from "./transitions.ts";

/** After a publication or a change of settings or of a company, or for one order after it changed. */
export async function recheckActions(kinds: Kinds, store: Store, merchantId: string, orderId?: string): Promise<void> {
  const open = await store.within(merchantId, async (tx) => {
    for (const kind of Object.values(kinds)) await kind.afterOrderChange?.(tx, orderId);
    return tx
      .select({ id: proposals.id })
      .from(proposals)
      .where(and(inArray(proposals.status, LIVE), orderId ? eq(proposals.orderId, orderId) : undefined));
  });
  for (const { id } of open) {
    await store.within(merchantId, async (tx) => {
      const locked = await lockAction(kinds, tx, id);
      if (locked?.action.status === "paying") await settleIfShown(tx, locked);
      if (!locked || !VOIDABLE.includes(locked.action.status)) return;
      if (UNDECIDED.includes(locked.action.status) && (await hasAskerLeft(tx, locked.action)))
        await replan(tx, locked, "asker_left");
      else await confirmOrReplan(tx, locked);
    });
  }
}

/** True if the proposal stands as it is. Otherwise it is voided, and the request is planned again. */
export async function confirmOrReplan(tx: Tx, locked: Locked): Promise<boolean> {
  const quorum = quorumFor(await currentMerchant(tx), locked.action, locked.kind.authority);
  if (quorum <= locked.action.quorum && (await stillHolds(tx, locked))) return true;
  await replan(tx, locked, "changed");
  return false;
}

export async function replan(
  tx: Tx,
  { kind, order, action }: Locked,
  cause: "changed" | "approver_lost_right" | "asker_left",
): Promise<void> {
  const voided = await voidProposal(tx, "system", action, cause);
  // An amount that a person set, only a person can set again.
  const isSetByHand = action.setBy && (action.revisionId === null || action.loweredFromMinor !== null);
  if ((order && order.customerId !== action.customerId) || isSetByHand || cause === "asker_left") {
    return announce(tx, voided, (language) => ({
      statusLines: [kind.statusLine(order, voided, language)],
      handOff: kind.handOffs.review,
    }));
  }
  await announce(tx, action, await kind.planAgain(tx, order, action));
}

/** A card quotes the customer, so it is drawn again when they write or delete a message. */
export async function redrawCardsOfCase(tx: Tx, caseId: string): Promise<void> {
  for (const { id } of await tx.select({ id: proposals.id }).from(proposals).where(eq(proposals.caseId, caseId)))
    await redrawApprovalCard(tx, id);
}
