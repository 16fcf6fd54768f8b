import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { preparing } from "./prepared.ts";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };

export function connect(url: string, options: { role?: string; max: number }): Database {
  const client = postgres(url, {
    max: options.max,
    onnotice: () => {},
    connection: {
      application_name: "qinghe",
      // A frozen worker must not keep its locks from the one that takes over.
      idle_in_transaction_session_timeout: 10_000,
      ...(options.role && { role: options.role }),
    },
  });
  return drizzle({ client: preparing(client), casing: "snake_case" });
}
