import { changeAddress, whyNotCancellable } from "../model/changes.ts";
import { addOrder } from "../model/seed.ts";
import { minorOf, total } from "../model/values.ts";
import { orderView } from "./order-views.ts";
import { visibleOrder } from "./queries.ts";
import { refundCreate } from "./refunds.ts";
import { refusal } from "./rules.ts";
import { Refused, withUserErrors } from "./user-errors.ts";
import { bag, draftView, jobView, subscriptionView } from "./views.ts";

const PROVINCES = {
  US: "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA PR RI SC SD TN TX UT VT VA WA WV WI WY",
  CA: "AB BC MB NB NL NS NT NU ON PE QC SK YT",
  CN: "AH BJ CQ FJ GS GD GX GZ HI HE HL HA HB HN NM JS JX JL LN NX QH SN SD SH SX SC TJ XJ YZ YN ZJ",
};

const TOPIC_SCOPES = {
  FULFILLMENT: "fulfillments",
  DISPUTES: "shopify_payments_disputes",
  RETURNS: "returns",
  PRODUCTS: "products",
  ORDER: "orders",
  REFUNDS: "orders",
};

function checkAddress(address) {
  const refused = (field, message) => new Refused(["shippingAddress", field], message);
  for (const field of ["lastName", "address1", "city", "zip", "countryCode"])
    if (!address[field]?.trim()) throw refused(field, `Enter a value for ${field}.`);
  if (PROVINCES[address.countryCode]?.split(" ").includes(address.provinceCode) === false)
    throw refused("province", "Select a valid state or province.");
}

function existingOrder(shop, id, field) {
  const order = visibleOrder(shop, id);
  if (!order) throw new Refused([field], "Order does not exist.", "NOT_FOUND");
  return order;
}

/** Only accepts the work. The job that does it runs later, and may fail. */
function orderCancel(shop, { orderId, reason, restock, staffNote = null, refundMethod }) {
  const order = existingOrder(shop, orderId, "orderId");
  if (refundMethod?.storeCreditRefund) throw refusal("NOT_MODELLED", "The stand-in cannot cancel to store credit.");
  if (staffNote?.length > 255) throw new Refused(["staffNote"], "Staff note is too long.");
  if (whyNotCancellable(order)) throw new Refused(["orderId"], whyNotCancellable(order));
  const id = shop.newId("OrderCancelJobResult");
  const job = {
    id,
    jobId: id.replace("OrderCancelJobResult", "Job"),
    order,
    status: "STARTED",
    errors: [],
    dueAt: shop.now() + shop.cancelDelayMs,
    request: { reason, restock, staffNote, refund: refundMethod?.originalPaymentMethodsRefund === true },
  };
  shop.jobs.push(job);
  shop.runningJobs.add(job);
  return { job: { id: job.jobId, done: false }, jobResult: jobView(shop, job) };
}

/** Overwrites whatever it is given, even on an order that has left. */
function orderUpdate(shop, { input: { id, shippingAddress, ...rest } }) {
  const order = existingOrder(shop, id, "id");
  if (shippingAddress) {
    checkAddress(shippingAddress);
    changeAddress(shop, order, { ...shippingAddress }, "app");
  }
  Object.assign(order, rest);
  shop.touch(order);
  return { order: orderView(shop, order) };
}

function discountOn(amount, discount, currency) {
  if (!discount) return 0;
  const isShare = discount.valueType === "PERCENTAGE";
  return Math.min(amount, isShare ? Math.round((amount * discount.value) / 100) : minorOf(discount.value, currency));
}

function draftFrom(shop, input) {
  const { customerId, purchasingCompany } = input.purchasingEntity ?? {};
  const company = shop.companies.find(({ id }) => id === purchasingCompany?.companyId);
  const currency = input.presentmentCurrencyCode ?? shop.currency;
  if (!input.lineItems?.length) throw new Refused(["lineItems"], "Add at least 1 product.");
  if (input.tags?.some((tag) => tag.length > 40)) throw new Refused(["tags"], "Tag exceeds 40 characters.");
  const lines = input.lineItems.map(({ variantId, quantity, priceOverride, appliedDiscount, ...custom }) => {
    const variant = shop.variants.find(({ id }) => id === variantId);
    if (variantId ? !variant : !custom.title) throw new Refused(["lineItems"], "Product is no longer available.");
    if (quantity < 1) throw new Refused(["lineItems"], "Quantity must be at least 1.");
    const given = variant ? priceOverride : custom.originalUnitPriceWithCurrency;
    const price = given ? minorOf(given.amount, currency) : (company?.prices[variant?.sku] ?? variant?.price ?? 0);
    const discount = discountOn(price * quantity, appliedDiscount, currency);
    return {
      sku: variant?.sku ?? custom.sku,
      title: variant?.product.title ?? custom.title,
      price,
      quantity,
      discount,
    };
  });
  const subtotal = total(lines, ({ price, quantity, discount }) => price * quantity - discount);
  const discount = discountOn(subtotal, input.appliedDiscount, currency);
  if ((input.shippingLine?.priceWithCurrency?.currencyCode ?? currency) !== currency)
    throw new Refused(["shippingLine"], "Currency must be the draft's presentment currency.");
  const shipping = minorOf(input.shippingLine?.priceWithCurrency?.amount ?? 0, currency);
  const contact = company?.contacts.find(({ id }) => id === purchasingCompany.companyContactId);
  if (purchasingCompany && (!contact || company.location.id !== purchasingCompany.companyLocationId))
    throw new Refused(["purchasingEntity"], "The contact has no role at this location.");
  if (input.paymentTerms && !input.paymentTerms.paymentSchedules?.[0]?.issuedAt)
    throw new Refused(["paymentTerms"], "Net payment terms need an issue date.");
  return {
    ...shop.newRecord("DraftOrder"),
    name: `#D${shop.drafts.length + 1}`,
    status: "OPEN",
    readyAt: shop.now() + shop.draftDelayMs,
    terms: input.paymentTerms ? company?.terms : null,
    poNumber: input.poNumber,
    subtotal,
    email: input.email ?? contact?.customer.email ?? shop.customers.find(({ id }) => id === customerId)?.email ?? null,
    company,
    address: input.shippingAddress ? { ...input.shippingAddress } : null,
    tags: input.tags ?? [],
    note: input.note ?? null,
    currency,
    rate: 1,
    lines,
    discount,
    shipping,
    shippingTitle: input.shippingLine?.title,
    total: subtotal - discount + shipping,
    order: null,
  };
}

