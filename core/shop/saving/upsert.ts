import { setImmediate as breathe } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { getTableColumns, sql } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import { writeAddresses } from "../addresses/addresses.ts";
import { newsOfAddresses } from "../addresses/stated.ts";
import { typedOtherwise } from "../lookups.ts";
import { type OrderInput, orderSchema } from "../order.ts";
import { type Order, orders } from "../tables.ts";
import { asCorrected, type Difference, differencesBetween } from "./corrections.ts";
import { withCountsAgreed, withEarlierParcels } from "./dispatch.ts";
import { pastTotal } from "./impossible.ts";
import { rowFor, type Upsert } from "./merge.ts";

export type UpsertCounts = Record<"added" | "changed" | "unchanged", number>;

/** An order that passes to another customer, or to none. */
export interface Move {
  orderId: string;
  from: string;
  to: string | null;
}

export interface Saved extends UpsertCounts {
  moved: Move[];
  heldBack: Difference[];
  corrected: Difference[];
}

const FIELDS = Object.keys(getTableColumns(orders)) as (keyof Order)[];
const COLUMNS = FIELDS.map((field) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
// Orders are much alike, so the first travels whole and fills in whatever the others leave out.
const UPSERT = `
  insert into orders (${COLUMNS}) select ${COLUMNS}
  from json_populate_recordset(json_populate_record(null::orders, $1::text::json), $2::text::json)
  on conflict (merchant_id, id) do update set (${COLUMNS}) = (${COLUMNS.map((name) => `excluded.${name}`)})`;
const ROWS_IN_A_WRITE = 400;

export async function saveOrder(tx: Tx, input: OrderInput, isNumberTyped: boolean = false): Promise<void> {
  await saveOrders(tx, [{ ...parseInput(orderSchema, input), isNumberTyped }]);
}

/**
 * Saves the shop's account of some orders, whose customers must exist. An unchanged order keeps its version.
 * Only a correction takes back a status, a delivery date or a refunded amount.
 */
export async function saveOrders(
  tx: Tx,
  stated: Upsert[],
  { actor = "system", correct = false }: { actor?: Actor; correct?: boolean } = {},
): Promise<Saved> {
  const ids = stated.map(({ id }) => id).sort();
  const repeated = ids.find((id, position) => ids[position - 1] === id);
  if (repeated) throw new InputError(`The order "${repeated}" is given twice`, `订单“${repeated}”出现了两次`);
  const [held, typed] = await Promise.all([lockHeld(tx, ids), typedOtherwise(tx, ids)]);
  // An order keeps the number that staff recorded and the buyer was told. A connected shop matches its own.
  const accounts = stated.map((account) => {
    const id = !held.has(account.id) && !account.shop && typed.get(account.id);
    return id ? { ...account, id } : account;
  });
  if (typed.size > 0) for (const [id, order] of await lockHeld(tx, [...typed.values()].sort())) held.set(id, order);
  const addresses = await newsOfAddresses(tx, accounts, held);
  const [rows, moved, differences]: [Order[], Move[], Difference[]] = [[], [], []];
  let written = 0;
  for (const account of accounts.map(withCountsAgreed)) {
    const before = held.get(account.id);
    const addsParcels = before && account.exported?.countsSoFar && !correct;
    const shipments = addsParcels && withEarlierParcels(account.shipments, before.shipments);
    const stated = shipments ? { ...account, shipments } : account;
    let row = rowFor(tx, stated, before);
    const corrected = before && asCorrected(row, stated, tx.now);
    const behind = corrected ? differencesBetween(row, corrected) : [];
    differences.push(...behind);
    if (correct && corrected && behind.length > 0) {
      row = corrected;
      const detail = Object.fromEntries(behind.map(({ field, from, to }) => [field, { from, to }]));
      await audit(tx, actor, "order.corrected", row.id, detail);
    }
    // Credit notes that each fit may pass the total together.
    const excess = row.creditedMinor > (before?.creditedMinor ?? 0) && pastTotal(row, row.creditedMinor, "credited");
    if (excess) throw excess.at(row.id);
    if (before?.customerId && before.customerId !== row.customerId) {
      moved.push({ orderId: row.id, from: before.customerId, to: row.customerId });
      await audit(tx, actor, "order.moved", row.id);
    }
    if (addresses.has(row.id) || !isSameOrder(row, before)) rows.push(Object.assign(row, { version: row.version + 1 }));
    if (rows.length - written < ROWS_IN_A_WRITE) continue;
    write(tx, rows.slice(written));
    written = rows.length;
    await breathe();
  }
  write(tx, rows.slice(written));
  writeAddresses(tx, [...addresses]);
  const changed = rows.filter(({ id }) => held.has(id));
  if (rows.length > 0) await tx.enqueue("order_news", "all");
  if (changed.length > 10) await tx.enqueue("recheck_refunds", "all");
  else for (const { id } of changed) await tx.enqueue("recheck_order", id);
  return {
    added: rows.length - changed.length,
    changed: changed.length,
    unchanged: accounts.length - rows.length,
    moved,
    heldBack: correct ? [] : differences,
    corrected: correct ? differences : [],
  };
}

/**
 * One lookup for each id, by the primary key. A planner that has not seen an import's rows yet takes any index
 * of the merchant's to be as good, and reads them all for each id. Only the key gives this order without a sort.
 */
export async function lockHeld(tx: Tx, ids: string[]): Promise<Map<string, Order>> {
  tx.alongside({ sql: "set local enable_sort = off", params: [] });
  const held = tx
    .select()
    .from(orders)
    .where(sql`${orders.id} between given.id and given.id`)
    .orderBy(orders.id)
    .for("no key update")
    .as("held");
  const rows = await tx
    .select()
    .from(sql`unnest(${sql.param(ids)}::text[]) as given(id)`)
    .crossJoinLateral(held);
  tx.alongside({ sql: "set local enable_sort to default", params: [] });
  return new Map(rows.map(({ held: order }) => [order.id, order]));
}

export function isSameOrder(order: Order, before: Order | undefined): boolean {
  const asStored = (value: Order): unknown => JSON.parse(JSON.stringify(value));
  return before !== undefined && isDeepStrictEqual(asStored(order), asStored(before));
}

/** Nobody waits for it: the next orders are worked out while these are written. */
function write(tx: Tx, rows: Order[]): void {
  const [first] = rows;
  if (!first) return;
  const stated = [columnsOf(first), rows.map((row) => columnsOf(row, first))];
  tx.alongside({ sql: UPSERT, params: stated.map((each) => JSON.stringify(each)) });
}

function columnsOf(order: Order, unlike?: Order): Record<string, unknown> {
  const columns: Record<string, unknown> = {};
  const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
  FIELDS.forEach((field, at) => {
    const value = order[field];
    const isKnown = unlike && (value === unlike[field] || (isEmpty(value) && isEmpty(unlike[field])));
    if (!isKnown) columns[COLUMNS[at] as string] = value ?? null;
  });
  return columns;
}
