import { receiptOf } from "../../approvals/records.ts";
import { type Variant, variantName } from "../../shop/catalogue/product.ts";
import type { Freight, OrderRequest } from "../../shop/order-request.ts";
import { addDays, type Day } from "../../values/dates.ts";
import { type Language, present } from "../../values/language.ts";
import { decimalPlaces, formatMoney } from "../../values/money.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import type { Priced } from "./plan.ts";
import type { NewOrder, NewOrderTerms, OrderLine } from "./records.ts";

type Goods = NewOrderTerms["goods"][number];

/** The day that lead times count from, and whether the reader may know how many there are. */
export interface Stocktaking {
  today: Day;
  showsStock: boolean;
}

export function goodsOf(variant: Variant): Goods {
  return { name: { en: variantName(variant, "en"), zh: variantName(variant, "zh") }, unit: variant.unit };
}

function describeLine(line: OrderLine, goods: Goods | undefined, currency: string, language: Language): string {
  const { variantId, quantity, unitMinor } = line;
  const [each, total] = [formatMoney(unitMinor, currency), formatMoney(unitMinor * quantity, currency)];
  const name = goods?.name[language] ?? variantId;
  return buyerWords[language].line({ name, variantId, unit: goods?.unit ?? null, quantity, each, total });
}

export function describeLines({ facts, terms, currency }: NewOrder, language: Language): string[] {
  return facts.lines.map((line, at) => describeLine(line, terms.goods[at], currency, language));
}

/** Nothing where there are enough, or the catalogue does not count them. */
export function describeShortage(
  variant: Variant,
  quantity: number,
  { today, showsStock }: Stocktaking,
  language: Language,
): string | false {
  const { stock, leadDays } = variant;
  const due = leadDays === null ? null : addDays(today, leadDays);
  return (
    stock !== null &&
    stock < quantity &&
    buyerWords[language].short(showsStock || stock === 0 ? stock : null, quantity, due)
  );
}

/** Each line with its stock, the total, and whatever is not as the buyer wrote it. */
export function describePriced(
  { lines, totalMinor, currency, unknown, freight, request }: Priced & { request: OrderRequest; freight?: Freight },
  seen: Stocktaking,
  language: Language,
): string[] {
  const words = buyerWords[language];
  const described = lines.map(({ variant, quantity, unitMinor }) => {
    const { id: variantId, stock, leadDays } = variant;
    const supply =
      describeShortage(variant, quantity, seen, language) ||
      (stock === null ? leadDays && words.leadTime(leadDays) : words.inStock);
    const line = describeLine({ variantId, quantity, unitMinor }, goodsOf(variant), currency, language);
    const stated = request.items.find((item) => item.variantId === variantId)?.statedPrice;
    const statedMinor = stated === undefined ? unitMinor : Math.round(stated * 10 ** decimalPlaces(currency));
    const differs = statedMinor !== unitMinor && words.notAsStated(formatMoney(statedMinor, currency));
    return `• ${present([line, differs, supply]).join(" · ")}`;
  });
  const leftOut = unknown.map(({ variantId, quantity }) => words.leftOut(variantId, quantity));
  return [...described, ...leftOut, describeTotal(totalMinor, freight, currency, language)];
}

export function describeTotal(
  minor: number,
  freight: Freight | undefined,
  currency: string,
  language: Language,
): string {
  const carriage = freight && { title: freight.title, amount: formatMoney(freight.amountMinor, currency) };
  return buyerWords[language].total(formatMoney(minor, currency), carriage);
}

export function orderStatusLine(action: NewOrder, language: Language): string {
  const { status, orderedMinor, currency, facts, payout } = action;
  const words = buyerWords[language];
  const what = words.named(formatMoney(orderedMinor, currency), facts.purchaseOrder);
  const receipt = status === "paid" && receiptOf(action);
  if (receipt) return words.placed(what, receipt.id, receipt.simulated);
  if (status === "paying" && payout?.paymentUrl) return words.awaitsPayment(what, payout.paymentUrl);
  if (status === "approved" || status === "paying" || status === "paid") return words.status.approved(what);
  return words.status[status === "waiting_return" ? "pending" : status](what);
}
