import { type ActionKind, type Errand, payoutStep, type Step } from "../../approvals/kind.ts";
import { taskOf } from "../../approvals/records.ts";
import type { Instruction } from "../../connectors/provider.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import type { Address } from "../../shop/addresses/address.ts";
import { variantsByIds } from "../../shop/catalogue/lookups.ts";
import { isDispatched } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { addressIn } from "../address-change/plan.ts";
import { earlierMinorOf } from "../refund/quoting/quote.ts";
import { recordChange, recordDifference } from "./amend.ts";
import { changeStatusLine } from "./describe.ts";
import { describeChange } from "./for-approvers.ts";
import { changeShown, differenceShown } from "./in-shop.ts";
import { type Change, requestOf } from "./records.ts";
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
    return { ...payoutStep(change.provider), recordDone, shownIn: (order) => differenceShown(order, change) };
  }
  const { effect, executor } = change.facts;
  const units = effect.units.map(({ itemId, quantity, to }) => ({ itemId, quantity, variantId: to?.id ?? null }));
  const instruction = async ({ store, payout }: Errand): Promise<Instruction> => ({
    ...payout,
    change: { kind: change.actionKind, units },
    address: await newAddressOf(store, change),
    refundedBeforeMinor: earlierMinorOf(change.terms.inputs.order),
  });
  return {
    provider: executor,
    execute: async (errand) => errand.provider.send(await instruction(errand)),
    lookUp: async (errand) => errand.provider.lookUp(await instruction(errand)),
    shownIn: (order) => changeShown(order, change),
    obstacle: (tx, order) => obstacleTo(tx, order, change),
    recordDone: (tx, order) => recordChange(tx, order, change),
  };
}

async function newAddressOf(store: Store, change: Change): Promise<Address | undefined> {
  if (change.terms.asked !== "address_change") return undefined;
  const request = await store.within(change.merchantId, (tx) => requestOf(tx, change));
  return request?.kind === "address_change" ? addressIn(request) : undefined;
}

/** Days may pass while a sum owed is collected. */
async function obstacleTo(tx: Tx, order: Order, { terms, facts }: Change): Promise<string | undefined> {
  if (order.status === "cancelled") return "order_cancelled";
  if (isBeforeDispatch(terms.asked) && isDispatched(order)) return "order_dispatched";
  const ids = facts.effect.units.flatMap(({ to }) => to?.id ?? []);
  return (await variantsByIds(tx, ids)).some(({ available }) => !available) ? "sold_out" : undefined;
}
