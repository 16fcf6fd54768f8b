import { z } from "zod";
import type { Tx } from "../../../platform/db/store.ts";
import { errorCode, log } from "../../../platform/telemetry/log.ts";
import { productsByIds, variantsByIds } from "../../../shop/catalogue/lookups.ts";
import { type ProductAccount, productSchema } from "../../../shop/catalogue/product.ts";
import { repeatsIn } from "../../../shop/catalogue/repeats.ts";
import { saveProducts } from "../../../shop/catalogue/save.ts";
import { InputError, parseInput } from "../../../values/input-error.ts";
import { BACKGROUND } from "../client.ts";
import { fill, PAGE_INFO, pageOf, pagesFrom } from "../pages.ts";
import type { Shop } from "../shop.ts";
import { shopifyConnections } from "../tables.ts";
import { labelOf, minorOf } from "../values.ts";

const VARIANTS = `{ nodes {
  id sku price availableForSale inventoryQuantity inventoryItem { tracked } selectedOptions { name value }
  leadDays: metafield(namespace: "custom", key: "lead_days") { value }
  unit: metafield(namespace: "custom", key: "unit") { value }
} ${PAGE_INFO} }`;
const PRODUCTS = `query Products($query: String, $sortKey: ProductSortKeys, $after: String) {
  products(first: 50, query: $query, sortKey: $sortKey, after: $after) {
    nodes { id title status productType category { name } isGiftCard hasOnlyDefaultVariant variants(first: 20) ${VARIANTS} } ${PAGE_INFO}
  }
}`;
const MORE_VARIANTS = `query Variants($id: ID!, $after: String) {
  product(id: $id) { variants(first: 250, after: $after) ${VARIANTS} }
}`;

const metafield = z.object({ value: z.string() }).nullable();
const withVariants = z.object({
  variants: pageOf(
    z.object({
      id: z.string(),
      sku: z.string().nullable(),
      price: z.string(),
      availableForSale: z.boolean(),
      inventoryQuantity: z.int().nullable(),
      inventoryItem: z.object({ tracked: z.boolean() }),
      leadDays: metafield,
      unit: metafield,
      selectedOptions: z.array(z.object({ name: z.string(), value: z.string() })),
    }),
  ),
});
const sourceSchema = withVariants.extend({
  id: z.string(),
  title: z.string(),
  status: z.string(),
  productType: z.string(),
  category: z.object({ name: z.string() }).nullable(),
  isGiftCard: z.boolean(),
  hasOnlyDefaultVariant: z.boolean(),
});
type Source = z.infer<typeof sourceSchema>;

const skusOf = ({ variants }: Source): string[] => variants.nodes.flatMap(({ sku }) => labelOf(sku) ?? []);

/** Whether a SKU has come to a product that did not have it. Only a read of all tells whether another still has it too. */
async function mayShareSkus(tx: Tx, sources: Source[]): Promise<boolean> {
  const held = new Map((await variantsByIds(tx, sources.flatMap(skusOf))).map(({ id, productId }) => [id, productId]));
  return sources.some((source) =>
    skusOf(source).some((sku) => held.get(sku)?.startsWith("gid:") && held.get(sku) !== source.id),
  );
}

/** The SKUs of variants that go by Shopify's id, and that the last read of all therefore found to be shared. */
async function knownAsShared(tx: Tx, sources: Source[]): Promise<string[]> {
  const all = sources.flatMap(({ variants }) => variants.nodes);
  const held = new Set(
    (await variantsByIds(tx, [...all.map(({ id }) => id), ...sources.flatMap(skusOf)])).map(({ id }) => id),
  );
  return all.flatMap(({ id, sku }) => (held.has(id) && !held.has(labelOf(sku) ?? "") && labelOf(sku)) || []);
}

/** A variant goes by its SKU, as an order's item names it. A SKU that several variants share names none of them. */
async function accountsOf(tx: Tx, sources: Source[], shared: Set<string>, currency: string): Promise<ProductAccount[]> {
  const held = new Map((await variantsByIds(tx, sources.flatMap(skusOf))).map((variant) => [variant.id, variant]));
  const takenIds = new Set<string>();
  return sources.flatMap((source) => {
    const name = labelOf(source.title) ?? source.id;
    const known = skusOf(source).flatMap((sku) => held.get(sku) ?? []);
    // A product that was imported from a file keeps its id, and so its Chinese names.
    const imported = known.find((each) => each.name === name && !each.productId.startsWith("gid:"))?.productId;
    const id = imported && !takenIds.has(imported) ? imported : source.id;
    takenIds.add(id);
    const idOf = (sku: string | undefined, own: string): string => (sku && !shared.has(sku) ? sku : own);
    const isSold = ["ACTIVE", "UNLISTED"].includes(source.status);
    const category = source.isGiftCard ? "gift card" : (labelOf(source.productType) ?? labelOf(source.category?.name));
    try {
      const variants = source.variants.nodes.map((variant) => ({
        id: idOf(labelOf(variant.sku), variant.id),
        options: source.hasOnlyDefaultVariant
          ? []
          : variant.selectedOptions.map((option) => ({ name: labelOf(option.name), value: labelOf(option.value) })),
        priceMinor: minorOf(variant.price, currency),
        currency,
        available: variant.availableForSale && isSold,
        stock: isSold && variant.inventoryItem.tracked ? Math.max(0, variant.inventoryQuantity ?? 0) : null,
        leadDays: /^\d{1,4}$/.test(variant.leadDays?.value ?? "") ? Number(variant.leadDays?.value) : undefined,
        unit: labelOf(variant.unit?.value),
      }));
      return [parseInput(productSchema, { id, name, category, variants })];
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
  const pages: Source[][] = [];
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
    if (query && (await shop.within((tx) => mayShareSkus(tx, sources)))) return syncProducts(shop, null);
    pages.push(sources);
  }
  const shared = repeatsIn(pages.flat().flatMap(skusOf));
  for (const sources of pages) {
    await shop.within(async (tx) => {
      for (const sku of query ? await knownAsShared(tx, sources) : []) shared.add(sku);
      const accounts = await accountsOf(tx, sources, shared, shop.connection.grants.currency);
      await saveProducts(tx, "system", accounts, {
        ambiguous: sources.flatMap(skusOf).filter((sku) => shared.has(sku)),
      });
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
