import { PgDialect } from "drizzle-orm/pg-core";
import { drizzle, PostgresJsDatabase, PostgresJsSession } from "drizzle-orm/postgres-js";
import postgres from "postgres";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };
export type Rows = postgres.RowList<postgres.Row[]>;

/** All that drizzle and the queue ask of a connection. */
export interface Sender {
  unsafe(query: string, parameters?: unknown[]): Promise<Rows> & { values(): Promise<unknown> };
}

export const CASING = "snake_case";
const dialect = new PgDialect({ casing: CASING });

export function connect(url: string, options: { max: number; settings?: Record<string, string> }): Database {
  const client = postgres(url, {
    max: options.max,
    onnotice: () => {},
    connection: {
      application_name: "qinghe",
      // A frozen worker must not keep its locks from the one that takes over.
      idle_in_transaction_session_timeout: 10_000,
      ...options.settings,
    },
  });
  return drizzle({ client, casing: CASING });
}

/** Unprepared, each statement costs a second round trip and a fresh plan. The driver bounds how many it keeps. */
export function prepared(
  client: Pick<postgres.Sql, "unsafe">,
  text: string,
  parameters: unknown[] = [],
): postgres.PendingQuery<postgres.Row[]> {
  return client.unsafe(text, parameters as never[], { prepare: true, simple: false });
}

export function drizzleOver(sender: Sender): PostgresJsDatabase {
  return new PostgresJsDatabase(dialect, new PostgresJsSession(sender as postgres.Sql, dialect, undefined), undefined);
}
