import { sql } from "drizzle-orm";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import type { Row } from "./cells.ts";

const ROWS_MAX = 1_000_000;
export const BATCH = 1000;

/**
 * Yields each order's rows together, in the order of the file. A sorted sheet scatters them,
 * so they are gathered in a temporary table rather than in memory.
 */
export async function* rowsByOrder(
  tx: Tx,
  rows: AsyncIterable<Row>,
  onRead: (rows: number) => void,
): AsyncGenerator<Row[]> {
  await tx.execute(sql`create temporary table staged (key text collate "C", line integer, cells text) on commit drop`);
  let batch: Row[] = [];
  let count = 0;
  const stage = async (): Promise<void> => {
    const staged = batch.map(({ line, cells }) => ({
      key: cells.order_id ?? `\n${line}`,
      line,
      cells: JSON.stringify(cells),
    }));
    await tx.execute(
      sql`insert into staged select * from json_populate_recordset(null::staged, ${JSON.stringify(staged)}::json)`,
    );
    batch = [];
    onRead(count);
  };
  for await (const row of rows) {
    refuseTooMany(++count);
    if (batch.push(row) === BATCH) await stage();
  }
  await stage();

  await tx.execute(sql`
    declare grouped no scroll cursor for
    select string_agg('{"line":' || line || ',"cells":' || cells || '}', ',' order by line) as rows from staged group by key order by min(line)`);
  for (;;) {
    const groups = await tx.execute<{ rows: string }>(sql.raw(`fetch ${BATCH} from grouped`));
    if (groups.length === 0) break;
    for (const group of groups) yield JSON.parse(`[${group.rows}]`);
  }
  await tx.execute(sql`close grouped`);
}

export function refuseTooMany(rows: number): void {
  if (rows > ROWS_MAX)
    throw new InputError(
      "the file has more than the limit of 1,000,000 rows; split it",
      "文件超过了 1,000,000 行的上限，请拆分后导入",
    );
}