function draftOrderCalculate(shop, { input }) {
  const draft = draftFrom(shop, input);
  const rates = Object.entries(draft.address ? shop.shippingRates : {});
  const calculatedDraftOrder = {
    lineItems: draft.lines.map(({ price }, at) => ({
      variant: { id: input.lineItems[at].variantId },
      originalUnitPriceSet: bag(shop, draft, price),
    })),
    availableShippingRates: rates.map(([title, minor]) => ({
      title,
      price: bag(shop, draft, minor)().presentmentMoney,
    })),
  };
  return { calculatedDraftOrder };
}

function draftOrderCreate(shop, { input }) {
  const draft = draftFrom(shop, input);
  shop.drafts.push(draft);
  return { draftOrder: draftView(shop, draft) };
}

function draftOrderComplete(shop, { id }) {
  const draft = shop.drafts.find((each) => each.id === id);
  if (!draft) throw new Refused(["id"], "Draft order does not exist.");
  if (shop.now() < draft.readyAt) throw new Refused(["id"], "This order has not finished calculating.");
  if (draft.order)
    return { draftOrder: draftView(shop, draft), userErrors: [{ field: null, message: "This order has been paid." }] };
  const { email, company, address, tags, note, currency, lines, discount, shipping, terms, poNumber } = draft;
  // Without terms, completing a draft marks it as paid.
  const payment = { terms, poNumber, payments: terms ? [] : [{}] };
  draft.order = addOrder(shop, {
    email,
    company,
    address,
    tags,
    note,
    currency,
    lines,
    discount,
    shipping,
    ...payment,
  });
  draft.status = "COMPLETED";
  for (const { variant, quantity } of draft.order.lines)
    if (variant && variant.stock !== null) variant.stock -= quantity;
  const units = Object.fromEntries(lines.map(({ sku, quantity }) => [sku, quantity]));
  shop.record(draft.total > 0 ? "order" : "replacement", "app", draft.order, {
    amount: draft.total,
    lines: units,
    address,
    tags,
    note,
  });
  return { draftOrder: draftView(shop, draft) };
}

function draftOrderDelete(shop, { input: { id } }) {
  if (!shop.drafts.some((each) => each.id === id)) throw new Refused(["id"], "Draft order does not exist.");
  shop.drafts = shop.drafts.filter((each) => each.id !== id);
  return { deletedId: id };
}

function subscribe(shop, { topic, webhookSubscription: { uri, includeFields } }) {
  const refused = (message) => new Refused(["webhookSubscription", "uri"], message);
  const subject = Object.entries(TOPIC_SCOPES).find(([start]) => topic.startsWith(start))?.[1];
  if (subject && !shop.scopes.some((scope) => [`read_${subject}`, `write_${subject}`].includes(scope)))
    throw new Refused(["topic"], "You cannot create a webhook subscription with the specified topic.");
  // Shopify takes HTTPS alone. Loopback is let in so that deliveries can reach a test's server.
  if (!/^(?:https:\/\/|http:\/\/127\.0\.0\.1[:/])/.test(uri)) throw refused("Address protocol is not supported.");
  if (shop.subscriptions.some((each) => each.topic === topic && each.uri === uri))
    throw refused("Address for this topic has already been taken.");
  const subscription = { ...shop.newRecord("WebhookSubscription"), topic, uri, includeFields };
  shop.subscriptions.push(subscription);
  return { webhookSubscription: subscriptionView(subscription) };
}

function unsubscribe(shop, { id }) {
  if (!shop.subscriptions.some((each) => each.id === id)) throw new Refused(["id"], "Subscription does not exist.");
  shop.subscriptions = shop.subscriptions.filter((each) => each.id !== id);
  return { deletedWebhookSubscriptionId: id };
}

export function mutationsOf(shop) {
  const mutation = (mutate, empty, errorsField) => withUserErrors(empty, (args) => mutate(shop, args), errorsField);
  return {
    refundCreate: refundCreate(shop),
    orderCancel: mutation(orderCancel, { job: null, jobResult: null }, "orderCancelUserErrors"),
    orderUpdate: mutation(orderUpdate, { order: null }),
    draftOrderCalculate: mutation(draftOrderCalculate, { calculatedDraftOrder: null }),
    draftOrderCreate: mutation(draftOrderCreate, { draftOrder: null }),
    draftOrderComplete: mutation(draftOrderComplete, { draftOrder: null }),
    draftOrderDelete: mutation(draftOrderDelete, { deletedId: null }),
    webhookSubscriptionCreate: mutation(subscribe, { webhookSubscription: null }),
    webhookSubscriptionDelete: mutation(unsubscribe, { deletedWebhookSubscriptionId: null }),
  };
}
