import { and, eq } from "drizzle-orm";
import { KINDS } from "../actions/kinds.ts";
import { proposals } from "../approvals/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { eraseAddresses, eraseAddressOf } from "../shop/addresses/erasure.ts";
import { eraseInvoiceTitles } from "../shop/invoice-titles.ts";
import { lockOrder } from "../shop/lookups.ts";
import { groupBy } from "../values/groups.ts";
import { changesMatching, type Scope } from "./scope.ts";

/** Takes the subject's addresses and requested invoice titles off the orders. Gives how many addresses went. */
export async function eraseOrderDetails(tx: Tx, { wholeCustomerId, written }: Scope): Promise<number> {
  let addresses = wholeCustomerId ? await eraseAddresses(tx, wholeCustomerId) : 0;
  const onOrders = await Promise.all(
    written.map(async ({ id, orderId, actionKind }) => ({
      id,
      orderId: orderId ?? (await KINDS[actionKind]?.writes?.orderOf?.(tx, id))?.id,
      isPlacing: !orderId,
    })),
  );
  for (const [orderId, theirs] of groupBy(
    onOrders.filter(({ orderId }) => orderId),
    (change) => change.orderId ?? "",
  )) {
    const order = await lockOrder(tx, orderId);
    const ids = theirs.map(({ id }) => id);
    await eraseInvoiceTitles(tx, order, ids);
    if (order.customerId === wholeCustomerId) continue;
    const moves = await changesMatching(
      tx,
      and(eq(proposals.orderId, orderId), eq(proposals.actionKind, "address_change"), eq(proposals.status, "paid")),
    );
    const areTheirs = [theirs.some(({ isPlacing }) => isPlacing), ...moves.map(({ id }) => ids.includes(id))];
    if (areTheirs.includes(true)) addresses += await eraseAddressOf(tx, order, { keepsCurrent: !areTheirs.at(-1) });
  }
  return addresses;
}
