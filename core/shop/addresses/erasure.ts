import { eq, inArray } from "drizzle-orm";
import { customers } from "../../customers/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { orders } from "../tables.ts";
import { addressErasures, orderAddresses } from "./tables.ts";

/** Gives how many there were. No import brings back the address of an order placed up to now. */
export async function eraseAddresses(tx: Tx, customerId: string): Promise<number> {
  // Both locks wait for an import that is saving this customer's orders, so that its addresses go too.
  await tx.select({ id: customers.id }).from(customers).where(eq(customers.id, customerId)).for("update");
  const theirs = tx.select({ id: orders.id }).from(orders).where(eq(orders.customerId, customerId));
  await theirs.for("no key update");
  await tx
    .insert(addressErasures)
    .values({ customerId, erasedAt: tx.now })
    .onConflictDoUpdate({
      target: [addressErasures.merchantId, addressErasures.customerId],
      set: { erasedAt: tx.now },
    });
  return (await tx.delete(orderAddresses).where(inArray(orderAddresses.id, theirs))).count;
}
