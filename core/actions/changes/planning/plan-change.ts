import type { Merchant } from "../../../merchants/merchants.ts";
import type { Tx } from "../../../platform/db/store.ts";
import { kindsOn, type RefundRules } from "../../../policies/revisions/document.ts";
import { type PricedLine, pricesFor } from "../../../shop/catalogue/prices.ts";
import { variantName } from "../../../shop/catalogue/product.ts";
import { changesIn } from "../../../shop/ledger/entries.ts";
import { itemName } from "../../../shop/order.ts";
import type { Order } from "../../../shop/tables.ts";
import { dayOf } from "../../../values/dates.ts";
import { unstorableIn } from "../../../values/storable.ts";
import { readFacts } from "../../facts.ts";
import { kindOfChange } from "../list.ts";
import { type ActionRequest, ruleOf } from "../request.ts";
import { type ChangeInputs, type ChangePlan, leaveToStaff, type Stocked } from "./plan.ts";

export function planChange(request: ActionRequest, inputs: ChangeInputs, rules: RefundRules | null): ChangePlan {
  if (!rules || !kindsOn(rules).includes(ruleOf(request.kind))) return leaveToStaff("turned_off");
  if (inputs.order.obstacle === "disputed") return leaveToStaff("disputed");
  return kindOfChange(request.kind).plan(request, inputs, rules);
}

export async function inputsFor(
  tx: Tx,
  order: Order,
  request: ActionRequest,
  { timeZone, settings: { pricesIncludeTax } }: Merchant,
  at: Date,
): Promise<ChangeInputs> {
  const asked: { itemId: string; variantId?: string | null }[] = "items" in request ? request.items : [];
  const items = order.items.filter(({ id }) => asked.some(({ itemId }) => itemId === id));
  const ids = [...items, ...asked].flatMap(({ variantId }) => (variantId && !unstorableIn(variantId) ? variantId : []));
  // A swap keeps the quantity break that its whole line earned.
  const lines = [...new Set(ids)].map((variantId) => {
    const own = items.filter(
      (item) => item.variantId === variantId || asked.some((to) => to.itemId === item.id && to.variantId === variantId),
    );
    return { variantId, quantity: Math.max(1, ...own.map(({ quantity }) => quantity)) };
  });
  const stocked = (await pricesFor(tx, order.customerId, lines)).map(asStocked);
  const { invoice } = order;
  return {
    order: await readFacts(tx, order, timeZone),
    currency: order.currency,
    bought: items.map((item) => ({
      itemId: item.id,
      name: { en: itemName(item, "en"), zh: itemName(item, "zh") },
      variant: stocked.find(({ id }) => id === item.variantId) ?? null,
      formerly: formerLinesOf(order, item.id),
    })),
    ...(pricesIncludeTax !== null && { pricesIncludeTax }),
    wanted: stocked.filter(({ id }) => asked.some(({ variantId }) => variantId === id)),
    invoice: invoice && {
      number: invoice.number,
      issuedOn: invoice.issuedAt ? dayOf(invoice.issuedAt, timeZone) : null,
    },
    isAlreadySo: (await kindOfChange(request.kind).isAlreadySo?.(tx, order, request)) ?? false,
    requestedOn: dayOf(at, timeZone),
  };
}

/** Latest first. A line that was split off has its origin's id before a dot. */
function formerLinesOf({ ledger }: Order, itemId: string): ChangeInputs["bought"][number]["formerly"] {
  return changesIn(ledger)
    .filter(({ after }) => after.some(({ id }) => id === itemId))
    .flatMap(({ before }) => before.filter(({ id }) => id === itemId || itemId.startsWith(`${id}.`)))
    .map(({ variantId, quantity, paidMinor }) => ({ variantId, quantity, paidMinor }))
    .reverse();
}

function asStocked({ variant, unitMinor: priceMinor }: PricedLine): Stocked {
  const { id, productId, currency, available } = variant;
  const name = { en: variantName(variant, "en"), zh: variantName(variant, "zh") };
  return { id, productId, name, priceMinor, currency, available };
}
