import { and, eq, gt, gte, inArray, isNull, lt, or, type SQL } from "drizzle-orm";
import { type Action, readActions } from "../approvals/records.ts";
import { payouts, proposals } from "../approvals/tables.ts";
import type { Tx } from "../platform/db/store.ts";

export const STATEMENT_LISTS = ["paid", "approved_unpaid", "failed"] as const;
export type StatementList = (typeof STATEMENT_LISTS)[number];

export type StatementLine = Action & { list: StatementList };

/**
 * The money of every kind of action: what was paid in a period, what was approved but unpaid at its end, and what
 * failed in it. Each oldest first. A step that moves no money is no payment, though its receipt is kept as one.
 */
export async function statementOf(tx: Tx, start: Date, end: Date): Promise<StatementLine[]> {
  const { status, decidedAt } = proposals;
  const matching: Record<StatementList, SQL | undefined> = {
    paid: and(eq(status, "paid"), gte(payouts.paidAt, start), lt(payouts.paidAt, end)),
    approved_unpaid: and(
      inArray(status, ["approved", "paying", "paid"]),
      or(isNull(payouts.paidAt), gte(payouts.paidAt, end), eq(payouts.amountMinor, 0)),
      lt(decidedAt, end),
    ),
    failed: and(eq(status, "failed"), gte(decidedAt, start), lt(decidedAt, end)),
  };
  const lists = STATEMENT_LISTS.map(async (list) => {
    const actions = await readActions(tx, and(gt(proposals.amountMinor, 0), matching[list]));
    return actions.reverse().map((action) => ({ ...action, list }));
  });
  return (await Promise.all(lists)).flat();
}

export interface StatementTotal {
  list: StatementList;
  currency: string;
  simulated: boolean;
  count: number;
  amountMinor: number;
  taxMinor: number;
}

/** Currencies are never added together, nor simulated money to real. */
export function totalsOf(lines: StatementLine[]): StatementTotal[] {
  const totals = new Map<string, StatementTotal>();
  for (const { list, currency, provider, amountMinor, taxMinor } of lines) {
    const simulated = provider === "simulated";
    const key = [list, currency, simulated].join();
    const total = totals.get(key) ?? { list, currency, simulated, count: 0, amountMinor: 0, taxMinor: 0 };
    total.count += 1;
    total.amountMinor += amountMinor;
    total.taxMinor += taxMinor;
    totals.set(key, total);
  }
  return [...totals.values()];
}

export async function firstProposedAt(tx: Tx): Promise<Date | undefined> {
  const [first] = await tx.select({ at: proposals.createdAt }).from(proposals).orderBy(proposals.createdAt).limit(1);
  return first?.at;
}
