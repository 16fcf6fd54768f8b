import { and, desc, isNull, lte, or } from "drizzle-orm";
import { errorCode, log } from "../../../platform/telemetry/log.ts";
import { later, MINUTE_MS } from "../../../values/dates.ts";
import { unreadOrderText } from "../../../wording/staff/shopify.ts";
import { BACKGROUND } from "../client.ts";
import { ShopifyError } from "../errors.ts";
import { readOrders } from "../orders/read-again.ts";
import { noteFault } from "../orders/save.ts";
import { renewGrants, type Shop } from "../shop.ts";
import { shopifyOrders } from "../tables.ts";

const BATCH = 25;
const RETRY_MS = 15 * MINUTE_MS;

/** Reads the orders that were due when it began, newest first. False if it was stopped before the last. */
export async function readDueOrders(shop: Shop, goesOn: () => Promise<boolean>): Promise<boolean> {
  const began = shop.now();
  let batch = BATCH;

  /** Halves a batch that fails, until the order at fault stands alone. */
  async function read(ids: string[], isRetry: boolean = false): Promise<void> {
    try {
      await readOrders(shop, ids, BACKGROUND);
    } catch (error) {
      const isTooDear = error instanceof ShopifyError && error.code === "max_cost_exceeded";
      if (error instanceof ShopifyError && error.kind !== "unknown" && !isTooDear) throw error;
      // This fails too if it is the shop that is in trouble, and not an order.
      await renewGrants(shop, BACKGROUND);
      const half = Math.ceil(ids.length / 2);
      if (isTooDear) batch = Math.min(batch, half);
      if (ids.length > 1) for (const part of [ids.slice(0, half), ids.slice(half)]) await read(part, true);
      else if (!isRetry) await read(ids, true);
      else {
        const code = errorCode(error);
        log.warn({ code }, "shop's order not read");
        await shop.within((tx) => noteFault(tx, ids, unreadOrderText(code), later(tx.now, RETRY_MS)));
      }
    }
  }

  const { id, dueAt, readAt, updatedAt } = shopifyOrders;
  do {
    const due = await shop.within((tx) =>
      tx
        .select({ id })
        .from(shopifyOrders)
        .where(and(lte(dueAt, began), or(isNull(readAt), lte(readAt, began))))
        .orderBy(dueAt, desc(updatedAt))
        .limit(batch),
    );
    if (due.length === 0) return true;
    await read(due.map((row) => row.id));
  } while (await goesOn());
  return false;
}
