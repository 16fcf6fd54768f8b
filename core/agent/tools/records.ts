import { cancelsTheOrder } from "../../actions/refund/cancellation.ts";
import { refundsSource } from "../../actions/refund/describe.ts";
import { assess } from "../../actions/refund/quoting/assessment.ts";
import { actionsOnOrder, isOnOrder, latestActionsFor } from "../../approvals/records.ts";
import { passageSource } from "../../cases/outbox/notice.ts";
import { readsAny } from "../../customers/companies/sharing.ts";
import { type Contents, contentsOf } from "../../files/contents.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import type { RuledKind } from "../../policies/revisions/document.ts";
import { type InForce, revisionsInForce } from "../../policies/revisions/in-force.ts";
import { noticesInForce } from "../../policies/revisions/notices.ts";
import { searchPolicies } from "../../policies/search/search.ts";
import { addressOf } from "../../shop/addresses/addresses.ts";
import { describeProducts } from "../../shop/catalogue/describe.ts";
import { productsHolding } from "../../shop/catalogue/lookups.ts";
import type { Product, Variant } from "../../shop/catalogue/product.ts";
import { productsNamedIn, searchProducts, variantsMatching } from "../../shop/catalogue/search.ts";
import type { Telling } from "../../shop/describe-order.ts";
import { standing } from "../../shop/ledger/standing.ts";
import { ordersCalled, ownOrdersByKey } from "../../shop/lookups.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { type Mention, numberKey } from "../../shop/order-numbers.ts";
import { debtsOf, type OrderFilter, ownOrders } from "../../shop/own-orders.ts";
import { owedOn } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { distinct } from "../../values/groups.ts";
import type { Language } from "../../values/language.ts";
import { unstorableIn } from "../../values/storable.ts";
import type { Request } from "../request/request.ts";
import { type Fact, type FactOf, type Goods, passageFact } from "./facts.ts";
import {
  addressFact,
  missingFact,
  newOrdersFacts,
  orderFacts,
  ordersFact,
  requestFacts,
  shipmentFact,
} from "./order-facts.ts";

const PASSAGES_PER_SEARCH = 4;
const ORDERS_PER_REQUEST = 5;
const ORDERS_PER_PAGE = 8;
const PRODUCTS_PER_REQUEST = 3;
const PRODUCTS_NAMED_MAX = 8;
const NAMES_TRIED_MAX = 4;

interface ListWanted {
  page?: number;
  item?: string;
  only?: OrderFilter;
}

/** `named` holds the orders that the request names, as they were described. */
type Kept = { reads: Map<string, Promise<unknown>>; named: Map<string, Order> };

/**
 * Everything that a request may read, and no way to write. Who asks and when is set by the application, and nothing a
 * model says can change it. What was read once is kept: a commit reads the orders again under their locks.
 */
export class Records {
  readonly request: Request;
  readonly #store: Store;
  readonly #kept: Kept;
  readonly #tx?: Tx;

  constructor(store: Store, request: Request, kept: Kept = { reads: new Map(), named: new Map() }, tx?: Tx) {
    this.#store = store;
    this.request = request;
    this.#kept = kept;
    this.#tx = tx;
  }

  get isLinked(): boolean {
    return readsAny(this.request.person);
  }

  /** The changes that the merchant lets the agent offer today. */
  get kinds(): RuledKind[] {
    return this.request.kinds ?? [];
  }

