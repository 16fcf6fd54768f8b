import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import type { Columns } from "../import/layouts/layout.ts";
import type { OrderFile } from "../import/source.ts";
import type { Cells, Row } from "../import/table/cells.ts";
import { type ProductAccount, VARIANTS_MAX, type VariantOption } from "./product.ts";
import { repeatsIn } from "./repeats.ts";
import { priceRowsIn, refusingWhole } from "./rows.ts";

type Column = [chinese: string, examples: [string, string], ...shopify: string[]];

const OPTIONS = [1, 2, 3];
const ID_MAX = 200;

type Listed = ProductAccount["variants"][number];

function optionColumns(n: number, [name, nameZh, ...values]: string[] = []): Record<string, Column> {
  const [first = "", firstZh = "", second = "", secondZh = ""] = values;
  return {
    [`option${n}_name`]: [`选项${n}名称`, [name ?? "", ""]],
    [`option${n}_name_zh`]: [`选项${n}中文名称`, [nameZh ?? "", ""]],
    [`option${n}_value`]: [`选项${n}值`, [first, second]],
    [`option${n}_value_zh`]: [`选项${n}中文值`, [firstZh, secondZh]],
  };
}

/** Each column's English header is its name. Shopify has spelled most of its headers in two ways. */
const TEMPLATE: Record<string, Column> = {
  product_id: ["商品编号", ["POT-1", "POT-1"], "Handle", "URL handle"],
  name: ["商品名称", ["Teapot", ""], "Title"],
  name_zh: ["商品中文名称", ["茶壶", ""]],
  variant_id: ["规格编号", ["POT-1-GREEN", "POT-1-BLUE"], "Variant SKU", "SKU"],
  price: ["价格", ["129.00", "139.00"], "Variant Price"],
  currency: ["币种", ["", ""]],
  available: ["是否有货", ["yes", "no"]],
  ...optionColumns(1, ["Colour", "颜色", "Green", "绿色", "Blue", "蓝色"]),
  ...optionColumns(2),
  ...optionColumns(3),
  category: ["商品类别", ["teaware", ""], "Type"],
  stock: ["库存", ["40", "0"], "Variant Inventory Qty", "Inventory quantity"],
  lead_days: ["交货天数", ["3", "21"]],
  unit: ["单位", ["each", "each"]],
};

const LAYOUT: Columns = {
  columns: {
    ...Object.fromEntries(Object.entries(TEMPLATE).map(([name, [zh, , ...others]]) => [name, [name, zh, ...others]])),
    taxonomy: ["Product Category"],
    is_gift_card: ["Gift Card"],
    tracker: ["Variant Inventory Tracker", "Inventory tracker"],
    oversells: ["Variant Inventory Policy", "Continue selling when out of stock"],
    listing: ["Status"],
  },
  isShownBy: (names) => names.length > 1,
  required: () => ["product_id", "name", "price"],
};

const YES_OR_NO = {
  ...Object.fromEntries(["yes", "y", "true", "1", "continue", "是", "有", "有货"].map((word) => [word, true])),
  ...Object.fromEntries(["no", "n", "false", "0", "deny", "否", "无", "无货", "缺货"].map((word) => [word, false])),
};
const IS_SOLD = { active: true, unlisted: true, draft: false, archived: false };

export function catalogueTemplate(language: Language): string[][] {
  const columns = Object.entries(TEMPLATE);
  return [
    columns.map(([name, [chinese]]) => (language === "zh" ? chinese : name)),
    ...([0, 1] as const).map((row) => columns.map(([, [, examples]]) => examples[row])),
  ];
}

export interface CatalogueFile {
  products: ProductAccount[];
  /** Variants of which the file does not say whether any are left. They count as available. */
  withoutStock: number;
  /** Variants with no id of their own, which no order's item will name. */
  withoutId: number;
  /** SKUs that Shopify gives to several variants. Those are imported under their options, and the SKU names none. */
  ambiguous: string[];
  /** Variants that nothing tells apart. */
  leftOut: string[];
  /** Products with a name or id too long to keep whole. */
  shortened: string[];
  /** The headers of the columns that were not read. */
  ignored: string[];
}

/** Our template or Shopify's product export, a row for each variant. A file with any fault is refused whole. */
export function readCatalogue(file: OrderFile, encoding: string, currency: string): Promise<CatalogueFile> {
  return refusingWhole(async (faults) => {
    const shortened = new Set<string>();
    const onShortened = ({ cells, line }: Row): void =>
      void shortened.add(cells.product_id?.slice(0, 40) ?? `#${line}`);
    const wanted = { encoding, currency, layout: LAYOUT, faults, onShortened };
    const { rows, headers, ignored } = await priceRowsIn(file, { ...wanted, holding: "products" });
    const notes = { withoutStock: 0, withoutId: 0, ambiguous: [], leftOut: [], shortened: [], ignored };
    const read: CatalogueFile = { products: [], ...notes };
    const seen = /handle/i.test(headers.product_id ?? "") ? undefined : new Set<string>();
    const listed = [...groupedByProduct(rows)].map(([id, own]) => productIn(id, own, seen, read));
    const products = toldApart(listed, read);
    if (products.length + faults.count === 0) throw new InputError("the file holds no products", "文件里没有商品");
    return { ...read, products, shortened: [...shortened] };
  });
}

function groupedByProduct(rows: Cells[]): Map<string, Cells[]> {
  const byProduct = new Map<string, Cells[]>();
  let above: string | undefined;
  for (const row of rows) {
    // Merged cells hold a product's id and name in its first row only.
    above = row.need("product_id", productIdIn(row) ?? (row.label("name") ? undefined : above), "");
    byProduct.set(above, byProduct.get(above) ?? []);
    byProduct.get(above)?.push(row);
  }
  return byProduct;
}

