import { inArray } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { customers } from "./tables.ts";

export type Named<Row> = Row & { customerName: string | null | undefined };

export async function withCustomerNames<Row extends { customerId: string | null }>(
  tx: Tx,
  rows: Row[],
): Promise<Named<Row>[]> {
  const ids = [...new Set(rows.flatMap(({ customerId }) => customerId ?? []))];
  const found = await tx.select().from(customers).where(inArray(customers.id, ids));
  const names = new Map<string | null, string>(found.map(({ id, name }) => [id, name]));
  return rows.map((row) => ({ ...row, customerName: names.get(row.customerId) }));
}