  /** The same records, worded in that language. */
  in(language: Language): Records {
    return language === this.request.language ? this : new Records(this.#store, { ...this.request, language });
  }

  /** `placedAt` picks the revisions that govern an order; without it, today's. */
  revisions(placedAt?: string): Promise<InForce[]> {
    const at = placedAt ? new Date(placedAt) : undefined;
    return this.once(["revisions", placedAt], () => this.#read((tx) => revisionsInForce(tx, at, this.request.trial)));
  }

  async passages(query: string, placedAt?: string, limit: number = PASSAGES_PER_SEARCH): Promise<Fact[]> {
    const { merchant, language } = this.request;
    const wanted = { text: query, limit, language, timeZone: merchant.timeZone };
    const hits = await searchPolicies(await this.revisions(placedAt), wanted, this.#store);
    return hits.map(({ fit, ...passage }) => passageFact(passage, fit));
  }

  async notices(): Promise<Fact[]> {
    const { merchant, language, askedAt } = this.request;
    const notices = noticesInForce(await this.revisions(), askedAt, language, merchant.timeZone);
    return notices.map((passage) => ({ ...passageSource(passage), kind: "passage", isNotice: true }));
  }

  /** A line for each recent order, the parcels on their way, what is unpaid, and the latest requests. */
  async overview(): Promise<Fact[]> {
    const [recent, open, requests] = await Promise.all([
      this.orders(),
      this.#page({ only: "open" }),
      this.recentRefunds(),
    ]);
    // Whatever is unpaid is open.
    const mayOwe = open.length > ORDERS_PER_PAGE || open.some((order) => owedOn(order) > 0);
    const unpaid = mayOwe ? [await this.orders({ only: "unpaid" })] : [];
    const parcels = open.filter(({ deliveredAt }) => !deliveredAt).slice(0, ORDERS_PER_REQUEST);
    return [
      recent,
      ...unpaid.filter(({ orderIds }) => orderIds.length > 0),
      ...parcels.map((order) => shipmentFact(order, this.#telling())),
      ...requests.filter(({ id }) => id !== "refunds:none"),
    ];
  }

  /** One order, unless the number is a purchase order's that covers several. */
  async ordersCalled(written: string): Promise<Order[]> {
    const named = this.#kept.named.get(written);
    if (named) return [named];
    const found = await this.#read((tx) => ownOrdersByKey(tx, this.request.person, [numberKey(written)]));
    return ordersCalled(written, found).slice(0, ORDERS_PER_REQUEST);
  }

  /** All that is known of each order named. One that is not theirs and one that does not exist read the same. */
  async mentioned(mentions: Mention[]): Promise<Fact[]> {
    if (mentions.length === 0) return [];
    const read = async (tx: Tx, records: Records): Promise<Fact[]> => {
      const keys = mentions.map(({ key }) => key);
      const own = await ownOrdersByKey(tx, this.request.person, keys);
      const matchesOf = ({ written }: Mention): Order[] => ordersCalled(written, own);
      const found = distinct(mentions.flatMap(matchesOf)).slice(0, ORDERS_PER_REQUEST);
      const overlaps = (a: string, b: string): boolean => a.endsWith(b) || b.endsWith(a);
      const missing = mentions
        .filter(({ looksLikeOrder }) => looksLikeOrder)
        .filter(({ key }) => !mentions.some((other) => overlaps(key, other.key) && matchesOf(other).length > 0))
        .map(({ written }) => missingFact(written, this.request.language));
      for (const order of found) this.#kept.named.set(order.id, order);
      const facts = await Promise.all(found.map((order) => records.describe(order)));
      return [...facts.flat(), ...missing.slice(0, ORDERS_PER_REQUEST)];
    };
    return [...(await this.once(["mentioned", mentions], () => this.#read(read)))];
  }

  /** Its policies are read along with an order, since a search of them nearly always follows. */
  describe(order: Order, wanted: ItemQuantity[] | null = null): Promise<Fact[]> {
    const { person, askedAt, trial } = this.request;
    return this.#read(async (tx, records) => {
      const onOrder = actionsOnOrder(tx, order.id);
      const [assessment, actions] = await Promise.all([
        assess(tx, order, { wanted, at: askedAt, trial }, onOrder),
        onOrder,
        records.revisions(order.placedAt.toISOString()),
      ]);
      const wasCalledOff = assessment.refunds.some((refund) => refund.status === "paid" && cancelsTheOrder(refund));
      const isColleagues = order.customerId !== person.customerId;
      return orderFacts({ ...order, wasCalledOff, isColleagues }, actions, assessment, this.#telling(tx.now));
    });
  }

  async orders(wanted: ListWanted = {}): Promise<FactOf<"orders">> {
    const { page = 1, item, only } = wanted;
    const [found, debts] = await (only === "unpaid" && !item
      ? this.#read((tx, records) => Promise.all([records.#page(wanted), debtsOf(tx, this.request.person)]))
      : Promise.all([this.#page(wanted), []]));
    const listed = ordersFact(found.slice(0, ORDERS_PER_PAGE), only, debts, this.#telling());
    // Ids reach traces, so a list is named by its orders and never by the words that found it.
    const id = page === 1 && !item ? listed.id : `orders:${listed.orderIds.join("+")}`;
    return { ...listed, id, ...(found.length > ORDERS_PER_PAGE && { nextPage: page + 1 }) };
  }

  /** With one more, if there is a next page. */
  #page({ page = 1, item, only }: ListWanted): Promise<Order[]> {
    const wanted = { item, only, offset: (page - 1) * ORDERS_PER_PAGE, limit: ORDERS_PER_PAGE + 1 };
    return this.once(["page", wanted], () => this.#read((tx) => ownOrders(tx, this.request.person, wanted)));
  }

  recentRefunds(): Promise<Fact[]> {
    const { person, language } = this.request;
    return this.#read(async (tx, records) => {
      const [recent, latest] = await Promise.all([latestActionsFor(tx, person, ORDERS_PER_REQUEST), records.#page({})]);
      const asked = distinct(recent.filter(isOnOrder).map(({ orderId }) => orderId));
      // The shop may have refunded an order that nobody asked us about.
      const refunded = latest.filter((order) => !asked.includes(order.id) && standing(order).outsideRefunds.length > 0);
      const [askedOf, ...actions] = await Promise.all([
        ownOrdersByKey(tx, person, asked.map(numberKey)),
        ...[...asked, ...refunded.map(({ id }) => id)].map((id) => actionsOnOrder(tx, id)),
      ]);
      const facts = [...askedOf.filter(({ id }) => asked.includes(id)), ...refunded].flatMap((order) =>
        requestFacts(order, actions.find(([first]) => first?.orderId === order.id) ?? [], language),
      );
      return [...(facts.length > 0 ? facts : [refundsSource(null, [], language)]), ...newOrdersFacts(recent, language)];
    });
  }

  async address(order: Order): Promise<Fact> {
    return addressFact(order.id, await this.#read((tx) => addressOf(tx, order)), this.request.language);
  }

  /** The products that the request plainly names. */
  productsNamed(text: string): Promise<Fact[]> {
    return this.#products(text, (tx) => productsNamedIn(tx, text, PRODUCTS_NAMED_MAX));
  }

  /** Of several names, the one that finds the fewest products is the most telling. */
  products(names: string[], wanted: string, limit: number = PRODUCTS_PER_REQUEST): Promise<Fact[]> {
    const tried = names.filter((name) => !unstorableIn(name)).slice(0, NAMES_TRIED_MAX);
    return this.#products(wanted, async (tx) => {
      const found = await Promise.all(tried.map((find) => searchProducts(tx, { find, limit, offset: 0 })));
      return found.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length)[0] ?? [];
    });
  }

  /** What a buyer who orders by these words may mean. */
  variants(words: string): Promise<Variant[]> {
    return this.#read((tx) => variantsMatching(tx, words));
  }

  async asSold(goods: Goods[]): Promise<Goods[]> {
    const variants = (await this.#read((tx) => productsHolding(tx, goods))).flatMap((product) => product.variants);
    return goods.map((each) => ({ ...each, unit: variants.find(({ id }) => id === each.variantId)?.unit }));
  }

  /** Those of the goods' products that come in several forms. */
  async productsOf(goods: Goods[], wanted: string): Promise<Fact[]> {
    if (!goods.some(({ variantId }) => variantId)) return [];
    return this.#products(wanted, async (tx) =>
      (await productsHolding(tx, goods)).filter(({ variants }) => variants.length > 1).slice(0, PRODUCTS_PER_REQUEST),
    );
  }

  async #products(wanted: string, find: (tx: Tx) => Promise<Product[]>): Promise<Fact[]> {
    const described = await this.#read(async (tx) => describeProducts(tx, this.request, await find(tx), wanted));
    return described.map((product) => ({ ...product, kind: "product", id: `product:${product.id}` }));
  }

  /** Only for a file of the request itself. No tool takes a file's id. */
  contentsOf(fileId: string): Promise<Contents | undefined> {
    return contentsOf(this.#store, this.request.merchant.id, this.request.person.customerId, fileId);
  }

  /** The same records, read in that transaction. It must wait on nothing else, so they cannot search policy. */
  within(tx: Tx): Records {
    return new Records(this.#store, this.request, this.#kept, tx);
  }

  /** Gives `work` the records within one transaction. */
  together<T>(work: (records: Records) => Promise<T>): Promise<T> {
    return this.#read((_tx, records) => work(records));
  }

  /** Keeps what was read for the rest of the request, unless reading it failed. */
  once<T>(what: unknown[], read: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(what);
    const reading = (this.#kept.reads.get(key) as Promise<T> | undefined) ?? read();
    this.#kept.reads.set(key, reading);
    reading.catch(() => this.#kept.reads.delete(key));
    return reading;
  }

  #read<T>(read: (tx: Tx, records: Records) => Promise<T>): Promise<T> {
    if (this.#tx) return read(this.#tx, this);
    return this.#store.within(this.request.merchant.id, (tx) => read(tx, this.within(tx)));
  }

  #telling(now: Date = this.request.askedAt): Telling {
    return { language: this.request.language, zone: this.request.merchant.timeZone, now };
  }
}
