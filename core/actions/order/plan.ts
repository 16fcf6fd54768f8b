import { actionsOfCase } from "../../approvals/records.ts";
import { membersOf } from "../../customers/companies/lookups.ts";
import type { Customer } from "../../customers/customers.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type InForce, rulesInForce } from "../../policies/revisions/in-force.ts";
import { type Address, addressKey, isSameAddress } from "../../shop/addresses/address.ts";
import { addressOf } from "../../shop/addresses/addresses.ts";
import { type PricedLine, pricesFor } from "../../shop/catalogue/prices.ts";
import { isOnSale, type Variant, variantName } from "../../shop/catalogue/product.ts";
import { variantsMatching } from "../../shop/catalogue/search.ts";
import { AMOUNT_MAX } from "../../shop/order.ts";
import type { Freight, OrderRequest, WantedLine } from "../../shop/order-request.ts";
import type { Order } from "../../shop/tables.ts";
import { sum } from "../../values/money.ts";
import { unstorableIn } from "../../values/storable.ts";
import type { OrderRefusal } from "../../wording/new-orders/buyers.ts";
import { addressIn, partsMissingFrom } from "../address-change/plan.ts";
import { tokenOf } from "../details.ts";
import type { Asker } from "../kind.ts";
import { addressesUsed } from "./addresses.ts";
import { amended, basketToday, LINES_MAX, patternFor, QUANTITY_MAX } from "./basket.ts";
import { isNewOrder, type NewOrder, type OrderLine, type SettledRequest } from "./records.ts";

const PURCHASE_ORDER_MAX = 100;

export type Buyer = Pick<Asker, "reader" | "caseId" | "trial">;

export interface Priced {
  lines: PricedLine[];
  totalMinor: number;
  currency: string;
  /** What matches no product. It is named, and left out. */
  unknown: WantedLine[];
  inShop: OrderRequest["inShop"];
}

export interface ReadyOrder extends Priced {
  outcome: "ready";
  request: SettledRequest;
  isNewAddress: boolean;
  freight: Freight | undefined;
  /** The order that it corrects, which gives way only while it is undecided. */
  earlier: NewOrder | undefined;
  revision: InForce;
  /** Names all that the buyer agrees to. */
  token: string;
}

/** Each comes with the request as far as it is settled, from which its buttons and its form go on. */
export type OrderPlan =
  | ReadyOrder
  | ({ request: OrderRequest } & (
      | { outcome: "turned_off" | "not_theirs" | "blank" }
      | { outcome: "refused"; refusal: OrderRefusal }
      | { outcome: "which_customer"; customers: Customer[] }
      | { outcome: "which_product"; words: string; matches: Variant[] }
      | ({ outcome: "which_address"; addresses: Address[] } & Priced)
      | ({ outcome: "quoted"; canOrder: boolean } & Priced)
    ));

/** Settles what is wanted, for whom and where, and prices it. It asks for one thing at a time, and writes nothing. */
export async function planOrder(tx: Tx, buyer: Buyer, asked: OrderRequest): Promise<OrderPlan> {
  const { reader } = buyer;
  const inForce = await rulesInForce(tx, tx.now, buyer.trial);
  const revision = inForce?.document.rules?.actions?.order ? inForce : null;
  if (!revision && !asked.isQuote) return { outcome: "turned_off", request: asked };

  const { like, ...rest } = asked;
  const pattern = like ? await patternFor(tx, reader, like) : undefined;
  if (like && !pattern) return refused(rest, { code: "no_such_order", written: like });
  let request = await startingFrom(tx, pattern, rest);
  if (request.items.length === 0)
    return asked.items.length > 0 ? refused(request, { code: "nothing" }) : { outcome: "blank", request };

  const customers = reader.customerId || !reader.sharedCompanyId ? [] : await membersOf(tx, reader.sharedCompanyId);
  const named = customers.find(({ id }) => customers.length === 1 || id === request.customerId);
  const customerId = reader.customerId ?? named?.id;
  if (!customerId)
    return customers.length > 0
      ? { outcome: "which_customer", request, customers }
      : { outcome: "not_theirs", request };
  request = { ...request, customerId };

  const priced = await price(tx, customerId, request);
  if ("outcome" in priced) return priced;
  if (asked.isQuote || !revision) return { outcome: "quoted", request, canOrder: revision !== null, ...priced };

  const purchaseOrder = request.purchaseOrder?.trim().replace(/\s+/g, " ") || undefined;
  if (purchaseOrder && (purchaseOrder.length > PURCHASE_ORDER_MAX || unstorableIn(purchaseOrder)))
    return refused({ ...request, purchaseOrder: undefined }, { code: "bad_purchase_order", most: PURCHASE_ORDER_MAX });

  const addresses = await addressesUsed(tx, reader);
  const wanted = request.address ?? (await addressesUsed(tx, { customerId, sharedCompanyId: null }))[0];
  if (!wanted) return { outcome: "which_address", request, addresses, ...priced };
  const address = addressIn({ address: wanted });
  if (!address) return refused({ ...request, address: undefined }, { code: "overlong_address" });
  // One that has served before is taken as the shop has it, gaps and all.
  const isNewAddress = !addresses.some((used) => isSameAddress(used, address));
  const missing = isNewAddress ? partsMissingFrom(address) : [];
  if (missing.length > 0) return refused(request, { code: "incomplete_address", missing });

  const earlier = request.replaces && buyer.caseId ? await latestOrderIn(tx, buyer.caseId) : undefined;
  const freight = priced.inShop?.address === tokenOf(addressKey(address)) ? priced.inShop.freight : undefined;
  const agreed = [customerId, linesOf(priced), priced.currency, purchaseOrder, addressKey(address), freight];
  const token = tokenOf([...agreed, earlier?.status === "pending" && earlier.id]);
  const settled = { ...request, customerId, purchaseOrder, address };
  return { outcome: "ready", request: settled, ...priced, isNewAddress, freight, earlier, revision, token };
}

