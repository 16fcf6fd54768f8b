import { currentMerchant } from "../merchants/merchants.ts";
import type { ProviderName } from "../merchants/settings.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Address } from "../shop/addresses/address.ts";
import type { Order } from "../shop/tables.ts";
import { shopAddressOf } from "./shopify/actions/places.ts";
import { lastOrderInShop } from "./shopify/actions/purchaser.ts";
import { type Grants, hasScope } from "./shopify/grants.ts";
import { findConnection } from "./shopify/shop.ts";
import { stripeCanRefund } from "./stripe/stripe.ts";

const PLACING_SCOPES = [
  "write_draft_orders",
  "read_products",
  "read_inventory",
  "read_customers",
  "read_payment_terms",
];

// A merchant who has chosen the simulation moves no money and changes no order, whatever is connected.

/** Who pays an order's money back: whoever took it, if we can ask them, and otherwise staff. */
export async function payerOf(tx: Tx, order: Order): Promise<ProviderName | null> {
  const { provider } = (await currentMerchant(tx)).settings;
  if (provider === "simulated") return provider;
  if (!order.shop) return provider === "stripe" && !stripeCanRefund(order) ? "manual" : provider;
  const grants = await grantsOf(tx);
  return grants && hasScope(grants, "write_orders") && !order.shop.paidByHand && !order.disputed ? "shopify" : "manual";
}

/** Who changes an order: its own shop where that can be repeated safely, and otherwise staff. */
export async function executorOf(tx: Tx, order: Order, kind: string, address?: Address): Promise<ProviderName> {
  if ((await currentMerchant(tx)).settings.provider === "simulated") return "simulated";
  const grants = order.shop && (await grantsOf(tx));
  if (!grants || grants.readsBuyers === false) return "manual";
  const isAble =
    kind === "replacement"
      ? hasScope(grants, "write_draft_orders") && hasScope(grants, "read_products")
      : kind === "address_change" && hasScope(grants, "write_orders") && address && shopAddressOf(address);
  return isAble ? "shopify" : "manual";
}

/** Who places a new order: a connected shop that knows the buyer and can read the address, and otherwise staff. */
export async function placerOf(tx: Tx, customerId: string, address?: Address): Promise<ProviderName> {
  if ((await currentMerchant(tx)).settings.provider === "simulated") return "simulated";
  const grants = await grantsOf(tx);
  const isAllowed = grants && grants.readsBuyers !== false && PLACING_SCOPES.every((scope) => hasScope(grants, scope));
  return isAllowed && (!address || shopAddressOf(address)) && (await lastOrderInShop(tx, customerId))
    ? "shopify"
    : "manual";
}

async function grantsOf(tx: Tx): Promise<Grants | undefined> {
  return (await findConnection(tx))?.grants;
}
