import { setImmediate } from "node:timers/promises";
import { InputError } from "../../../values/input-error.ts";
import type { Faults } from "../faults.ts";
import { AMOUNT_COLUMNS } from "../layouts/layout.ts";
import { isFormulaError } from "../workbook.ts";
import type { Row } from "./cells.ts";
import type { Table } from "./header.ts";

/** Rows that were not read as they stand. */
export type Liberty = "leftOut" | "continued" | "shortened";

export interface RowNotes {
  faults: Faults;
  note(liberty: Liberty, line: number): void;
}

const ROWS_MAX = 1_000_000;
/** How often a long file lets the process do something else. */
const ROWS_IN_A_BREATH = 250;
const COUNTS = ["quantity", "shipped_quantity", "stock", "lead_days"];
const TOTALS = /^(?:(?:grand |sub ?)?totals?|sum|[合总總小共][计計]|[汇匯][总總])(?![\p{L}\p{N}_-])/iu;
/** Nothing in it to tidy, as in most cells. */
const PLAIN = /^(?!nan$|null$|-)(?:[\w.:@\u4e00-\u9fff-] ?)+(?<! )$/i;

export function refuseTooMany(rows: number): void {
  if (rows > ROWS_MAX)
    throw new InputError(
      "the file has more than the limit of 1,000,000 rows; split it",
      "文件超过了 1,000,000 行的上限，请拆分后导入",
    );
}

export function tidied(written: string | undefined): string | undefined {
  if (!written || (written.length < 100 && PLAIN.test(written))) return written || undefined;
  const value = written
    .normalize("NFC")
    .replace(/[\u200b\ufeff\0]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    // Spreadsheets guard text with a leading apostrophe or as ="…".
    .replace(/^'(?=[\d=+@-])|^="(.*)"$/, "$1");
  return value && !/^(?:null|n\/a|#n\/a|nan|\\n|-|—)$/i.test(value) ? value : undefined;
}

export function decimalMarkIn(amount: string | undefined): string | undefined {
  return amount && /\d([.,])\d\d?(?!\d)/.exec(amount)?.[1];
}

/** The rows under the header, without blank ones, repeated headers and totals. */
export async function* rowsOf(table: Table, { faults, note }: RowNotes): AsyncGenerator<Row> {
  const { header, positions } = table;
  const width = header.cells.findLastIndex((cell) => cell.trim()) + 1;
  let above: Row["cells"] = {};
  let count = 0;
  for await (const { line, cells: written } of table.lines()) {
    if (line % ROWS_IN_A_BREATH === 0) await setImmediate();
    const first = written.find((cell) => cell.trim());
    if (line <= header.line || !first || written.every((cell, position) => cell === header.cells[position])) continue;
    refuseTooMany(++count);
    if (written.some((cell, position) => position >= width && cell.trim())) {
      const chinese = "单元格比表头多，是否有分隔符没有加引号？";
      faults.add(line, { message: "it has more cells than the header; is a separator unquoted?", chinese });
      continue;
    }
    const cells: Row["cells"] = {};
    for (const [name, position] of positions) {
      const value = tidied(written[position]);
      if (value) cells[name] = value;
    }
    if (isSummary(cells, first.trim())) {
      note("leftOut", line);
      continue;
    }
    const [, failed] = positions.find(([name]) => cells[name]?.[0] === "#" && isFormulaError(cells[name])) ?? [];
    if (failed !== undefined) {
      const [message, chinese] = [`its formula gave ${written[failed]}`, `公式的结果是 ${written[failed]}`];
      faults.add(line, { message, chinese }, header.cells[failed]?.trim());
      continue;
    }
    if (cells.order_id) above = cells;
    else if (continues(cells, above, table.isWorksheet)) {
      note("continued", line);
      cells.order_id = above.order_id as string;
    }
    yield { line, cells };
  }
}

/** Totals, labelled or not, or a remark under the table. */
function isSummary(cells: Row["cells"], first: string): boolean {
  if (cells.placed_at || cells.status || cells.financial) return false;
  const words = Object.keys(cells).filter((name) => !COUNTS.includes(name) && !AMOUNT_COLUMNS.includes(name));
  const isRemark = Object.keys(cells).length === 1 && /[\s:：]/.test(first);
  return words.length === 0 || (words.length === 1 && (TOTALS.test(first) || isRemark));
}

/** Cells merged over an order's items hold their value in the first row only. */
function continues(cells: Row["cells"], above: Row["cells"], isWorksheet: boolean): boolean {
  if (!cells.item_name || !above.order_id) return false;
  const repeats = (name: string): boolean => !cells[name] || cells[name] === above[name];
  return (isWorksheet || !cells.placed_at) && ["placed_at", "customer_id", "email", "status"].every(repeats);
}