function refused(request: OrderRequest, refusal: OrderRefusal): OrderPlan {
  return { outcome: "refused", request, refusal };
}

/** A purchase order's number is never carried over: each order has its own. */
async function startingFrom(tx: Tx, pattern: Order | undefined, request: OrderRequest): Promise<OrderRequest> {
  const items = amended(pattern ? await basketToday(tx, pattern) : [], request.items).filter(
    ({ quantity }) => quantity !== 0,
  );
  if (!pattern) return { ...request, items };
  const used = await addressOf(tx, pattern);
  const address = request.address ?? (used?.line1 ? used : undefined);
  return { ...request, items, address, customerId: request.customerId ?? pattern.customerId ?? undefined };
}

async function price(tx: Tx, customerId: string, request: OrderRequest): Promise<Priced | OrderPlan> {
  const { items } = request;
  if (items.length > LINES_MAX) return refused({ ...request, items: [] }, { code: "too_many_lines", most: LINES_MAX });
  if (items.some(({ quantity }) => !Number.isInteger(quantity) || quantity < 1 || quantity > QUANTITY_MAX))
    return refused(request, { code: "bad_quantity", most: QUANTITY_MAX });
  const storable = items.filter(({ variantId }) => !unstorableIn(variantId));
  if (storable.length < items.length)
    return refused({ ...request, items: storable }, { code: "unknown_product", words: "?" });
  const { lines, inShop } = await pricedLines(tx, customerId, request);
  const unknown = items.filter(({ variantId }) => lines.every(({ variant }) => variant.id !== variantId));
  for (const { variantId: words } of unknown) {
    const matches = await variantsMatching(tx, words);
    if (matches.length > 0) return { outcome: "which_product", request, words, matches };
  }
  if (lines.length === 0)
    return refused(request, { code: "unknown_product", words: unknown.map(({ variantId }) => variantId).join(", ") });
  const gone = lines.find(({ variant }) => !isOnSale(variant));
  if (gone)
    return refused(request, {
      code: "sold_out",
      name: { en: variantName(gone.variant, "en"), zh: variantName(gone.variant, "zh") },
    });
  const [currency = "", another] = new Set(lines.map(({ variant }) => variant.currency));
  if (another) return refused(request, { code: "mixed_currencies" });
  const totalMinor = sum(lines.map(({ quantity, unitMinor }) => quantity * unitMinor));
  return totalMinor > AMOUNT_MAX
    ? refused(request, { code: "too_dear" })
    : { lines, totalMinor, currency, unknown, inShop };
}

/** At a connected shop's prices if it has priced this very basket, and otherwise at ours. */
export async function pricedLines(
  tx: Tx,
  customerId: string,
  { items, inShop }: OrderRequest,
): Promise<Pick<Priced, "lines" | "inShop">> {
  const lines = await pricesFor(tx, customerId, items);
  if (inShop?.basket !== basketToken(customerId, { lines })) return { lines, inShop: undefined };
  return { lines: lines.map((line, at) => ({ ...line, unitMinor: inShop.unitMinors[at] ?? line.unitMinor })), inShop };
}

/** Our own prices are part of it, so that a sync which changes one voids the card. */
export function basketToken(customerId: string, priced: Pick<Priced, "lines">): string {
  return tokenOf([customerId, linesOf(priced), priced.lines.map(({ variant }) => variant.priceMinor)]);
}

export function linesOf({ lines }: Pick<Priced, "lines">): OrderLine[] {
  return lines.map(({ variant, quantity, unitMinor }) => ({ variantId: variant.id, quantity, unitMinor }));
}

async function latestOrderIn(tx: Tx, caseId: string): Promise<NewOrder | undefined> {
  const all = (await actionsOfCase(tx, caseId)).filter(isNewOrder);
  return all.find(({ status }) => ["pending", "approved", "paying", "paid"].includes(status));
}
