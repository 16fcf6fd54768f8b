import { isDeepStrictEqual } from "node:util";
import { factsOf, isOnlyCredit } from "../../actions/facts.ts";
import { describeQuote, sourcesBehind, statusLine } from "../../actions/refund/describe.ts";
import { type Assessment, type QuoteRecord, recordOf } from "../../actions/refund/quoting/assessment.ts";
import { isOffer } from "../../actions/refund/quoting/quote.ts";
import { unitsLeft } from "../../actions/units.ts";
import { passageSource, type Source } from "../../cases/outbox/notice.ts";
import type { Hit } from "../../policies/search/search.ts";
import type { Withholdable } from "../../procedures/own.ts";
import type { Variant } from "../../shop/catalogue/product.ts";
import { describeItems } from "../../shop/describe-items.ts";
import { standing, standingItems } from "../../shop/ledger/standing.ts";
import { type Item, isDispatched, quantityOf } from "../../shop/order.ts";
import type { OrderFilter } from "../../shop/own-orders.ts";
import {
  type Dispatch,
  describeBackorders,
  describeDebt,
  describeDispatch,
  describeGivenBack,
  describeState,
  dispatchOf,
  isPartlyDispatched,
} from "../../shop/state.ts";

import type { Order } from "../../shop/tables.ts";
import { type Day, dayOf } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import type { ActionStatus } from "../../wording/actions.ts";
import { creditWords } from "../../wording/credits.ts";
import { orderWords } from "../../wording/orders.ts";
import { refundWords } from "../../wording/refunds.ts";

export type Goods = Pick<Item, "id" | "name" | "nameZh" | "quantity" | "variantId"> & {
  /** On an order that has partly left, the units still to come. */
  toCome?: number;
};

/** A source, already in words, so that a model and the offline assistant are told exactly the same. */
export type Fact = Source & {
  /** Further detail, which a model is given and the offline assistant does not recite. */
  asides?: { orderId: string; line: string }[];
  /** Where the goods of each order that it tells of are. */
  dispatch?: Record<string, Dispatch>;
} & (
    | { kind: "passage"; found?: { query: string; fit: number }; isNotice?: true }
    | {
        kind: "order";
        orderId: string;
        placedAt: string;
        items: Goods[];
        isDispatched?: boolean;
        purchaseOrderKey?: string | null;
      }
    | { kind: "address"; orderId: string }
    | { kind: "changes"; orderId: string | null; stages: { kind: string; status: ActionStatus }[] }
    /** `pricedFor` is there when it holds an account's own prices. */
    | { kind: "product"; variants: Variant[]; pricedFor?: { companyId?: string | null } }
    | { kind: "shipment" | "invoice"; orderId: string; empty: boolean }
    | { kind: "quote"; orderId: string; record: QuoteRecord; ruleIds: string[] }
    | {
        kind: "refunds";
        orderId: string | null;
        shows: { requested: boolean; approved: boolean; paid: boolean; credited: boolean; declined: boolean };
      }
    | {
        kind: "orders";
        orderIds: string[];
        contents?: { orderId: string; items: Goods[] }[];
        nextPage?: number;
        only?: OrderFilter;
      }
    | { kind: "missing" | "preference" | "calculation" | "refund_total" }
  );

export type FactOf<Kind extends Fact["kind"]> = Fact & { kind: Kind };

export function factsOfKind<Kind extends Fact["kind"]>(facts: Fact[], kind: Kind): FactOf<Kind>[] {
  return facts.filter((fact): fact is FactOf<Kind> => fact.kind === kind);
}

export function latestQuotes(facts: Fact[]): FactOf<"quote">[] {
  return [...new Map(factsOfKind(facts, "quote").map((quote) => [quote.orderId, quote])).values()];
}

const TOOL_OF_KIND: Partial<Record<Fact["kind"], Withholdable>> = {
  order: "get_order",
  orders: "list_orders",
  shipment: "get_shipment",
  invoice: "get_invoice",
  quote: "quote_refund",
  address: "get_order",
};

/** Facts are fetched ahead of any call, so doing without a tool means doing without what it would read. */
export function isWithheld(fact: Fact, withheld: string[]): boolean {
  const tool = fact.kind === "passage" && fact.found ? "search_policies" : TOOL_OF_KIND[fact.kind];
  return tool !== undefined && withheld.includes(tool);
}

/** Every order that the facts tell of. */
export function orderIdsIn(facts: Fact[]): string[] {
  return facts.flatMap((fact) => ("orderIds" in fact ? fact.orderIds : ("orderId" in fact && fact.orderId) || []));
}

/**
 * A newer fact replaces its older self in its place. A prompt never holds two revisions of one policy, except that a
 * notice is today's whichever governs the order.
 */
