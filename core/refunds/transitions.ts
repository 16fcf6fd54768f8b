import { and, eq, inArray, sql } from "drizzle-orm";
import { changeCase, lockCase } from "../cases/cases.ts";
import { handOff, handOffLine } from "../cases/hand-off.ts";
import { plainReply, type Reply } from "../cases/notice.ts";
import { redrawApprovalCard, removeButtons, tellCustomer } from "../cases/outbox.ts";
import type { RefundStage } from "../cases/phase.ts";
import type { Case } from "../cases/tables.ts";
import { findPerson } from "../customers/people.ts";
import type { Tx } from "../db/store.ts";
import { HOUR_MS, later } from "../language/dates.ts";
import type { HandOffReason } from "../language/hand-offs.ts";
import type { Language } from "../language/language.ts";
import type { RefundStatus } from "../language/refunds.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Order } from "../shop/tables.ts";
import { orders } from "../shop/tables.ts";
import { findRefund, type Refund } from "./records.ts";
import { LIVE, proposals, UNDECIDED } from "./tables.ts";

export interface Locked {
  order: Order;
  refund: Refund;
}

/** Locks the order, then reads the refund, since it may have moved while we waited. */
export async function lockRefund(tx: Tx, proposalId: string): Promise<Locked | null> {
  const itsOrder = sql`${orders.id} = (select order_id from proposals where id = ${proposalId})`;
  // Sent together, but run in turn: the second statement starts only once the first has its lock.
  const locking = tx.select().from(orders).where(itsOrder).for("no key update").execute();
  const [[order], refund] = await Promise.all([locking, findRefund(tx, proposalId)]);
  return order && refund ? { order, refund } : null;
}

/** Every change of status comes through here, so the card, the buttons and the case's phase cannot fall behind. */
export async function moveTo(tx: Tx, refund: Refund, status: RefundStatus): Promise<Refund> {
  // An approved refund normally has its payout within a second. If the provider cannot be asked, approvers must hear.
  const changes = {
    status,
    remindAt: status === "approved" ? later(tx.now, HOUR_MS) : null,
    decidedAt: refund.decidedAt ?? tx.now,
  };
  tx.alongside(tx.update(proposals).set(changes).where(eq(proposals.id, refund.id)));
  // A case is in the same phase before and after its payout is created.
  if (status !== "paying") await followInCase(tx, refund.caseId);
  await redrawApprovalCard(tx, refund.id);
  if (refund.caseId && UNDECIDED.includes(refund.status)) {
    await removeButtons(tx, refund.caseId, (button) => button.kind === "withdraw" && button.proposalId === refund.id);
  }
  return { ...refund, ...changes };
}

export function stageOf(statuses: RefundStatus[]): RefundStage | null {
  if (statuses.includes("approved") || statuses.includes("paying")) return "executing";
  if (statuses.includes("pending")) return "waiting_approval";
  return statuses.includes("waiting_return") ? "waiting_return" : null;
}

export async function followInCase(tx: Tx, caseId: string | null): Promise<void> {
  const locked = caseId && (await lockCase(tx, caseId));
  if (!locked) return;
  const live = await tx
    .select({ status: proposals.status })
    .from(proposals)
    .where(and(eq(proposals.caseId, caseId), inArray(proposals.status, LIVE)));
  const refundStage = stageOf(live.map(({ status }) => status));
  if (refundStage !== locked.refundStage) await changeCase(tx, locked, { refundStage });
}

export type News = Partial<Pick<Reply, "text" | "statusLines" | "cited" | "buttons">> & { handOff?: HandOffReason };

/** Tells the customer of an outcome in their language, with no model. Nobody is told who no longer speaks for them. */
export async function announce(
  tx: Tx,
  refund: Pick<Refund, "caseId" | "customerId">,
  word: (language: Language) => News,
): Promise<void> {
  let locked: Case | undefined = refund.caseId ? await lockCase(tx, refund.caseId) : undefined;
  if (!locked) return;
  const { handOff: reason, statusLines = [], ...parts } = word(locked.language);
  if (reason) {
    statusLines.push(handOffLine(await currentMerchant(tx), tx.now, reason, locked.language));
    locked = await handOff(tx, "system", locked, reason);
  }
  if ((await findPerson(tx, locked.personId))?.customerId !== refund.customerId) return;
  await tellCustomer(tx, locked, plainReply(locked.language, { ...parts, statusLines, personal: true }));
}
