import { isDeepStrictEqual } from "node:util";
import type { QuoteSource, RefundsSource } from "../../actions/refund/describe.ts";
import { passageSource, type Source } from "../../cases/outbox/notice.ts";
import type { Passage } from "../../policies/search/passages.ts";
import type { Variant } from "../../shop/catalogue/product.ts";
import type { Item } from "../../shop/order.ts";
import type { OrderFilter } from "../../shop/own-orders.ts";
import type { Dispatch } from "../../shop/state.ts";
import { present } from "../../values/language.ts";
import type { ActionStatus } from "../../wording/actions.ts";

const IN_FORCE = "This notice is in force today. Allow for it wherever it changes the answer.";
const LISTED_ITEMS_MAX = 12;

export type Goods = Pick<Item, "id" | "name" | "nameZh" | "quantity" | "variantId"> & {
  /** On an order that has partly left, the units still to come. */
  toCome?: number;
  /** What the catalogue sells it by, where that was looked up. */
  unit?: string | null;
};

/** A source, already in words, so that a model and the offline assistant are told exactly the same. */
export type Fact = Source & {
  orderId?: string | null;
  /** Further detail, which a model is given and the offline assistant does not recite. */
  asides?: { orderId: string; line: string }[];
  /** Where the goods of each order that it tells of are. */
  dispatch?: Record<string, Dispatch>;
} & (
    | { kind: "passage"; found?: { fit: number }; isNotice?: true }
    | {
        kind: "order";
        orderId: string;
        placedAt: string;
        items: Goods[];
        isDispatched?: boolean;
        purchaseOrderKey?: string | null;
      }
    | { kind: "address"; orderId: string }
    | { kind: "changes"; stages: { kind: string; status: ActionStatus }[] }
    /** `pricedFor` is there when it holds an account's own prices. */
    | { kind: "product"; variants: Variant[]; pricedFor?: { companyId?: string | null } }
    | { kind: "shipment" | "invoice"; orderId: string; empty: boolean }
    | QuoteSource
    | RefundsSource
    | {
        kind: "orders";
        orderIds: string[];
        contents?: { orderId: string; placedOn: string; items: Goods[] }[];
        nextPage?: number;
        only?: OrderFilter;
      }
    | { kind: "missing" | "preference" }
  );

export type FactOf<Kind extends Fact["kind"]> = Fact & { kind: Kind };

export function factsOfKind<Kind extends Fact["kind"]>(facts: Fact[], kind: Kind): FactOf<Kind>[] {
  return facts.filter((fact): fact is FactOf<Kind> => fact.kind === kind);
}

export function latestQuotes(facts: Fact[]): FactOf<"quote">[] {
  return [...new Map(factsOfKind(facts, "quote").map((quote) => [quote.orderId, quote])).values()];
}

/** Every order that the facts tell of. */
export function orderIdsIn(facts: Fact[]): string[] {
  return facts.flatMap((fact) => (fact.kind === "orders" ? fact.orderIds : (fact.orderId ?? [])));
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

/** What a model is told beside a fact's lines. A list says no more of an order that is given `inFull`. */
export function detailsOf(fact: Fact, inFull: string[] = []): string[] {
  const isNew = ({ orderId }: { orderId: string }): boolean => fact.kind === "order" || !inFull.includes(orderId);
  const listed = (fact.kind === "orders" && !fact.only && fact.contents) || [];
  const idsOf = (items: Goods[]): string =>
    items.map(({ id, name, variantId }) => `${id} (${name}${variantId ? `, variant_id ${variantId}` : ""})`).join("; ");
  return present([
    fact.kind === "passage" && fact.isNotice && IN_FORCE,
    ...(fact.asides ?? []).filter(isNew).map(({ line }) => line),
    fact.kind === "order" && `item_id of each item: ${idsOf(fact.items)}`,
    ...listed
      .filter(isNew)
      .map(({ orderId, items }) => items.length <= LISTED_ITEMS_MAX && `item_id in ${orderId}: ${idsOf(items)}`),
    fact.kind === "product" && `variant_id of each line: ${fact.variants.map(({ id }) => id).join("; ")}`,
    fact.kind === "orders" && fact.nextPage && `There are older orders on page ${fact.nextPage}.`,
  ]);
}

/** An order number that was not found is the customer's own typing, and stays out of traces. */
export function traceIds(facts: Fact[]): string[] {
  return facts.map(({ id, kind }) => (kind === "missing" ? "missing" : id));
}

export function passageFact(passage: Passage, fit: number): Fact {
  return { kind: "passage", found: { fit }, ...passageSource(passage) };
}
