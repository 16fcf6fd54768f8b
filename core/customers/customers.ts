import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "../db/store.ts";
import { InputError } from "../language/input-error.ts";
import { customers } from "./tables.ts";

export type Customer = typeof customers.$inferSelect;

export const customerSchema = z.object({
  id: z.string().trim().min(1).max(200),
  name: z.string().trim().min(1).max(200),
  email: z.string().trim().max(320).nullish(),
});

export async function saveCustomers(tx: Tx, records: z.infer<typeof customerSchema>[]): Promise<void> {
  await tx
    .insert(customers)
    .values(records)
    .onConflictDoUpdate({
      target: [customers.merchantId, customers.id],
      set: { name: sql`excluded.name`, email: sql`coalesce(excluded.email, ${customers.email})` },
    });
}

export async function findCustomer(tx: Tx, id: string): Promise<Customer | undefined> {
  return (await tx.select().from(customers).where(eq(customers.id, id)))[0];
}

export async function requireCustomer(tx: Tx, id: string): Promise<Customer> {
  const customer = await findCustomer(tx, id);
  if (!customer) throw new InputError(`There is no customer "${id}"`, `没有编号为“${id}”的客户`);
  return customer;
}
