import { payoutStep, type Step } from "../../approvals/kind.ts";
import { readsAny } from "../../customers/companies/sharing.ts";
import type { OrderRequest } from "../../shop/order-request.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import type { Kind, Requests } from "../kind.ts";
import { joined } from "./basket.ts";
import { describeLines, orderStatusLine } from "./describe.ts";
import { describeOrder } from "./for-approvers.ts";
import { orderForm } from "./form.ts";
import { withShopPrices } from "./in-shop.ts";
import { orderPlacedBy, recordPlaced } from "./placed.ts";
import { type NewOrder, type SettledRequest, settledRequestOf } from "./records.ts";
import { authority, groundsNow, planAgain, quoteOrder } from "./submit.ts";
import { orderTools } from "./tools.ts";

const requests: Requests<OrderRequest> = {
  tools: orderTools,
  unlessOn: ({ isQuote }, on) => (isQuote || on.includes("order") ? undefined : "sales"),
  prepare: withShopPrices,
  quote: quoteOrder,
  form: async (tx, reader, request, language) => (readsAny(reader) ? orderForm(tx, reader, request, language) : null),
  join: joined,
  // An order from a button stands for itself alone. One from new words takes the place of all before it.
  isSameMatter: (one, other) => one.nth === undefined || one.nth === other.nth,
  label: ({ purchaseOrder, nth = 0 }, language) => purchaseOrder ?? `${buyerWords[language].kind} ${nth + 1}`,
  topic: () => ({ procedure: "order-status", intent: "human/order" }),
  showsPrices: true,
};

export const orderKind: Kind<NewOrder, null> = {
  authority,
  requests,
  recount: (action, request, language) => [
    ...describeLines(action, language),
    ...(request
      ? [
          Object.values((request as SettledRequest).address)
            .filter(Boolean)
            .join(", "),
        ]
      : []),
  ],
  published: ({ facts, orderedMinor }) => ({
    items: facts.lines.map((line) => ({ ...line, itemId: line.variantId })),
    order: { ...facts, totalMinor: orderedMinor },
  }),
  writes: { isTyped: ({ terms }) => terms.isNewAddress, orderOf: orderPlacedBy },
  planAgain: (tx, _none, outdated) => planAgain(tx, outdated),
  groundsNow: (tx, _none, action) => groundsNow(tx, action),
  describe: (tx, _none, action, language) => describeOrder(tx, action, language),
  statusLine: (_none, action, language) => orderStatusLine(action, language),
  currentStep: placing,
  handOffs: { expired: "action_expired", review: "action_review" },
};

/** Its one step, whose receipt is the new order's number. */
function placing(action: NewOrder): Step<null> {
  const { customerId, facts } = action;
  const units = facts.lines.map(({ variantId, quantity }) => ({ itemId: variantId, quantity, variantId }));
  const particulars = { change: { kind: "order", units }, sale: { ...facts, customerId } };
  return {
    ...payoutStep(facts.executor, particulars, async (tx) => (await settledRequestOf(tx, action))?.address),
    recordDone: (tx, _none, number) => recordPlaced(tx, action, number),
  };
}
