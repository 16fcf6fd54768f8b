import { and, desc, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { quotes } from "../../actions/refund/tables.ts";
import { proposals } from "../../approvals/tables.ts";
import { holdingWords } from "../../cases/search/matching.ts";
import { cases } from "../../cases/tables.ts";
import { customerAt } from "../../customers/links.ts";
import { searchCustomers } from "../../customers/search.ts";
import { formerLinks, people } from "../../customers/tables.ts";
import type { Tx } from "../../platform/db/store.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import { orders } from "../../shop/tables.ts";

const CUSTOMERS_MAX = 200;
const CASES_MAX = 1000;

/** Matches the cases of a customer, those about an order, and those in which the words were written. */
export async function casesMatching(tx: Tx, find: string): Promise<SQL> {
  const [hasWords, ...found] = await Promise.all([holdingWords(tx, find), ofCustomers(tx, find), aboutOrder(tx, find)]);
  return sql`(${inArray(cases.id, [...new Set(found.flat())])} or ${hasWords})`;
}

async function ofCustomers(tx: Tx, find: string): Promise<string[]> {
  const ids = (await searchCustomers(tx, { find, limit: CUSTOMERS_MAX, offset: 0 })).map(({ id }) => id);
  const theirPeople = tx
    .select({ id: people.id })
    .from(people)
    .where(inArray(people.customerId, ids))
    .union(tx.select({ id: formerLinks.personId }).from(formerLinks).where(inArray(formerLinks.customerId, ids)));
  const slackUser = tx.select({ id: people.id }).from(people).where(eq(people.slackId, find.toUpperCase()));
  const rows = await tx
    .select({ id: cases.id })
    .from(cases)
    .where(
      or(
        and(
          sql`${cases.personId} = any(array(${theirPeople}))`,
          inArray(customerAt(cases.personId, cases.openedAt), ids),
        ),
        sql`${cases.personId} = any(array(${slackUser}))`,
      ),
    )
    .orderBy(desc(cases.openedAt))
    .limit(CASES_MAX);
  return rows.map(({ id }) => id);
}

/** A case may be about an order that nobody named in it, when it was chosen with a button or by its goods. */
async function aboutOrder(tx: Tx, find: string): Promise<string[]> {
  const key = numberKey(find);
  if (!key) return [];
  const named = tx
    .select({ id: orders.id })
    .from(orders)
    .where(or(eq(orders.numberKey, key), eq(orders.purchaseOrderKey, key)));
  const rows = await tx
    .select({ caseId: proposals.caseId })
    .from(proposals)
    .where(inArray(proposals.orderId, named))
    .union(tx.select({ caseId: quotes.caseId }).from(quotes).where(inArray(quotes.orderId, named)));
  return rows.flatMap(({ caseId }) => caseId ?? []);
}
