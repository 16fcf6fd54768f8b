import { z } from "zod";
import type { Store } from "../../platform/db/store.ts";
import { collectedOf, totalOf } from "../../shop/order.ts";
import { type Check, fail } from "../../values/check.ts";
import { API_VERSION } from "./client.ts";
import { explained } from "./connect.ts";
import { hasScope, readGrants } from "./grants.ts";
import { accountOf } from "./orders/account.ts";
import { fetchOrders } from "./orders/source.ts";
import { openShop, type Shop } from "./shop.ts";
import { gapsIn } from "./status.ts";
import { minorOf, numberIn } from "./values.ts";

const SAMPLE = 25;
const FIND = `query Find($query: String, $sortKey: OrderSortKeys, $reverse: Boolean) {
  orders(first: ${SAMPLE}, query: $query, sortKey: $sortKey, reverse: $reverse) { nodes { id updatedAt } }
}`;
const foundSchema = z.object({
  orders: z.object({ nodes: z.array(z.object({ id: z.string(), updatedAt: z.string() })) }),
});

/** Fails on what stops a customer from being served at all, and names the rest. */
async function checkGrants(shop: Shop): Promise<string> {
  const grants = await readGrants(shop.client).catch(explained);
  shop.connection.grants = grants;
  const gaps = gapsIn(grants);
  const lines = gaps.map(({ scope, en }) => `\n     ${scope ? `No ${scope}: ` : ""}${en}`).join("");
  if (!hasScope(grants, "write_orders") || gaps.some(({ scope }) => !scope)) fail(`${shop.connection.domain}${lines}`);
  const buyers = grants.readsBuyers ? "can be read" : "are untried, as there is no order";
  const reach = hasScope(grants, "read_all_orders") ? ", and orders past 60 days can be read" : "";
  return `${shop.connection.domain}; buyers' e-mail addresses ${buyers}${reach}${lines}`;
}

/** None if the merchant has connected no shop. */
export async function shopifyChecks(store: Store, merchantId: string): Promise<Check[]> {
  const shop = await openShop({ store }, merchantId);
  return shop ? [["Shopify", () => checkGrants(shop)]] : [];
}

/** What the sync takes for granted, tried with reads alone. Nothing is saved. */
export async function shopifyAssumptions(store: Store, merchantId: string): Promise<Check[]> {
  const shop = await openShop({ store }, merchantId);
  if (!shop) return [];
  const find = async (sortKey: string, reverse: boolean, query: string | null = null) =>
    (await shop.request(FIND, { query, sortKey, reverse }, foundSchema).catch(explained)).orders.nodes;
  return Object.entries({
    [`the app may work in the shop, in version ${API_VERSION}`]: () => checkGrants(shop),
    async "orders are found by time and by id"() {
      const [latest] = await find("UPDATED_AT", true);
      if (!latest) return "there is no order to find";
      const since = await find("UPDATED_AT", false, `updated_at:>='${latest.updatedAt}'`);
      if (since.some(({ updatedAt }) => updatedAt < latest.updatedAt)) fail("A search by time gave older orders too.");
      if (since.length === 0) fail("A search by time missed the latest change. If that was just now, try again.");
      const number = BigInt(numberIn(latest.id));
      const [next] = await find("ID", false, `id:>${number - 1n}`);
      return next?.id === latest.id
        ? "both searches hold"
        : fail("A search by id did not begin where it was asked to.");
    },
    async "the newest orders add up"() {
      const ids = (await find("ID", true)).map(({ id }) => id);
      if (ids.length === 0) return "there is no order, so no shape was seen";
      for (const source of await fetchOrders(shop, ids).catch(explained)) {
        if (!source) continue;
        const order = accountOf(source, shop.connection.domain, { id: source.name, customerId: null, held: undefined });
        if (order.amountsUnclear)
          fail(`The lines of ${source.name} do not make its total, so staff would get its refunds.`);
        const owed = Math.max(0, minorOf(source.totalOutstandingSet, order.currency));
        const isOpen = order.status !== "cancelled" && collectedOf({ ...order, totalMinor: totalOf(order) }) > 0;
        if (isOpen && source.refunds.length === 0 && owed !== order.outstandingMinor)
          fail(`Shopify and Qinghe differ on what is still owed on ${source.name}.`);
      }
      return `${ids.length} compared with Shopify's totals`;
    },
  });
}
