import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { Budget } from "../../../../core/connectors/shopify/budget.ts";
import { ShopifyClient } from "../../../../core/connectors/shopify/client.ts";
import { domainSchema } from "../../../../core/connectors/shopify/credentials.ts";
import { DAY_MS } from "../../../../core/values/dates.ts";
import { startShopify } from "../../../support/shopify/server.ts";

test("only a shop of Shopify's own is given the secrets", () => {
  const read = (typed) => domainSchema.safeParse(typed).data;
  for (const typed of ["Lantern", " https://lantern.myshopify.com/admin ", "admin.shopify.com/store/lantern/orders"])
    expect(read(typed)).toBe("lantern.myshopify.com");
  for (const typed of [
    "",
    "shop.example",
    "a.myshopify.com.example",
    "a@b.myshopify.com",
    "a.myshopify.com:8",
    "x.example#.myshopify.com",
  ])
    expect(read(typed), typed).toBeUndefined();
});

test("a sync leaves half of the shop's points to those who are waiting", () => {
  const budget = new Budget();
  const throttleStatus = { maximumAvailable: 2000, currentlyAvailable: 900, restoreRate: 1 };
  budget.note("query", { requestedQueryCost: 300, throttleStatus });
  expect(budget.waitMs("query", false)).toBe(0);
  expect(budget.waitMs("query", true) / 100_000).toBeCloseTo(4, 0);
});

test("the client renews its token, and sends nothing twice that may have run", async () => {
  const remote = await startShopify();
  onTestFinished(() => remote.stop());
  const { domain, clientId, clientSecret, origin: apiUrl } = remote;
  const client = new ShopifyClient({ domain, clientId, clientSecret, apiUrl }, () => new Date(remote.now()));
  const ask = (query = "{ shop { name } }") =>
    client.request(query, {}, z.unknown()).then(
      () => "ok",
      ({ kind, code }) => `${kind} ${code}`,
    );
  expect([await Promise.all([ask(), ask()]), remote.tokens.size]).toEqual([["ok", "ok"], 1]);
  remote.advance(DAY_MS * 0.95);
  expect([await ask(), remote.tokens.size]).toEqual(["ok", 2]);

  const outcomes = [];
  remote.requests.length = 0;
  for (const what of ["lost after", "internal error", 503, 402]) {
    remote.mishaps.push({ what });
    outcomes.push(await ask());
  }
  expect(outcomes).toEqual([
    "unknown no_answer",
    "unknown internal_server_error",
    "unknown http_503",
    "refused shop_frozen",
  ]);
  expect(remote.requests).toHaveLength(4);
  expect(await ask('{ orders(first: 1, query: "colour:red") { nodes { id } } }')).toBe("refused search_ignored");
  Object.assign(remote, { restoreRate: 0.01, bucket: 100, mishaps: [{ what: "throttled" }] });
  expect(await ask()).toBe("throttled throttled");
});
