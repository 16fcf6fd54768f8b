import { saveDocument } from "../../../core/files/documents.ts";
import { orderSchema } from "../../../core/shop/order.ts";
import { stateReturned } from "../../../core/shop/orders.ts";
import { saveOrders } from "../../../core/shop/saving/upsert.ts";
import { mugOrder, stockMugs } from "../changes.ts";
import { onServer } from "../postgres.ts";
import { openRig } from "../rig.ts";
import { startShopify } from "../shopify/server.ts";
import { PLANS } from "./plans.ts";
import { stockShop, subscribe, syncShop } from "./shopify.ts";

const CONNECTIONS = 32;

/** `mix` gives each plan its share. The shares are exact, and only their order is drawn. */
function deal(shoppers, mix, draw) {
  const deck = Object.entries(mix).flatMap(([name, share]) => Array(share).fill(name));
  let hand = [];
  return shoppers.map((shopper) => {
    if (hand.length === 0) hand = [...deck];
    const [planName] = hand.splice(draw(hand.length), 1);
    const plan = PLANS[planName];
    const order = plan.goods ? shopper.order.replace("CR", plan.isInShop ? "SH" : "MX") : shopper.order;
    return { ...shopper, planName, plan, order, payment: `pi_${shopper.order}` };
  });
}

/** The mugs are charged to the payment that the rig made for each shopper. */
async function sellMugs(tx, buyers) {
  await stockMugs(tx);
  const orders = buyers.map(({ order, plan, customerId, payment }) => ({
    ...mugOrder(order, plan.goods === "undispatched" ? undefined : 2, customerId),
    paymentReference: payment,
    outstandingMinor: plan.owes,
  }));
  await saveOrders(tx, orderSchema.array().parse(orders));
}

/**
 * The simulated Slack retries far sooner than the real one. Unbounded, its backlog after an outage would open more
 * connections than a busy machine can accept in time, and never clear.
 */
function boundConnections({ feed }) {
  const { transport } = feed;
  const turns = { event: [], interaction: [] };
  let sent = 0;
  feed.transport = (kind, ...rest) => {
    const line = sent++ % CONNECTIONS;
    turns[kind][line] = Promise.resolve(turns[kind][line]).then(() => transport(kind, ...rest));
    return turns[kind][line];
  };
}

/** Runs `play` on a rig whose shoppers each have a plan and the order for it, with a shop if any plan needs one. */
export async function onStage(postgres, { cases, mix, draw, main, firstSync = syncShop }, play) {
  const shop = Object.keys(mix).some((name) => PLANS[name].isInShop) && (await startShopify({ currency: "CNY" }));
  const settings = shop ? { SHOPIFY_API_URL: shop.origin } : {};
  const rig = { ...(await openRig(postgres, { size: cases, channels: Math.ceil(cases / 10), main, settings })), shop };
  try {
    const shoppers = deal(rig.shoppers, mix, draw);
    const buyersIn = (isInShop) => shoppers.filter(({ plan }) => plan.goods && Boolean(plan.isInShop) === isInShop);
    await rig.store.within("qinghe", (tx) => sellMugs(tx, buyersIn(false)));
    if (shop) {
      await stockShop(rig, buyersIn(true));
      await firstSync(rig);
      await subscribe(rig);
    }
    await rig.store.within("qinghe", async (tx) => {
      for (const { order, plan } of shoppers.filter((each) => each.plan.goods === "returned"))
        await stateReturned(tx, "cli", order, [{ itemId: plan.isInShop ? "CUP" : "mug", quantity: 1 }]);
      for (const { order, plan } of shoppers.filter((each) => each.plan.gets))
        await saveDocument(tx, "cli", order, "invoice", { name: plan.gets, bytes: Buffer.from(order) });
    });
    // Setting the stage queues thousands of checks on actions, of which there are none yet.
    await onServer(rig.url, "truncate pgboss.job; analyze");
    boundConnections(rig.workspace);
    return await play({ ...rig, shoppers });
  } finally {
    await rig.close();
    if (shop) await shop.stop();
  }
}
