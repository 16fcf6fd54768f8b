import { and, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { quotes } from "../../actions/refund/tables.ts";
import { proposals } from "../../approvals/tables.ts";
import { isAmong, type TermFinder } from "../../cases/search/matching.ts";
import { termsAsked } from "../../cases/search/terms.ts";
import { cases } from "../../cases/tables.ts";
import { customerAt } from "../../customers/links.ts";
import { beginsAWordOf } from "../../customers/search.ts";
import { isBoundTo } from "../../customers/writers.ts";
import type { Tx } from "../../platform/db/store.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import { orders } from "../../shop/tables.ts";

const WORDS_MAX = 8;
/** The cases of so few are quicker to ask one by one than to hold against every case with a common word. */
const FEW_PEOPLE = 200;
/** Of the orders that share a purchase order, the latest so many are also sought in what was written. */
const ORDERS_SOUGHT = 10;

export interface Matching {
  holds: SQL;
  /** What to point out in the cases' text. */
  terms: string[];
}

/**
 * Each word must be true of a case in some way: it begins a name of its person, customer or company, is a number of an
 * order that it is about, or stands in its conversation, notes or tags. So "Theo warranty" needs no syntax.
 */
export async function casesMatching(tx: Tx, find: string, holding: TermFinder): Promise<Matching> {
  if (z.guid().safeParse(find).success) return { holds: eq(cases.id, find), terms: [] };
  const typed = (find.match(/[^\s,，、]+/g) ?? []).slice(0, WORDS_MAX);
  const telling = typed.filter((word) => termsAsked(word).length > 0 || /^\p{Lu}{2}/u.test(word));
  const words = await withOrders(tx, telling.length > 0 ? telling : typed);
  const read = await Promise.all(
    words.map(async ({ word, orderIds }) => {
      const [named, ...ordered] = await Promise.all([byName(tx, word), ...byOrder(tx, orderIds, holding)]);
      const isNarrow = named ? named.count <= FEW_PEOPLE : ordered.length > 0;
      return { terms: termsAsked(word), otherwise: or(named?.holds, ...ordered), isNarrow };
    }),
  );
  // Words that can only have been written are sought together, which is one look in the index.
  const plain = read.filter(({ otherwise }) => !otherwise);
  const conditions = await Promise.all([
    plain.length > 0
      ? holding(
          plain.flatMap(({ terms }) => terms),
          read.some(({ isNarrow }) => isNarrow),
        )
      : undefined,
    ...read.map(async ({ terms, otherwise }) => otherwise && or(otherwise, await holding(terms))),
  ]);
  const orderTerms = words.flatMap(({ orderIds }) => orderIds.flatMap(termsAsked));
  return { holds: and(...conditions) ?? sql`false`, terms: [...read.flatMap(({ terms }) => terms), ...orderTerms] };
}

/** The orders that each word is a number of. Two words are one where together they are a number, as "PO 5531" is. */
async function withOrders(tx: Tx, words: string[]): Promise<{ word: string; orderIds: string[] }[]> {
  const pairs = words.map((word, at) => `${word} ${words[at + 1] ?? ""}`.trim());
  const keys = [...words, ...pairs].map(numberKey).filter(Boolean);
  const numbers = [orders.numberKey, orders.purchaseOrderKey, orders.invoiceKey];
  const found = await tx
    .select({ id: orders.id, keys: sql<(string | null)[]>`array[${sql.join(numbers, sql`, `)}]` })
    .from(orders)
    .where(or(...numbers.map((column) => inArray(column, keys))))
    .orderBy(sql`${orders.placedAt} + interval '0' desc`);
  const idsOf = (written: string): string[] =>
    found.flatMap(({ id, keys: own }) => (own.includes(numberKey(written)) ? id : []));
  const merged: string[] = [];
  for (let at = 0; at < words.length; at++)
    merged.push((idsOf(pairs[at] ?? "").length > 0 ? pairs[at++] : words[at]) ?? "");
  return merged.map((word) => ({ word, orderIds: idsOf(word) }));
}

/** A case may be about an order that nobody named in it, when it was chosen with a button or by its goods. */
function byOrder(tx: Tx, orderIds: string[], holding: TermFinder): Promise<SQL>[] {
  if (orderIds.length === 0) return [];
  const actedOn = tx
    .select({ caseId: proposals.caseId })
    .from(proposals)
    .where(inArray(proposals.orderId, orderIds))
    .union(tx.select({ caseId: quotes.caseId }).from(quotes).where(inArray(quotes.orderId, orderIds)))
    .then((rows) => isAmong(rows.flatMap(({ caseId }) => caseId ?? [])));
  return [actedOn, ...orderIds.slice(0, ORDERS_SOUGHT).map((id) => holding(termsAsked(id)))];
}

/** Nothing, if it is nobody's name. Whoever has changed customers is taken case by case. */
async function byName(tx: Tx, word: string): Promise<{ holds?: SQL; count: number } | undefined> {
  const found = await tx.execute<{ id: string; is_case: boolean }>(sql`
    with firms as materialized (select id from companies where ${beginsAWordOf(sql`concat_ws(' ', id, name)`, word)}),
      buyers as materialized (select id from customers
        where ${beginsAWordOf(sql`concat_ws(' ', id, name, email)`, word)} or company_id in (select id from firms))
    select id, false as is_case from people
      where ${beginsAWordOf(sql`slack_name`, word)} or slack_id = ${word.toUpperCase()}
        or (unlinked_at is null and (customer_id in (select id from buyers)
          or ${isBoundTo(sql`company_id in (select id from firms)`)}))
    union all
    select id, true from cases where person_id = any(array(select id from people where unlinked_at is not null))
      and ${customerAt(cases.personId, cases.openedAt)} in (select id from buyers)`);
  const idsOf = (isCase: boolean): string[] => found.flatMap(({ id, is_case }) => (is_case === isCase ? id : []));
  if (found.length === 0) return undefined;
  return { holds: or(isAmong(idsOf(false), cases.personId), isAmong(idsOf(true))), count: found.length };
}
