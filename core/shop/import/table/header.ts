import { extname } from "node:path";
import { InputError } from "../../../values/input-error.ts";
import { FileRefused, UnknownLayout } from "../faults.ts";
import { type Columns, headerKey } from "../layouts/layout.ts";
import { delimitedLines, type Line, type OrderFile } from "../source.ts";
import { sheetsOf } from "../workbook.ts";
import { tidied } from "./rows.ts";

/** Exports often open with a title or a note. */
const ROWS_ABOVE_HEADER_MAX = 20;
const HOLDINGS = { orders: "订单", products: "商品", prices: "价格" };

/** A worksheet, or a text file split at one separator. */
export interface Sheet {
  isWorksheet: boolean;
  /** Starts from the top each time. */
  lines(): AsyncIterable<Line> | Iterable<Line>;
}

export interface Table<Layout extends Columns = Columns> extends Sheet {
  header: Line;
  layout: Layout;
  /** Our name for each column that is read, and where it stands. */
  positions: [name: string, position: number][];
}

export async function sheetsIn(file: OrderFile, encoding: string): Promise<Sheet[]> {
  const extension = extname(file.name).toLowerCase();
  if (extension === ".xlsx") return (await sheetsOf(file)).map((lines) => ({ isWorksheet: true, lines: () => lines }));
  if (![".csv", ".tsv", ".txt"].includes(extension))
    throw new InputError("only .csv, .xlsx and .jsonl files can be imported", "只能导入 .csv、.xlsx 和 .jsonl 文件");
  return [",", ";", "\t", "|"].map((mark) => ({
    isWorksheet: false,
    lines: () => delimitedLines(file, encoding, mark),
  }));
}

export async function* topOf(sheet: Sheet): AsyncGenerator<Line> {
  for await (const line of sheet.lines()) {
    if (line.line > ROWS_ABOVE_HEADER_MAX) return;
    yield line;
  }
}

/** Finds the header row, in whichever sheet or with whichever separator has one of these layouts. */
export async function openTable<Layout extends Columns>(
  file: OrderFile,
  encoding: string,
  layouts: Layout[],
  holding: keyof typeof HOLDINGS = "orders",
): Promise<Table<Layout>> {
  const tables: Table<Layout>[] = [];
  for (const sheet of await sheetsIn(file, encoding)) {
    const table = await findHeader(sheet, layouts);
    if (table && !sheet.isWorksheet) return table;
    if (table) tables.push(table);
  }
  if (tables.length > 1)
    throw new InputError(
      `several sheets hold ${holding}; import them as separate files`,
      `有多个工作表包含${HOLDINGS[holding]}，请分成多个文件导入`,
    );
  if (tables[0]) return tables[0];
  if (holding === "prices")
    throw new InputError(
      "no header row was found with the columns company_id or customer_id, variant_id and price",
      "没有找到表头：需要“公司编号”或“客户编号”、“规格编号”和“价格”这几列",
    );
  if (holding === "products")
    throw new InputError(
      "no header row was found with the columns of the template or of Shopify's product export",
      "没有找到表头：列名与模板和 Shopify 商品导出文件都不相符",
    );
  const fault = new InputError(
    "no header row was found with the columns of the template, of Shopify's export or of a saved mapping",
    "没有找到表头：列名与模板、Shopify 订单导出文件和已保存的对应关系都不相符",
  );
  throw new UnknownLayout([fault], ["mapping"]);
}

/** Each column's header as the file spells it. */
export function headersOf({ positions, header }: Table): Record<string, string> {
  return Object.fromEntries(positions.map(([name, at]) => [name, header.cells[at]?.trim() ?? name]));
}

/** The headers of the columns that are not read. */
export function ignoredIn({ positions, header }: Table): string[] {
  const read = new Set(positions.map(([, position]) => position));
  return header.cells.flatMap((cell, position) => (!read.has(position) && tidied(cell)?.slice(0, 60)) || []);
}

async function findHeader<Layout extends Columns>(sheet: Sheet, layouts: Layout[]): Promise<Table<Layout> | undefined> {
  for await (const header of topOf(sheet)) {
    const keys = header.cells.map(headerKey);
    for (const layout of layouts) {
      const positions = Object.entries(layout.columns).flatMap(([name, known]) => {
        const wanted = known.map(headerKey);
        return keys.flatMap((key, position): Table["positions"] => (wanted.includes(key) ? [[name, position]] : []));
      });
      if (!layout.isShownBy(positions.map(([name]) => name))) continue;
      const table = { ...sheet, header, layout, positions };
      checkColumns(table);
      return table;
    }
  }
  return undefined;
}

function checkColumns({ header: { line, cells }, layout, positions }: Table): void {
  const names = positions.map(([name]) => name);
  const missing = layout
    .required(names)
    .filter((name) => !names.includes(name))
    .map((name) => layout.columns[name]?.join(" / "))
    .join(", ");
  if (missing)
    throw new FileRefused(
      [new InputError(`row ${line}: these columns are missing: ${missing}`, `第 ${line} 行：缺少这些列：${missing}`)],
      ["mapping"],
    );
  const [, again] = positions.find(([name], index) => names.indexOf(name) < index) ?? [];
  if (again !== undefined)
    throw new InputError(
      `row ${line}: the column "${cells[again]}" appears twice`,
      `第 ${line} 行：“${cells[again]}”列出现了两次`,
    );
}
