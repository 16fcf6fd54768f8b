import { isDeepStrictEqual } from "node:util";
import { inArray, sql } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { productsByIds } from "./lookups.ts";
import type { Product, ProductAccount } from "./product.ts";
import { products, variants } from "./tables.ts";

/** `withdrawn` counts variants, and the others products. */
export type ProductCounts = Record<"added" | "changed" | "unchanged" | "withdrawn", number>;

const BATCH = 1000;

/** A variant that its product no longer lists stays, as unavailable, because orders may name it. */
export async function saveProducts(
  tx: Tx,
  actor: Actor,
  accounts: ProductAccount[],
  { dryRun }: { dryRun?: boolean } = {},
): Promise<ProductCounts> {
  refuseRepeats(accounts, "product", "商品");
  refuseRepeats(
    accounts.flatMap((account) => account.variants),
    "variant",
    "规格",
  );
  const { currency } = await currentMerchant(tx);
  tx.alongside({
    sql: "select pg_advisory_xact_lock(hashtextextended($1, 0))",
    params: [`${tx.merchantId}/catalogue`],
  });
  const listedIds = new Set(accounts.flatMap((account) => account.variants.map(({ id }) => id)));
  const counts = { added: 0, changed: 0, unchanged: 0, withdrawn: 0 };
  for (const batch of batchesOf(accounts)) {
    const ids = batch.map(({ id }) => id);
    const held = new Map((await productsByIds(tx, ids)).map((product) => [product.id, product]));
    const fresh = batch
      .map((account) => merged(account, held.get(account.id), listedIds, currency))
      .filter((product) => !isDeepStrictEqual(product, held.get(product.id)));
    const changed = fresh.filter(({ id }) => held.has(id)).length;
    counts.added += fresh.length - changed;
    counts.changed += changed;
    counts.unchanged += batch.length - fresh.length;
    const sold = [...held.values()].flatMap((product) => product.variants).filter(({ available }) => available);
    counts.withdrawn += sold.filter(({ id }) => !listedIds.has(id)).length;
    if (fresh.length > 0 && !dryRun) await write(tx, fresh);
  }
  if (counts.added + counts.changed > 0 && !dryRun) {
    await audit(tx, actor, "catalogue.saved", tx.merchantId, counts);
    await tx.enqueue("recheck_refunds", "all");
  }
  return counts;
}

function refuseRepeats(entries: { id: string }[], english: string, chinese: string): void {
  const seen = new Set<string>();
  for (const { id } of entries) {
    if (seen.has(id)) throw new InputError(`The ${english} "${id}" is given twice`, `${chinese}“${id}”出现了两次`);
    seen.add(id);
  }
}

function batchesOf<Entry>(entries: Entry[]): Entry[][] {
  return Array.from({ length: Math.ceil(entries.length / BATCH) }, (_, n) => entries.slice(n * BATCH, (n + 1) * BATCH));
}

/** Chinese names stay when a source that has none, such as Shopify's export, still gives the same English ones. */
function merged(account: ProductAccount, before: Product | undefined, listedIds: Set<string>, own: string): Product {
  const { id: productId, name } = account;
  const nameZh = account.nameZh ?? (before?.name === name ? before.nameZh : null);
  const known = new Map(before?.variants.map(({ id, options }) => [id, options]));
  const listed = account.variants.map(({ id, options, priceMinor, currency = own, available }) => ({
    id,
    options: options.map((option) => ({
      ...known.get(id)?.find((each) => each.name === option.name && each.value === option.value),
      ...Object.fromEntries(Object.entries(option).filter(([, text]) => text !== undefined)),
      name: option.name,
      value: option.value,
    })),
    priceMinor,
    currency,
    available,
  }));
  const dropped = (before?.variants ?? [])
    .filter(({ id }) => !listedIds.has(id))
    .map((variant) => ({ ...variant, available: false }));
  const all = [...listed, ...dropped].map((variant) => ({ ...variant, productId, name, nameZh }));
  return { id: productId, name, nameZh, variants: all };
}

async function write(tx: Tx, fresh: Product[]): Promise<void> {
  await tx
    .insert(products)
    .values(fresh.map(({ id, name, nameZh }) => ({ id, name, nameZh })))
    .onConflictDoUpdate({
      target: [products.merchantId, products.id],
      set: { name: sql`excluded.name`, nameZh: sql`excluded.name_zh` },
    });
  const rows = fresh.flatMap((product) => product.variants.map((variant, position) => ({ ...variant, position })));
  for (const batch of batchesOf(rows)) {
    const ids = batch.map(({ id }) => id);
    await tx.delete(variants).where(inArray(variants.id, ids));
    await tx.insert(variants).values(batch);
  }
}
