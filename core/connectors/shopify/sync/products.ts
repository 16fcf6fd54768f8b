import { z } from "zod";
import type { Tx } from "../../../platform/db/store.ts";
import { errorCode, log } from "../../../platform/telemetry/log.ts";
import { productsByIds, variantsByIds } from "../../../shop/catalogue/lookups.ts";
import { type ProductAccount, productSchema } from "../../../shop/catalogue/product.ts";
import { saveProducts } from "../../../shop/catalogue/save.ts";
import { InputError, parseInput } from "../../../values/input-error.ts";
import { BACKGROUND } from "../client.ts";
import { fill, PAGE_INFO, pageOf, pagesFrom } from "../pages.ts";
import type { Shop } from "../shop.ts";
import { shopifyConnections } from "../tables.ts";
import { labelOf, minorOf } from "../values.ts";

const VARIANTS = `{ nodes { id sku price availableForSale selectedOptions { name value } } ${PAGE_INFO} }`;
const PRODUCTS = `query Products($query: String, $sortKey: ProductSortKeys, $after: String) {
  products(first: 50, query: $query, sortKey: $sortKey, after: $after) {
    nodes { id title status hasOnlyDefaultVariant variants(first: 20) ${VARIANTS} } ${PAGE_INFO}
  }
}`;
const MORE_VARIANTS = `query Variants($id: ID!, $after: String) {
  product(id: $id) { variants(first: 250, after: $after) ${VARIANTS} }
}`;

const withVariants = z.object({
  variants: pageOf(
    z.object({
      id: z.string(),
      sku: z.string().nullable(),
      price: z.string(),
      availableForSale: z.boolean(),
      selectedOptions: z.array(z.object({ name: z.string(), value: z.string() })),
    }),
  ),
});
const sourceSchema = withVariants.extend({
  id: z.string(),
  title: z.string(),
  status: z.string(),
  hasOnlyDefaultVariant: z.boolean(),
});
type Source = z.infer<typeof sourceSchema>;

/** A variant goes by its SKU, as an order's item names it, unless another of the shop's variants has that already. */
async function accountsOf(tx: Tx, sources: Source[], currency: string): Promise<ProductAccount[]> {
  const skusOf = ({ variants }: Source): string[] => variants.nodes.flatMap(({ sku }) => labelOf(sku) ?? []);
  const held = new Map((await variantsByIds(tx, sources.flatMap(skusOf))).map((variant) => [variant.id, variant]));
  const [takenSkus, takenIds] = [new Set<string>(), new Set<string>()];
  return sources.flatMap((source) => {
    const name = labelOf(source.title) ?? source.id;
    const known = skusOf(source).flatMap((sku) => held.get(sku) ?? []);
    // A product that was imported from a file keeps its id, and so its Chinese names.
    const imported = known.find((each) => each.name === name && !each.productId.startsWith("gid:"))?.productId;
    const id = imported && !takenIds.has(imported) ? imported : source.id;
    takenIds.add(id);
    function idOf(sku: string | undefined, own: string): string {
      const { productId = id, available } = held.get(sku ?? "") ?? {};
      if (!sku || takenSkus.has(sku) || (available && productId !== id && productId.startsWith("gid:"))) return own;
      takenSkus.add(sku);
      return sku;
    }
    try {
      const variants = source.variants.nodes.map((variant) => ({
        id: idOf(labelOf(variant.sku), variant.id),
        options: source.hasOnlyDefaultVariant
          ? []
          : variant.selectedOptions.map((option) => ({ name: labelOf(option.name), value: labelOf(option.value) })),
        priceMinor: minorOf(variant.price, currency),
        currency,
        available: variant.availableForSale && ["ACTIVE", "UNLISTED"].includes(source.status),
      }));
      return [parseInput(productSchema, { id, name, variants })];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      log.warn({ merchantId: tx.merchantId, productId: source.id, code: errorCode(error) }, "product left out");
      return [];
    }
  });
}

/** Reads the products that match. With no query it reads all, and withdraws those that the shop no longer has. */
export async function syncProducts(shop: Shop, query: string | null): Promise<void> {
  if (!shop.can("read_products")) return;
  const seen = new Set<string>();
  const read = async (after: string | null) => {
    const variables = { query, after, sortKey: query ? "UPDATED_AT" : "ID" };
    return (await shop.request(PRODUCTS, variables, z.object({ products: pageOf(sourceSchema) }), BACKGROUND)).products;
  };
  for await (const sources of pagesFrom(read)) {
    for (const { id, variants } of sources)
      await fill(variants, async (after) => {
        const { product } = await shop.request(
          MORE_VARIANTS,
          { id, after },
          z.object({ product: withVariants }),
          BACKGROUND,
        );
        return product.variants;
      });
    if (sources.length === 0) continue;
    await shop.within(async (tx) => {
      const accounts = await accountsOf(tx, sources, shop.connection.grants.currency);
      await saveProducts(tx, "system", accounts);
      for (const { id } of accounts) seen.add(id);
    });
  }
  if (query && seen.size === 0) return;
  await shop.within(async (tx) => {
    const [row] = await tx.select({ ids: shopifyConnections.productIds }).from(shopifyConnections);
    const unseen = row?.ids.filter((id) => !seen.has(id)) ?? [];
    await tx.update(shopifyConnections).set({ productIds: query ? [...unseen, ...seen] : [...seen] });
    if (query) return;
    const gone = (await productsByIds(tx, unseen)).map(({ id, name }) => ({ id, name, variants: [] }));
    await saveProducts(tx, "system", gone);
  });
}
