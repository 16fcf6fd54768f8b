import type { App } from "@slack/bolt";
import type { ModalView } from "@slack/web-api";
import { z } from "zod";
import { lowerAmount } from "../../core/actions/refund/staff-amounts.ts";
import { claimPayout, decide, settleByHand, whyUndecidable } from "../../core/actions/verbs.ts";
import { type Action, findAction } from "../../core/approvals/records.ts";
import { currentMerchant, type Merchant } from "../../core/merchants/merchants.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { REJECTION_REASONS } from "../../core/wording/actions.ts";
import { approvalWords, type DecisionRefusal } from "../../core/wording/staff/approvals.ts";
import { loweringModal, paymentModal, rejectionModal } from "../views/approval-card.ts";
import { type Act, type Aftermath, onPress, onSubmit } from "./handlers.ts";

export function listenToApprovers(app: App, store: Store): void {
  for (const family of ["refund", "action"]) {
    onPress(app, store, `${family}_approve`, async (tx, { slackId, id }) => {
      const tell = await refusalIn(tx, await decide(tx, slackId, id, { verdict: "approve" }));
      return tell ? { tell } : undefined;
    });
    onPress(app, store, `${family}_reject`, (tx, act) => openForApprover(tx, act, rejectionModal));
  }

  onPress(app, store, "refund_lower", (tx, act) => openForApprover(tx, act, loweringModal, "already_decided"));
  onSubmit(
    app,
    store,
    "refund_lowering",
    async (tx, { slackId, id }, { amount = "", reason = "" }) =>
      void (await lowerAmount(tx, slackId, id, amount, reason)),
  );

  onPress(app, store, "payout_claim", async (tx, { slackId, id }) => void (await claimPayout(tx, slackId, id)));
  onPress(app, store, "payout_record", async (tx, { id }) => {
    const action = await findAction(tx, id);
    return action && { open: paymentModal(await currentMerchant(tx), action) };
  });
  onSubmit(
    app,
    store,
    "payout_recording",
    async (tx, { slackId, id }, { reference = "" }) => void (await settleByHand(tx, slackId, id, reference)),
  );

  onSubmit(app, store, "refund_rejection", async (tx, { slackId, id }, values) => {
    const reason = z.enum(REJECTION_REASONS).optional().parse(values.reason);
    const outcome = await decide(tx, slackId, id, {
      verdict: "reject",
      reason,
      typedReason: values.typed_reason,
      internalNote: values.internal_note,
    });
    const refusal = await refusalIn(tx, outcome);
    return refusal ? { reason: refusal } : undefined;
  });
}

/** Spares someone the typing when their answer could only be refused. The verb checks again on submission. */
async function openForApprover(
  tx: Tx,
  { slackId, id }: Act,
  form: (merchant: Merchant, action: Action) => ModalView,
  despite?: DecisionRefusal,
): Promise<Aftermath> {
  const action = await findAction(tx, id);
  const refusal = action ? await whyUndecidable(tx, slackId, action, "reject") : "already_settled";
  const tell = refusal && refusal !== despite && (await refusalIn(tx, refusal));
  return tell ? { tell } : action && { open: form(await currentMerchant(tx), action) };
}

async function refusalIn(tx: Tx, outcome: string): Promise<string | undefined> {
  const refusals: Record<string, string> = approvalWords[(await currentMerchant(tx)).language].refusals;
  return refusals[outcome];
}
