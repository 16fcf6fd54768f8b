import { isDeepStrictEqual } from "node:util";
import type { QuoteRecord } from "../../actions/refund/quoting/assessment.ts";
import { passageSource, type Source } from "../../cases/outbox/notice.ts";
import type { Hit } from "../../policies/search/search.ts";
import type { Withholdable } from "../../procedures/own.ts";
import type { Variant } from "../../shop/catalogue/product.ts";
import type { Item } from "../../shop/order.ts";
import type { OrderFilter } from "../../shop/own-orders.ts";
import type { Dispatch } from "../../shop/state.ts";
import type { ActionStatus } from "../../wording/actions.ts";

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
        contents?: { orderId: string; placedOn: string; items: Goods[] }[];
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
