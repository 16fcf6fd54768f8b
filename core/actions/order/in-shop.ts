import { placerOf } from "../../connectors/choice.ts";
import { hasShop, priceInShop, SHOP } from "../../connectors/order-shop.ts";
import type { Store } from "../../platform/db/store.ts";
import { addressKey } from "../../shop/addresses/address.ts";
import type { OrderRequest } from "../../shop/order-request.ts";
import { tokenOf } from "../details.ts";
import { type Buyer, basketToken, linesOf, planOrder } from "./plan.ts";

/** A shop that would place the order prices it. While it cannot be reached, the request stays as it is. */
export async function withShopPrices(
  store: Store,
  merchantId: string,
  buyer: Buyer,
  request: OrderRequest,
): Promise<OrderRequest> {
  const wanted = await store.within(merchantId, async (tx) => {
    const plan = (await hasShop(tx)) && (await planOrder(tx, buyer, { ...request, inShop: undefined }));
    if (!plan || !("lines" in plan) || !plan.request.customerId) return undefined;
    const { customerId } = plan.request;
    const address = plan.outcome === "ready" ? plan.request.address : undefined;
    const sale = { customerId, address, lines: linesOf(plan), currency: plan.currency };
    return (await placerOf(tx, customerId, address)) === SHOP && { sale, basket: basketToken(customerId, plan) };
  });
  const priced = wanted && (await priceInShop({ store }, merchantId, wanted.sale));
  if (!priced) return request;
  const { basket, sale } = wanted;
  return { ...request, inShop: { ...priced, basket, address: sale.address && tokenOf(addressKey(sale.address)) } };
}
