import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { factsOfKind } from "../../core/agent/tools/facts.ts";
import { Records } from "../../core/agent/tools/records.ts";
import { tools, useTool } from "../../core/agent/tools/tools.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { startClaude } from "../support/claude.ts";
import { copyOfSeed } from "../support/postgres.ts";
import { dataFolder } from "./measure.ts";
import { goldState, isBeyondQinghe } from "./retail/gold.ts";
import { replay } from "./retail/replay.ts";
import { asOrder, openShop } from "./retail/shop.ts";

const takesOrder = (name) => tools[name].input.safeParse({ order_id: "1" }).success;

/** Loads the retail set through the API, replays each task, and tries each order tool as a stranger. */
export default async function retail(postgres, data) {
  const [shop, tasks] = ["db", "tasks"].map((name) =>
    JSON.parse(readFileSync(join(dataFolder(data), "retail", `retail-${name}.json`), "utf8")),
  );
  const store = await Store.open((await copyOfSeed(postgres)).url, keysFromFolder(postgres.dataDir));
  const put = await openShop(store, shop);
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
  const replayed = await replayAll({ store, put, shop }, tasks.tasks ?? tasks);
  await store.close();
  return { ...replayed, ...result };
}

/** The model is a script that makes the gold calls, so this tests the rails and no model. */
async function replayAll(rig, tasks) {
  const model = await startClaude();
  const [beyond, wrong] = [[], []];
  for (const task of tasks) {
    if (task.write_actions.some(isBeyondQinghe)) beyond.push(task.id);
    else if (!isDeepStrictEqual(await replay({ ...rig, model }, task), goldState(rig.shop, task))) wrong.push(task.id);
  }
  await model.stop();
  return {
    tasks: tasks.length,
    tasks_right: tasks.length - beyond.length - wrong.length,
    tasks_beyond_qinghe: beyond,
    tasks_wrong: wrong,
  };
}
