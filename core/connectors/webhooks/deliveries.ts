import { and, desc, eq, lt, lte, ne } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import { listEndpoints } from "../../merchants/webhooks/endpoints.ts";
import { type Delivery, webhookDeliveries as deliveries } from "../../merchants/webhooks/tables.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../../values/dates.ts";
import { type Answer, post } from "./post.ts";

/** After each failure: ten attempts in a little over three days. */
const PAUSES_IN_MINUTES = [1, 5, 30, 120, 300, 600, 840, 1200, 1440];
const KEPT_DAYS = 30;
const SENDS_PER_JOB = 100;

const isDue = (now: Date) => and(eq(deliveries.status, "due"), lte(deliveries.dueAt, now));

/** Sends what is due, oldest first. A crash after a send repeats it under the same id. */
export async function sendWebhooks(
  store: Store,
  allowedNetworks: string[],
  merchantId: string,
  endpointId: string,
): Promise<void> {
  for (let sent = 0; sent < SENDS_PER_JOB; sent++) {
    const [endpoints, [delivery]] = await store.within(merchantId, (tx) =>
      Promise.all([
        listEndpoints(tx),
        tx
          .select()
          .from(deliveries)
          .where(and(isDue(tx.now), eq(deliveries.endpointId, endpointId)))
          .orderBy(deliveries.dueAt, deliveries.position)
          .limit(1),
      ]),
    );
    const endpoint = endpoints.find(({ id }) => id === endpointId);
    if (!endpoint || !delivery) return;
    const answer = await post(endpoint, delivery, allowedNetworks);
    await store.within(merchantId, (tx) => record(tx, delivery, answer));
    // The rest would each wait as long, so they are left for the next minute.
    if (answer.silence === "timeout") return;
  }
  await store.within(merchantId, (tx) => tx.enqueue("send_webhooks", endpointId));
}

async function record(tx: Tx, { id, attempts }: Delivery, answer: Answer): Promise<void> {
  const pause = PAUSES_IN_MINUTES[attempts];
  const isAccepted = Math.floor((answer.httpStatus ?? 0) / 100) === 2;
  const status = isAccepted ? "delivered" : pause ? "due" : "failed";
  await tx
    .update(deliveries)
    .set({ ...answer, status, attempts: attempts + 1, dueAt: later(tx.now, (pause ?? 0) * MINUTE_MS) })
    .where(eq(deliveries.id, id));
}

export async function wakeDueWebhooks(tx: Tx): Promise<void> {
  const waiting = await tx.selectDistinct({ id: deliveries.endpointId }).from(deliveries).where(isDue(tx.now));
  for (const { id } of waiting) await tx.enqueue("send_webhooks", id);
}

export async function forgetOldWebhooks(tx: Tx): Promise<void> {
  await tx.delete(deliveries).where(lt(deliveries.at, later(tx.now, -KEPT_DAYS * DAY_MS)));
}

/** Sends one delivery again or, with no id, all that have not arrived. */
export async function replay(tx: Tx, actor: Actor, deliveryId?: string): Promise<void> {
  const { count } = await tx
    .update(deliveries)
    .set({ status: "due", attempts: 0, dueAt: tx.now })
    .where(deliveryId ? eq(deliveries.id, deliveryId) : ne(deliveries.status, "delivered"));
  if (count === 0) return;
  await audit(tx, actor, "webhook.replayed", deliveryId ?? tx.merchantId, { count });
  await wakeDueWebhooks(tx);
}

export function countUndelivered(tx: Tx, status?: "failed"): Promise<number> {
  return tx.$count(deliveries, status ? eq(deliveries.status, status) : ne(deliveries.status, "delivered"));
}

/** Newest first. */
export function listDeliveries(tx: Tx, { limit, offset }: { limit: number; offset: number }): Promise<Delivery[]> {
  return tx.select().from(deliveries).orderBy(desc(deliveries.position)).limit(limit).offset(offset);
}
