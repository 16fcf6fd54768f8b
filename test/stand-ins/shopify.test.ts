import { afterAll, beforeEach, expect, test } from "vitest";
import { ALL_SCOPES, startShopify } from "../support/shopify/server.ts";

const DAY = 86_400_000;
const shop = await startShopify({ now: () => Date.parse("2026-12-01T12:00:00Z") });
afterAll(shop.stop);
beforeEach(() => void Object.assign(shop, { scopes: ALL_SCOPES, protectedData: true, bucket: undefined }));

const post = (query, variables, token = shop.legacyToken) =>
  fetch(`${shop.origin}/admin/api/2026-10/graphql.json`, {
    method: "POST",
    headers: { "x-shopify-access-token": token },
    body: JSON.stringify({ query, variables }),
  });
const ask = async (query, variables) => (await post(query, variables)).json();
const read = (order, fields) => ask(`{ order(id: "${order.id}") { ${fields} } }`);
const codeOf = (answer) => answer.errors?.[0].extensions?.code;
const done = (order) =>
  shop.ledger.filter((entry) => entry.order === order.id).map(({ kind, amount }) => [kind, amount]);

async function refund(order, key, amount, more = {}) {
  const payment = { orderId: order.id, parentId: order.transactions[0].id, gateway: "x", kind: "REFUND", amount };
  const answer = await ask(
    `mutation ($input: RefundInput!, $key: String!) { refundCreate(input: $input) @idempotent(key: $key) {
      refund { id totalRefundedSet { presentmentMoney { amount } } } userErrors { message } } }`,
    { key, input: { orderId: order.id, transactions: [payment], ...more } },
  );
  return answer.data ? answer.data.refundCreate : codeOf(answer);
}

test.for([
  ["{ orders { nodes { id } } }", /needs first/],
  ["{ orders(first: 251) { nodes { id } } }", /at most 250/],
  ["{ orders(first: 1) { nodes { totalPrice } } }", /deprecated/],
  ['{ order(id: "gid://shopify/Product/1") { id } }', /Invalid ID/],
  ['mutation { refundCreate(input: { orderId: "gid://shopify/Order/1" }) { refund { id } } }', /@idempotent/],
  [
    'mutation { orderUpdate(input: { id: "gid://shopify/Order/1" }) @idempotent(key: "k") { order { id } } }',
    /not take/,
  ],
  [
    "{ products(first: 250) { nodes { variants(first: 250) { nodes { product { variants(first: 250) { nodes { id } } } } } } } }",
    /over the limit/,
  ],
])("it refuses %s", async ([query, message]) => {
  expect((await ask(query)).errors[0].message).toMatch(message);
});

test("a refund, an address or a draft that Shopify would refuse changes nothing", async () => {
  const [order, other] = [shop.addOrder(), shop.addOrder()];
  const payment = { orderId: order.id, parentId: order.transactions[0].id, gateway: "x", kind: "REFUND", amount: "1" };
  for (const [more, message] of [
    [{ orderId: "gid://shopify/Order/1" }, /does not exist/],
    [{ refundLineItems: [{ lineItemId: order.lines[0].id, quantity: 2 }] }, /more items/],
    [{ refundLineItems: [{ lineItemId: order.lines[0].id, quantity: 1, restockType: "CANCEL" }] }, /location/],
    [{ transactions: [{ ...payment, kind: "SUGGESTED_REFUND" }] }, /Kind/],
    [{ transactions: [{ ...payment, parentId: other.transactions[0].id }] }, /not on this order/],
  ])
    expect((await refund(order, String(message), "1.00", more)).userErrors[0].message).toMatch(message);
  expect(await refund(order, " ", "1.00")).toBe("BAD_REQUEST");
  expect(await refund(order, "object", { amount: 1 })).toBe("INVALID_VARIABLE");

  const moveTo = `mutation ($address: MailingAddressInput) {
    orderUpdate(input: { id: "${order.id}", shippingAddress: $address }) { userErrors { field } } }`;
  for (const [field, fault] of [
    ["lastName", { lastName: "" }],
    ["zip", { zip: null }],
    ["province", { provinceCode: "ZJ" }],
  ]) {
    const { data } = await ask(moveTo, { address: { ...order.address, ...fault } });
    expect(data.orderUpdate.userErrors).toEqual([{ field: ["shippingAddress", field] }]);
  }
  const { data } = await ask(`mutation { draftOrderCreate(input: { lineItems: [{ title: "Mug", quantity: 1 }],
    tags: ["${"x".repeat(41)}"] }) { userErrors { field } } }`);
  expect([data.draftOrderCreate.userErrors, done(order), shop.drafts]).toEqual([[{ field: ["tags"] }], [], []]);
});

