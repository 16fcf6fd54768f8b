import { type InShop, type OrderInput, type OrderStatus, orderSchema, trackingUrlSchema } from "../../../shop/order.ts";
import type { Upsert } from "../../../shop/saving/merge.ts";
import type { Order } from "../../../shop/tables.ts";
import { parseInput } from "../../../values/input-error.ts";
import { sum } from "../../../values/money.ts";
import { labelOf, numberIn } from "../values.ts";
import { moneyOf } from "./money.ts";
import type { SourceOrder } from "./source.ts";

type Fulfillment = SourceOrder["fulfillments"][number];

/** Who the order is among ours. */
export interface Identity {
  id: string;
  customerId: string | null;
  held: Order | undefined;
}

const ARRIVED = ["DELIVERED", "PICKED_UP"];
const ON_ITS_WAY = ["CARRIER_PICKED_UP", "IN_TRANSIT", "OUT_FOR_DELIVERY", "ATTEMPTED_DELIVERY", "DELAYED"];

const hasArrived = ({ deliveredAt, displayStatus }: Fulfillment): boolean =>
  deliveredAt !== null || ARRIVED.includes(displayStatus ?? "");

function dispatchStatusOf(parcels: Fulfillment[], isWhole: boolean): OrderStatus {
  if (isWhole && parcels.every(hasArrived)) return "delivered";
  return parcels.some(({ displayStatus }) => ON_ITS_WAY.includes(displayStatus ?? "")) ? "shipped" : "fulfilled";
}

function shipmentsOf({
  trackingInfo,
  estimatedDeliveryAt,
  deliveredAt,
}: Fulfillment): NonNullable<OrderInput["shipments"]> {
  return trackingInfo.map(({ company, number, url }) => ({
    carrier: labelOf(company),
    trackingNumber: labelOf(number),
    trackingUrl: trackingUrlSchema.safeParse(url).data,
    expectedAt: (!deliveredAt && estimatedDeliveryAt) || undefined,
    events: deliveredAt ? [{ at: deliveredAt, text: "Delivered", textZh: "已签收" }] : [],
  }));
}

function addressOf({ shippingAddress: given }: SourceOrder): OrderInput["address"] {
  return (
    given && {
      name: labelOf(given.name),
      line1: labelOf(given.address1),
      line2: labelOf(given.address2),
      city: labelOf(given.city),
      region: labelOf(given.provinceCode),
      postcode: labelOf(given.zip),
      country: labelOf(given.countryCodeV2),
      phone: labelOf(given.phone),
    }
  );
}

/** Shopify's order in our terms. Throws an `InputError` for one that cannot be held. */
export function accountOf(source: SourceOrder, domain: string, { id, customerId, held }: Identity): Upsert {
  const differencesMinor = sum(held?.amendments.map(({ differenceMinor }) => differenceMinor) ?? []);
  const { itemIds, removed, items, ...money } = moneyOf(source, differencesMinor);
  const parcels = source.fulfillments.filter(({ status }) => status === "SUCCESS");
  const waiting = source.lineItems.nodes.flatMap(
    (line) => (line.unfulfilledQuantity > 0 && itemIds.get(line.id)) || [],
  );
  const payments = source.transactions.filter(
    ({ kind, status }) => ["SALE", "CAPTURE"].includes(kind) && status === "SUCCESS",
  );
  const undispatched = money.outstandingMinor ? "unpaid" : "paid";
  const dispatch = parcels.length > 0 ? dispatchStatusOf(parcels, waiting.length === 0) : undispatched;
  const returns = (source.returns?.nodes ?? []).map(({ name, status, returnLineItems }) => ({
    name,
    status: status.toLowerCase(),
    units: returnLineItems.nodes.flatMap(({ fulfillmentLineItem, quantity, processedQuantity }) => {
      const itemId = itemIds.get(fulfillmentLineItem?.lineItem.id ?? "");
      return itemId ? [{ itemId, quantity, processed: processedQuantity }] : [];
    }),
  }));
  const received = [...itemIds].flatMap(([lineId, itemId]) => {
    const units = returns.flatMap((each) => each.units).filter((unit) => unit.itemId === itemId);
    const quantity = sum(units.map(({ processed }) => processed)) - (removed.get(lineId) ?? 0);
    return quantity > 0 ? [{ itemId, quantity }] : [];
  });
  const schedules = source.paymentTerms?.paymentSchedules.nodes ?? [];
  const shop: InShop = {
    id: source.id,
    url: `https://${domain}/admin/orders/${numberIn(source.id)}`,
    paidByHand: payments.some(({ manualPaymentGateway }) => manualPaymentGateway),
    isRefunding: source.transactions.some(
      ({ kind, status }) => kind === "REFUND" && !["SUCCESS", "FAILURE", "ERROR"].includes(status),
    ),
    buyerId: source.customer?.id ?? held?.shop?.buyerId,
    lines: Object.fromEntries([...itemIds].map(([lineId, itemId]) => [itemId, lineId])),
    returns,
    terms: labelOf(source.paymentTerms?.paymentTermsName),
  };
  const account = parseInput(orderSchema, {
    ...money,
    id,
    customerId,
    status: source.cancelledAt ? "cancelled" : dispatch,
    currency: source.presentmentCurrencyCode,
    placedAt: source.processedAt,
    deliveredAt:
      dispatch === "delivered"
        ? (parcels
            .flatMap((each) => each.deliveredAt ?? [])
            .sort()
            .at(-1) ?? null)
        : null,
    items: items.map((item) =>
      parcels.length > 0 && waiting.includes(item.id) ? { ...item, awaitsDispatch: true } : item,
    ),
    shipments: parcels.flatMap(shipmentsOf),
    paymentMethod: labelOf(
      [...new Set(payments.flatMap((each) => each.formattedGateway ?? each.gateway ?? []))].join(" + "),
    ),
    transactionNumber: labelOf(payments.flatMap(({ paymentId }) => paymentId ?? []).join(" + ")),
    paymentDueAt: (schedules.find(({ completedAt }) => !completedAt) ?? schedules.at(-1))?.dueAt,
    disputed: source.disputes.length > 0,
    purchaseOrder: labelOf(source.poNumber),
    address: addressOf(source),
  } satisfies OrderInput);
  return { ...account, shop, received };
}
