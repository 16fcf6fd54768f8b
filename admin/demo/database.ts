import { sql } from "drizzle-orm";
import { merchants } from "../../core/merchants/tables.ts";
import { withAdvisoryLock } from "../../core/platform/db/advisory-lock.ts";
import { connect } from "../../core/platform/db/connection.ts";
import { migrate } from "../../core/platform/db/migrate.ts";
import type { KeySource } from "../../core/platform/keys/key-source.ts";
import { InputError } from "../../core/values/input-error.ts";
import { DEMO_MERCHANTS, seedDemo } from "./seed.ts";

/** Seeds a database that lacks the demo, or all over again. True when it did. */
export async function prepareDemoDatabase(url: string, keys: KeySource, reset: boolean): Promise<boolean> {
  await migrate(url);
  return withAdvisoryLock(url, "qinghe.demo", () => seedIfNeeded(url, keys, reset));
}

async function seedIfNeeded(url: string, keys: KeySource, reset: boolean): Promise<boolean> {
  const db = connect(url, { max: 1 });
  try {
    const present = await db.select().from(merchants);
    const others = present.filter(({ id, demo }) => !demo || !DEMO_MERCHANTS.includes(id));
    if (present.length - others.length === DEMO_MERCHANTS.length && !reset) return false;
    if (
      others.length > 0 &&
      (reset || present.length > others.length || others.some(({ id }) => DEMO_MERCHANTS.includes(id)))
    ) {
      throw new InputError(
        `This database also holds ${others.map(({ id }) => `"${id}"`).join(", ")}, so the demo will not reset it. Use another QINGHE_DATA_DIR or DATABASE_URL.`,
      );
    }
    if (others.length === 0)
      await db.execute(sql`truncate merchants, trace.steps, secrets, system.keys, sign_in.users, pgboss.job cascade`);
    await seedDemo(url, keys);
    return true;
  } finally {
    await db.$client.end();
  }
}
