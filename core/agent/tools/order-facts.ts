import { changeStatusLine } from "../../actions/changes/describe.ts";
import { currentChanges } from "../../actions/changes/records.ts";
import { KINDS } from "../../actions/kinds.ts";
import { quoteSource, refundsSource, sourcesBehind } from "../../actions/refund/describe.ts";
import type { Assessment } from "../../actions/refund/quoting/assessment.ts";
import { isRefund } from "../../actions/refund/records.ts";
import { sidesOf } from "../../actions/units.ts";
import type { Action } from "../../approvals/records.ts";
import { kindOf } from "../../approvals/transitions.ts";
import type { Source } from "../../cases/outbox/notice.ts";
import { type Address, addressLine } from "../../shop/addresses/address.ts";
import {
  type Described,
  describeInList,
  describeInvoice,
  describeOrder,
  describeShipment,
  type Telling,
} from "../../shop/describe-order.ts";
import { standing, standingItems } from "../../shop/ledger/standing.ts";
import { isDispatched, quantityOf } from "../../shop/order.ts";
import type { Debt, OrderFilter } from "../../shop/own-orders.ts";
import { dispatchOf } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { dayOf } from "../../values/dates.ts";
import { type Language, present } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { actionNames } from "../../wording/action-names.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import { orderWords } from "../../wording/orders.ts";
import type { Fact, FactOf, Goods } from "./facts.ts";

type About<Kind> = Source & { kind: Kind; orderId: string };

function about<Kind extends Fact["kind"]>(kind: Kind, orderId: string, title: string, lines: string[]): About<Kind> {
  return { kind, id: `${kind}:${orderId}`, title, lines, orderId };
}

/** All that is known of one order. */
export function orderFacts(order: Described, actions: Action[], assessment: Assessment, telling: Telling): Fact[] {
  const { id, currency } = order;
  const { titles } = orderWords[telling.language];
  const asides = order.items.map(({ name, quantity, paidMinor }) => {
    const each = formatMoney(Math.round(paidMinor / quantity), currency);
    return { orderId: id, line: `${name}: ${quantity} at ${each} each, ${formatMoney(paidMinor, currency)} in all.` };
  });
  const rules = sourcesBehind(assessment, telling.language, telling.zone);
  return [
    {
      ...about("order", id, titles.order(id), describeOrder(order, telling)),
      placedAt: order.placedAt.toISOString(),
      items: goodsOf(order),
      isDispatched: isDispatched(order),
      purchaseOrderKey: order.purchaseOrderKey,
      dispatch: { [id]: dispatchOf(order) },
      asides,
    },
    shipmentFact(order, telling),
    { ...about("invoice", id, titles.invoice(id), describeInvoice(order, telling)), empty: !order.invoice },
    ...requestFacts(order, actions, telling.language),
    quoteSource(assessment, rules, telling.language),
    ...rules.map((rule): Fact => ({ ...rule, kind: "passage" })),
  ];
}

export function shipmentFact(order: Described, telling: Telling): Fact {
  const title = orderWords[telling.language].titles.shipment(order.id);
  const fact = about("shipment", order.id, title, describeShipment(order, telling));
  return { ...fact, empty: order.shipments.length === 0, dispatch: { [order.id]: dispatchOf(order) } };
}

export function addressFact(orderId: string, address: Address | null, language: Language): Fact {
  const words = offerWords[language];
  const line = address ? words.shipsTo(orderId, addressLine(address)) : words.noAddress(orderId);
  return about("address", orderId, words.addressTitle(orderId), [line]);
}

export function missingFact(written: string, language: Language): Fact {
  const words = orderWords[language];
  const lines = [words.notAccessible(written)];
  return { kind: "missing", id: `missing:${written}`, title: words.titles.order(written), lines };
}

/** An order's refunds, and its changes if it has had any. */
export function requestFacts(order: Order, actions: Action[], language: Language): Fact[] {
  const refunds = refundsSource(order, actions.filter(isRefund), language);
  const changes = currentChanges(actions);
  if (changes.length === 0) return [refunds];
  const lines = changes.map((change) => changeStatusLine(order, change, language));
  const stages = changes.map(({ terms, status }) => ({ kind: terms.asked, status }));
  return [refunds, { ...about("changes", order.id, offerWords[language].changesTitle(order.id), lines), stages }];
}

/** The requests that are on no order yet. Nothing for someone who has made none lately. */
export function newOrdersFacts(recent: Action[], language: Language): Fact[] {
  const asked = recent.filter(({ orderId, status }) => !orderId && status !== "voided");
  const lines = asked.map((action) => {
    const kind = kindOf(KINDS, action);
    return [kind.statusLine(null, action, language), ...kind.recount(action, null, language)].join("\n");
  });
  const stages = asked.map(({ actionKind, status }) => ({ kind: actionKind, status }));
  const title = actionNames[language][stages[0]?.kind ?? ""];
  return title ? [{ kind: "changes", id: "changes:new-orders", title, lines, orderId: null, stages }] : [];
}

/** A line for each order, in the order of `orderIds`, and then the debts of all unpaid orders, on this page or not. */
export function ordersFact(
  orders: Order[],
  only: OrderFilter | undefined,
  debts: Debt[],
  telling: Telling,
): FactOf<"orders"> {
  const words = orderWords[telling.language];
  const { title, none } = words.lists[only ?? "recent"];
  const totals = debts.map(({ owedMinor, currency }) => words.owedInAll(formatMoney(owedMinor, currency)));
  return {
    kind: "orders",
    id: `orders:${only ?? "recent"}`,
    title,
    lines: orders.length > 0 ? [...orders.map((order) => describeInList(order, only, telling)), ...totals] : [none],
    orderIds: orders.map(({ id }) => id),
    contents: orders.map((order) => ({
      orderId: order.id,
      placedOn: dayOf(order.placedAt, telling.zone),
      items: goodsOf(order),
    })),
    only,
    dispatch: Object.fromEntries(orders.map((order) => [order.id, dispatchOf(order)])),
    asides: only ? [] : orders.map((order) => ({ orderId: order.id, line: particularsOf(order, telling.zone) })),
  };
}

function particularsOf(order: Order, zone: string): string {
  const { id, totalMinor, currency, purchaseOrder, invoice, deliveredAt } = order;
  const { refundedMinor, creditedMinor } = standing(order);
  const details = present([
    `total ${formatMoney(totalMinor, currency)}`,
    purchaseOrder && `purchase order ${purchaseOrder}`,
    invoice && `invoice ${invoice.number}`,
    creditedMinor > 0 && `credited ${formatMoney(creditedMinor, currency)}`,
    refundedMinor > 0 && `refunded ${formatMoney(refundedMinor, currency)}`,
    deliveredAt && `delivered ${dayOf(deliveredAt, zone)}`,
  ]);
  return `${id}: ${details.join(", ")}.`;
}

function goodsOf(order: Order): Goods[] {
  const unshipped = sidesOf(order)?.unshipped;
  return standingItems(order).map(({ id, name, nameZh, quantity, variantId }) => {
    return { id, name, nameZh, quantity, variantId, ...(unshipped && { toCome: quantityOf(unshipped, id) }) };
  });
}
