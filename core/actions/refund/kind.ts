import { type Particulars, payoutStep } from "../../approvals/kind.ts";
import { taskOf } from "../../approvals/records.ts";
import { payerOf } from "../../connectors/choice.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { rulesInForce } from "../../policies/revisions/in-force.ts";
import { stopDispatch } from "../../shop/orders.ts";
import type { Order } from "../../shop/tables.ts";
import { changeKind } from "../changes/kind.ts";
import { isChange } from "../changes/records.ts";
import { earlierMinorOf, type OrderFacts, readFacts } from "../facts.ts";
import { creditStep, lastProviderOf } from "../giving.ts";
import type { Kind } from "../kind.ts";
import { isWithin } from "../units.ts";
import { alertIfDispatched, cancelsTheOrder } from "./cancellation.ts";
import { statusLine } from "./describe.ts";
import { describeRefund } from "./for-approvers.ts";
import type { Refund } from "./records.ts";
import { quoteAgain } from "./request.ts";

/** The refund of a claim is planned and shown as the claim that it is, and paid as any other. */
export const refundKind: Kind<Refund, Order> = {
  requests: changeKind.requests,
  recount: (refund, ...rest) => (isChange(refund) ? changeKind.recount(refund, ...rest) : []),
  published: ({ lines }) => ({ items: lines.map((line) => ({ ...line, variantId: null })) }),

  planAgain: (tx, order, refund) =>
    isChange(refund) ? changeKind.planAgain(tx, order, refund) : quoteAgain(tx, order, refund),

  async groundsNow(tx, order, refund) {
    if (isChange(refund)) return changeKind.groundsNow(tx, order, refund);
    const { timeZone } = await currentMerchant(tx);
    const [payer, revision] = await Promise.all([payerOf(tx, order), rulesInForce(tx, order.placedAt)]);
    const facts = await readFacts(tx, order, timeZone);
    return {
      facts: refund.kind === "exception" ? factsForException(facts, refund.facts) : facts,
      revisionId: refund.kind === "exception" ? null : (revision?.id ?? null),
      provider: lastProviderOf(refund, payer, cancelsTheOrder(refund)),
    };
  },

  describe: (tx, order, refund, language) =>
    isChange(refund) ? changeKind.describe(tx, order, refund, language) : describeRefund(tx, order, refund, language),
  statusLine,

  currentStep: (refund) => ({
    ...(taskOf(refund) === "pay"
      ? payoutStep(refund.provider, particularsOf(refund))
      : creditStep(refund, cancelsTheOrder(refund))),
    recordDone: cancelsTheOrder(refund) ? stopDispatch : undefined,
  }),

  handOffs: { expired: "refund_expired", review: "refund_review" },
  afterOrderChange: alertIfDispatched,
};

function particularsOf(refund: Refund): Particulars {
  const { kind, facts, lines, shippingMinor, creditMinor } = refund;
  // The step that credits has already taken the goods off the shop's books.
  const goods = creditMinor > 0 ? { units: [], shipping: false } : { units: lines, shipping: shippingMinor > 0 };
  const cancels = cancelsTheOrder(refund) ? "order" : kind === "cancellation" ? "units" : undefined;
  return { covers: { ...goods, cancels }, refundedBeforeMinor: earlierMinorOf(facts) };
}

/**
 * The order as an exception's digest sees it. No rule stands behind an exception, so neither goods coming back nor
 * the day of their arrival bears on it. A return that is taken back does, as does any other change.
 */
function factsForException(now: OrderFacts, proposed: OrderFacts): OrderFacts {
  const isStillThere = [now, proposed].every(({ status }) => status === "fulfilled" || status === "delivered");
  return {
    ...now,
    ...(isWithin(proposed.returned, now.returned) && { returned: proposed.returned }),
    ...(isStillThere && { status: proposed.status, deliveredOn: proposed.deliveredOn }),
  };
}