test("an order with a parcel, a return or a pending authorization cannot be cancelled", async () => {
  const [shipped, returned] = [shop.addOrder(), shop.addOrder()];
  for (const order of [shipped, returned]) shop.admin.fulfil(order);
  shop.admin.openReturn(returned);
  const held = shop.addOrder({ payments: [{ kind: "AUTHORIZATION", status: "PENDING" }] });
  for (const [order, message] of [
    [shipped, /fulfillments/],
    [returned, /return/],
    [held, /authorization/],
  ]) {
    const { data } = await ask(`mutation { orderCancel(orderId: "${order.id}", reason: CUSTOMER, restock: true) {
      orderCancelUserErrors { message } } }`);
    expect(data.orderCancel.orderCancelUserErrors[0].message).toMatch(message);
  }
});

test("a token lasts a day", async () => {
  const form = { grant_type: "client_credentials", client_id: shop.clientId, client_secret: shop.clientSecret };
  const granted = await fetch(`${shop.origin}/admin/oauth/access_token`, {
    method: "POST",
    body: new URLSearchParams(form),
  });
  const { access_token } = await granted.json();
  expect((await post("{ shop { id } }", {}, access_token)).status).toBe(200);
  shop.advance(DAY);
  expect((await post("{ shop { id } }", {}, access_token)).status).toBe(401);
});

test("scopes, protected data and age each hide something", async () => {
  const [recent, old] = [shop.addOrder(), shop.addOrder({ createdAt: shop.now() - 61 * DAY })];
  Object.assign(shop, { scopes: ["read_orders"], protectedData: false });
  expect(codeOf(await read(recent, "name"))).toBeUndefined();
  for (const fields of ["email", "customer { id }", "returns(first: 1) { nodes { id } }"])
    expect(codeOf(await read(recent, fields))).toBe("ACCESS_DENIED");
  expect((await read(old, "name")).data.order).toBeNull();
  expect(await refund(recent, "no scope", "1.00")).toBeNull();
});

test("a query that asks for more than the bucket holds is throttled with status 200", async () => {
  shop.bucket = 5;
  const response = await post("{ orders(first: 250) { nodes { id } } }");
  expect([response.status, codeOf(await response.json())]).toEqual([200, "THROTTLED"]);
});

test("search lags, ignores an unknown field, and drops the time from an unquoted date", async () => {
  shop.advance(DAY);
  shop.addOrder();
  const find = (query) => ask("query ($query: String) { orders(first: 9, query: $query) { nodes { id } } }", { query });
  const count = async (query) => (await find(query)).data.orders.nodes.length;
  const later = new Date(shop.now() + 1000).toISOString();
  expect([await count(`updated_at:>='${later}'`), await count(`updated_at:>=${later}`)]).toEqual([0, 1]);
  expect((await find("colour:red")).extensions.search[0].warnings).toHaveLength(1);
  shop.searchLagMs = 1000;
  expect(await count(`updated_at:>=${later}`)).toBe(0);
  shop.searchLagMs = 0;
});

