import { inArray, sql } from "drizzle-orm";
import type { Tx } from "../../../platform/db/store.ts";
import { ITEMS_MAX } from "../../../shop/order.ts";
import type { Upsert } from "../../../shop/saving/merge.ts";
import { lockHeld, saveOrders } from "../../../shop/saving/upsert.ts";
import type { Order } from "../../../shop/tables.ts";
import { DAY_MS, later, MINUTE_MS } from "../../../values/dates.ts";
import { InputError } from "../../../values/input-error.ts";
import type { Language } from "../../../values/language.ts";
import { unfitOrderText } from "../../../wording/staff/shopify.ts";
import type { ConnectionState } from "../shop.ts";
import { type ListedOrder, shopifyOrders } from "../tables.ts";
import { labelOf, numberIn } from "../values.ts";
import { accountOf, type Identity } from "./account.ts";
import { type Buyer, customersFor, emailOf } from "./buyers.ts";
import type { SourceOrder } from "./source.ts";

/** How often an order is read while a parcel is on its way, out or back. */
export const UNDER_WAY_MS = 30 * MINUTE_MS;

const buyerOf = ({ email, customer, shippingAddress }: SourceOrder): Buyer => ({
  id: customer?.id,
  email: email ?? customer?.defaultEmailAddress?.emailAddress,
  name: customer?.displayName ?? shippingAddress?.name,
});

/** An order goes by its name. Shopify does not keep those unique, so a second one adds its number. */
function idsFor({ id, name }: SourceOrder): [string, string] {
  const plain = labelOf(name.slice(0, 170)) ?? numberIn(id);
  return [plain, `${plain}-${numberIn(id)}`];
}

/** An imported order of this name is this one, unless both its buyer and its date are another's. */
function isSame(held: Order, source: SourceOrder): boolean {
  if (held.shop) return held.shop.id === source.id;
  const isSameDay = Math.abs(held.placedAt.getTime() - Date.parse(source.processedAt)) <= DAY_MS;
  return isSameDay || held.customerId === emailOf(buyerOf(source));
}

/** An order stays its customer's until the shop gives it to another. */
function keptOwner(held: Order | undefined, { customer }: SourceOrder): string | null {
  const hasMoved = customer !== undefined && held?.shop?.buyerId && held.shop.buyerId !== customer?.id;
  return hasMoved ? null : (held?.customerId ?? null);
}

async function identify(tx: Tx, sources: SourceOrder[], listed: Map<string, ListedOrder>): Promise<Identity[]> {
  const held = await lockHeld(tx, sources.flatMap((each) => listed.get(each.id)?.orderId ?? idsFor(each)).sort());
  const taken = new Set<string>();
  const identities = sources.map((source): Identity => {
    const [plain, numbered] = idsFor(source);
    const namesake = held.get(plain);
    const isFree = !taken.has(plain) && !held.has(numbered) && (!namesake || isSame(namesake, source));
    const id = listed.get(source.id)?.orderId ?? (isFree ? plain : numbered);
    taken.add(id);
    return { id, held: held.get(id), customerId: keptOwner(held.get(id), source) };
  });
  const buyers = sources.map((source, position) => (identities[position]?.customerId ? {} : buyerOf(source)));
  const found = await customersFor(tx, buyers);
  return identities.map((each, position) => ({ ...each, customerId: each.customerId ?? found[position] ?? null }));
}

/** Deliveries, returns, disputes and settling refunds may leave an order's `updatedAt` as it was, so time must tell. */
function restMs(source: SourceOrder, { status }: Upsert, now: Date): number {
  const ageMs = now.getTime() - Date.parse(source.updatedAt);
  const isSettling = source.transactions.some(
    (each) => each.kind === "REFUND" && !["SUCCESS", "FAILURE", "ERROR"].includes(each.status),
  );
  const isReturning = source.returns?.nodes.some((each) => ["REQUESTED", "OPEN"].includes(each.status));
  if (isSettling) return 5 * MINUTE_MS;
  if (ageMs < 45 * DAY_MS && (isReturning || status === "shipped" || status === "fulfilled")) return UNDER_WAY_MS;
  return ageMs < 180 * DAY_MS ? DAY_MS : 30 * DAY_MS;
}

/** An order as the shop gave it, and when we asked. */
interface Reading {
  source: SourceOrder;
  readAt: Date;
}

/** An order that cannot be held is noted as such, and the rest go on. */
export async function saveSources(tx: Tx, connection: ConnectionState, all: Reading[]): Promise<void> {
  if (all.length === 0) return;
  const ids = all.map(({ source }) => source.id);
  const listed = new Map(
    (await tx.select().from(shopifyOrders).where(inArray(shopifyOrders.id, ids))).map((row) => [row.id, row]),
  );
  // A slow answer must not undo one that was asked for after it.
  const fresh = all.filter(({ source, readAt }) => (listed.get(source.id)?.readAt ?? readAt) <= readAt);
  const sources = fresh.map(({ source }) => source);
  const wanted = sources.filter(({ id, test }) => !test || connection.takesTestOrders || listed.get(id)?.orderId);
  const identities = await identify(tx, wanted, listed);
  const accounts: Upsert[] = [];
  const rows = fresh.map(({ source, readAt }): typeof shopifyOrders.$inferInsert => {
    const row = { id: source.id, name: idsFor(source)[0], updatedAt: new Date(source.updatedAt) };
    const identity = identities[wanted.indexOf(source)];
    if (!identity) return { ...row, readAt };
    try {
      const account = accountOf(source, connection.domain, identity);
      accounts.push(account);
      return { ...row, readAt, orderId: account.id, dueAt: later(tx.now, restMs(source, account, tx.now)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const path = error.parts[0]?.place;
      const fault = path ? unfitOrderText(path, ITEMS_MAX) : { en: error.message, zh: error.chinese };
      return { ...listed.get(source.id), ...row, fault, dueAt: later(tx.now, DAY_MS) };
    }
  });
  if (accounts.length > 0) await saveOrders(tx, accounts);
  if (rows.length === 0) return;
  await tx
    .insert(shopifyOrders)
    .values(rows)
    .onConflictDoUpdate({
      target: [shopifyOrders.merchantId, shopifyOrders.id],
      set: {
        orderId: sql`excluded.order_id`,
        updatedAt: sql`excluded.updated_at`,
        readAt: sql`excluded.read_at`,
        dueAt: sql`excluded.due_at`,
        fault: sql`excluded.fault`,
      },
    });
}

/** Our copy stays as it was. Without `dueAt`, the order is tried again only when the shop lists a change. */
export async function noteFault(
  tx: Tx,
  ids: string[],
  fault: Record<Language, string>,
  dueAt: Date | null,
): Promise<void> {
  await tx.update(shopifyOrders).set({ fault, dueAt }).where(inArray(shopifyOrders.id, ids));
}
