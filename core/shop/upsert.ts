import { isDeepStrictEqual } from "node:util";
import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import {
  isDispatched,
  ORDER_STATUSES,
  type OrderAccount,
  type OrderInput,
  type OutsideRefund,
  orderSchema,
  type Shipment,
  totalOf,
} from "./order.ts";
import { numberKey } from "./order-numbers.ts";
import { type Order, orders } from "./tables.ts";

/** A file gives refunds only as a total. */
export interface Exported {
  refundedMinor?: number;
  asOf: string | null;
}

export type Upsert = OrderAccount & { exported?: Exported };
export type UpsertCounts = Record<"added" | "changed" | "unchanged", number>;

const COLUMNS = Object.keys(getTableColumns(orders));
const columnName = (field: string): SQL => sql.raw(field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

export async function saveOrder(tx: Tx, input: OrderInput): Promise<void> {
  await saveOrders(tx, [parseInput(orderSchema, input)]);
}

/** Saves the shop's account of some orders, whose customers must exist. An unchanged order keeps its version. */
export async function saveOrders(tx: Tx, accounts: Upsert[]): Promise<UpsertCounts> {
  const ids = accounts.map(({ id }) => id);
  const repeated = ids.find((id, position) => ids.indexOf(id) < position);
  if (repeated) throw new InputError(`The order "${repeated}" is given twice`, `订单“${repeated}”出现了两次`);
  const before = await lockHeld(tx, ids);
  const rows = accounts
    .map((account) => rowFor(tx, account, before.get(account.id)))
    .filter((row) => !isSameOrder(row, before.get(row.id)));
  if (rows.length > 0)
    await write(
      tx,
      rows.map((row) => ({ ...row, version: row.version + 1 })),
    );
  const changed = rows.filter(({ id }) => before.has(id));
  if (changed.length > 10) await tx.enqueue("recheck_refunds", "all");
  else for (const { id } of changed) await tx.enqueue("recheck_order", id);
  return { added: rows.length - changed.length, changed: changed.length, unchanged: accounts.length - rows.length };
}

/** One lookup for each id. Given the list, a planner that has not seen an import's rows yet reads them all instead. */
async function lockHeld(tx: Tx, ids: string[]): Promise<Map<string, Order>> {
  const held = tx.select().from(orders).where(sql`${orders.id} = given.id`).for("no key update").as("held");
  const rows = await tx
    .select()
    .from(sql`unnest(${sql.param(ids.toSorted())}::text[]) as given(id)`)
    .crossJoinLateral(held);
  return new Map(rows.map(({ held: order }) => [order.id, order]));
}

export function isSameOrder(order: Order, before: Order | undefined): boolean {
  const asStored = (value: Order): unknown => JSON.parse(JSON.stringify(value));
  return before !== undefined && isDeepStrictEqual(asStored(order), asStored(before));
}

/** What our warehouse received, and any refund that was ever reported, stay whatever the shop now says. */
function rowFor(tx: Tx, { exported, ...account }: Upsert, before: Order | undefined): Order {
  const stated = {
    ...account,
    placedAt: new Date(account.placedAt),
    deliveredAt: account.deliveredAt ? new Date(account.deliveredAt) : null,
  };
  const order = before ? { ...stated, ...keepingProgress(stated, before) } : stated;
  const reportedTotals = before?.reportedTotals ?? [];
  const totalMinor = exported?.refundedMinor ?? 0;
  const isNews = totalMinor > (reportedTotals.at(-1)?.totalMinor ?? 0);
  const refundKey = ({ reference, at, amountMinor }: OutsideRefund): string => reference ?? `${at}/${amountMinor}`;
  const stillReported = new Set(order.outsideRefunds.map(refundKey));
  const outsideRefunds = [
    ...(before?.outsideRefunds ?? []).filter((refund) => !stillReported.has(refundKey(refund))),
    ...order.outsideRefunds,
  ];
  return {
    ...order,
    merchantId: tx.merchantId,
    numberKey: numberKey(order.id),
    trackingKeys: order.shipments.flatMap(({ trackingNumber }) => (trackingNumber ? [numberKey(trackingNumber)] : [])),
    totalMinor: totalOf(order),
    outsideRefunds: outsideRefunds.sort((a, b) => a.at.localeCompare(b.at)),
    reportedTotals: isNews
      ? [...reportedTotals, { totalMinor, asOf: exported?.asOf ?? null, importedAt: tx.now.toISOString() }]
      : reportedTotals,
    returned: before?.returned ?? [],
    stoppedAt: before?.stoppedAt ?? null,
    version: before?.version ?? 0,
  };
}

type Stated = Omit<OrderAccount, "placedAt" | "deliveredAt"> & Pick<Order, "placedAt" | "deliveredAt">;

/** Money that was once collected stays collected, unless the order itself has changed. */
function outstandingOf(stated: Stated, before: Order): number | null {
  if (stated.outstandingMinor === null)
    return before.status === "unpaid" && stated.status !== "unpaid" ? null : before.outstandingMinor;
  const known = before.outstandingMinor ?? (stated.status === "unpaid" && before.status !== "unpaid" ? 0 : null);
  return known !== null && totalOf(stated) === before.totalMinor
    ? Math.min(known, stated.outstandingMinor)
    : stated.outstandingMinor;
}

/** An account may be older than what we hold, or come from a source that knows less. */
function keepingProgress(stated: Stated, before: Order): Partial<Stated> {
  const reached = ORDER_STATUSES.indexOf(stated.status) < ORDER_STATUSES.indexOf(before.status) ? before : stated;
  // A cancellation of ours does not outrank the shop's word that the parcel has left.
  const leftAnyway = before.stoppedAt && before.status === "cancelled" && isDispatched(stated);
  const knownParcel = (parcel: Shipment): Shipment | undefined =>
    before.shipments.find(({ trackingNumber }) => trackingNumber === parcel.trackingNumber);
  return {
    status: leftAnyway ? stated.status : reached.status,
    outstandingMinor: outstandingOf(stated, before),
    deliveredAt: stated.deliveredAt ?? before.deliveredAt,
    items: stated.items.map((item) => ({
      ...item,
      category: item.category ?? before.items.find(({ id }) => id === item.id)?.category,
    })),
    shipments:
      stated.shipments.length > 0
        ? stated.shipments.map((parcel) => ({
            ...parcel,
            events: parcel.events.length > 0 ? parcel.events : (knownParcel(parcel)?.events ?? []),
          }))
        : before.shipments,
    invoice: stated.invoice ?? before.invoice,
    paymentReference: stated.paymentReference ?? before.paymentReference,
  };
}

/** One JSON parameter for the batch: building thousands of placeholders costs more than the insert. */
async function write(tx: Tx, rows: Order[]): Promise<void> {
  const columns = sql.join(COLUMNS.map(columnName), sql`, `);
  const values = sql.join(
    COLUMNS.map((field) => sql`excluded.${columnName(field)}`),
    sql`, `,
  );
  const shape = sql.raw(
    Object.entries(getTableColumns(orders))
      .map(([field, column]) => `"${field}" ${column.getSQLType()}`)
      .join(),
  );
  await tx.execute(sql`
    insert into ${orders} (${columns}) select * from json_to_recordset(${JSON.stringify(rows)}::json) as given(${shape})
    on conflict (merchant_id, id) do update set (${columns}) = (${values})`);
}
