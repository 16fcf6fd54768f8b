import { expect, test } from "vitest";
import { openShop } from "../../../../core/connectors/shopify/shop.ts";
import { connectedShop } from "../../../support/connected-shop.ts";
import { openStore } from "../../../support/desk.ts";

/** Reads the orders all at once, while something else has the shop's turn. */
async function readInARush({ shopify, remote, read }, orders) {
  const asked = remote.requests.length;
  const shop = await openShop(shopify, "qinghe");
  const busy = shop.within(() => expect.poll(() => remote.requests.length - asked).toBe(orders.length));
  const [outcomes] = await Promise.all([Promise.allSettled(orders.map(read)), busy]);
  return outcomes.map(({ value }) => value?.id ?? "failed");
}

test("a rush of changed orders is saved in a few turns, so that an approved refund does not queue behind each", async () => {
  const desk = await openStore();
  const shop = await connectedShop(desk);
  const orders = Array.from({ length: 20 }, () => shop.remote.addOrder());
  const twice = [...orders, ...orders];
  expect(await readInARush(shop, twice)).toEqual(twice.map(({ name }) => name));
  const turns = await desk.owner`select distinct xmin::text from shopify_orders`;
  expect(turns.length).toBeLessThan(5);
});

test("an order that cannot be saved fails alone", async () => {
  const desk = await openStore();
  const shop = await connectedShop(desk);
  const orders = ["#1", "#2", "#3"].map((name) => shop.remote.addOrder({ name }));
  await desk.owner`alter table orders add check (id <> '#2')`;
  expect(await readInARush(shop, orders)).toEqual(["#1", "failed", "#3"]);
});
