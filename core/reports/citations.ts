import { desc, sql } from "drizzle-orm";
import { outbox } from "../cases/outbox/tables.ts";
import type { Tx } from "../platform/db/store.ts";

export type Citing = Pick<typeof outbox.$inferSelect, "caseId" | "cited" | "at">;

const REPLIES_READ = 500;

/** The latest replies that cited any of these policy sources. */
export function repliesCiting(tx: Tx, sources: string[]): Promise<Citing[]> {
  return tx
    .select({ caseId: outbox.caseId, cited: outbox.cited, at: outbox.at })
    .from(outbox)
    .where(sql`${outbox.cited} && ${sql.param(sources)}`)
    .orderBy(desc(outbox.at))
    .limit(REPLIES_READ);
}
