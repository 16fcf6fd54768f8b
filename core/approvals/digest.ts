import { createHash } from "node:crypto";
import { factsOf } from "../actions/refund/assessment.ts";
import type { OrderFacts } from "../actions/refund/quote.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import { rulesInForce } from "../policies/revisions/in-force.ts";
import type { Order } from "../shop/tables.ts";
import { refundsOnOrder } from "./records.ts";
import type { Proposal } from "./tables.ts";

type Action = Pick<Proposal, "lines" | "shippingMinor" | "amountMinor">;

/** The one exact action that an approval is of, and everything that it rested on. */
export function digestOf(
  order: Pick<Order, "merchantId" | "customerId" | "id" | "currency" | "paymentReference">,
  facts: OrderFacts,
  action: Action,
  revisionId: string | undefined,
  provider: string | null,
): string {
  const covered = [
    [order.merchantId, order.customerId, order.id, order.currency, order.paymentReference],
    [facts, action.lines, action.shippingMinor, action.amountMinor, revisionId, provider],
  ];
  return createHash("sha256").update(JSON.stringify(covered, sortKeys)).digest("hex");
}

// jsonb does not keep the order of keys.
function sortKeys(_key: string, value: unknown): unknown {
  const isRecord = value !== null && typeof value === "object" && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Whether the proposal still describes the locked order, under today's rules and provider. */
export async function stillHolds(tx: Tx, order: Order, proposal: Proposal): Promise<boolean> {
  const { timeZone, settings } = await currentMerchant(tx);
  const [refunds, revision] = await Promise.all([refundsOnOrder(tx, order.id), rulesInForce(tx, order.placedAt)]);
  return (
    proposal.digest ===
    digestOf(
      order,
      factsOf(order, refunds, timeZone),
      proposal,
      proposal.kind === "exception" ? undefined : revision?.id,
      settings.provider,
    )
  );
}
