import { currentMerchant } from "../merchants/merchants.ts";
import type { ProviderName } from "../merchants/settings.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Order } from "../shop/tables.ts";
import { stripeCanRefund } from "./stripe/stripe.ts";

/** Who pays an order's money back: whoever took it, if we can ask them, and otherwise staff. */
export async function payerOf(tx: Tx, order: Order): Promise<ProviderName | null> {
  const { provider } = (await currentMerchant(tx)).settings;
  return provider === "stripe" && !stripeCanRefund(order) ? "manual" : provider;
}
