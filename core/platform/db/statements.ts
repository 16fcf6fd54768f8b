import { eq, getTableName, type Placeholder, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { PostgresJsDatabase } from "drizzle-orm/postgres-js";
import { drizzleOver, type Sender } from "./connection.ts";
import type { Tx } from "./store.ts";

// Drizzle takes longer to build a query than PostgreSQL takes to run it, so those on every request's path are built once.

type Value = string | number | boolean | string[] | null;
type Preparable<Result> = {
  prepare(name: string): { execute(values?: Record<string, unknown>): Promise<Result> };
};
type Runner<Result> = (tx: Tx, values: Record<string, unknown>) => Promise<Result>;

/** Set only while a statement is handed over, with no wait between, so it is never another transaction's. */
let borrowed: Sender | undefined;
const builder = drizzleOver({
  unsafe(text, parameters) {
    if (!borrowed) throw new Error("A statement ran outside its transaction");
    return borrowed.unsafe(text, parameters);
  },
});
const SLOTS = Array.from({ length: 8 }, (_, position) => sql.placeholder(String(position)));

/** The values that it is called with fill the slots, in order. */
export function statement<Result>(
  build: (db: PostgresJsDatabase, ...slots: Placeholder[]) => Preparable<Result>,
): (tx: Tx, ...values: Value[]) => Promise<Result> {
  const run = runnerOf(build(builder, ...SLOTS));
  return (tx, ...values) => run(tx, { ...values });
}

type WithId = PgTable & { id: PgColumn };

/** Reads one row, or locks it. */
export function rowById<Table extends WithId>(
  table: Table,
  { locks = false } = {},
): (tx: Tx, id: string) => Promise<Table["$inferSelect"] | undefined> {
  const select = statement((db, id) => {
    const query = db
      .select()
      .from(table as WithId)
      .where(eq(table.id, id));
    return locks ? query.for("no key update") : query;
  });
  return async (tx, id) => (await select(tx, id))[0];
}

let keptReads = 0;

/** For a read of the set-up alone (see `SetUp`). All transactions share its answer until the set-up changes. */
export function kept<Values extends Value[], Result>(
  read: (tx: Tx, ...values: Values) => Promise<Result>,
): (tx: Tx, ...values: Values) => Promise<Result> {
  const name = keptReads++;
  return async (tx, ...values) => {
    const [opened] = await tx.opened;
    return tx.setUp.read(`${name}/${tx.merchantId}/${values}`, opened?.version, () => read(tx, ...values));
  };
}

export function addRow<Table extends PgTable>(tx: Tx, table: Table, row: Table["$inferInsert"]): Promise<unknown> {
  return forShape(tx, "add", table, row, (slots) => builder.insert(table).values(slots))(tx, row);
}

/** No row comes back when one of its unique keys is taken. */
export function addRowIfNew<Table extends PgTable>(
  tx: Tx,
  table: Table,
  row: Table["$inferInsert"],
): Promise<Table["$inferSelect"][]> {
  const run = forShape(tx, "addIfNew", table, row, (slots) =>
    builder.insert(table).values(slots).onConflictDoNothing().returning(),
  );
  return run(tx, row);
}

export function changeRow<Table extends WithId>(
  tx: Tx,
  table: Table,
  rowId: string,
  changes: Partial<Table["$inferInsert"]>,
): Promise<unknown> {
  const run = forShape(tx, "change", table, changes, (slots) =>
    builder
      .update(table)
      .set(slots)
      .where(eq(table.id, sql.placeholder("rowId"))),
  );
  return run(tx, { ...changes, rowId });
}

function runnerOf<Result>(query: Preparable<Result>): Runner<Result> {
  const prepared = query.prepare("");
  return (tx, values) => {
    borrowed = tx.sender;
    try {
      return prepared.execute(values);
    } finally {
      borrowed = undefined;
    }
  };
}

const shapes = new Map<string, unknown>();

/** One statement for each set of columns. Nulls are part of the set, since drizzle cannot put one in a slot. */
function forShape<Result>(
  tx: Tx,
  verb: string,
  table: PgTable,
  row: object,
  build: (slots: never) => Preparable<Result>,
): Runner<Result> {
  tx.setUp.changing(table);
  const given = Object.entries(row).filter(([, value]) => value !== undefined);
  const shape = `${verb} ${getTableName(table)} ${given.map(([name, value]) => (value === null ? `!${name}` : name))}`;
  if (!shapes.has(shape)) {
    const slots = given.map(([name, value]) => [name, value === null ? null : sql.placeholder(name)]);
    shapes.set(shape, runnerOf(build(Object.fromEntries(slots) as never)));
  }
  return shapes.get(shape) as Runner<Result>;
}