/** Two long handles may begin alike, so a shortened one ends in a digest of the whole. */
function productIdIn(row: Cells): string | undefined {
  const whole = row.text("product_id", Number.POSITIVE_INFINITY) ?? "";
  if (whole.length <= ID_MAX) return row.id("product_id");
  const start = [...(row.label("product_id") ?? "")].slice(0, 90).join("");
  return `${start}-${createHash("sha256").update(whole).digest("hex").slice(0, 12)}`;
}

const idByOptions = (productId: string, options: VariantOption[]): string =>
  [productId, ...options.map(({ value }) => value)].join("/");

/** Shopify lets variants share a SKU. They go by their options, and are left out if those are the same too. */
function toldApart(products: ProductAccount[], read: CatalogueFile): ProductAccount[] {
  const repeatedIds = (): Set<string> => repeatsIn(products.flatMap(({ variants }) => variants.map(({ id }) => id)));
  const shared = repeatedIds();
  for (const { id, variants } of products)
    for (const variant of variants) if (shared.has(variant.id)) variant.id = idByOptions(id, variant.options);
  const alike = repeatedIds();
  read.ambiguous = [...shared].filter((id) => !alike.has(id));
  read.leftOut = [...alike];
  return products
    .map((product) => ({ ...product, variants: product.variants.filter(({ id }) => !alike.has(id)) }))
    .filter(({ variants }) => variants.length > 0);
}

/** `seen` gathers the template's ids, which must differ. */
function productIn(id: string, rows: Cells[], seen: Set<string> | undefined, read: CatalogueFile): ProductAccount {
  const stating = (column: string): Cells => rows.find((row) => row.label(column)) ?? (rows[0] as Cells);
  const shared = (column: string): string | undefined => stating(column).label(column);
  const name = stating("name").need("name", shared("name"), "");
  const isSold = stating("listing").oneOf("listing", IS_SOLD) ?? true;
  const optionNames = OPTIONS.map((n) => [shared(`option${n}_name`), shared(`option${n}_name_zh`)]);
  // Shopify gives each further picture a row of its own.
  const listed = rows.filter((row) => ["variant_id", "price", "option1_value"].some((column) => row.label(column)));
  if (listed.length === 0) stating("name").need("price", undefined, 0);
  if (listed.length > VARIANTS_MAX)
    stating("name").fault("name", `more than ${VARIANTS_MAX} variants`, `规格超过了 ${VARIANTS_MAX} 个的上限`);
  const variants: Listed[] = [];
  for (const row of listed) {
    if ((row.label("name") ?? name) !== name)
      row.fault("name", `the product "${id}" already has the name "${name}"`, `商品“${id}”的名称已是“${name}”`);
    const options = optionsIn(row, optionNames);
    const [ownId, currency, { stock, inStock }] = [row.id("variant_id"), row.currency(), stockIn(row)];
    const variantId = ownId ?? idByOptions(id, options);
    if (seen?.has(variantId))
      row.fault("variant_id", `the variant "${variantId}" is given twice`, `规格“${variantId}”出现了两次`);
    seen?.add(variantId);
    const variant = {
      ...{
        id: variantId,
        options,
        currency,
        stock: isSold ? stock : undefined,
        available: isSold && (inStock ?? true),
      },
      priceMinor: row.need("price", row.money("price", currency), 0),
      leadDays: row.has("lead_days") ? (leadDaysIn(row) ?? null) : undefined,
      unit: row.has("unit") ? (row.label("unit") ?? null) : undefined,
    };
    if (isDeepStrictEqual(variant, variants.at(-1))) continue;
    if (!ownId) read.withoutId += 1;
    if (isSold && inStock === undefined) read.withoutStock += 1;
    variants.push(variant);
  }
  return { id, name, nameZh: shared("name_zh"), category: categoryIn(stating), variants };
}

/** As the sync has it: the shop's own type, or else the last step of Shopify's category. */
function categoryIn(stating: (column: string) => Cells): string | null | undefined {
  if (stating("is_gift_card").oneOf("is_gift_card", YES_OR_NO)) return "gift card";
  const [own, path] = [stating("category"), stating("taxonomy").text("taxonomy", Number.POSITIVE_INFINITY)];
  const category = (own.label("category") ?? path?.split(">").at(-1))?.trim().normalize("NFKC").toLowerCase();
  if (category && category !== "uncategorized") return category;
  return own.has("category") ? null : undefined;
}

function optionsIn(row: Cells, names: (string | undefined)[][]): VariantOption[] {
  return OPTIONS.flatMap((n) => {
    const [value, [name, nameZh] = []] = [row.label(`option${n}_value`), names[n - 1]];
    if (!value || value === "Default Title") return [];
    return { name: row.need(`option${n}_name`, name, ""), nameZh, value, valueZh: row.label(`option${n}_value_zh`) };
  });
}

/** Not working days, which are a different number. */
function leadDaysIn(row: Cells): number | undefined {
  return row.wholeNumber("lead_days", row.text("lead_days")?.replace(/(?<=\p{Nd}) ?(?:days?|天)$/iu, ""));
}

/** Either is undefined when the row does not say. Stock below zero has been oversold. */
function stockIn(row: Cells): { stock?: number; inStock?: boolean } {
  const stated = row.oneOf("available", YES_OR_NO);
  if (row.has("tracker") && !row.text("tracker")) return { inStock: stated ?? true };
  const written = row.text("stock");
  const counted = row.wholeNumber("stock", written?.replace(/^-/, ""));
  const stock = written?.startsWith("-") ? 0 : counted;
  return {
    stock,
    inStock: stated ?? (row.oneOf("oversells", YES_OR_NO) || (stock === undefined ? undefined : stock > 0)),
  };
}
