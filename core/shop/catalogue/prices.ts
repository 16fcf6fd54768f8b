import { sql } from "drizzle-orm";
import type { Reader } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Item } from "../order.ts";
import { type AccountPrice, accountPrices } from "../prices/tables.ts";
import { productsHolding, variantsByIds } from "./lookups.ts";
import type { Product, Variant } from "./product.ts";

export interface VariantQuantity {
  variantId: string;
  quantity: number;
}

export interface PricedLine {
  variant: Variant;
  quantity: number;
  /** What this customer pays for each at this quantity, in the variant's currency. */
  unitMinor: number;
}

/** Every quote and order is priced here. Lines keep their order, and one that the catalogue lacks is left out. */
export async function pricesFor(tx: Tx, customerId: string | null, lines: VariantQuantity[]): Promise<PricedLine[]> {
  const ids = lines.map(({ variantId }) => variantId);
  const [listed, own] = await Promise.all([
    variantsByIds(tx, ids),
    ownPrices(tx, { customerId, sharedCompanyId: null }, ids),
  ]);
  return lines.flatMap(({ variantId, quantity }) => {
    const variant = listed.find(({ id }) => id === variantId);
    return variant ? { variant, quantity, unitMinor: unitPrice(variant, own, quantity) } : [];
  });
}

/** What an order's lines could be swapped for, at the prices that their customer pays for as many as each line holds. */
export async function alternativesTo(tx: Tx, customerId: string | null, items: Item[]): Promise<Product[]> {
  const products = await productsHolding(tx, items);
  const ids = products.flatMap(({ variants }) => variants.map(({ id }) => id));
  const own = await ownPrices(tx, { customerId, sharedCompanyId: null }, ids);
  return products.map(({ variants, ...product }) => {
    const lines = items.filter(({ variantId }) => variants.some(({ id }) => id === variantId));
    const quantity = Math.max(...lines.map((line) => line.quantity));
    return { ...product, variants: variants.map((each) => ({ ...each, priceMinor: unitPrice(each, own, quantity) })) };
  });
}

/** A customer's prices for these variants and their company's, which need no sharing. The lowest break comes first. */
export async function ownPrices(tx: Tx, reader: Reader, variantIds: string[]): Promise<AccountPrice[]> {
  const { customerId, sharedCompanyId } = reader;
  if (variantIds.length === 0 || !(customerId || sharedCompanyId)) return [];
  const companyId = customerId ? sql`(select company_id from customers where id = ${customerId})` : sharedCompanyId;
  return tx
    .select()
    .from(accountPrices)
    .where(sql`variant_id = any(${sql.param(variantIds)}::text[])
      and (customer_id = ${customerId} or company_id = ${companyId})`)
    .orderBy(accountPrices.fromQuantity);
}

function pricesOf({ id, currency }: Variant, own: AccountPrice[]): AccountPrice[] {
  return own.filter((price) => price.variantId === id && price.currency === currency);
}

/** The highest break that the quantity reaches: the customer's, or else their company's, or else the list price. */
function unitPrice(variant: Variant, own: AccountPrice[], quantity: number): number {
  const reached = pricesOf(variant, own).filter(({ fromQuantity }) => fromQuantity <= quantity);
  return (reached.findLast(({ customerId }) => customerId) ?? reached.at(-1) ?? variant).priceMinor;
}

/** What one costs from each quantity at which that changes, starting at 1. */
export function priceBreaks(variant: Variant, own: AccountPrice[]): { from: number; unitMinor: number }[] {
  return [1, ...pricesOf(variant, own).map(({ fromQuantity }) => fromQuantity)]
    .map((from) => ({ from, unitMinor: unitPrice(variant, own, from) }))
    .filter(({ unitMinor }, at, all) => unitMinor !== all[at - 1]?.unitMinor);
}
