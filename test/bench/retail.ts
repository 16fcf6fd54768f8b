import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { apiRoutes } from "../../admin/api/routes.ts";
import { factsOfKind } from "../../core/agent/tools/facts.ts";
import { Records } from "../../core/agent/tools/records.ts";
import { tools, useTool } from "../../core/agent/tools/tools.ts";
import { issueApiKey } from "../../core/merchants/api-keys.ts";
import { createMerchant, currentMerchant } from "../../core/merchants/merchants.ts";
import { choosePayments } from "../../core/merchants/payments.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { startDraft } from "../../core/policies/revisions/drafts.ts";
import { publish } from "../../core/policies/revisions/publication.ts";
import { DAY_MS, later } from "../../core/values/dates.ts";
import { groupBy } from "../../core/values/groups.ts";
import { parseMoney, sum } from "../../core/values/money.ts";
import { copyOfSeed } from "../support/postgres.ts";
import { dataFolder } from "./measure.ts";

const STATUS = { pending: "paid", processed: "shipped", delivered: "delivered", cancelled: "cancelled" };
const RULES = { windowDays: 30, needsReturn: false, refundsShipping: false, cancelBeforeDispatch: true };
const takesOrder = (name) => tools[name].input.safeParse({ order_id: "1" }).success;
const cents = (price) => parseMoney(price.toFixed(2), "USD");

/** Loads the retail set through the API, quotes each gold refund, and tries each order tool on it as a stranger. */
export default async function retail(postgres, data) {
  const [shop, tasks] = ["db", "tasks"].map((name) =>
    JSON.parse(readFileSync(join(dataFolder(data), "retail", `retail-${name}.json`), "utf8")),
  );
  const store = await Store.open((await copyOfSeed(postgres)).url, keysFromFolder(postgres.dataDir));
  const key = await store.within("retail", async (tx) => {
    await createMerchant(tx, "cli", { currency: "USD", timeZone: "UTC" });
    await choosePayments(tx, "cli", { provider: "simulated" });
    const document = {
      title: { en: "Returns" },
      rules: RULES,
      sections: [{ id: "terms", en: { heading: "Terms", text: "Returns within 30 days." } }],
    };
    await publish(tx, "cli", await startDraft(tx, "cli", "returns", document));
    return issueApiKey(tx, "cli", "benchmark");
  });
  const put = async (path, body) =>
    (
      await apiRoutes(store).request(path, {
        method: "PUT",
        body: JSON.stringify(body),
        headers: { authorization: `Bearer ${key}` },
      })
    ).json();
  await put("/customers", {
    customers: Object.values(shop.users).map(({ user_id, email }) => ({ id: user_id, email })),
  });
  const loaded = await put("/orders", { orders: Object.values(shop.orders).map(asOrder) });

  const merchant = await store.within("retail", currentMerchant);
  const gold = (tasks.tasks ?? tasks)
    .filter(({ in_scope }) => in_scope)
    .flatMap(({ user_id, write_actions }) =>
      write_actions.filter(({ refund_cents }) => refund_cents).map((action) => ({ user_id, ...action })),
    );
  const result = {
    orders_loaded: loaded.added,
    gold_refunds: gold.length,
    quoted_to_the_cent: 0,
    calls_as_others: 0,
    refused: 0,
    tools_tried: Object.keys(tools).filter(takesOrder),
    tools_that_leak: [],
  };
  for (const { user_id, args, refund_cents } of gold) {
    const goldInput = { order_id: args.order_id, items: args.item_ids?.map((item_id) => ({ item_id, quantity: 1 })) };
    const callAs = (customerId, name, input) =>
      useTool(
        { name, input },
        new Records(store, { merchant, person: { id: "", customerId }, language: "en", askedAt: new Date() }),
        { facts: [] },
      );
    const [{ record }] = factsOfKind((await callAs(user_id, "quote_refund", goldInput)).facts, "quote");
    result.quoted_to_the_cent += Number(record.result.amountMinor === refund_cents);
    // Every tool asks the same question of ownership, so one stranger an order shows as much as all of them would.
    const stranger = Object.keys(shop.users).find((id) => id !== user_id);
    for (const name of result.tools_tried) {
      const [own, others, missing] = await Promise.all([
        callAs(user_id, name, { order_id: args.order_id }),
        callAs(stranger, name, { order_id: args.order_id }),
        callAs(stranger, name, { order_id: "#NO-SUCH-ORDER" }),
      ]);
      if (!["ok", "no_data"].includes(own.outcome)) throw new Error(`${name} refused the owner: ${own.outcome}`);
      const isRefused = others.outcome === "not_accessible" && isDeepStrictEqual(others, missing);
      result.calls_as_others += 1;
      result.refused += Number(isRefused);
      if (!isRefused && !result.tools_that_leak.includes(name)) result.tools_that_leak.push(name);
    }
  }
  await store.close();
  return result;
}

/** The set has no dates, so every order is from yesterday. A repeated item is one line. */
function asOrder({ order_id, user_id, status, items }) {
  const yesterday = later(new Date(), -DAY_MS).toISOString();
  const lines = [...groupBy(items, ({ item_id }) => item_id)].map(([id, same]) => ({
    id,
    name: same[0].name,
    quantity: same.length,
    paidMinor: sum(same.map(({ price }) => cents(price))),
  }));
  return {
    id: order_id,
    customerId: user_id,
    status: STATUS[status],
    currency: "USD",
    placedAt: yesterday,
    deliveredAt: status === "delivered" ? yesterday : null,
    items: lines,
  };
}
