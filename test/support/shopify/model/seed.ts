import { booksOf } from "./books.ts";
import { numberOf, share, total, wholeSeconds } from "./values.ts";

const ADDRESS = {
  firstName: "Ann",
  lastName: "Lee",
  address1: "12 Alder Street",
  city: "Portland",
  provinceCode: "OR",
  zip: "97205",
  countryCode: "US",
  phone: "+15035550142",
};

function customerWith(shop, email, name = "Ann Lee") {
  if (shop.customersByEmail.has(email)) return shop.customersByEmail.get(email);
  const customer = { ...shop.newRecord("Customer"), email, name };
  shop.customers.push(customer);
  if (email) shop.customersByEmail.set(email, customer);
  return customer;
}

export function addProduct(shop, { title, category = null, type = "", status = "ACTIVE", tags = [], variants }) {
  const product = { ...shop.newRecord("Product"), title, category, type, status, tags };
  product.variants = variants.map(({ options = {}, ...variant }) => ({
    ...shop.newRecord("ProductVariant"),
    title: Object.values(options).join(" / ") || "Default Title",
    sku: null,
    stock: null,
    policy: "DENY",
    options,
    product,
    ...variant,
  }));
  shop.products.push(product);
  shop.variants.push(...product.variants);
  shop.webhooks.emit("products/create", product);
  return product;
}

export function addCompany(shop, { name, externalId = null, contacts = [], terms = null, prices = {} }) {
  const company = {
    ...shop.newRecord("Company"),
    name,
    externalId,
    terms,
    /** Its own catalogue, by SKU. */
    prices,
    location: { id: shop.newId("CompanyLocation"), name: "Head office" },
    contacts: contacts.map((contact) => ({
      ...shop.newRecord("CompanyContact"),
      customer: customerWith(shop, contact.email, contact.name),
    })),
  };
  shop.companies.push(company);
  return company;
}

export const taxOn = ({ taxRate, taxesIncluded }, amount) =>
  Math.round(taxesIncluded ? amount - amount / (1 + taxRate) : amount * taxRate);

export function newLine(shop, order, spec, orderDiscount = 0) {
  const { sku = null, quantity = 1, discount = 0, giftCard = false, isTip = false } = spec;
  const variant = (sku && shop.variants.find((each) => each.sku === sku)) ?? null;
  const { price = variant.price, title = variant?.product.title ?? sku } = spec;
  return {
    id: shop.newId("LineItem"),
    ...{ sku, title, variant, price, quantity, discount, orderDiscount, giftCard, isTip },
    tax: giftCard || isTip ? 0 : taxOn(order, price * quantity - discount - orderDiscount),
    fulfilled: 0,
    /** Units refunded or removed, and those among them that had not left. */
    refunded: 0,
    withdrawn: 0,
  };
}

export function addTransaction(shop, order, spec) {
  const { gateway = "shopify_payments", kind = "SALE", status = "SUCCESS", parent = null, amount, at } = spec;
  const record = shop.newRecord("OrderTransaction", at);
  const { manual = gateway === "manual", paymentId = `pay${numberOf(record.id)}` } = spec;
  const transaction = { ...record, gateway, kind, status, parent, amount, manual, paymentId };
  order.transactions.push(transaction);
  return transaction;
}

export function addOrder(shop, spec = {}) {
  const { lines = [{ sku: "MUG", title: "Mug", price: 2000 }], discount = 0, shipping = 0, tip = 0 } = spec;
  const { email = "ann@example.com", address = ADDRESS, payments = [{}] } = spec;
  shop.ordersMade += 1;
  const order = {
    ...shop.newRecord("Order", spec.createdAt),
    updatedAt: wholeSeconds(spec.updatedAt ?? shop.now()),
    name: spec.name ?? `#${1000 + shop.ordersMade}`,
    email,
    customer: spec.customer === null ? null : customerWith(shop, email, spec.customer),
    address: address && { ...address },
    currency: spec.currency ?? shop.currency,
    rate: spec.rate ?? 1,
    taxRate: spec.taxRate ?? 0,
    taxesIncluded: spec.taxesIncluded ?? false,
    company: spec.company ?? null,
    poNumber: spec.poNumber ?? null,
    terms: spec.terms ?? null,
    test: spec.test ?? false,
    tags: spec.tags ?? [],
    note: spec.note ?? null,
    locale: spec.locale ?? "en",
    ...{ cancelledAt: null, cancellation: null, isPacking: false, isEdited: false, adjustment: 0 },
    ...{ transactions: [], refunds: [], fulfillments: [], returns: [], disputes: [] },
  };
  const plain = lines.map((line) => newLine(shop, order, line));
  const worth = (line) => line.price * line.quantity - line.discount;
  const subtotal = total(plain, worth);
  order.lines = plain.map((line, index) =>
    newLine(shop, order, line, share(discount, subtotal, total(plain.slice(0, index), worth), worth(line))),
  );
  if (tip > 0) order.lines.push(newLine(shop, order, { title: "Tip", price: tip, isTip: true }));
  order.shipping = { id: shop.newId("ShippingLine"), price: shipping, tax: taxOn(order, shipping), refunded: 0 };
  order.originalTotal = booksOf(order).total;
  const rest = order.originalTotal - total(payments, ({ amount = 0 }) => amount);
  for (const { amount = rest, ...payment } of payments)
    if (amount > 0) addTransaction(shop, order, { ...payment, amount, at: order.createdAt });
  shop.orders.set(order.id, order);
  shop.webhooks.emit("orders/create", order);
  return order;
}
