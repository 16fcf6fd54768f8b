import { type Day, dayOf } from "../values/dates.ts";
import { joinSentences, type Language, present } from "../values/language.ts";
import { formatMoney } from "../values/money.ts";
import { orderWords } from "../wording/orders.ts";
import { describeItems } from "./describe-items.ts";
import { standingItems } from "./ledger/standing.ts";
import { isDispatched } from "./order.ts";
import type { OrderFilter } from "./own-orders.ts";
import {
  describeBackorders,
  describeDebt,
  describeDispatch,
  describeGivenBack,
  describeState,
  isPartlyDispatched,
  owedOn,
} from "./state.ts";
import type { Order } from "./tables.ts";

// An order's records in sentences for its customer.

export interface Telling {
  language: Language;
  zone: string;
  now: Date;
}

/** `wasCalledOff`: a cancellation of ours was carried out, whatever the shop's status now says. */
export type Described = Order & { wasCalledOff?: boolean; isColleagues?: boolean };

export function describeOrder(order: Described, telling: Telling): string[] {
  const { language, zone, now } = telling;
  const words = orderWords[language];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  return present([
    ...headLines(order, telling, dayOf(order.placedAt, zone)),
    order.isColleagues && words.colleagues,
    order.purchaseOrder && words.purchaseOrder(order.purchaseOrder),
    describeContents(order, language),
    words.total(money(order.totalMinor), money(order.shippingMinor)),
    order.otherChargesMinor > 0 && words.otherCharges(money(order.otherChargesMinor)),
    describeGivenBack(order, language),
    describeDebt(order, language, zone, now),
    ...describeBackorders(order, language, zone),
    order.returned.length > 0 && words.returned(describeItems(order, order.returned, language)),
  ]);
}

export function describeShipment(order: Described, telling: Telling): string[] {
  const { language, zone } = telling;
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
  return present([
    ...headLines(order, telling),
    ...describeBackorders(order, language, zone),
    ...parcels,
    parcels.length === 0 && words.noTracking,
  ]);
}

export function describeInvoice(order: Order, { language, zone, now }: Telling): string[] {
  const { id, invoice, currency } = order;
  const words = orderWords[language];
  if (!invoice) return [words.noInvoice(id)];
  const issuedOn = invoice.issuedAt && dayOf(invoice.issuedAt, zone);
  return present([
    words.invoice(id, invoice.number, formatMoney(invoice.amountMinor, currency), issuedOn),
    invoice.title && words.invoiceTitle(invoice.title),
    describeDebt(order, language, zone, now) || (order.outstandingMinor !== null && words.nothingOwed),
  ]);
}

/** Its line in a list of recent orders, or of `only` the open or unpaid ones. */
export function describeInList(order: Order, only: OrderFilter | undefined, { language, zone, now }: Telling): string {
  const { id, invoice, purchaseOrder } = order;
  const words = orderWords[language];
  const summary = words.summary(id, describeState(order, language), dayOf(order.placedAt, zone));
  if (!only) return `${summary} ${describeContents(order, language)}`;
  const sentences = present([
    summary,
    only === "open" && describeContents(order, language),
    purchaseOrder && words.purchaseOrder(purchaseOrder),
    owedOn(order) > 0 && (invoice ? words.invoicedAs(invoice.number) : only === "unpaid" && words.notInvoiced),
    describeDebt(order, language, zone, now),
  ]);
  return joinSentences(sentences, language);
}

/** The first line names the order and its state. */
function headLines(order: Described, { language, zone }: Telling, placedOn?: Day): string[] {
  const words = orderWords[language];
  const state = (placedOn ? describeState : describeDispatch)(order, language);
  const deliveredOn = order.deliveredAt && dayOf(order.deliveredAt, zone);
  const leftAnyway = order.wasCalledOff && isDispatched(order) && words.leftAnyway;
  if (deliveredOn && state === words.status.delivered)
    return present([words.delivered(order.id, deliveredOn, placedOn), leftAnyway]);
  return present([
    placedOn ? words.summary(order.id, state, placedOn) : words.shipment(order.id, state),
    deliveredOn && words.deliveredOn(deliveredOn, isPartlyDispatched(order)),
    leftAnyway,
  ]);
}

function describeContents(order: Order, language: Language): string {
  const units = standingItems(order).map(({ id, quantity }) => ({ itemId: id, quantity }));
  return orderWords[language].contents(describeItems(order, units, language));
}
