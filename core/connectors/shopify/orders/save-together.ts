import type { Tx } from "../../../platform/db/store.ts";
import { ORDER_GONE } from "../../../wording/staff/shopify.ts";
import type { ShopifyClient } from "../client.ts";
import type { Shop } from "../shop.ts";
import { noteFault, saveSources } from "./save.ts";
import type { SourceOrder } from "./source.ts";

/** What the shop said of one order, which has no `source` if it is gone. */
interface Answer {
  id: string;
  source: SourceOrder | null;
  readAt: Date;
}

interface Waiting {
  merchantId: string;
  answers: Answer[];
  saved: Promise<void>;
}

const waiting = new WeakMap<ShopifyClient, Waiting>();

/**
 * A shop's transactions take turns, so the answers that wait for the next turn share it. One by one, a rush of
 * webhooks would keep an approved refund waiting for minutes.
 */
export async function saveTogether(shop: Shop, answers: Answer[]): Promise<void> {
  const joined = waiting.get(shop.client);
  const batch = joined?.merchantId === shop.merchantId ? joined : nextBatch(shop);
  batch.answers.push(...answers);
  await batch.saved.catch((error: unknown) => {
    if (batch.answers.length === answers.length) throw error;
    // The order at fault may be another's.
    return shop.within((tx) => save(tx, shop, answers));
  });
}

function nextBatch(shop: Shop): Waiting {
  const answers: Answer[] = [];
  const close = (): boolean => waiting.get(shop.client)?.answers === answers && waiting.delete(shop.client);
  const saved = shop.within((tx) => {
    close();
    return save(tx, shop, answers);
  });
  const batch = { merchantId: shop.merchantId, answers, saved: saved.finally(close) };
  waiting.set(shop.client, batch);
  return batch;
}

async function save(tx: Tx, shop: Shop, answers: Answer[]): Promise<void> {
  const oldestFirst = [...answers].sort((a, b) => Number(a.readAt) - Number(b.readAt));
  const latest = [...new Map(oldestFirst.map((answer) => [answer.id, answer])).values()];
  const readings = latest.flatMap(({ source, readAt }) => (source ? { source, readAt } : []));
  await saveSources(tx, shop.connection, readings);
  const gone = latest.flatMap(({ id, source }) => (source ? [] : id));
  if (gone.length > 0) await noteFault(tx, gone, ORDER_GONE, null);
}
