import { migrate } from "../../../core/platform/db/migrate.ts";
import { readConfig } from "../config.ts";
import { print } from "../output.ts";
import { withDatabase } from "../session.ts";

export async function migrateDatabase(): Promise<void> {
  await withDatabase(readConfig(), migrate);
  print("The database is up to date.");
}
