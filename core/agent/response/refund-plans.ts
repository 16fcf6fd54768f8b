import { assess } from "../../actions/refund/assessment.ts";
import { type Plan, planRequest } from "../../approvals/proposals.ts";
import { type Refund, refundsOfCase, refundsOnOrder } from "../../approvals/records.ts";
import { UNDECIDED } from "../../approvals/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder, lockOrder } from "../../shop/lookups.ts";
import type { Intention } from "../intention.ts";
import type { Request } from "../request.ts";

export async function planRefunds(
  tx: Tx,
  { merchant, person, askedAt, trial }: Request,
  { refunds = [] }: Intention,
  caseId: string | null,
): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const { orderId, items } of refunds.toSorted((a, b) => a.orderId.localeCompare(b.orderId))) {
    const order = caseId ? await lockOrder(tx, orderId) : await findOrder(tx, orderId);
    if (order?.customerId !== person.customerId) throw new Error("The order changed hands during the request");
    plans.push(planRequest(merchant, await assess(tx, order, { wanted: items, at: askedAt, trial }), caseId, tx.now));
  }
  return plans;
}

export async function lastUndecided(tx: Tx, caseId: string, plans: Plan[]): Promise<Refund | undefined> {
  const [last] = (await refundsOfCase(tx, caseId)).filter(({ status, setBy }) => UNDECIDED.includes(status) && !setBy);
  if (!last || plans.some(({ assessment }) => assessment.order.id === last.orderId)) return undefined;
  await lockOrder(tx, last.orderId);
  return (await refundsOnOrder(tx, last.orderId)).find(
    ({ id, status }) => id === last.id && UNDECIDED.includes(status),
  );
}
