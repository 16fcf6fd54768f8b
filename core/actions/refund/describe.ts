import { receiptOf } from "../../approvals/records.ts";
import { passageSource, type Source } from "../../cases/outbox/notice.ts";
import { passagesExplaining } from "../../policies/search/passages.ts";
import { type ItemQuantity, itemName } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { joinList, type Language } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { refundWords } from "../../wording/refunds.ts";
import { returnWords } from "../../wording/returns.ts";
import type { Assessment } from "./quoting/assessment.ts";
import { earlierMinorOf, type Priced, restockingFeeOf, rulesBehind } from "./quoting/quote.ts";
import type { Refund } from "./records.ts";

export function describeItems(
  order: Order,
  entries: (Pick<ItemQuantity, "itemId"> & Partial<ItemQuantity>)[],
  language: Language,
): string {
  const named = entries.map(({ itemId, quantity }) => {
    const item = order.items.find(({ id }) => id === itemId);
    return `${item ? itemName(item, language) : itemId}${quantity ? ` × ${quantity}` : ""}`;
  });
  return joinList(named, language);
}

/** How an amount was reached, line by line. */
export function describeAmount(order: Order, offer: Priced, earlierMinor: number, language: Language): string[] {
  const words = refundWords[language];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  return [
    ...offer.lines.map((line) => words.line(describeItems(order, [line], language), money(line.amountMinor))),
    ...(restockingFeeOf(offer) > 0 ? [returnWords[language].fee(money(restockingFeeOf(offer)))] : []),
    ...(order.shippingMinor > 0
      ? [words.shipping(money(offer.shippingMinor || order.shippingMinor), offer.shippingMinor > 0)]
      : []),
    ...(earlierMinor > 0 ? [words.earlier(money(earlierMinor))] : []),
  ];
}

export function describeQuote(assessment: Assessment, language: Language): string[] {
  const { order, result } = assessment;
  const words = refundWords[language];
  const names = (itemIds: string[]): string =>
    describeItems(
      order,
      itemIds.map((itemId) => ({ itemId })),
      language,
    );
  if (result.outcome === "review") return [words.review(order.id, result.review)];
  if (result.outcome === "refused")
    return [words.refused(order.id, result.refusal, "itemIds" in result.refusal ? names(result.refusal.itemIds) : "")];
  const figures = { order: order.id, amount: formatMoney(result.amountMinor, order.currency), items: "" };
  return [
    words.eligible(figures, result.kind === "cancellation"),
    ...describeAmount(order, result, earlierMinorOf(assessment.inputs.facts), language),
    ...(result.excludedItemIds.length > 0 ? [words.leftOut(names(result.excludedItemIds))] : []),
    ...(result.outcome === "awaiting_return" ? [words.returnFirst] : []),
  ];
}

export function sourcesBehind({ revision, result }: Assessment, language: Language, timeZone: string): Source[] {
  return revision ? passagesExplaining(revision, rulesBehind(result), language, timeZone).map(passageSource) : [];
}

type Stated = Pick<Refund, "id" | "orderId" | "status" | "amountMinor" | "currency" | "lines" | "payout">;

/** The only sentence that states where a refund stands. It can say "paid" only from a receipt. */
export function statusLine(order: Order, refund: Stated, language: Language): string {
  const words = refundWords[language];
  const figures = {
    order: order.id,
    amount: formatMoney(refund.amountMinor, refund.currency),
    items: describeItems(order, refund.lines, language) || words.byException,
  };
  const receipt = receiptOf(refund);
  if (receipt) return words.paid(figures, receipt.id, receipt.simulated);
  return words.status[refund.status === "paid" ? "paying" : refund.status](figures);
}