export function addFacts(known: Fact[], added: Fact[]): Fact[] {
  const fitOf = (fact: Fact): number => (fact.kind === "passage" && fact.found?.fit) || 0;
  const isNotice = (fact: Fact): boolean => fact.kind === "passage" && Boolean(fact.isNotice);
  return added.reduce((facts, fact) => {
    const same = facts.find(({ id }) => id === fact.id);
    if (
      same &&
      isDeepStrictEqual(same.lines, fact.lines) &&
      !isNotice(fact) &&
      (isNotice(same) || fitOf(same) >= fitOf(fact))
    )
      return facts;
    const isOtherRevision = (old: Fact): boolean =>
      old.passage?.policy === fact.passage?.policy &&
      old.passage?.revision !== fact.passage?.revision &&
      !isNotice(old) &&
      !isNotice(fact);
    const kept = facts.filter((old) => !isOtherRevision(old));
    return same ? kept.map((old) => (old === same ? fact : old)) : [...kept, fact];
  }, known);
}

/** An order number that was not found is the customer's own typing, and stays out of traces. */
export function traceIds(facts: Fact[]): string[] {
  return facts.map(({ id, kind }) => (kind === "missing" ? "missing" : id));
}

export function passageFact({ fit, ...passage }: Hit, query: string): Fact {
  return { ...passageSource(passage), kind: "passage", found: { query, fit } };
}

export function missingFact(written: string, language: Language): Fact {
  return {
    kind: "missing",
    id: `missing:${written}`,
    title: orderWords[language].titles.order(written),
    lines: [orderWords[language].notAccessible(written)],
  };
}

export function goodsOf(order: Order): Goods[] {
  // The time zone bears only on dates, which the counts do not read.
  const unshipped = isPartlyDispatched(order) ? unitsLeft(factsOf(order, "UTC")).unshipped : undefined;
  return standingItems(order).map(({ id, name, nameZh, quantity, variantId }) => ({
    id,
    name,
    nameZh,
    quantity,
    variantId,
    ...(unshipped && { toCome: quantityOf(unshipped, id) }),
  }));
}

export function allItems(order: Order, language: Language): string {
  return describeItems(
    order,
    standingItems(order).map(({ id, quantity }) => ({ itemId: id, quantity })),
    language,
  );
}

export function present(lines: (string | false | null | undefined)[]): string[] {
  return lines.filter((line): line is string => Boolean(line));
}

/** `wasCalledOff`: a cancellation of ours was carried out, whatever the shop's status now says. */
type Described = Order & { wasCalledOff?: boolean };

/** The first line names the order and its state. */
function headLines(order: Described, language: Language, zone: string, placedOn?: Day): string[] {
  const words = orderWords[language];
  const state = (placedOn ? describeState : describeDispatch)(order, language);
  const deliveredOn = order.deliveredAt && dayOf(order.deliveredAt, zone);
  const leftAnyway = order.wasCalledOff && isDispatched(order) && words.leftAnyway;
  if (deliveredOn && state === words.status.delivered)
    return present([words.delivered(order.id, deliveredOn, placedOn), leftAnyway]);
  return present([
    placedOn ? words.summary(order.id, state, placedOn) : words.shipment(order.id, state),
    deliveredOn && words.deliveredOn(deliveredOn),
    leftAnyway,
  ]);
}

export function orderFact(order: Described, language: Language, zone: string, now: Date, isColleagues: boolean): Fact {
  const words = orderWords[language];
  const lines = present([
    ...headLines(order, language, zone, dayOf(order.placedAt, zone)),
    isColleagues && words.colleagues,
    order.purchaseOrder && words.purchaseOrder(order.purchaseOrder),
    words.contents(allItems(order, language)),
    words.total(formatMoney(order.totalMinor, order.currency), formatMoney(order.shippingMinor, order.currency)),
    order.otherChargesMinor > 0 && words.otherCharges(formatMoney(order.otherChargesMinor, order.currency)),
    describeGivenBack(order, language),
    describeDebt(order, language, zone, now),
    ...describeBackorders(order, language, zone),
    order.returned.length > 0 && words.returned(describeItems(order, order.returned, language)),
  ]);
  const items = goodsOf(order);
  return {
    kind: "order",
    id: `order:${order.id}`,
    title: words.titles.order(order.id),
    lines,
    orderId: order.id,
    placedAt: order.placedAt.toISOString(),
    items,
    isDispatched: isDispatched(order),
    purchaseOrderKey: order.purchaseOrderKey,
    dispatch: { [order.id]: dispatchOf(order) },
    asides: order.items.map(({ name, quantity, paidMinor }) => {
      const each = formatMoney(Math.round(paidMinor / quantity), order.currency);
      return {
        orderId: order.id,
        line: `${name}: ${quantity} at ${each} each, ${formatMoney(paidMinor, order.currency)} in all.`,
      };
    }),
  };
}

