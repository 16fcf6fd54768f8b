import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { Faults, FileRefused } from "../import/faults.ts";
import type { Columns } from "../import/layouts/layout.ts";
import type { OrderFile } from "../import/source.ts";
import { Cells, type Row } from "../import/table/cells.ts";
import { headersOf, openTable } from "../import/table/header.ts";
import { Calendar } from "../import/table/moments.ts";
import { decimalMarkIn, rowsOf } from "../import/table/rows.ts";
import { type ProductAccount, VARIANTS_MAX, type VariantOption } from "./product.ts";

type Column = [chinese: string, examples: [string, string], ...shopify: string[]];

const OPTIONS = [1, 2, 3];
const ROWS_MAX = 100_000;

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
};

const LAYOUT: Columns = {
  columns: {
    ...Object.fromEntries(Object.entries(TEMPLATE).map(([name, [zh, , ...others]]) => [name, [name, zh, ...others]])),
    stock: ["Variant Inventory Qty", "Inventory quantity", "库存"],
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
}

/** Our template or Shopify's product export, a row for each variant. A file with any fault is refused whole. */
export async function readCatalogue(file: OrderFile, encoding: string, currency: string): Promise<CatalogueFile> {
  const faults = new Faults();
  try {
    const read = productsIn(await rowsIn(file, encoding, currency, faults));
    if (faults.count > 0) faults.refuse();
    if (read.products.length === 0) throw new InputError("the file holds no products", "文件里没有商品");
    return read;
  } catch (error) {
    // Column mappings are for orders, so that remedy is not offered.
    if (error instanceof FileRefused) throw new FileRefused(error.faults);
    if (!(error instanceof InputError)) throw error;
    return faults.refuse(error);
  }
}

async function rowsIn(file: OrderFile, encoding: string, currency: string, faults: Faults): Promise<Cells[]> {
  if (!/\.(?:csv|tsv|txt|xlsx)$/i.test(file.name))
    throw new InputError("only .csv and .xlsx files can be imported", "只能导入 .csv 和 .xlsx 文件");
  const table = await openTable(file, encoding, [LAYOUT], "products");
  const rows: Row[] = [];
  for await (const row of rowsOf(table, { faults, note: () => {} }))
    if (rows.push(row) > ROWS_MAX)
      throw new InputError("the file has more than the limit of 100,000 rows", "文件超过了 100,000 行的上限");
  const marks = new Set(rows.map(({ cells }) => decimalMarkIn(cells.price)));
  const hasDecimalComma = marks.has(",") && !marks.has(".");
  const reading = {
    headers: headersOf(table),
    calendar: new Calendar("UTC", undefined),
    currency,
    hasDecimalComma,
    faults,
  };
  return rows.map((row) => new Cells([row], reading));
}

function productsIn(rows: Cells[]): CatalogueFile {
  const byProduct = new Map<string, Cells[]>();
  let above: string | undefined;
  for (const row of rows) {
    // Merged cells hold a product's id and name in its first row only.
    above = row.need("product_id", row.id("product_id") ?? (row.text("name") ? undefined : above), "");
    byProduct.set(above, byProduct.get(above) ?? []);
    byProduct.get(above)?.push(row);
  }
  const read: CatalogueFile = { products: [], withoutStock: 0, withoutId: 0 };
  const seen = new Set<string>();
  for (const [id, own] of byProduct) read.products.push(productIn(id, own, seen, read));
  return read;
}

function productIn(id: string, rows: Cells[], seen: Set<string>, read: CatalogueFile): ProductAccount {
  const stating = (column: string): Cells => rows.find((row) => row.text(column)) ?? (rows[0] as Cells);
  const shared = (column: string): string | undefined => stating(column).text(column);
  const name = stating("name").need("name", shared("name"), "");
  const isSold = stating("listing").oneOf("listing", IS_SOLD) ?? true;
  const optionNames = OPTIONS.map((n) => [shared(`option${n}_name`), shared(`option${n}_name_zh`)]);
  // Shopify gives each further picture a row of its own.
  const listed = rows.filter((row) => ["variant_id", "price", "option1_value"].some((column) => row.text(column)));
  if (listed.length === 0) stating("name").need("price", undefined, 0);
  if (listed.length > VARIANTS_MAX)
    stating("name").fault("name", `more than ${VARIANTS_MAX} variants`, `规格超过了 ${VARIANTS_MAX} 个的上限`);
  const variants = listed.map((row) => {
    if ((row.text("name") ?? name) !== name)
      row.fault("name", `the product "${id}" already has the name "${name}"`, `商品“${id}”的名称已是“${name}”`);
    const options = optionsIn(row, optionNames);
    const [ownId, currency, inStock] = [row.id("variant_id"), row.currency(), stockIn(row)];
    const variantId = ownId ?? [id, ...options.map(({ value }) => value)].join("/");
    if (seen.has(variantId))
      row.fault("variant_id", `the variant "${variantId}" is given twice`, `规格“${variantId}”出现了两次`);
    seen.add(variantId);
    if (!ownId) read.withoutId += 1;
    if (isSold && inStock === undefined) read.withoutStock += 1;
    const priceMinor = row.need("price", row.money("price", currency), 0);
    return { id: variantId, options, priceMinor, currency, available: isSold && (inStock ?? true) };
  });
  return { id, name, nameZh: shared("name_zh"), variants };
}

function optionsIn(row: Cells, names: (string | undefined)[][]): VariantOption[] {
  return OPTIONS.flatMap((n) => {
    const [value, [name, nameZh] = []] = [row.text(`option${n}_value`), names[n - 1]];
    if (!value || value === "Default Title") return [];
    return { name: row.need(`option${n}_name`, name, ""), nameZh, value, valueZh: row.text(`option${n}_value_zh`) };
  });
}

/** Undefined when the row does not say. */
function stockIn(row: Cells): boolean | undefined {
  const stated = row.oneOf("available", YES_OR_NO);
  if (stated !== undefined) return stated;
  const isUntracked = row.has("tracker") && !row.text("tracker");
  if (isUntracked || row.oneOf("oversells", YES_OR_NO)) return true;
  const stock = row.text("stock");
  if (stock === undefined) return undefined;
  if (!/^-?\d[\d,. ]*$/.test(stock)) row.fault("stock", `"${stock}" is not a number`, `“${stock}”不是数字`);
  return !stock.startsWith("-") && /[1-9]/.test(stock);
}
