import { type ActionKind, type Particulars, payoutStep } from "../../approvals/kind.ts";
import { payerOf } from "../../connectors/choice.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { rulesInForce } from "../../policies/revisions/in-force.ts";
import { stopDispatch } from "../../shop/orders.ts";
import { changeKind } from "../changes/kind.ts";
import { isChange } from "../changes/records.ts";
import { alertIfDispatched, cancelsTheOrder } from "./cancellation.ts";
import { statusLine } from "./describe.ts";
import { factsForException } from "./exception-facts.ts";
import { describeForApprovers } from "./for-approvers.ts";
import { factsOf } from "./quoting/assessment.ts";
import { earlierMinorOf } from "./quoting/quote.ts";
import { type Refund, refundsOnOrder } from "./records.ts";
import { quoteAgain } from "./request.ts";

/** The refund of a claim is planned and shown as the claim that it is, and paid as any other. */
export const refundKind: ActionKind<Refund> = {
  planAgain: (tx, order, refund) =>
    isChange(refund) ? changeKind.planAgain(tx, order, refund) : quoteAgain(tx, order, refund),

  async groundsNow(tx, order, refund) {
    if (isChange(refund)) return changeKind.groundsNow(tx, order, refund);
    const { timeZone } = await currentMerchant(tx);
    const [refunds, revision] = await Promise.all([refundsOnOrder(tx, order.id), rulesInForce(tx, order.placedAt)]);
    const facts = factsOf(order, refunds, timeZone);
    return {
      facts: refund.kind === "exception" ? factsForException(facts, refund.facts) : facts,
      revisionId: refund.kind === "exception" ? null : (revision?.id ?? null),
      provider: await payerOf(tx, order),
    };
  },

  describe: (tx, order, refund, language) =>
    isChange(refund)
      ? changeKind.describe(tx, order, refund, language)
      : describeForApprovers(tx, order, refund, language),
  statusLine,

  currentStep: (refund) => ({
    ...payoutStep(refund.provider, particularsOf(refund)),
    recordDone: cancelsTheOrder(refund) ? stopDispatch : undefined,
  }),

  handOffs: { expired: "refund_expired", review: "refund_review" },
  afterOrderChange: alertIfDispatched,
};

function particularsOf(refund: Refund): Particulars {
  const cancels = cancelsTheOrder(refund) ? "order" : refund.kind === "cancellation" ? "units" : undefined;
  return {
    covers: { units: refund.lines, shipping: refund.shippingMinor > 0, cancels },
    refundedBeforeMinor: earlierMinorOf(refund.facts),
  };
}
