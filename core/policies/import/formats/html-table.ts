import { refusePast } from "../limits.ts";
import { type Tag, tagsIn, tagsUnder } from "./markup.ts";

const HEADER_ROWS_MAX = 4;

export interface Grid {
  rows: string[][];
  headerRows: number;
}

/** A table that holds headings or other tables lays out a page, and has no columns to keep. */
export function isLayout(table: Tag): boolean {
  const inside = tagsUnder(table);
  if (table.attributes.role === "presentation" || inside.some(({ name }) => /^(?:table|h[12])$/.test(name)))
    return true;
  return inside.every((tag) => tag.name !== "tr" || cellsOf(tag).length < 2);
}

/** A merged cell's text is repeated in each row and column that it covers, so that every row can be read alone. */
export function gridOf(table: Tag[], read: (cell: Tag) => string, spend: (characters: number) => void): Grid {
  const rows: string[][] = [];
  let headerRows = 0;
  const above: { text: string; rowsLeft: number }[] = [];
  for (const row of table) {
    const cells = cellsOf(row);
    let column = 0;
    for (const cell of cells) {
      const rowsLeft = cell.attributes.rowspan === "0" ? table.length : spanOf(cell.attributes.rowspan);
      const text = read(cell);
      while (above[column]?.rowsLeft) column++;
      // A lone cell across a row is a caption, and is often given a span far wider than the table.
      const columns = cells.length === 1 && column === 0 ? 1 : spanOf(cell.attributes.colspan);
      refusePast("columns", column + columns);
      for (const end = column + columns; column < end; column++) above[column] = { text, rowsLeft };
    }
    const width = above.findLastIndex((cell) => cell?.rowsLeft) + 1;
    const texts = Array.from(above.slice(0, width), (cell) => (cell?.rowsLeft ? cell.text : ""));
    for (const cell of above) if (cell?.rowsLeft) cell.rowsLeft--;
    spend(texts.reduce((sum, text) => sum + text.length + 3, 0));
    if (!texts.some(Boolean)) continue;
    if (headerRows === rows.length && headerRows < HEADER_ROWS_MAX) {
      const isUnderHeader = rows.length > 0 && cells.length < texts.length && texts[0] === rows[0]?.[0];
      const isFirst = rows.every((each) => each.length === 1);
      if (isFirst || isUnderHeader || cells.every(({ name }) => name === "th")) headerRows++;
    }
    rows.push(texts);
  }
  return { rows, headerRows };
}

function cellsOf(row: Tag): Tag[] {
  return tagsIn(row).filter(({ name }) => name === "td" || name === "th");
}

function spanOf(written: string | undefined): number {
  const span = Number.parseInt(written ?? "", 10);
  return span > 0 ? span : 1;
}
