import type { Description } from "../../approvals/kind.ts";
import { LIVE } from "../../approvals/tables.ts";
import { SHOP } from "../../connectors/order-shop.ts";
import type { Reader } from "../../customers/companies/sharing.ts";
import { findCustomer } from "../../customers/customers.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { addressLine } from "../../shop/addresses/address.ts";
import { variantsByIds } from "../../shop/catalogue/lookups.ts";
import { ownOrders } from "../../shop/own-orders.ts";
import { isOverdue, owedOn } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { dayOf } from "../../values/dates.ts";
import { groupBy } from "../../values/groups.ts";
import { joinList, type Language, present } from "../../values/language.ts";
import { formatMoney, sum } from "../../values/money.ts";
import { orderCardWords } from "../../wording/new-orders/approvers.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import { approvalWords } from "../../wording/staff/approvals.ts";
import { describeLines, describeShortage, describeTotal } from "./describe.ts";
import { type NewOrder, settledRequestOf } from "./records.ts";
import { repeatsOf } from "./repeats.ts";

const OVERDUE_NAMED = 5;

/** Staff see the whole account, whether or not its people share their orders. */
export async function accountOf(tx: Tx, customerId: string): Promise<Reader> {
  return { customerId, sharedCompanyId: (await findCustomer(tx, customerId))?.companyId ?? null };
}

export async function describeOrder(tx: Tx, action: NewOrder, language: Language): Promise<Description> {
  const { facts, terms, currency } = action;
  const [words, buyers] = [orderCardWords[language], buyerWords[language]];
  // Stock, balance and warnings are today's, so they are shown only while they bear on a decision.
  const isLive = LIVE.includes(action.status);
  const [{ timeZone }, request, variants] = await Promise.all([
    currentMerchant(tx),
    settledRequestOf(tx, action),
    variantsByIds(tx, isLive ? facts.lines.map(({ variantId }) => variantId) : []),
  ]);
  const described = describeLines(action, language);
  const lines = facts.lines.map((line, at) => {
    const variant = variants.find(({ id }) => id === line.variantId);
    const shortage =
      variant &&
      describeShortage(variant, line.quantity, { today: dayOf(tx.now, timeZone), showsStock: true }, language);
    return present([described[at], shortage]).join(" · ");
  });
  const total = formatMoney(action.orderedMinor, currency);
  const account = isLive ? await describeAccount(tx, action, timeZone, language) : undefined;
  return {
    heading: words.heading(total, facts.purchaseOrder),
    approve: words.approve,
    receipt: approvalWords[language].orderNumber,
    rule: "order",
    warnings: present([...(account?.warnings ?? []), isLive && terms.isNewAddress && words.newAddress]),
    workings: {
      title: words.title,
      lines: present([
        ...lines,
        describeTotal(action.orderedMinor, facts.freight, currency, language),
        buyers.purchaseOrder(facts.purchaseOrder),
        request ? buyers.deliverTo(addressLine(request.address), false) : words.addressGone,
        account?.balance,
        facts.executor === SHOP && words.inShop,
      ]),
    },
  };
}

async function describeAccount(
  tx: Tx,
  { id, customerId, facts }: NewOrder,
  zone: string,
  language: Language,
): Promise<{ balance: string; warnings: string[] }> {
  const words = orderCardWords[language];
  const account = await accountOf(tx, customerId);
  const [unpaid, repeats] = await Promise.all([
    ownOrders(tx, account, { only: "unpaid", offset: 0, limit: Number.MAX_SAFE_INTEGER }),
    repeatsOf(tx, account, { items: facts.lines, purchaseOrder: facts.purchaseOrder, exceptId: id }),
  ]);
  const overdue = unpaid.filter((order) => isOverdue(order, tx.now, zone)).reverse();
  const owed = (orders: Order[]): string =>
    [...groupBy(orders, ({ currency }) => currency)]
      .map(([currency, own]) => formatMoney(sum(own.map(owedOn)), currency))
      .join(" + ");
  const numbers = overdue.slice(0, OVERDUE_NAMED + 1).map((order, at) => (at < OVERDUE_NAMED ? order.id : "…"));
  return {
    balance: words.balance(owed(unpaid), owed(overdue)),
    warnings: present([
      overdue.length > 0 && words.overdue(owed(overdue), joinList(numbers, language)),
      ...repeats.map(({ of, number, at }) => buyerWords[language].repeats[of](number, dayOf(at, zone))),
    ]),
  };
}
