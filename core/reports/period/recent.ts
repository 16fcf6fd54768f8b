import { LRUCache } from "lru-cache";
import type { Store, Tx } from "../../platform/db/store.ts";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import { HOUR_MS, MINUTE_MS } from "../../values/dates.ts";
import type { Scope } from "./period.ts";

/** Fewer cases than this are counted in about the time that a page may take. */
const MANY = 2000;
const [FRESH_MS, STALE_MS] = [5 * MINUTE_MS, HOUR_MS];

interface Tally {
  /** How many cases it took to count. */
  cases: number;
}

interface Counted {
  summary: Tally;
  at: Date;
  isRecounting: boolean;
}

const counted = new WeakMap<Store, LRUCache<string, Counted>>();

/**
 * A period's figures for a page. Where they took many cases to count, they are shown again for up to an hour, with
 * `countedAt`, and are counted afresh behind the page once they are five minutes old. They name no customer's person.
 */
export async function recently<Of extends Tally>(
  store: Store,
  tx: Tx,
  scope: Scope,
  count: (tx: Tx, scope: Scope) => Promise<Of>,
  what: unknown = count.name,
): Promise<Of & { countedAt?: Date }> {
  const kept = counted.get(store) ?? new LRUCache<string, Counted>({ max: 200 });
  counted.set(store, kept);
  const { from, to, topic, company, staff } = scope;
  const key = JSON.stringify([tx.merchantId, what, from, to, topic, company, staff]);
  const countAndKeep = async (within: Tx): Promise<Of> => {
    const summary = await count(within, scope);
    if (summary.cases >= MANY) kept.set(key, { summary, at: within.now, isRecounting: false });
    else kept.delete(key);
    return summary;
  };
  const last = kept.get(key);
  const ageMs = Number(tx.now) - Number(last?.at);
  if (!last || ageMs > STALE_MS) return countAndKeep(tx);
  if (ageMs > FRESH_MS && !last.isRecounting) {
    last.isRecounting = true;
    store.within(tx.merchantId, countAndKeep).catch((error: unknown) => {
      kept.delete(key);
      log.warn({ code: errorCode(error) }, "a report was not counted again");
    });
  }
  return { ...(last.summary as Of), countedAt: last.at };
}
