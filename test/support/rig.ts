import { like, sql } from "drizzle-orm";
import getPort from "get-port";
import { demoDirectory } from "../../admin/demo/cast.ts";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { changeSettings } from "../../core/merchants/merchants.ts";
import { choosePayments } from "../../core/merchants/payments.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { orderSchema } from "../../core/shop/order.ts";
import { saveOrders } from "../../core/shop/saving/upsert.ts";
import { orders } from "../../core/shop/tables.ts";
import { DAY_MS, later } from "../../core/values/dates.ts";
import { groupBy } from "../../core/values/groups.ts";
import { CLAUDE_KEY, startClaude } from "./claude.ts";
import { copyOfSeed, onServer } from "./postgres.ts";
import { spawnQinghe } from "./processes.ts";
import { SIGNING_SECRET, startSlack } from "./slack.ts";
import { STRIPE_KEY, startStripe } from "./stripe.ts";

export const PRICE_MINOR = 12_900;

/** That many shoppers, each with one returned order, spread over a channel for each company. */
function crowdOf(size, channels) {
  const directory = demoDirectory();
  const shoppers = Array.from({ length: size }, (_, n) => ({
    user: `UCROWD${n}`,
    channel: `CCROWD${n % channels}`,
    customerId: `crowd${n}`,
    order: `CR-${100_000 + n}`,
  }));
  directory.users.push(
    ...shoppers.map(({ user, channel }) => ({ id: user, name: user, title: "", team_id: `T${channel}` })),
  );
  for (const [id, members] of groupBy(shoppers, ({ channel }) => channel)) {
    directory.channels.push({
      id,
      name: id,
      is_private: false,
      is_ext_shared: true,
      members: ["UQINGHE", ...members.map(({ user }) => user)],
    });
  }
  return { directory, shoppers };
}

export async function addShoppers(store, shoppers) {
  await store.within("qinghe", async (tx) => {
    await saveCustomers(
      tx,
      shoppers.map(({ customerId }) => ({ id: customerId })),
    );
    const links = JSON.stringify(shoppers.filter(({ user }) => user));
    await tx.execute(sql`insert into people (slack_id, customer_id, created_at)
      select "user", "customerId", ${tx.now.toISOString()}
      from json_to_recordset(${links}::json) as given("user" text, "customerId" text)`);
    for (const id of new Set(shoppers.flatMap(({ channel }) => channel ?? [])))
      await bindChannel(tx, "cli", { id, name: id, mode: "all", alwaysPrivate: false });
    const yesterday = later(tx.now, -DAY_MS).toISOString();
    const items = [{ id: "pot", name: "Teapot", quantity: 1, paidMinor: PRICE_MINOR }];
    const base = { status: "delivered", currency: "CNY", placedAt: yesterday, deliveredAt: yesterday, items };
    await saveOrders(
      tx,
      shoppers.map(({ customerId, order }) =>
        orderSchema.parse({ ...base, id: order, customerId, paymentReference: `pi_${order}` }),
      ),
    );
    await tx
      .update(orders)
      .set({ returned: [{ itemId: "pot", quantity: 1 }] })
      .where(like(orders.id, "CR-%"));
  });
}

/** Real `serve` and `worker` processes between stand-ins for Slack, Claude and Stripe. Slack's rate limits are lifted. */
export async function openRig(
  postgres,
  {
    size = 1,
    channels = 1,
    serveArgs = ["--no-worker"],
    through = async (url) => url,
    main = undefined,
    settings = {},
  } = {},
) {
  const database = await copyOfSeed(postgres);
  const store = await Store.open(database.url, keysFromFolder(postgres.dataDir));
  const { directory, shoppers } = crowdOf(size, channels);
  await addShoppers(store, shoppers);
  await store.within("qinghe", async (tx) => {
    await choosePayments(tx, "cli", { provider: "stripe", stripeKey: STRIPE_KEY });
    await changeSettings(tx, "cli", { tokensPerDay: 2_000_000_000 });
  });
  await onServer(database.url, "truncate pgboss.job; analyze");

  // Far more was charged than the order's total, so that Stripe's own cap cannot hide a second refund.
  const payments = Object.fromEntries(
    shoppers.map(({ order }) => [`pi_${order}`, { amount: 10 * PRICE_MINOR, currency: "cny" }]),
  );
  const [slack, claude, stripe] = await Promise.all([
    startSlack({ rateLimits: false, directory }),
    startClaude(),
    startStripe(payments),
  ]);
  const env = {
    DATABASE_URL: await through(database.url),
    QINGHE_DATA_DIR: postgres.dataDir,
    SLACK_API_URL: slack.apiUrl,
    SLACK_SIGNING_SECRET: SIGNING_SECRET,
    ANTHROPIC_API_KEY: CLAUDE_KEY,
    ANTHROPIC_BASE_URL: claude.url,
    STRIPE_API_URL: stripe.url,
    ...settings,
  };
  const processes = [];
  const start = async (args, ready) => {
    const started = spawnQinghe(args, env, main);
    processes.push(started);
    await started.until(ready);
    return started;
  };
  const port = await getPort({ host: "127.0.0.1" });
  const server = await start(["serve", "--port", String(port), ...serveArgs], /is serving/);
  const origin = `http://127.0.0.1:${port}`;
  slack.workspace.feed.connect(signedHttp(`${origin}/slack/events`, SIGNING_SECRET));
  return {
    store,
    slack,
    claude,
    stripe,
    shoppers,
    server,
    processes,
    origin,
    env,
    url: database.url,
    workspace: slack.workspace,
    startWorker: () => start(["worker"], /is running/),
    async close() {
      await Promise.all(processes.map((each) => each.stop("SIGKILL")));
      await Promise.all([slack.stop(), claude.stop(), stripe.stop(), store.close()]);
      await database.drop();
    },
  };
}
