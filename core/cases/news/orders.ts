import { and, eq, notInArray, type SQL, sql } from "drizzle-orm";
import { findCustomer } from "../../customers/customers.ts";
import { findPerson } from "../../customers/people.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { findOrder } from "../../shop/lookups.ts";
import { type Order, orders } from "../../shop/tables.ts";
import { dayOf } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { newsWords } from "../../wording/news.ts";
import { mayShow } from "../access.ts";
import { findCase } from "../cases.ts";
import { plainReply } from "../outbox/notice.ts";
import { tellAccount, tellCustomer } from "../outbox/outbox.ts";
import { awaitsDispatch, describeNews, marksOf, marksToKeep, newsBetween, type OrderNews } from "./marks.ts";
import { companyChannels, followedOrders, watches } from "./tables.ts";

const BATCH = 200;

const BUYERS_WITH_NEWS = sql`(select member.id from customers member
  join company_channels using (merchant_id, company_id) where gets_news)`;

export const HAS_GOODS_TO_SEND: SQL = sql`(${orders.status} in ('unpaid', 'paid') or ${orders.status} <> 'cancelled'
  and ${orders.items} @? '$[*] ? (@.awaitsDispatch == true || @.shippedQuantity < @.quantity)')`;

/** Those that were looked at before, and the unfinished ones of accounts with news. */
const FOLLOWED = sql`(select order_id from followed_orders union select order_id from watches union
  select id from orders where customer_id in ${BUYERS_WITH_NEWS} and (status = 'shipped' or ${HAS_GOODS_TO_SEND}))`;

export async function forgetUnfollowed(tx: Tx): Promise<void> {
  await tx
    .delete(followedOrders)
    .where(
      and(
        notInArray(followedOrders.orderId, tx.select({ id: watches.orderId }).from(watches)),
        sql`not exists (select from orders own where own.id = order_id and own.customer_id in ${BUYERS_WITH_NEWS})`,
      ),
    );
}

/** Looks at each followed order that has changed, or that has not been looked at today. The first look is silent. */
export async function tellOrderNews(store: Store, merchantId: string): Promise<void> {
  await store.within(merchantId, forgetUnfollowed);
  while ((await store.within(merchantId, lookAtSome)) === BATCH);
}

async function lookAtSome(tx: Tx): Promise<number> {
  tx.alongside({ sql: "select pg_advisory_xact_lock(hashtextextended($1, 0))", params: [`${tx.merchantId}/news`] });
  const { timeZone } = await currentMerchant(tx);
  const today = dayOf(tx.now, timeZone);
  const found = await tx
    .select({ order: orders, before: followedOrders.marks })
    .from(orders)
    .leftJoin(followedOrders, eq(followedOrders.orderId, orders.id))
    .where(sql`${orders.id} in ${FOLLOWED}
      and (${followedOrders.version} is distinct from ${orders.version} or ${followedOrders.lookedOn} < ${today})`)
    .limit(BATCH);
  for (const { order, before } of found) {
    const now = marksOf(order, today, timeZone);
    const about = before ? newsBetween(before, now) : undefined;
    const told = await tellWatchers(tx, order, about, timeZone);
    if (about) await tellCompany(tx, order, about, told);
    const isOpen = awaitsDispatch(order) || order.status === "shipped";
    const row = {
      orderId: order.id,
      version: order.version,
      lookedOn: isOpen ? today : null,
      marks: marksToKeep(before ?? [], now),
    };
    await tx
      .insert(followedOrders)
      .values(row)
      .onConflictDoUpdate({ target: [followedOrders.merchantId, followedOrders.orderId], set: row });
  }
  return found.length;
}

/** Gives the people who were told. A watch ends when nothing is left to ship. */
async function tellWatchers(tx: Tx, order: Order, news: OrderNews | undefined, zone: string): Promise<string[]> {
  const [isOnIt, isOver] = [eq(watches.orderId, order.id), !awaitsDispatch(order)];
  const about = isOver ? "shipped" : news;
  if (!about) return [];
  const told: string[] = [];
  for (const { caseId } of await (isOver
    ? tx.delete(watches).where(isOnIt).returning()
    : tx.select().from(watches).where(isOnIt))) {
    const found = await findCase(tx, caseId);
    const person = found && (await findPerson(tx, found.personId));
    if (!found || !person || told.includes(person.id)) continue;
    const shows = { customerId: person.customerId, sharedCompanyId: person.sharedCompanyId, orderIds: [order.id] };
    if (!(await mayShow(tx, found, shows))) continue;
    const { language } = found;
    const text =
      order.status === "cancelled"
        ? newsWords[language].wasCancelled(order.id)
        : describeNews(order, about, language, zone);
    await tellCustomer(tx, found, plainReply(language, { text, personal: true, shows }));
    told.push(person.id);
  }
  return told;
}

async function tellCompany(tx: Tx, order: Order, about: OrderNews, told: string[]): Promise<void> {
  // Whoever has the goods need not hear that they are on their way.
  if (about === "shipped" && order.status === "delivered" && !awaitsDispatch(order)) return;
  const companyId = order.customerId && (await findCustomer(tx, order.customerId))?.companyId;
  const [own] = companyId
    ? await tx.select().from(companyChannels).where(eq(companyChannels.companyId, companyId))
    : [];
  if (!own?.getsNews) return;
  await tellAccount(tx, `news/${own.companyId}`, {
    type: "order_news",
    orderId: order.id,
    about,
    language: own.language,
    told,
  });
}

/** Promises news only where some is still to come, and gives a line for each order. A rehearsal keeps no watch. */
export async function startWatches(
  tx: Tx,
  caseId: string | null,
  orderIds: string[],
  language: Language,
): Promise<string[]> {
  const words = newsWords[language];
  const lines: string[] = [];
  for (const order of await Promise.all(orderIds.map((id) => findOrder(tx, id)))) {
    if (!order) continue;
    const isToCome = awaitsDispatch(order);
    if (isToCome && caseId) await watchOrder(tx, caseId, order);
    const say = isToCome ? words.watching : order.status === "cancelled" ? words.wasCancelled : words.hasLeft;
    lines.push(say(order.id));
  }
  return lines;
}

/** The order is looked at now, so that whatever happens to it next is news. */
async function watchOrder(tx: Tx, caseId: string, order: Order): Promise<void> {
  const { timeZone } = await currentMerchant(tx);
  const lookedOn = dayOf(tx.now, timeZone);
  const look = { orderId: order.id, version: order.version, lookedOn, marks: marksOf(order, lookedOn, timeZone) };
  await tx.insert(watches).values({ caseId, orderId: order.id }).onConflictDoNothing();
  await tx.insert(followedOrders).values(look).onConflictDoNothing();
}
