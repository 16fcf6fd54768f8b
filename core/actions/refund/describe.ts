import { type Action, receiptOf } from "../../approvals/records.ts";
import type { Source } from "../../cases/outbox/notice.ts";
import { describeItems } from "../../shop/describe-items.ts";
import { standing } from "../../shop/ledger/standing.ts";
import { isDispatched } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { joinSentences, type Language, present } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { creditWords } from "../../wording/credits.ts";
import { orderWords } from "../../wording/orders.ts";
import { refundWords } from "../../wording/refunds.ts";
import { returnWords } from "../../wording/returns.ts";
import { earlierMinorOf, type Given, isOnlyCredit, type OrderFacts } from "../facts.ts";
import { creditMade } from "../giving.ts";
import { sourcesFor } from "../news.ts";
import { type Assessment, type QuoteRecord, recordOf } from "./quoting/assessment.ts";
import { isOffer, type Priced, restockingFeeOf, rulesBehind } from "./quoting/quote.ts";

type RefundStage = "requested" | "approved" | "paid" | "credited" | "declined";
export type QuoteSource = Source & { kind: "quote"; orderId: string; record: QuoteRecord; ruleIds: string[] };
export type RefundsSource = Source & { kind: "refunds"; orderId: string | null; shows: Record<RefundStage, boolean> };

export function namesOf(order: Order, itemIds: string[], language: Language): string {
  const entries = itemIds.map((itemId) => ({ itemId }));
  return describeItems(order, entries, language);
}

/** How an amount was reached, line by line. */
export function describeAmount(order: Order, offer: Priced, facts: OrderFacts, language: Language): string[] {
  const words = refundWords[language];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  return present([
    ...offer.lines.map((line) => words.line(describeItems(order, [line], language), money(line.amountMinor))),
    restockingFeeOf(offer) && returnWords[language].fee(money(restockingFeeOf(offer))),
    order.shippingMinor && words.shipping(money(offer.shippingMinor || order.shippingMinor), offer.shippingMinor > 0),
    earlierMinorOf(facts) && words.earlier(money(earlierMinorOf(facts))),
  ]);
}

export function describeQuote({ order, result, inputs }: Assessment, language: Language): string[] {
  const words = refundWords[language];
  if (result.outcome === "review") return [words.review(order.id, result.review)];
  if (result.outcome === "refused") {
    const itemIds = "itemIds" in result.refusal ? result.refusal.itemIds : [];
    return [words.refused(order.id, result.refusal, namesOf(order, itemIds, language))];
  }
  const figures = { order: order.id, amount: formatMoney(result.amountMinor, order.currency), items: "" };
  return present([
    result.creditMinor && creditWords[language].eligible(order.id, formatMoney(result.creditMinor, order.currency)),
    result.amountMinor && words.eligible(figures, !isDispatched(order)),
    result.kind === "cancellation" && isDispatched(order) && words.cancelsTheRest,
    ...describeAmount(order, result, inputs.facts, language),
    result.excludedItemIds.length && words.leftOut(namesOf(order, result.excludedItemIds, language)),
    result.outcome === "awaiting_return" && words.returnFirst,
  ]);
}

/** A quote as something to cite, with the `rules` that it turned on. One for a part of the order is named by it. */
export function quoteSource(assessment: Assessment, rules: Source[], language: Language): QuoteSource {
  const { order, result, inputs } = assessment;
  const lastDay = "lastDay" in result && result.lastDay && refundWords[language].requestBy(result.lastDay);
  const lines = present([...describeQuote(assessment, language), lastDay]);
  const title = orderWords[language].titles[isOffer(result) && isOnlyCredit(result) ? "credit" : "quote"](order.id);
  const part = inputs.wanted?.map(({ itemId, quantity }) => `${itemId}*${quantity}`).sort();
  const id = part ? `quote:${order.id}#${part.join("+")}` : `quote:${order.id}`;
  const ruleIds = rules.map((rule) => rule.id);
  return { kind: "quote", id, title, lines, orderId: order.id, record: recordOf(assessment), ruleIds };
}

export function requestLabel(given: Given, language: Language): string {
  return buttonWords[language][isOnlyCredit(given) ? "requestCredit" : "requestRefund"];
}

export function sourcesBehind({ revision, result }: Assessment, language: Language, timeZone: string): Source[] {
  return sourcesFor(revision, rulesBehind(result), language, timeZone);
}

/** An order's latest refund, those that were paid, and the shop's own. With no order, the word that there are none. */
export function refundsSource(order: Order | null, refunds: Action[], language: Language): RefundsSource {
  const [words, orderId] = [refundWords[language], order?.id ?? null];
  const current = refunds.filter(({ status }, position) => position === 0 || status === "paid");
  const { outsideRefunds: outside = [], outsideCredits = [], owedMinor, collectedMinor } = order ? standing(order) : {};
  const lines = order
    ? [
        ...current.map((refund) => statusLine(order, refund, language)),
        ...outside.map(({ amountMinor }) => words.reportedByShop(order.id, formatMoney(amountMinor, order.currency))),
      ]
    : [];
  // What is still owed would be credited before any money went back.
  const none = orderId && owedMinor ? creditWords[language].none(orderId, !!collectedMinor) : words.none(orderId);
  const has = (...statuses: string[]): boolean => current.some(({ status }) => statuses.includes(status));
  const shows = {
    requested: current.length > 0,
    declined: has("rejected"),
    approved: has("approved", "paying", "paid"),
    paid: current.some(({ status, amountMinor }) => status === "paid" && amountMinor > 0) || outside.length > 0,
    credited: has("paid") || outside.length > 0 || outsideCredits.length > 0,
  };
  const [id, title] = [`refunds:${orderId ?? "none"}`, orderWords[language].titles.refunds(orderId ?? "")];
  return { kind: "refunds", id, title, lines: lines.length > 0 ? lines : [none], orderId, shows };
}

/** The only sentences that state where a refund stands. They can say "paid" or "credited" only from a receipt. */
export function statusLine(order: Order, refund: Action, language: Language): string {
  const words = refundWords[language];
  const money = (minor: number): string => formatMoney(minor, refund.currency);
  const items = describeItems(order, refund.lines, language);
  const figures = { order: order.id, amount: money(refund.amountMinor), items: items || words.byException };
  const status = refund.status === "paid" ? "paying" : refund.status;
  if (status === "waiting_return") return words.status[status](figures);
  const receipt = refund.status === "paid" && receiptOf(refund);
  const remaining = standing(order).lines.flatMap(({ item, quantity }) =>
    quantity ? { itemId: item.id, quantity } : [],
  );
  const credit = creditWords[language].status[status](order.id, money(refund.creditMinor));
  const sentences = present([
    refund.creditMinor && (creditMade(order, refund, language) ?? credit),
    refund.amountMinor &&
      (receipt ? words.paid(figures, receipt.id, receipt.simulated) : words.status[status](figures)),
    refund.kind === "cancellation" && receipt && words.cancelled(items, describeItems(order, remaining, language)),
  ]);
  return joinSentences(sentences, language);
}
