import { eq } from "drizzle-orm";
import { findCase, type ListedCase, listCases, openCase } from "../../cases/cases.ts";
import type { Case } from "../../cases/tables.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import { isFromFormerLink } from "../../customers/links.ts";
import { findPerson, peopleOf, speakerFor } from "../../customers/people.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Order } from "../../shop/tables.ts";
import { InputError } from "../../values/input-error.ts";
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

/** The named case, where the customer will hear the outcome, or a new one that only holds the note. */
export async function caseFor(tx: Tx, customerId: string, caseId: string | null | undefined): Promise<Case> {
  if (!caseId) return openCase(tx, (await speakerFor(tx, { customerId })).id);
  const found = await findCase(tx, caseId);
  const person = found && (await findPerson(tx, found.personId));
  if (person && (await mayRead(tx, person, { customerId }))) return found;
  throw new InputError("That case is not this customer's", "这个会话不属于该客户").on("caseId");
}
