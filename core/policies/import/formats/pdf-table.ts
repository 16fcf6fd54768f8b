import { type Block, joinWrapped, tableBlock, tidy } from "../blocks.ts";
import { refusePast } from "../limits.ts";

/** Text and where it stands on its page, in points from the top left. */
export interface Fragment {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** Cells that overlap from left to right are one column, which places a value even when its neighbours are empty. */
export function tableOf([header = [], ...body]: Fragment[][]): Block {
  // The fullest rows go first, so that a merged cell cannot join two columns.
  const filled = columnsOf(body.toSorted((a, b) => b.length - a.length).flat());
  const lines = [alignedWith(filled, header), ...body];
  const columns = columnsOf([...filled, ...(lines[0] ?? [])]);

  const rows: string[][][] = [];
  let last = { column: Number.POSITIVE_INFINITY, y: 0 };
  for (const cells of lines) {
    for (const [position, cell] of cells.entries()) {
      const column = columns.findIndex((each) => overlap(each, cell));
      // A row is drawn cell by cell, so a cell's second line follows its first, and a new row goes back to the left.
      const isWrapped = column === last.column && cell.y - last.y < 1.6 * cell.size;
      if (position === 0 && column <= last.column && !isWrapped) rows.push(columns.map(() => []));
      rows.at(-1)?.[column]?.push(tidy(cell.text));
      last = { column, y: cell.y };
    }
  }
  const texts = rows.map((row) => row.map(joinWrapped));
  return tableBlock(texts, 1);
}

function overlap(a: Fragment, b: Fragment): boolean {
  return a.left <= b.right && b.left <= a.right;
}

function columnsOf(cells: Fragment[]): Fragment[] {
  const columns: Fragment[] = [];
  for (const cell of cells) if (!columns.some((each) => overlap(each, cell))) refusePast("columns", columns.push(cell));
  return columns.sort((a, b) => a.left - b.left);
}

/** A centred name may not stand over its values. With a name for each column, the corner aside, they go in order. */
function alignedWith(columns: Fragment[], header: Fragment[]): Fragment[] {
  const corner = columns.length - header.length;
  const fits = header.every((name, at) => {
    const [before, after] = [columns[corner + at - 1], columns[corner + at + 1]];
    return name.left > (before?.right ?? Number.NEGATIVE_INFINITY) && (!after || name.right < after.left);
  });
  const [name, first, second] = [header[0], columns[0], columns[1]];
  const namesFirst = corner === 0 && name && first && second && name.left - first.right < second.left - name.right;
  if (!fits || !(corner === 1 || namesFirst)) return header;
  return header.map((cell, at) => ({ ...cell, ...columns[corner + at], text: cell.text, y: cell.y }));
}
