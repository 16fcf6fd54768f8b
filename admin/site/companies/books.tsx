import type { Books } from "../../../core/reports/accounts/books.ts";
import { describeBackorders, describeDispatch } from "../../../core/shop/state.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { LinkTo } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage } from "../visit.ts";

/** Currencies are never added together. */
function amounts({ balances }: Books, key: "owedMinor" | "overdueMinor"): string {
  const each = balances.flatMap((balance) => (balance[key] > 0 ? formatMoney(balance[key], balance.currency) : []));
  return each.join(" + ") || formatMoney(0, currentVisit().merchant.currency);
}

export function Balance({ of }: { of: Books }): Html {
  return <span>{amounts(of, "owedMinor")}</span>;
}

export function Overdue({ of }: { of: Books }): Html {
  return (
    <span class={of.unpaid.some(({ isLate }) => isLate) ? "overdue" : undefined}>{amounts(of, "overdueMinor")}</span>
  );
}

export function UnderWay({ orders }: { orders: Order[] }): Html {
  return (
    <ul class="account-list">
      {orders.map((order) => (
        <li>
          <p class="spread">
            <span>
              <LinkTo section="orders" id={order.id} /> <small>{order.purchaseOrder}</small>
            </span>
            <span>{formatMoney(order.totalMinor, order.currency)}</span>
          </p>
          <small>{describeDispatch(order, siteLanguage())}</small>
          {describeBackorders(order, siteLanguage(), currentVisit().merchant.timeZone).map((line) => (
            <small class="backorder">{line}</small>
          ))}
        </li>
      ))}
    </ul>
  );
}
