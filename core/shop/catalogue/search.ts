import { isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { statement } from "../../platform/db/statements.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import type { Paging } from "../../values/paging.ts";
import { unstorableIn } from "../../values/storable.ts";
import { productsByIds } from "./lookups.ts";
import { isOnSale, type Product, type Variant } from "./product.ts";
import { products } from "./tables.ts";
import { folded, looseTermsIn, skusIn, skuTerm, termsIn, termsOfProduct, withoutAmounts } from "./terms.ts";

type Named = Pick<Product, "id" | "name" | "nameZh">;

const BATCH = 1000;
const TERMS_ASKED_MAX = 80;
const SKUS_MAX = 20;
/** Words that fit more products than this name none of them plainly. */
const ALIKE_MAX = 6;
const CANDIDATES_MAX = 30;
const PRODUCTS_TRIED = 10;
const CLAUSE = /[\n;,!?。、]|\.\s|\b(?:and|plus|also)\b|和|还有|以及/u;

/**
 * With no `find`, all by name. Otherwise the product with that SKU, or else those that have every word of it, or else
 * every word as a part of one, the shortest name first. An amount, as in "6 cs clamshells", is passed over.
 */
export async function searchProducts(tx: Tx, { find, limit, offset }: Paging & { find?: string }): Promise<Product[]> {
  const all = tx.select({ id: products.id }).from(products).orderBy(products.name, products.id);
  const rows = find ? await bestMatches(tx, find, { limit, offset }) : await all.limit(limit).offset(offset);
  return productsByIds(
    tx,
    rows.map(({ id }) => id),
  );
}

async function bestMatches(tx: Tx, find: string, { limit, offset }: Paging): Promise<{ id: string }[]> {
  await indexOlderProducts(tx);
  const goods = withoutAmounts(find);
  // A number in front is how many, unless it has a measure or the name has it too.
  const isCounted = /^\d+$/.test(termsIn(goods)[0] ?? "");
  const wordings = [find, goods, isCounted ? goods.replace(/^\s*\d+\s/, "") : goods];
  const readings = [(words: string) => [skuTerm(words)], termsIn, looseTermsIn]
    .flatMap((read) => wordings.map((words) => read(words)))
    .filter(({ length }) => length > 0 && length <= TERMS_ASKED_MAX);
  return tx.execute<{ id: string }>(sql`select id from products_with_terms((
      select terms from ${listed(sql.param(joined(readings)))} where exists (select from products_with_terms(terms, 1)) limit 1), null)
    order by length(name), name, id limit ${limit} offset ${offset}`);
}

/** Each list of terms as a row, in order. */
function listed(lists: SQLWrapper): SQL {
  return sql`(select string_to_array(list, ' ') as terms from unnest(${lists}::text[]) list) lists`;
}

function joined(lists: string[][]): string[] {
  return [...new Set(lists.map((terms) => terms.join(" ")))];
}

const holdingAnyList = statement((db, lists) =>
  db
    .select({
      terms: sql<string[]>`terms`,
      id: sql<string>`id`,
      name: sql<string>`name`,
      nameZh: sql<string | null>`name_zh`,
    })
    .from(sql`${listed(lists)}, products_with_terms(terms, ${CANDIDATES_MAX})`),
);

/** The products that a whole message plainly names, by SKU or in words, in the order in which it names them. */
export async function productsNamedIn(tx: Tx, text: string, limit: number): Promise<Product[]> {
  const skus = skusIn(text).slice(0, SKUS_MAX).map(skuTerm);
  const clauses = withoutAmounts(text, " 0 ").split(CLAUSE).map(termsIn);
  const phrases = clauses
    .flatMap((terms) => terms.flatMap((_, at) => [1, 2, 3].map((length) => terms.slice(at, at + length))))
    .filter((terms) => !terms.every((term) => /^\d+$/.test(term)))
    .slice(0, TERMS_ASKED_MAX * 3);
  if (skus.length + phrases.length === 0) return [];
  const search = () => holdingAnyList(tx, joined([...skus.map((sku) => [sku]), ...phrases]));
  const [wereOlder, atFirst] = await Promise.all([indexOlderProducts(tx), search()]);
  const found = wereOlder ? await search() : atFirst;
  const candidates = [...new Map(found.map((product) => [product.id, product])).values()];
  const named = [
    ...found.filter(({ terms: [first = ""] }) => skus.includes(first)),
    ...clauses.flatMap((terms) => namedBy(terms, candidates)),
  ];
  return productsByIds(tx, [...new Set(named.map(({ id }) => id))].slice(0, limit));
}

/** It takes two words of a name, or the one that says what the thing is, or any one straight after an amount. */
function namedBy(said: string[], candidates: Named[]): Named[] {
  const counted = said.filter((_, at) => /^\d+$/.test(said[at - 1] ?? ""));
  const fits = candidates.flatMap((product) => {
    const names = [product.name, product.nameZh ?? ""];
    const shared = [...new Set(names.flatMap(termsIn))].filter((term) => said.includes(term));
    const telling = [...counted, ...names.map(headOf)];
    return shared.length > 1 || shared.some((term) => telling.includes(term)) ? { product, shared } : [];
  });
  return fits
    .filter(({ shared }) => {
      const rivals = fits.filter((other) => shared.every((term) => other.shared.includes(term)));
      return rivals.length <= ALIKE_MAX && rivals.every((other) => other.shared.length === shared.length);
    })
    .map(({ product }) => product);
}

/** "Cup" in "Paper cup with lid, 12 oz". */
function headOf(name: string): string | undefined {
  const [first = ""] = folded(name).split(/[,(]| - | (?:for|with) /);
  return termsIn(first).findLast((term) => !/^\d|^[a-z]$/.test(term));
}

/** How many of a variant's options the words name. Its SKU outweighs them all. */
export function fitTo(words: string): (variant: Variant) => number {
  const said = new Set([...termsIn(words), ...[words, ...skusIn(words)].map(skuTerm)]);
  const isSaid = (text: string = ""): boolean => termsIn(text).some((term) => said.has(term));
  return ({ id, options }) =>
    options.filter(({ value, valueZh }) => isSaid(value) || isSaid(valueZh)).length +
    (said.has(skuTerm(id)) ? options.length + 1 : 0);
}

/** The variants that the words fit best, of the products that they find. */
export async function variantsFitting(tx: Tx, find: string, limit: number): Promise<Variant[]> {
  const fitOf = fitTo(find);
  return (await searchProducts(tx, { find, limit, offset: 0 })).flatMap(({ variants }) => {
    const best = Math.max(...variants.map(fitOf));
    return variants.filter((variant) => fitOf(variant) === best);
  });
}

/** What a buyer may mean by these words. */
export async function variantsMatching(tx: Tx, words: string): Promise<Variant[]> {
  if (unstorableIn(words)) return [];
  const all = await variantsFitting(tx, words, PRODUCTS_TRIED);
  const exact = all.filter(({ id }) => id.toLowerCase() === words.trim().toLowerCase());
  return exact.length > 0 ? exact : all.filter(isOnSale);
}

/** The one variant that staff mean by a SKU or a name. */
export async function identifyVariant(tx: Tx, find: string): Promise<Variant> {
  const found = find.trim() ? await variantsFitting(tx, find, ALIKE_MAX) : [];
  const meant = found.find(({ id }) => id === find.trim()) ?? (found.length === 1 && found[0]);
  if (meant) return meant;
  const ids = found
    .slice(0, ALIKE_MAX)
    .map(({ id }) => id)
    .join(", ");
  const fault = ids
    ? new InputError(
        `Several products fit. Give a variant id, such as ${ids}.`,
        `有多个商品相符，请填写规格编号，如 ${ids}。`,
      )
    : new InputError(`The catalogue has no "${find}"`, `商品目录里没有“${find}”`);
  throw fault.on("product");
}

const withoutTerms = statement((db) =>
  db.select({ id: products.id }).from(products).where(isNull(products.terms)).limit(BATCH),
);

/**
 * Terms are worked out here and not by a migration, so what an earlier release saved gets its own when first sought.
 * True if there was any.
 */
async function indexOlderProducts(tx: Tx): Promise<boolean> {
  for (let wereAny = false; ; wereAny = true) {
    const older = await withoutTerms(tx);
    if (older.length === 0) return wereAny;
    const ids = older.map(({ id }) => id);
    const terms = new Map((await productsByIds(tx, ids)).map((product) => [product.id, termsOfProduct(product)]));
    const rows = JSON.stringify(ids.map((id) => ({ id, terms: terms.get(id) ?? [] })));
    await tx.execute(sql`update products set terms = given.terms
      from json_to_recordset(${rows}::text::json) as given(id text, terms text[])
      where products.id = given.id and products.terms is null`);
  }
}
