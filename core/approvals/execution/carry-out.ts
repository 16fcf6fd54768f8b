import { eq } from "drizzle-orm";
import { SHOP } from "../../connectors/order-shop.ts";
import type { PayoutOutcome, Provider, Providers } from "../../connectors/provider.ts";
import { audit } from "../../merchants/audit.ts";
import { addRowIfNew } from "../../platform/db/statements.ts";
import { only, type Store, type Tx } from "../../platform/db/store.ts";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import type { OutsideRefund } from "../../shop/order.ts";
import { noteOutsideRefunds } from "../../shop/orders.ts";
import type { Order } from "../../shop/tables.ts";
import { later } from "../../values/dates.ts";
import { whyUnfit } from "../decisions.ts";
import type { Kinds, Step, StepCall } from "../kind.ts";
import { confirmOrReplan, replan } from "../recheck.ts";
import { decisionsOn } from "../records.ts";
import { amountOfStep, type Payout, payouts } from "../tables.ts";
import { type Locked, lockAction, moveTo } from "../transitions.ts";
import { awaitStaff } from "./by-staff.ts";
import { confirmingAsker, type LocatePerson } from "./confirm-asker.ts";
import { settle, settleIfShown } from "./settlement.ts";

interface OpenStep {
  step: Step<Order | null>;
  payout: Payout;
}

type BegunStep = OpenStep & { provider: Provider };

interface Parts {
  kinds: Kinds;
  store: Store;
  providers: Providers;
}

/** Takes an approved action's next step, or finds out what became of it. Safe to run any number of times. */
export async function carryOut(
  kinds: Kinds,
  store: Store,
  providers: Providers,
  merchantId: string,
  proposalId: string,
  locate?: LocatePerson,
): Promise<void> {
  const parts = { kinds, store, providers };
  let { first, begun } = await store.within(merchantId, async (tx) => {
    const [locked, confirmAsker] = await Promise.all([
      lockAction(kinds, tx, proposalId),
      locate && confirmingAsker(kinds, store, tx, locate, proposalId),
    ]);
    const catchUp = locked && (await catchingUp(parts, tx, locked));
    return confirmAsker || catchUp
      ? { first: { confirmAsker, catchUp, order: locked?.order } }
      : { begun: await beginStep(parts, tx, locked) };
  });
  if (first) {
    const { confirmAsker, catchUp, order } = first;
    if (confirmAsker && !(await confirmAsker())) return;
    const outside = catchUp ? await catchUp() : [];
    // The minute checks ask again, and approvers are reminded after an hour.
    if (!outside) return log.warn({ merchantId, proposalId }, "waiting for the shop");
    begun = await store.within(merchantId, async (tx) => {
      if (order && outside.length > 0) await noteOutsideRefunds(tx, order.id, outside);
      return beginStep(parts, tx, await lockAction(kinds, tx, proposalId));
    });
  }
  if (begun) await finishStep(parts, begun);
}

/**
 * What has happened in the shop or the provider's dashboard changes the order, and so voids a proposal before it
 * begins. The question gives refunds that are still to be noted, or null if it went unanswered.
 */
async function catchingUp(
  { providers }: Parts,
  tx: Tx,
  { order, action }: Locked,
): Promise<(() => Promise<OutsideRefund[] | null>) | null> {
  if (!order) return null;
  const beginsStep = !action.payout && (action.status === "approved" || action.status === "paying");
  if (order.shop && beginsStep)
    return async () => ((await providers[SHOP].readAgain(order.merchantId, order.id)) ? [] : null);
  if (action.status !== "approved" || !providers[action.provider].outsideRefunds) return null;
  const provider = await readied(tx, providers[action.provider]);
  return async () => (await provider.outsideRefunds?.(order)) ?? [];
}

async function readied(tx: Tx, provider: Provider): Promise<Provider> {
  return (await provider.readyIn?.(tx)) ?? provider;
}

