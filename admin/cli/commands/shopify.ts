import { disconnectShop } from "../../../core/approvals/execution/disconnect-shop.ts";
import { connectShopify, explained } from "../../../core/connectors/shopify/connect.ts";
import { hasScope } from "../../../core/connectors/shopify/grants.ts";
import { requireConnection } from "../../../core/connectors/shopify/shop.ts";
import { gapsIn, type ShopStatus, shopStatus } from "../../../core/connectors/shopify/status.ts";
import { hastenSync, syncShop } from "../../../core/connectors/shopify/sync/sync.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { troubleText } from "../../../core/wording/staff/shopify.ts";
import { report, warn } from "../output.ts";
import { asMerchant, withStore } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

const PROGRESS_EVERY_MS = 2000;

export async function connect(domain: string, options: MerchantOptions & { testOrders?: boolean }): Promise<void> {
  const { merchant, testOrders: takesTestOrders } = options;
  const found = await withStore(async (store, config) => {
    const {
      SHOPIFY_CLIENT_ID: clientId,
      SHOPIFY_CLIENT_SECRET: clientSecret,
      SHOPIFY_ACCESS_TOKEN: accessToken,
    } = config;
    await store.within(merchant, currentMerchant);
    if (!accessToken && !(clientId && clientSecret))
      throw new InputError("Set SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET, or an older app's SHOPIFY_ACCESS_TOKEN");
    const request = { domain, clientId, clientSecret, accessToken, takesTestOrders };
    await connectShopify({ store, apiUrl: config.SHOPIFY_API_URL }, "cli", merchant, request);
    return store.within(merchant, shopStatus);
  });
  printStatus(options, found);
}

export async function status(options: MerchantOptions): Promise<void> {
  printStatus(options, await asMerchant(options.merchant, shopStatus));
}

export async function sync(options: MerchantOptions & { all?: boolean }): Promise<void> {
  const found = await withStore(async (store) => {
    const within = <T>(work: (tx: Tx) => Promise<T>): Promise<T> => store.within(options.merchant, work);
    await within(currentMerchant);
    await within((tx) => hastenSync(tx, options));
    let shownAt = performance.now();
    async function goesOn(): Promise<boolean> {
      if (options.json || performance.now() - shownAt < PROGRESS_EVERY_MS) return true;
      const now = await within(shopStatus);
      if (now) warn(progressOf(now));
      shownAt = performance.now();
      return true;
    }
    await syncShop(store, options.merchant, { goesOn }).catch(explained);
    return within(shopStatus);
  });
  printStatus(options, found);
}

export async function disconnect(options: MerchantOptions & { yes?: boolean }): Promise<void> {
  await asMerchant(options.merchant, async (tx) => {
    const { domain } = await requireConnection(tx);
    if (!options.yes)
      throw new InputError(
        `Orders from ${domain} would no longer be updated, or refunded there, and what is approved but not begun would need approving again. Add --yes to confirm.`,
      );
    await disconnectShop(tx, "cli");
  });
  report(
    options,
    { connected: false },
    "Disconnected. The orders stay. Uninstall the app in Shopify to end its access.",
  );
}

function progressOf({ counts: { listed, waiting }, connection }: ShopStatus): string {
  return `Read ${listed - waiting} of ${listed}${connection.listedUpTo ? " or more" : ""} orders`;
}

function printStatus(options: MerchantOptions, found: ShopStatus | null): void {
  if (!found) {
    report(options, { connected: false }, "No Shopify shop is connected. Run: qinghe shopify connect");
    return;
  }
  const { connection, counts } = found;
  const { domain, grants, syncedAt, trouble, webhookUrl } = connection;
  const gaps = gapsIn(grants);
  const faults = found.faults.map(({ name, fault }) => ({ order: name, cause: fault?.en }));
  const readsOldOrders = hasScope(grants, "read_all_orders");
  const lines = [
    `Connected to ${grants.shopName} (${domain}).`,
    trouble && `It cannot be read at present. ${troubleText(trouble).en}`,
    grants.readsBuyers && "Buyers' e-mail addresses can be read.",
    grants.readsBuyers === null && "There is no order yet on which to try reading a buyer's e-mail address.",
    readsOldOrders && "Orders past 60 days can be read.",
    ...gaps.map(({ scope, en }) => (scope ? `Missing ${scope}: ${en}` : en)),
    syncedAt
      ? `Orders synced: ${counts.saved}, last at ${syncedAt.toISOString()}.`
      : `${counts.listed > 0 ? progressOf(found) : "No order has been read yet"}. A running worker goes on by itself, or run: qinghe shopify sync`,
    counts.testsLeftOut > 0 && `Test orders left out: ${counts.testsLeftOut}. Connect with --test-orders to sync them.`,
    counts.faults > 0 && `Orders that could not be read: ${counts.faults}`,
    ...faults.map(({ order, cause }) => `  ${order}: ${cause}`),
  ];
  const json = {
    connected: true,
    shop: domain,
    missing_scopes: gaps.flatMap(({ scope }) => scope ?? []),
    reads_emails: grants.readsBuyers,
    reads_old_orders: readsOldOrders,
    synced_at: syncedAt,
    trouble,
    webhook_url: webhookUrl,
    orders: counts.saved,
    waiting: counts.waiting,
    test_orders_left_out: counts.testsLeftOut,
    faults,
  };
  report(options, json, lines.filter(Boolean).join("\n"));
}
