import { randomUUID } from "node:crypto";
import { eq, fillPlaceholders, getTableColumns, getTableName, type Placeholder, type Query, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { PostgresJsDatabase } from "drizzle-orm/postgres-js";
import { drizzleOver, type Sender } from "./connection.ts";
import { effectOf } from "./recall.ts";
import type { Tx } from "./store.ts";

// Drizzle takes longer to build a query than PostgreSQL takes to run it, so those on every request's path are built once.

type Value = string | number | boolean | string[] | null;
type Preparable<Result> = {
  prepare(name: string): { execute(values?: Record<string, unknown>): Promise<Result> };
  toSQL(): Query;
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

/** The values that it is called with fill the slots, in order. A transaction asks a question once: see `Recall`. */
export function statement<Result>(
  build: (db: PostgresJsDatabase, ...slots: Placeholder[]) => Preparable<Result>,
): (tx: Tx, ...values: Value[]) => Promise<Result> {
  const query = build(builder, ...SLOTS);
  const run = runnerOf(query);
  const text = query.toSQL().sql;
  if (!["read", "lock"].includes(effectOf(text).kind)) return (tx, ...values) => run(tx, { ...values });
  return (tx, ...values) => tx.recall.once(text, values, () => run(tx, { ...values }));
}

type WithId = PgTable & { id: PgColumn };

/** For a statement that reads whole rows: `rowById` need not ask for them again. */
export function wholeRows<Row extends { id: string }>(
  table: WithId,
  isLocked: boolean,
  read: (tx: Tx, ...values: Value[]) => Promise<Row[]>,
): (tx: Tx, ...values: Value[]) => Promise<Row[]> {
  return async (tx, ...values) => {
    const reading = read(tx, ...values);
    const known = tx.recall.rowsOf(getTableName(table));
    const rows = await reading;
    for (const row of rows) if (!known.get(row.id)?.isLocked) known.set(row.id, { row, isLocked });
    return rows;
  };
}

/** Reads one row, or locks it, unless the transaction already has. It follows what `changeRow` does to the row. */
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
  const read = wholeRows(table, locks, select as (tx: Tx, ...values: Value[]) => Promise<{ id: string }[]>);
  return async (tx, id) => {
    const known = tx.recall.rowsOf(getTableName(table)).get(id);
    return known && (known.isLocked || !locks) ? known.row : (await read(tx, id))[0];
  };
}

let keptReads = 0;

/** For a read of `SET_UP_TABLES` alone. Its answer is shared by all transactions until the merchant's set-up changes. */
export function kept<Values extends Value[], Result>(
  read: (tx: Tx, ...values: Values) => Promise<Result>,
): (tx: Tx, ...values: Values) => Promise<Result> {
  const name = keptReads++;
  return async (tx, ...values) => {
    const [opened] = await tx.opened;
    return tx.recall.kept(`${name}/${tx.merchantId}/${values}`, opened?.version, () => read(tx, ...values));
  };
}

/** A statement that nobody waits for. See `Tx.alongside`. */
export function write(
  build: (db: PostgresJsDatabase, ...slots: Placeholder[]) => { toSQL(): Query },
): (tx: Tx, ...values: Value[]) => void {
  const query = build(builder, ...SLOTS).toSQL();
  return (tx, ...values) => send(tx, query, { ...values });
}

export function addRow<Table extends PgTable>(tx: Tx, table: Table, row: Table["$inferInsert"]): void {
  const query = forShape("add", table, row, (slots) => builder.insert(table).values(slots).toSQL());
  send(tx, query, row);
}

/**
 * Adds a row and returns it without waiting, for a table whose defaults are plain values. Nobody else can see the
 * row yet, so it counts as locked.
 */
export function addKnownRow<Table extends WithId>(
  tx: Tx,
  table: Table,
  given: Table["$inferInsert"],
): Table["$inferSelect"] {
  const defaults = Object.entries(getTableColumns(table)).map(([name, column]) => [name, column.default ?? null]);
  const own = { id: randomUUID(), merchantId: tx.merchantId, ...given };
  addRow(tx, table, own);
  const row = { ...Object.fromEntries(defaults), ...own };
  tx.recall.rowsOf(getTableName(table)).set(row.id, { row, isLocked: true });
  return row;
}

/** No row comes back when one of its unique keys is taken. */
export function addRowIfNew<Table extends PgTable>(
  tx: Tx,
  table: Table,
  row: Table["$inferInsert"],
): Promise<Table["$inferSelect"][]> {
  const run = forShape("addIfNew", table, row, (slots) =>
    runnerOf(builder.insert(table).values(slots).onConflictDoNothing().returning()),
  );
  return run(tx, row);
}

export function changeRow<Table extends WithId>(
  tx: Tx,
  table: Table,
  rowId: string,
  changes: Partial<Table["$inferInsert"]>,
): void {
  const isTheRow = eq(table.id, sql.placeholder("rowId"));
  const query = forShape("change", table, changes, (slots) => builder.update(table).set(slots).where(isTheRow).toSQL());
  const known = tx.recall.rowsOf(getTableName(table)).get(rowId);
  send(tx, query, { ...changes, rowId });
  if (!known?.isLocked) return;
  const row = {
    ...known.row,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  };
  tx.recall.rowsOf(getTableName(table)).set(rowId, { row, isLocked: true });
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

function send(tx: Tx, query: Query, values: Record<string, unknown>): void {
  tx.alongside({ sql: query.sql, params: fillPlaceholders(query.params, values) });
}

const shapes = new Map<string, unknown>();

/** One statement for each set of columns. Nulls are part of the set, since drizzle cannot put one in a slot. */
function forShape<Built>(verb: string, table: PgTable, row: object, build: (slots: never) => Built): Built {
  const given = Object.entries(row).filter(([, value]) => value !== undefined);
  const shape = `${verb} ${getTableName(table)} ${given.map(([name, value]) => (value === null ? `!${name}` : name))}`;
  if (!shapes.has(shape)) {
    const slots = given.map(([name, value]) => [name, value === null ? null : sql.placeholder(name)]);
    shapes.set(shape, build(Object.fromEntries(slots) as never));
  }
  return shapes.get(shape) as Built;
}
