import { DAY_MS } from "../model/values.ts";
import { fulfillmentView, orderView, refundView, returnView } from "./order-views.ts";
import { page } from "./pages.ts";
import { refusal } from "./rules.ts";
import { indexedAt, search } from "./search.ts";
import { companyView, customerView, draftView, jobView, productView, subscriptionView, variantView } from "./views.ts";

const isInReach = (shop, order) =>
  shop.scopes.includes("read_all_orders") || order.createdAt > shop.now() - 60 * DAY_MS;

/** An order that is too old for the app's scopes reads as one that does not exist. */
export function visibleOrder(shop, id) {
  const order = shop.orders.get(id);
  return order && isInReach(shop, order) ? order : undefined;
}

function sortValueOf(shop, { sortKey, query }) {
  if (sortKey === "UPDATED_AT") return (record) => (query ? indexedAt(shop, record) : record.updatedAt);
  if (["CREATED_AT", "PROCESSED_AT"].includes(sortKey)) return (record) => record.createdAt;
  if (["ID", "NUMBER", "ORDER_NUMBER"].includes(sortKey)) return () => 0;
  throw refusal("NOT_MODELLED", `The stand-in cannot sort by ${sortKey}.`);
}

export function queriesOf(shop) {
  const orderParts = { Fulfillment: fulfillmentView, Refund: refundView, Return: returnView };
  const kinds = {
    Company: [shop.companies, companyView],
    Customer: [shop.customers, customerView],
    DraftOrder: [shop.drafts, draftView],
    OrderCancelJobResult: [shop.jobs, jobView],
    Product: [shop.products, productView],
    ProductVariant: [shop.variants, variantView],
  };
  function node({ id }) {
    const kind = id.split("/")[3];
    if (kind === "Order") return visibleOrder(shop, id) ? orderView(shop, shop.orders.get(id)) : null;
    if (orderParts[kind]) {
      const { order, part } = shop.orderParts.get(id) ?? {};
      return visibleOrder(shop, order?.id) ? { __typename: kind, ...orderParts[kind](shop, order, part) } : null;
    }
    if (!kinds[kind]) throw refusal("NOT_MODELLED", `The stand-in cannot look up a ${kind} by id.`);
    const [records, view] = kinds[kind];
    const record = records.find((each) => each.id === id);
    return record ? { __typename: kind, ...view(shop, record) } : null;
  }
  const orders = () => [...shop.orders.values()].filter((order) => isInReach(shop, order));
  const searched = (records, view) => (args, context, info) =>
    page(search(records(), args.query, context, info), args, (each) => view(shop, each), sortValueOf(shop, args));
  const counted = (records) => (args, context, info) => {
    const { length } = search(records(), args.query, context, info);
    const limit = args.limit ?? length;
    return { count: Math.min(length, limit), precision: length > limit ? "AT_LEAST" : "EXACT" };
  };
  const byId = ["order", "refund", "fulfillment", "return", "company", "customer", "draftOrder", "product"];
  return {
    ...Object.fromEntries([...byId, "productVariant", "node"].map((name) => [name, node])),
    nodes: ({ ids }) => ids.map((id) => node({ id })),
    orders: searched(orders, orderView),
    ordersCount: counted(orders),
    products: searched(() => shop.products, productView),
    productsCount: counted(() => shop.products),
    productVariants: searched(() => shop.variants, variantView),
    companies: searched(() => shop.companies, companyView),
    draftOrders: searched(() => shop.drafts, draftView),
    job: ({ id }) => ({ id, done: shop.jobs.find(({ jobId }) => jobId === id)?.status !== "STARTED" }),
    webhookSubscriptions: (args) =>
      page(
        shop.subscriptions.filter(
          ({ topic, uri }) => (args.topics?.includes(topic) ?? true) && uri === (args.uri ?? uri),
        ),
        args,
        subscriptionView,
      ),
    currentAppInstallation: {
      id: "gid://shopify/AppInstallation/1",
      accessScopes: shop.scopes.map((handle) => ({ handle })),
    },
    shop: {
      id: "gid://shopify/Shop/1",
      name: "Lantern Goods",
      myshopifyDomain: shop.domain,
      currencyCode: shop.currency,
      ianaTimezone: "UTC",
    },
  };
}
