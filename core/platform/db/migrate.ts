import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { migrate as runMigrations } from "drizzle-orm/postgres-js/migrator";
import { installQueues } from "../jobs/jobs.ts";
import { packageFile } from "../package-files.ts";
import { errorCode } from "../telemetry/log.ts";
import { withAdvisoryLock } from "./advisory-lock.ts";
import { APP_ROLE } from "./columns.ts";
import { connect } from "./connection.ts";
import { findEndpoint } from "./endpoint.ts";
import { joinRoles } from "./roles.ts";

const migrationsFolder = packageFile("migrations");
const UNDEFINED_TABLE = "42P01";

/** Brings the database up to date. Safe to run from several processes at once. */
export async function migrate(url: string): Promise<void> {
  await findEndpoint(url);
  await withAdvisoryLock(url, "qinghe.migrate", () => applyPending(url));
}

async function applyPending(url: string): Promise<void> {
  const db = connect(url, { max: 1 });
  try {
    await joinRoles(db);
    await installQueues(url);
    await runMigrations(db, { migrationsFolder });
    // Verbs enqueue inside their own transaction, so under the application's role.
    await db.execute(sql.raw(`grant usage on schema pgboss to ${APP_ROLE}`));
    await db.execute(sql.raw(`grant select, insert on all tables in schema pgboss to ${APP_ROLE}`));
  } finally {
    await db.$client.end();
  }
}

export async function countPendingMigrations(url: string): Promise<number> {
  const shipped = readMigrationFiles({ migrationsFolder }).length;
  const db = connect(url, { max: 1 });
  try {
    return shipped - (await db.execute(sql`select 1 from drizzle.__drizzle_migrations`)).length;
  } catch (error) {
    if (errorCode(error) === UNDEFINED_TABLE) return shipped;
    throw error;
  } finally {
    await db.$client.end();
  }
}

/** Whether the database has no table at all, of ours or of anyone else's. */
export async function isBlank(url: string): Promise<boolean> {
  const db = connect(url, { max: 1 });
  const anyTable = sql`select from pg_tables where schemaname not in ('pg_catalog', 'information_schema') limit 1`;
  return (await db.execute(anyTable).finally(() => db.$client.end())).length === 0;
}
