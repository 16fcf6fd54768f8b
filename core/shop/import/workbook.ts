import { buffer } from "node:stream/consumers";
import { unzipSync, zipSync } from "fflate";
import { InputError } from "../../values/input-error.ts";
import type { Line, OrderFile } from "./source.ts";

// A workbook is unpacked in the server's memory, unlike the text formats, so its size is judged before it is read.

const MB = 1024 * 1024;
const [BYTES_MAX, UNPACKED_BYTES_MAX] = [20 * MB, 250 * MB];
/** Empty ones count, because the library fills them in as far as the last row and column. */
const CELLS_MAX = 20_000_000;

const PLACED = /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["']([A-Z]*)(\d+)["'][^<>]{0,200}?(\/?)>/g;

export async function sheetsOf(file: OrderFile): Promise<Line[][]> {
  if (file.size > BYTES_MAX)
    throw new InputError(
      "the workbook is larger than the limit of 20 MB; save it as CSV",
      "工作簿超过了 20 MB 的上限，请另存为 CSV",
    );
  const { default: readWorkbook } = await import("read-excel-file/node");
  const bytes = await buffer(file.open());
  try {
    const sheets = await readWorkbook(repacked(bytes), { parseNumber: asExcelShows });
    return sheets.map(({ data }) => data.map((cells, position) => ({ line: position + 1, cells: cells.map(asText) })));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      "the file is damaged, password-protected or not an .xlsx workbook",
      "文件已损坏、设有密码，或不是 .xlsx 工作簿",
    );
  }
}

/** Only what is within the limits reaches the library. It reads `#REF!` as a blank, so such a cell is made text. */
function repacked(bytes: Buffer): Buffer {
  let [size, cells] = [0, 0];
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= UNPACKED_BYTES_MAX) return true;
      throw new InputError(
        "the workbook unpacks to more than the limit of 250 MB; save it as CSV",
        "工作簿解压后超过了 250 MB 的上限，请另存为 CSV",
      );
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    const xml = bufferOf(part).toString("latin1");
    if (!xml.includes("sheetData")) continue;
    const { rows, columns } = extentOf(xml);
    cells += rows * columns;
    if (cells > CELLS_MAX)
      throw new InputError(
        `a sheet reaches row ${rows} and column ${columns}, past the limit of 20 million cells; clear any stray cell, or save it as CSV`,
        `工作表用到了第 ${rows} 行、第 ${columns} 列，超过了 2000 万个单元格的上限，请清除多余的单元格，或另存为 CSV`,
      );
    if (/\st=["']e["']/.test(xml))
      parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c\s(?:[^<>]*?\s)?t=["'])e(?=["'])/g, "$1str"), "latin1");
  }
  return bufferOf(zipSync(parts, { level: 0 }));
}

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Rows and cells that hold only a style do not count, unless they lie past Excel's last row. */
function extentOf(xml: string): { rows: number; columns: number } {
  let [rows, last] = [0, "A"];
  for (const [, letters = "", row, isEmpty] of xml.matchAll(PLACED)) {
    if ((!letters || isEmpty) && Number(row) <= 2 ** 20) continue;
    rows = Math.max(rows, Number(row));
    if (letters.length > last.length || (letters.length === last.length && letters > last)) last = letters;
  }
  return { rows, columns: columnOf(last) };
}

/** "A" and "A7" are in column 1. */
export function columnOf(place: string): number {
  return [...place.replace(/\d/g, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

/** A workbook's dates have no time zone, and come a millisecond either side of the second that was typed. */
function asText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  return new Date(Math.round(Number(cell) / 1000) * 1000).toISOString().slice(0, 19).replace("T00:00:00", "");
}

/** Excel keeps 15 digits. Beyond them lies noise in an amount, and damage in an id, which the exponent gives away. */
function asExcelShows(stored: string): string {
  const shown = Number(stored).toPrecision(15);
  return shown.includes("e") ? shown.toUpperCase() : String(Number(shown));
}

/** Not `#N/A`, which is how a lookup says that there is no value. */
export function isFormulaError(cell: string): boolean {
  return /^#(?:REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$/.test(cell);
}
