import type { Reader } from "../../customers/companies/sharing.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { ordersUnderWay, ownOrders } from "../../shop/own-orders.ts";
import { isOverdue, owedOn } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { groupBy } from "../../values/groups.ts";
import { sum } from "../../values/money.ts";

export interface Unpaid {
  order: Order;
  owedMinor: number;
  isLate: boolean;
}

/** What an account owes and awaits. The figures are those of the statement that its own people can ask for. */
export interface Books {
  balances: { currency: string; owedMinor: number; overdueMinor: number }[];
  /** The earliest due first. */
  unpaid: Unpaid[];
  underWay: { rows: Order[]; total: number };
}

/** Staff see all of a company's orders, whether or not it shares them among its people. */
export async function booksOf(
  tx: Tx,
  account: { companyId: string | null; customerId?: string | null },
  ordersShown: number,
): Promise<Books> {
  const whose: Reader = { customerId: account.customerId ?? null, sharedCompanyId: account.companyId };
  const [{ timeZone }, owing, underWay] = await Promise.all([
    currentMerchant(tx),
    ownOrders(tx, whose, { only: "unpaid", offset: 0, limit: Number.MAX_SAFE_INTEGER }),
    ordersUnderWay(tx, whose, ordersShown),
  ]);
  const dueOf = ({ order }: Unpaid): number => Number(order.paymentDueAt ?? order.placedAt);
  const unpaid = owing
    .map((order) => ({ order, owedMinor: owedOn(order), isLate: isOverdue(order, tx.now, timeZone) }))
    .filter(({ owedMinor }) => owedMinor > 0)
    .sort((a, b) => dueOf(a) - dueOf(b));
  const balances = [...groupBy(unpaid, ({ order }) => order.currency)].map(([currency, all]) => ({
    currency,
    owedMinor: sum(all.map(({ owedMinor }) => owedMinor)),
    overdueMinor: sum(all.map(({ owedMinor, isLate }) => (isLate ? owedMinor : 0))),
  }));
  return { balances, unpaid, underWay };
}
