import { asc, desc, eq, type SQL } from "drizzle-orm";
import type { Tx } from "../db/store.ts";
import { type Decision, decisions, type Payout, type Proposal, payouts, proposals } from "./tables.ts";

/** A proposal with its payout, once it has one. */
export type Refund = Proposal & { payout: Payout | null };

/** Newest first. */
export async function readRefunds(
  tx: Tx,
  matching?: SQL,
  page?: { limit: number; offset?: number },
): Promise<Refund[]> {
  const query = tx
    .select()
    .from(proposals)
    .leftJoin(payouts, eq(payouts.proposalId, proposals.id))
    .where(matching)
    .orderBy(desc(proposals.createdAt), desc(proposals.dueAt))
    .$dynamic();
  const rows = await (page ? query.limit(page.limit).offset(page.offset ?? 0) : query);
  return rows.map((row) => ({ ...row.proposals, payout: row.payouts }));
}

export async function findRefund(tx: Tx, proposalId: string): Promise<Refund | undefined> {
  return (await readRefunds(tx, eq(proposals.id, proposalId)))[0];
}

export function refundsOnOrder(tx: Tx, orderId: string): Promise<Refund[]> {
  return readRefunds(tx, eq(proposals.orderId, orderId));
}

export function refundsOfCase(tx: Tx, caseId: string): Promise<Refund[]> {
  return readRefunds(tx, eq(proposals.caseId, caseId));
}

export function refundsOfCustomer(tx: Tx, customerId: string, limit?: number): Promise<Refund[]> {
  return readRefunds(tx, eq(proposals.customerId, customerId), limit ? { limit } : undefined);
}

export function decisionsOn(tx: Tx, proposalId: string): Promise<Decision[]> {
  return tx.select().from(decisions).where(eq(decisions.proposalId, proposalId)).orderBy(asc(decisions.at));
}

export function receiptOf({ payout }: Pick<Refund, "payout">): { id: string; simulated: boolean } | null {
  return payout?.status === "paid" && payout.receiptId
    ? { id: payout.receiptId, simulated: payout.provider === "simulated" }
    : null;
}

/** The shape in which the command line and the API give a refund. */
export function refundJson(refund: Refund): Record<string, unknown> {
  const { id, orderId: order, status, amountMinor: amount_minor, currency } = refund;
  return { id, order, status, amount_minor, currency, receipt: receiptOf(refund) };
}
