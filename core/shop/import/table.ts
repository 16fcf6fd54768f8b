import { extname } from "node:path";
import { InputError } from "../../values/input-error.ts";
import type { Row } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { ownLayout } from "./own-layout.ts";
import { shopifyLayout } from "./shopify-layout.ts";
import { delimitedLines, type Line, type OrderFile, sheetsOf } from "./source.ts";

/** Exports often open with a title or a note. */
const ROWS_ABOVE_HEADER_MAX = 20;

export interface Table {
  layout: Layout;
  /** Each column's header as the file spells it. */
  headers: Record<string, string>;
  rows: AsyncIterable<Row>;
}

const headerKey = (header: string): string =>
  header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Finds the header row, in whichever sheet or with whichever separator has one that we know. */
export async function openTable(file: OrderFile, encoding: string): Promise<Table> {
  const readings =
    extname(file.name).toLowerCase() === ".xlsx"
      ? await sheetsOf(file)
      : [",", ";", "\t", "|"].map((delimiter) => delimitedLines(file, encoding, delimiter));
  const tables: Table[] = [];
  for (const reading of readings) {
    const table = await findHeader(
      (async function* () {
        yield* reading;
      })(),
    );
    if (table && !Array.isArray(reading)) return table;
    if (table) tables.push(table);
  }
  if (tables.length > 1)
    throw new InputError(
      "several sheets hold orders; import them as separate files",
      "有多个工作表包含订单，请分成多个文件导入",
    );
  if (tables[0]) return tables[0];
  throw new InputError(
    "no header row was found. Use the template's columns, or Shopify's order export.",
    "没有找到表头。请使用模板中的列名，或 Shopify 的订单导出文件。",
  );
}

async function findHeader(lines: AsyncGenerator<Line>): Promise<Table | undefined> {
  for (
    let next = await lines.next();
    !next.done && next.value.line <= ROWS_ABOVE_HEADER_MAX;
    next = await lines.next()
  ) {
    const written = next.value.cells;
    for (const layout of [shopifyLayout, ownLayout]) {
      const names = written.map((header) =>
        Object.keys(layout.columns).find((name) =>
          layout.columns[name]?.some((known) => headerKey(known) === headerKey(header)),
        ),
      );
      const isShopify = names.includes("price") || names.includes("financial");
      if (layout === shopifyLayout ? !isShopify : names.filter(Boolean).length < 2) continue;
      const missing = layout.required
        .filter((name) => !names.includes(name))
        .map((name) => layout.columns[name]?.join(" / "))
        .join(", ");
      if (missing)
        throw new InputError(
          `row ${next.value.line}: these columns are missing: ${missing}`,
          `第 ${next.value.line} 行：缺少这些列：${missing}`,
        );
      const twice = written.find((_, position) => names[position] && names.indexOf(names[position]) < position);
      if (twice)
        throw new InputError(
          `row ${next.value.line}: the column "${twice}" appears twice`,
          `第 ${next.value.line} 行：“${twice}”列出现了两次`,
        );
      const headers = Object.fromEntries(
        names.flatMap((name, position) => (name ? [[name, written[position]?.trim() ?? name]] : [])),
      );
      return { layout, headers, rows: rowsOf(lines, written, names) };
    }
  }
  await lines.return(undefined);
  return undefined;
}

async function* rowsOf(
  lines: AsyncIterable<Line>,
  header: string[],
  names: (string | undefined)[],
): AsyncGenerator<Row> {
  const width = header.findLastIndex((cell) => cell.trim()) + 1;
  for await (const { line, cells: written } of lines) {
    if (written.every((cell) => !cell.trim()) || written.every((cell, position) => cell === header[position])) continue;
    if (written.slice(width).some((cell) => cell.trim())) {
      throw new InputError(
        `row ${line}: it has more cells than the header; is a separator unquoted?`,
        `第 ${line} 行：单元格比表头多，是否有分隔符没有加引号？`,
      );
    }
    const cells: Row["cells"] = {};
    for (const [position, name] of names.entries()) {
      // Spreadsheets guard text with a leading apostrophe or as ="…".
      const value =
        name &&
        written[position]
          ?.normalize("NFC")
          .replace(/[\u200b\ufeff]/g, "")
          .replace(/\s+/g, " ")
          .trim()
          .replace(/^'(?=[\d=+@-])|^="(.*)"$/, "$1");
      if (name && value && !/^(?:null|n\/a|#n\/a|nan|\\n|-)$/i.test(value)) cells[name] = value;
    }
    yield { line, cells };
  }
}
