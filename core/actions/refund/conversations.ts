import { eq } from "drizzle-orm";
import { type ListedCase, listCases } from "../../cases/cases.ts";
import { isFromFormerLink } from "../../customers/links.ts";
import { peopleOf } from "../../customers/people.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Order } from "../../shop/tables.ts";
import { quotes } from "./tables.ts";

const CASES_SEARCHED = 100;

/** The Slack conversations in which an order's customer can be told of it: those about it first, then the latest. */
export async function conversationsFor(tx: Tx, { id, customerId }: Order): Promise<ListedCase[]> {
  if (!customerId) return [];
  const [theirs, linked, asked] = await Promise.all([
    listCases(tx, { customerId, limit: CASES_SEARCHED, offset: 0 }),
    peopleOf(tx, { customerId }),
    tx.select({ caseId: quotes.caseId }).from(quotes).where(eq(quotes.orderId, id)),
  ]);
  const isAboutIt = (each: ListedCase): boolean => asked.some(({ caseId }) => caseId === each.id);
  return theirs
    .filter((each) => each.channel && linked.some((one) => one.id === each.personId && !isFromFormerLink(each, one)))
    .sort((a, b) => Number(isAboutIt(b)) - Number(isAboutIt(a)));
}
