import { type ActionKind, payoutStep, type Step } from "../../approvals/kind.ts";
import { taskOf } from "../../approvals/records.ts";
import type { Tx } from "../../platform/db/store.ts";
import { variantsByIds } from "../../shop/catalogue/lookups.ts";
import { isDispatched } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { recordChange, recordDifference } from "./amend.ts";
import { changeStatusLine } from "./describe.ts";
import { describeChange } from "./for-approvers.ts";
import type { Change } from "./records.ts";
import { isBeforeDispatch } from "./request.ts";
import { groundsNow, planAgain } from "./submit.ts";

/** The kinds beside refunds differ in their plans, and run alike from there. */
export const changeKind: ActionKind<Change> = {
  planAgain,
  groundsNow,
  describe: describeChange,
  statusLine: (_order, change, language) => changeStatusLine(change, language),
  currentStep,
  handOffs: { expired: "action_expired", review: "action_review" },
};

/** A sum owed is collected before the change, and a difference goes back after it. */
function currentStep(change: Change): Step {
  const task = taskOf(change);
  if (task === "collect") return payoutStep("manual");
  if (task === "pay") {
    const recordDone: Step["recordDone"] = (tx, order, receiptId) => recordDifference(tx, order, change, receiptId);
    return { ...payoutStep(change.provider), recordDone };
  }
  const { effect, executor } = change.facts;
  const units = effect.units.map(({ itemId, quantity, to }) => ({ itemId, quantity, variantId: to?.id ?? null }));
  return {
    ...payoutStep(executor),
    execute: ({ provider, payout }) => provider.send({ ...payout, change: { kind: change.actionKind, units } }),
    obstacle: (tx, order) => obstacleTo(tx, order, change),
    recordDone: (tx, order) => recordChange(tx, order, change),
  };
}

/** Days may pass while a sum owed is collected. */
async function obstacleTo(tx: Tx, order: Order, { terms, facts }: Change): Promise<string | undefined> {
  if (order.status === "cancelled") return "order_cancelled";
  if (isBeforeDispatch(terms.asked) && isDispatched(order)) return "order_dispatched";
  const ids = facts.effect.units.flatMap(({ to }) => to?.id ?? []);
  return (await variantsByIds(tx, ids)).some(({ available }) => !available) ? "sold_out" : undefined;
}
