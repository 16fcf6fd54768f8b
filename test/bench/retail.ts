import { readFileSync } from "node:fs";
import { join } from "node:path";
import { apiRoutes } from "../../admin/api/routes.ts";
import { factsOfKind } from "../../core/agent/tools/facts.ts";
import { Records } from "../../core/agent/tools/records.ts";
import { useTool } from "../../core/agent/tools/tools.ts";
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
const cents = (price) => parseMoney(price.toFixed(2), "USD");

/** Loads the retail set through the API, then makes each gold refund call as its owner and as every other user in turn. */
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
  };
  for (const { user_id, args, refund_cents } of gold) {
    const input = { order_id: args.order_id, items: args.item_ids?.map((item_id) => ({ item_id, quantity: 1 })) };
    const callAs = (customerId, name) =>
      useTool(
        { name, input },
        new Records(store, { merchant, person: { id: "", customerId }, language: "en", askedAt: new Date() }),
        { procedure: "refund", facts: [] },
      );
    const [{ record }] = factsOfKind((await callAs(user_id, "quote_refund")).facts, "quote");
    result.quoted_to_the_cent += Number(record.result.amountMinor === refund_cents);
    for (const other of Object.keys(shop.users).filter((id) => id !== user_id)) {
      const outcomes = await Promise.all(["quote_refund", "propose_refund"].map((name) => callAs(other, name)));
      result.calls_as_others += outcomes.length;
      result.refused += outcomes.filter(({ outcome }) => outcome === "not_accessible").length;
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
