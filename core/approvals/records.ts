import { asc, desc, eq, getTableColumns, type SQL } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import { type Decision, decisions, type Payout, type Proposal, payouts, proposals } from "./tables.ts";

/** A proposal with its payout, once it has one. */
export type Refund = Proposal & { payout: Payout | null };

/** Newest first. */
function selectRefunds(db: Pick<Tx, "select">, matching?: SQL) {
  return db
    .select({ ...getTableColumns(proposals), payout: payouts })
    .from(proposals)
    .leftJoin(payouts, eq(payouts.proposalId, proposals.id))
    .where(matching)
    .orderBy(desc(proposals.createdAt), desc(proposals.dueAt));
}

export async function readRefunds(
  tx: Tx,
  matching?: SQL,
  page?: { limit: number; offset?: number },
): Promise<Refund[]> {
  const query = selectRefunds(tx, matching);
  return page ? query.limit(page.limit).offset(page.offset ?? 0) : query;
}

const refundById = statement((db, id) => selectRefunds(db, eq(proposals.id, id)));
const refundsByOrder = statement((db, orderId) => selectRefunds(db, eq(proposals.orderId, orderId)));
const refundsByCase = statement((db, caseId) => selectRefunds(db, eq(proposals.caseId, caseId)));

export async function findRefund(tx: Tx, proposalId: string): Promise<Refund | undefined> {
  return (await refundById(tx, proposalId))[0];
}

export function refundsOnOrder(tx: Tx, orderId: string): Promise<Refund[]> {
  return refundsByOrder(tx, orderId);
}

export function refundsOfCase(tx: Tx, caseId: string): Promise<Refund[]> {
  return refundsByCase(tx, caseId);
}

export function refundsOfCustomer(tx: Tx, customerId: string, limit?: number): Promise<Refund[]> {
  return readRefunds(tx, eq(proposals.customerId, customerId), limit ? { limit } : undefined);
}

const decisionsByProposal = statement((db, proposalId) =>
  db.select().from(decisions).where(eq(decisions.proposalId, proposalId)).orderBy(asc(decisions.at)),
);

export function decisionsOn(tx: Tx, proposalId: string): Promise<Decision[]> {
  return decisionsByProposal(tx, proposalId);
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