test("a key protects one unchanged refund for a day, even when its answer is lost", async () => {
  const order = shop.addOrder();
  shop.mishaps.push({ on: "refundCreate", what: "lost after" });
  await expect(refund(order, "k", "8.00")).rejects.toThrow();
  expect((await refund(order, "k", "8.00")).refund.id).toBe(order.refunds[0].id);
  expect((await refund(order, "k", "7.00")).userErrors[0].message).toMatch(/different/);
  shop.advance(DAY);
  await refund(order, "k", "8.00");
  expect((await refund(order, "other", "8.00")).userErrors[0].message).toMatch(/greater than net payment/);
  expect(done(order)).toEqual([
    ["refund", 800],
    ["refund", 800],
  ]);
});

test("a split payment in yen is refunded in yen, and shows nothing while pending", async () => {
  const order = shop.addOrder({
    currency: "JPY",
    lines: [{ sku: "TEA", price: 1000, quantity: 3 }],
    discount: 300,
    taxRate: 0.1,
    payments: [{ gateway: "gift_card", amount: 500 }, {}],
  });
  const { data } = await read(
    order,
    `suggestedRefund(refundLineItems: [{ lineItemId: "${order.lines[0].id}", quantity: 1 }]) {
      suggestedTransactions { amountSet { presentmentMoney { amount } } } }`,
  );
  const suggested = data.order.suggestedRefund.suggestedTransactions;
  expect(suggested.map(({ amountSet }) => amountSet.presentmentMoney.amount)).toEqual(["500.0", "490.0"]);
  expect((await refund(order, "yen 1", "500")).userErrors[0].message).toMatch(/presentment/);
  shop.refundStatus = "PENDING";
  const made = await refund(order, "yen 2", "500", { currency: "JPY" });
  shop.refundStatus = "SUCCESS";
  expect(made.refund.totalRefundedSet.presentmentMoney.amount).toBe("0.0");
  shop.admin.settle(order);
  expect(shop.books(order)).toMatchObject({ total: 2970, net: 2470, outstanding: 0 });
});

test("a cancellation is accepted first and done later, once", async () => {
  const order = shop.addOrder({ shipping: 500 });
  const cancel = async () => {
    const { data } = await ask(`mutation { orderCancel(orderId: "${order.id}", reason: CUSTOMER, restock: true,
      refundMethod: { originalPaymentMethodsRefund: true }) { jobResult { status } orderCancelUserErrors { code } } }`);
    return data.orderCancel;
  };
  expect([(await cancel()).jobResult.status, order.cancelledAt]).toEqual(["STARTED", null]);
  expect((await cancel()).orderCancelUserErrors).toEqual([{ code: "INVALID" }]);
  expect(done(order)).toEqual([["cancel", 2500]]);
});

test("a draft becomes one order, which is announced to subscribers", async () => {
  const { variants } = shop.addProduct({ title: "Lamp", variants: [{ sku: "LAMP", price: 900, stock: 2 }] });
  await ask(`mutation { webhookSubscriptionCreate(topic: ORDERS_CREATE,
    webhookSubscription: { uri: "https://qinghe.example/hook" }) { userErrors { message } } }`);
  await ask(`mutation { draftOrderCreate(input: { lineItems: [{ variantId: "${variants[0].id}", quantity: 1 }],
    appliedDiscount: { value: 100, valueType: PERCENTAGE } }) { draftOrder { id } } }`);
  const complete = `mutation { draftOrderComplete(id: "${shop.drafts[0].id}") { userErrors { message } } }`;
  expect((await ask(complete)).data.draftOrderComplete.userErrors).toHaveLength(0);
  expect((await ask(complete)).data.draftOrderComplete.userErrors).toHaveLength(1);
  expect(done(shop.drafts[0].order)).toEqual([["replacement", 0]]);
  expect(await shop.webhooks.flush({ send: () => new Response(), fate: () => "double" })).toEqual([200, 200]);
});
