import { inArray } from "drizzle-orm";
import { proposals } from "../../approvals/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { sum } from "../../values/money.ts";
import type { Succession } from "../../wording/payouts.ts";
import { type Refund, readRefunds } from "./records.ts";

/** A proposal is never changed, so a request goes on by voiding one and making another at the same instant. */
export interface Successor {
  id: string;
  why: Succession;
}

export type Followed = Refund & { successor: Successor | undefined };

export async function withSuccessors(tx: Tx, refunds: Refund[]): Promise<Followed[]> {
  const orderIds = refunds.filter(({ status }) => status === "voided").map(({ orderId }) => orderId);
  const others = orderIds.length > 0 ? await readRefunds(tx, inArray(proposals.orderId, orderIds)) : [];
  return refunds.map((refund) => ({ ...refund, successor: successorOf(refund, others) }));
}

function successorOf(refund: Refund, others: Refund[]): Successor | undefined {
  if (refund.status !== "voided") return undefined;
  const next = others.find(
    ({ id, orderId, createdAt }) =>
      id !== refund.id && orderId === refund.orderId && Number(createdAt) === Number(refund.decidedAt),
  );
  if (!next) return undefined;
  if (next.loweredFromMinor) return { id: next.id, why: "lowered" };
  return { id: next.id, why: unitsBack(next) > unitsBack(refund) ? "returned" : "replaced" };
}

function unitsBack({ facts }: Refund): number {
  return sum(facts.returned.map(({ quantity }) => quantity));
}
