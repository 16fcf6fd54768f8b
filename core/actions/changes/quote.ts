import { isDeepStrictEqual } from "node:util";
import { rivalOf } from "../../approvals/proposals.ts";
import { type Action, actionsOnOrder } from "../../approvals/records.ts";
import { LIVE, UNDECIDED } from "../../approvals/tables.ts";
import { executorOf, payerOf } from "../../connectors/choice.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import type { ProviderName } from "../../merchants/settings.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type InForce, rulesInForce, type Trial } from "../../policies/revisions/in-force.ts";
import { changesIn } from "../../shop/ledger/entries.ts";
import { canGive } from "../../shop/ledger/standing.ts";
import { quantityOf } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { sumMinor } from "../../values/money.ts";
import { tokenOf } from "../details.ts";
import { type OrderFacts, worthOf } from "../facts.ts";
import { balanceIn } from "../units.ts";
import { kindOfChange } from "./list.ts";
import {
  type ChangeInputs,
  type ChangePlan,
  type Effect,
  givenBy,
  isEffect,
  leaveToStaff,
  NO_GOODS,
  refuse,
} from "./planning/plan.ts";
import { inputsFor, planChange } from "./planning/plan-change.ts";
import { paidFor } from "./planning/units.ts";
import { type Change, isChange, requestOf } from "./records.ts";
import { type ActionRequest, actionKindOf, ruleOf } from "./request.ts";

/** What a request would come to, for the order as it stands. */
export interface ActionQuote {
  merchant: Merchant;
  order: Order;
  request: ActionRequest;
  requestedAt: Date;
  revision: InForce | null;
  inputs: ChangeInputs;
  result: ChangePlan;
  /** Who changes the order, and who pays any money back. */
  executor: ProviderName;
  payer: ProviderName | null;
  /** Names what the customer is shown. A press counts only while it is still so. */
  token: string;
  /** This very request is already under way. */
  standing?: Change;
  /** The case's own undecided request of this kind, which this one corrects. */
  replaces?: Change;
}

export interface Asking {
  caseId: string | null;
  at: Date;
  trial?: Trial;
}

/** Writes nothing. The caller has established that whoever asks may see the order. */
export async function quoteAction(tx: Tx, order: Order, request: ActionRequest, asking: Asking): Promise<ActionQuote> {
  const onOrder = await actionsOnOrder(tx, order.id);
  const alone = await quoteAlone(tx, order, request, asking);
  const ofItsKind = onOrder.filter(isChange).filter(({ terms }) => terms.asked === request.kind);
  const live = ofItsKind.find(({ status }) => LIVE.includes(status));
  if (live && (await asksTheSame(tx, live, request))) return { ...alone, standing: live };
  if (!isEffect(alone.result)) return alone;

  const isCorrected = live?.caseId === asking.caseId && UNDECIDED.includes(live.status) && !live.setBy;
  const replaces = isCorrected ? live : undefined;
  const others = onOrder.filter((action) => action !== replaces);
  if (rivalOf(others, { actionKind: actionKindOf(request.kind), lines: alone.result.units }))
    return { ...alone, result: refuse({ code: "other_action" }) };
  if (await wasDeclined(tx, onOrder, request, alone.result))
    return { ...alone, result: leaveToStaff("rejected_before") };
  return { ...alone, replaces };
}

/** Without regard to other requests that are under way or were declined. */
export async function quoteAlone(
  tx: Tx,
  order: Order,
  request: ActionRequest,
  { at, trial }: Pick<Asking, "at" | "trial">,
): Promise<ActionQuote> {
  const [merchant, revision] = await Promise.all([currentMerchant(tx), rulesInForce(tx, order.placedAt, trial)]);
  const inputs = await inputsFor(tx, order, request, merchant, at);
  const plan = planChange(request, inputs, revision?.document.rules ?? null);
  const address = kindOfChange(request.kind).newAddress?.(request);
  const executor = await executorOf(tx, order, request.kind, address);
  // A shop's own admin pays a difference as part of the edit, so a refund of ours could be a second one.
  const payer = order.shop && request.kind !== "claim_refund" ? executor : await payerOf(tx, order);
  const effect = isEffect(plan) ? plan : NO_GOODS;
  const review =
    (!canSend(order, effect, inputs.order) && "beyond_what_is_left") ||
    (!canGive(order, worthOf(givenBy(effect))) && "amounts_unclear") ||
    (effect.refundMinor > 0 && !payer && "no_provider");
  const result = review ? leaveToStaff(review) : plan;
  // With the count, a button pressed again after its change is done does not change further units.
  const token = tokenOf([result, changesIn(order.ledger).length]);
  return { merchant, order, request, requestedAt: at, revision, inputs, result, executor, payer, token };
}

/** An exception or an outside refund may have paid for these very goods. More than it left takes an exception. */
function canSend(order: Order, { units, goodsMinor }: Effect, facts: OrderFacts): boolean {
  const sent = units.filter(({ to }) => to || goodsMinor > 0);
  const worthMinor = paidFor(sent, facts);
  // Units on their way carry the old ones' value, so they are part of what is left.
  const { lines } = balanceIn({ ...facts, earlier: facts.earlier.filter(({ inKind }) => !inKind) });
  // The lines leave out the shipping, but still hold what a change under way is giving back.
  return worthMinor <= sumMinor(lines) && canGive(order, worthMinor);
}

async function asksTheSame(tx: Tx, change: Change, request: ActionRequest): Promise<boolean> {
  return isDeepStrictEqual(await requestOf(tx, change), JSON.parse(JSON.stringify(request)));
}

/** Asking again must not get round an approver. Another address or variant is a new request; the same claim is not. */
async function wasDeclined(tx: Tx, onOrder: Action[], request: ActionRequest, { units }: Effect): Promise<boolean> {
  for (const change of onOrder.filter(isChange)) {
    const isOverruled = change.status === "rejected" || (change.loweredFromMinor && change.status !== "paid");
    if (!isOverruled || ruleOf(change.terms.asked) !== ruleOf(request.kind)) continue;
    const isSameClaim = "fault" in request && units.some(({ itemId }) => quantityOf(change.lines, itemId) > 0);
    if (isSameClaim || (await asksTheSame(tx, change, request))) return true;
  }
  return false;
}
