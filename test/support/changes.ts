import { submitAction } from "../../core/actions/changes/submit.ts";
import { claimPayout, settleByHand } from "../../core/actions/verbs.ts";
import { findAction } from "../../core/approvals/records.ts";
import { openCase } from "../../core/cases/cases.ts";
import { speakerFor } from "../../core/customers/people.ts";
import { startDraft } from "../../core/policies/revisions/drafts.ts";
import { rulesInForce } from "../../core/policies/revisions/in-force.ts";
import { publish } from "../../core/policies/revisions/publication.ts";
import { productSchema } from "../../core/shop/catalogue/product.ts";
import { saveProducts } from "../../core/shop/catalogue/save.ts";
import { findOrder } from "../../core/shop/lookups.ts";
import { DAY_MS } from "../../core/values/dates.ts";
import { approveAs, payOut } from "./refunds.ts";

export const NEW_ADDRESS = {
  name: "Ada Quill",
  line1: "7 Lantern Lane",
  city: "Suzhou",
  region: "Jiangsu",
  postcode: "215000",
  country: "China",
};

const PRICES = { RED: 10_000, BLUE: 10_000, SMALL: 8000, LARGE: 13_000, GOLD: 10_000 };

/** A mug in five variants, of which those named are sold out, and a plate. */
export function stockMugs(tx, soldOut = ["GOLD"], prices = {}) {
  const variants = Object.entries({ ...PRICES, ...prices }).map(([id, priceMinor]) => ({
    id,
    priceMinor,
    options: [{ name: "Form", value: id.toLowerCase() }],
    available: !soldOut.includes(id),
  }));
  const plate = { id: "plate", name: "Plate", variants: [{ id: "PLATE", priceMinor: 5000 }] };
  const products = [{ id: "mug", name: "Mug", nameZh: "马克杯", variants }, plate];
  return saveProducts(tx, "cli", productSchema.array().parse(products));
}

/** Three red mugs and a plate, not yet dispatched unless it was delivered some days ago. */
export function mugOrder(id, deliveredDaysAgo = undefined, customerId = "lin") {
  const ago = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
  const placedAt = ago((deliveredDaysAgo ?? 0) + 1);
  return {
    id,
    customerId,
    currency: "CNY",
    placedAt,
    status: deliveredDaysAgo === undefined ? "paid" : "delivered",
    deliveredAt: deliveredDaysAgo === undefined ? null : ago(deliveredDaysAgo),
    items: [
      { id: "mug", name: "Mug (red)", variantId: "RED", quantity: 3, paidMinor: 30_000 },
      { id: "plate", name: "Plate", variantId: "PLATE", quantity: 1, paidMinor: 5000 },
    ],
    invoice: { number: `INV-${id}`, issuedAt: placedAt, title: "Lin", amountMinor: 35_000 },
    address: { ...NEW_ADDRESS, line1: "1 Old Street" },
  };
}

export const mugs = (quantity, variantId = undefined) => [{ itemId: "mug", quantity, variantId }];

/** Sends a request as a customer who has confirmed it, in a case of its own unless one is named. */
export function confirm(shop, request, { caseId = undefined } = {}) {
  return shop.within(async (tx) => {
    const { customerId } = await findOrder(tx, request.orderId);
    const id = caseId ?? (await openCase(tx, (await speakerFor(tx, { customerId })).id)).id;
    return submitAction(tx, "agent", request, { customerId, caseId: id, at: tx.now });
  });
}

export const actionNow = (shop, { id }) => shop.within((tx) => findAction(tx, id));

export async function doByHand(shop, { id }, reference) {
  await shop.within((tx) => claimPayout(tx, "UAPPROVER1", id));
  await shop.within((tx) => settleByHand(tx, "UAPPROVER1", id, reference));
}

/** Confirms, approves and runs both steps that an action can have. */
export async function seeThrough(shop, request) {
  const { proposal } = await confirm(shop, request);
  await approveAs(shop, "UAPPROVER1", proposal);
  for (const _step of [0, 1]) await payOut(shop, proposal);
  return actionNow(shop, proposal);
}

export const shopLedger = async ({ owner }) => [
  ...(await owner`select order_id, kind, units from simulated_shop_ledger order by at`),
];

export async function publishRules(tx, changes) {
  const { policyId, document } = await rulesInForce(tx, tx.now);
  const draft = await startDraft(tx, "cli", policyId, { ...document, rules: { ...document.rules, ...changes } });
  await publish(tx, "cli", draft, { forEarlierOrders: true });
}