async function beginStep({ providers }: Parts, tx: Tx, locked: Locked | null): Promise<BegunStep | null> {
  const begun = locked && (await openStep(tx, providers, locked));
  return begun && { ...begun, provider: await readied(tx, providers[begun.payout.provider]) };
}

async function finishStep({ kinds, store }: Parts, { step, payout, provider }: BegunStep): Promise<void> {
  const { merchantId, proposalId } = payout;
  const outcome = await lookUpOrSend(step, { store, provider, payout }).catch((error: unknown): PayoutOutcome => {
    // Whoever told us to look at a finished action again must not be forgotten, so this job is retried.
    if (payout.status === "paid") throw error;
    log.warn({ merchantId, payoutId: payout.id, code: errorCode(error) }, "payout outcome unknown");
    return { status: "unknown" };
  });
  await store.within(merchantId, async (tx) => {
    const locked = await lockAction(kinds, tx, proposalId);
    // A second worker may have finished this step meanwhile, and its outcome is not the next step's.
    if (locked?.action.payout?.id === payout.id) await settle(tx, "system", locked, outcome);
  });
}

/** Key, parameters and deadline are committed before anything is sent. Null when there is nobody to call. */
async function openStep(tx: Tx, providers: Providers, locked: Locked): Promise<OpenStep | null> {
  const { kind, order, action } = locked;
  const step = kind.currentStep(action);
  if (action.payout) {
    if (action.payout.provider === "manual" || action.payout.status === "failed") return null;
    const counted = tx.update(payouts).set({ sends: action.payout.sends + 1 });
    return { step, payout: only(await counted.where(eq(payouts.id, action.payout.id)).returning()) };
  }
  // Once its first step is done, nothing voids an action: the rest must follow.
  const isUnderWay = action.status === "paying" && action.step > 0;
  if (!isUnderWay && !(action.status === "approved" && (await approvalStands(tx, locked)))) return null;

  const sent = { provider: step.provider, amountMinor: amountOfStep(action, action.step), currency: action.currency };
  const payout = only(
    await addRowIfNew(tx, payouts, {
      ...sent,
      proposalId: action.id,
      step: action.step,
      orderId: action.orderId,
      paymentReference: order?.paymentReference ?? null,
      sendBy: later(tx.now, providers[step.provider].resendWindowMs),
      status: "pending",
      sends: 1,
      createdAt: tx.now,
    }),
  );
  const [paying] = await Promise.all([
    moveTo(tx, { ...action, payout }, "paying"),
    audit(tx, "system", "payout.created", action.id, sent),
  ]);
  if (await settleIfShown(tx, { ...locked, action: paying })) return null;
  const code = isUnderWay ? await step.obstacle?.(tx, order) : undefined;
  if (code) await settle(tx, "system", { ...locked, action: paying }, { status: "failed", code });
  else if (step.provider !== "manual") return { step, payout };
  else await awaitStaff(tx, { ...locked, action: paying });
  return null;
}

/** The digest and every approver's right, checked once more. A proposal that fails is planned again. */
async function approvalStands(tx: Tx, locked: Locked): Promise<boolean> {
  const [approvals, stands] = await Promise.all([decisionsOn(tx, locked.action.id), confirmOrReplan(tx, locked)]);
  if (!stands) return false;
  for (const { approverId } of approvals) {
    if (!(await whyUnfit(tx, approverId, locked, "approve"))) continue;
    await replan(tx, locked, "approver_lost_right");
    return false;
  }
  return true;
}

async function lookUpOrSend(step: OpenStep["step"], call: StepCall): Promise<PayoutOutcome> {
  const { payout, store } = call;
  // An earlier send may have succeeded unrecorded, so ask before sending again.
  const known = payout.sends > 1 ? await step.lookUp(call) : null;
  if (known) return known;
  // Past the deadline the provider may have forgotten the key, and a resend could pay twice.
  return payout.status !== "paid" && store.clock() < payout.sendBy ? step.execute(call) : { status: "unknown" };
}