export function shipmentFact(order: Described, language: Language, zone: string): Fact {
  const words = orderWords[language];
  const parcels = order.shipments.flatMap(({ carrier, trackingNumber, trackingUrl, expectedAt, events }) => {
    const latest = events.toSorted((a, b) => a.at.localeCompare(b.at)).at(-1);
    return [
      carrier && words.carrier(carrier),
      trackingNumber && words.tracking(trackingNumber),
      latest && words.latestEvent(dayOf(latest.at, zone), (language === "zh" && latest.textZh) || latest.text),
      expectedAt && !order.deliveredAt && order.status !== "cancelled" && words.expected(dayOf(expectedAt, zone)),
      trackingUrl && words.trackAt(trackingUrl),
    ];
  });
  const empty = parcels.length === 0;
  const lines = present([
    ...headLines(order, language, zone),
    ...describeBackorders(order, language, zone),
    ...parcels,
    empty && words.noTracking,
  ]);
  return {
    kind: "shipment",
    id: `shipment:${order.id}`,
    title: words.titles.shipment(order.id),
    lines,
    orderId: order.id,
    empty,
    dispatch: { [order.id]: dispatchOf(order) },
  };
}

export function invoiceFact(order: Order, language: Language, zone: string, now: Date): Fact {
  const { id, invoice, currency } = order;
  const words = orderWords[language];
  const lines = invoice
    ? present([
        words.invoice(
          id,
          invoice.number,
          formatMoney(invoice.amountMinor, currency),
          invoice.issuedAt && dayOf(invoice.issuedAt, zone),
        ),
        invoice.title && words.invoiceTitle(invoice.title),
        describeDebt(order, language, zone, now) || (order.outstandingMinor !== null && words.nothingOwed),
      ])
    : [words.noInvoice(id)];
  return { kind: "invoice", id: `invoice:${id}`, title: words.titles.invoice(id), lines, orderId: id, empty: !invoice };
}

/** The quote, with the sections of policy that it turned on. */
export function quoteFacts(assessment: Assessment, language: Language, zone: string): Fact[] {
  const { order, result } = assessment;
  const rules = sourcesBehind(assessment, language, zone);
  const lines = present([
    ...describeQuote(assessment, language),
    "lastDay" in result && result.lastDay && refundWords[language].requestBy(result.lastDay),
  ]);
  const title = orderWords[language].titles[isOffer(result) && isOnlyCredit(result) ? "credit" : "quote"](order.id);
  const part = assessment.inputs.wanted?.map(({ itemId, quantity }) => `${itemId}*${quantity}`).sort();
  return [
    {
      kind: "quote",
      id: part ? `quote:${order.id}#${part.join("+")}` : `quote:${order.id}`,
      title,
      lines,
      orderId: order.id,
      record: recordOf(assessment),
      ruleIds: rules.map(({ id }) => id),
    },
    ...rules.map((source): Fact => ({ ...source, kind: "passage" })),
  ];
}

/** With no order, it is the word that the customer has no refunds at all. */
export function refundsFact(
  { order, refunds }: Pick<Assessment, "refunds"> & { order: Order | null },
  language: Language,
): Fact {
  const words = refundWords[language];
  const current = refunds.filter(({ status }, position) => position === 0 || status === "paid");
  const { outsideRefunds: outside = [], outsideCredits = [], owedMinor, collectedMinor } = order ? standing(order) : {};
  // What is still owed would be credited before any money went back.
  const none =
    order && owedMinor ? creditWords[language].none(order.id, !!collectedMinor) : words.none(order?.id ?? null);
  const lines = order
    ? [
        ...current.map((refund) => statusLine(order, refund, language)),
        ...outside.map(({ amountMinor }) => words.reportedByShop(order.id, formatMoney(amountMinor, order.currency))),
      ]
    : [];
  const has = (...statuses: string[]): boolean => current.some(({ status }) => statuses.includes(status));
  return {
    kind: "refunds",
    id: `refunds:${order?.id ?? "none"}`,
    title: orderWords[language].titles.refunds(order?.id ?? ""),
    lines: lines.length > 0 ? lines : [none],
    orderId: order?.id ?? null,
    shows: {
      requested: current.length > 0,
      declined: has("rejected"),
      approved: has("approved", "paying", "paid"),
      paid: current.some(({ status, amountMinor }) => status === "paid" && amountMinor > 0) || outside.length > 0,
      credited: has("paid") || outside.length > 0 || outsideCredits.length > 0,
    },
  };
}
