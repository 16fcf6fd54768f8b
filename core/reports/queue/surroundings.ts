import { type Action, actionsOfCase, actionsOfCustomer } from "../../approvals/records.ts";
import { readerIn } from "../../cases/access.ts";
import { casesOf, listCases, writerOf } from "../../cases/cases.ts";
import { messagesOf } from "../../cases/inbox/messages.ts";
import { repliesOf } from "../../cases/outbox/outbox.ts";
import type { Case } from "../../cases/tables.ts";
import { type Company, findCompany } from "../../customers/companies/lookups.ts";
import { type Reader, readsAny } from "../../customers/companies/sharing.ts";
import { type Customer, findCustomer } from "../../customers/customers.ts";
import { findPerson, type Person } from "../../customers/people.ts";
import type { Writer } from "../../customers/writers.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder, ownOrdersByKey, recentOrders } from "../../shop/lookups.ts";
import { findMentions } from "../../shop/order-numbers.ts";
import { ownOrders } from "../../shop/own-orders.ts";
import type { Order } from "../../shop/tables.ts";
import { type Gist, withGists } from "./gists.ts";

const SHOWN = 3;

/** What staff want beside a conversation. In each list, what belongs to this case comes first. */
export interface Surroundings {
  person: Person;
  writer: Writer;
  customer: Customer | undefined;
  company: Company | undefined;
  orders: (Order & { isDiscussed: boolean })[];
  actions: Action[];
  otherCases: (Case & Gist)[];
}

export async function surroundingsOf(tx: Tx, found: Case): Promise<Surroundings> {
  const [person, writer] = await Promise.all([
    findPerson(tx, found.personId) as Promise<Person>,
    writerOf(tx, found.id),
  ]);
  const { customerId, companyId } = writer;
  // Staff see the account's orders, whether or not the writer may.
  const account: Reader = { customerId, sharedCompanyId: companyId };
  const page = { limit: SHOWN + 1, offset: 0 };
  const [own, customer, company, recent, theirActions, theirCases] = await Promise.all([
    actionsOfCase(tx, found.id),
    customerId ? findCustomer(tx, customerId) : undefined,
    companyId ? findCompany(tx, companyId) : undefined,
    customerId ? recentOrders(tx, customerId, SHOWN) : companyId ? ownOrders(tx, account, page) : [],
    customerId ? actionsOfCustomer(tx, customerId, SHOWN) : [],
    readsAny(account)
      ? listCases(tx, { ...page, ...(companyId ? { companyId } : { customerId: customerId ?? undefined }) })
      : casesOf(tx, person.id).then((all) =>
          all.filter((each) => !person.unlinkedAt || each.openedAt > person.unlinkedAt).reverse(),
        ),
  ]);
  const discussed = await ordersDiscussed(tx, found, { ...readerIn(found, person), customerId }, own);
  const discussedIds = discussed.map(({ id }) => id);
  return {
    person,
    writer,
    customer,
    company,
    orders: filledUp(discussed, recent).map((order) => ({ ...order, isDiscussed: discussedIds.includes(order.id) })),
    actions: filledUp(own, theirActions),
    otherCases: await withGists(tx, theirCases.filter(({ id }) => id !== found.id).slice(0, SHOWN)),
  };
}

/** Those of its actions, and those that either side named and the customer may read. */
async function ordersDiscussed(tx: Tx, found: Case, reader: Reader, own: Action[]): Promise<Order[]> {
  const [messages, replies] = await Promise.all([messagesOf(tx, found.id), repliesOf(tx, found.id)]);
  const said = [...messages, ...replies].flatMap(({ body }) => findMentions(body?.text ?? ""));
  const [actedOn, named] = await Promise.all([
    Promise.all([...new Set(own.flatMap(({ orderId }) => orderId ?? []))].map((id) => findOrder(tx, id))),
    ownOrdersByKey(tx, reader, [...new Set(said.map(({ key }) => key))]),
  ]);
  return filledUp(
    actedOn.flatMap((order) => order ?? []),
    named,
  );
}

function filledUp<Row extends { id: string }>(own: Row[], others: Row[]): Row[] {
  const rest = others.filter((other) => own.every(({ id }) => id !== other.id));
  return [...own, ...rest].slice(0, Math.max(SHOWN, own.length));
}
