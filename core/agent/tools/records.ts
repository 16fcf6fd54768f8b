import { isDeepStrictEqual } from "node:util";
import { cancelsTheOrder } from "../../actions/refund/cancellation.ts";
import { assess } from "../../actions/refund/quoting/assessment.ts";
import { isRefund } from "../../actions/refund/records.ts";
import { actionsOnOrder, isOnOrder, latestActionsFor } from "../../approvals/records.ts";
import { passageSource } from "../../cases/outbox/notice.ts";
import { readsAny } from "../../customers/companies/sharing.ts";
import { savedLanguage } from "../../customers/consent.ts";
import type { Person } from "../../customers/people.ts";
import { type Contents, contentsOf } from "../../files/contents.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import type { RuledKind } from "../../policies/revisions/document.ts";
import { type InForce, revisionsInForce, type Trial } from "../../policies/revisions/in-force.ts";
import { noticesInForce } from "../../policies/revisions/notices.ts";
import { passageOf } from "../../policies/search/passages.ts";
import { searchPolicies } from "../../policies/search/search.ts";
import type { OwnProcedure } from "../../procedures/own.ts";
import { addressOf } from "../../shop/addresses/addresses.ts";
import { productsHolding } from "../../shop/catalogue/lookups.ts";
import { productsNamedIn, searchProducts } from "../../shop/catalogue/search.ts";
import { standing } from "../../shop/ledger/standing.ts";
import { ordersCalled, ownOrdersByKey } from "../../shop/lookups.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { type Mention, numberKey } from "../../shop/order-numbers.ts";
import { debtsOf, type OrderFilter, ownOrders } from "../../shop/own-orders.ts";
import { owedOn } from "../../shop/state.ts";
import type { Order } from "../../shop/tables.ts";
import { type Day, dayOf } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { unstorableIn } from "../../values/storable.ts";
import {
  type Fact,
  type FactOf,
  type Goods,
  invoiceFact,
  missingFact,
  orderFact,
  passageFact,
  quoteFacts,
  refundsFact,
  shipmentFact,
} from "./facts.ts";
import { ordersFact } from "./order-lists.ts";
import { productFacts } from "./product-facts.ts";
import { addressFact, changesFacts, newOrdersFacts } from "./request-facts.ts";

const PASSAGES_PER_SEARCH = 4;
const PASSAGES_RANKED = 20;
const ORDERS_PER_REQUEST = 5;
const ORDERS_PER_PAGE = 8;
const PRODUCTS_PER_REQUEST = 3;
const PRODUCTS_NAMED_MAX = 8;
const NAMES_TRIED_MAX = 4;
const TODAY = "today";

/** Who is asking, and when. Set by the application; nothing a model says can change it. */
export interface Scope {
  merchant: Merchant;
  person: Pick<Person, "id" | "customerId" | "sharedCompanyId">;
  language: Language;
  askedAt: Date;
  trial?: Trial;
  kinds?: RuledKind[];
  ownProcedures?: OwnProcedure[];
}

interface ListWanted {
  page?: number;
  item?: string;
  only?: OrderFilter;
}

/** Everything that a step may read, and no way to write. */
export class Records {
  readonly #store: Store;
  readonly #scope: Scope;
  /** By the time of placing. Read along with an order, since a search of its policies nearly always follows. */
  readonly #governing = new Map<number | typeof TODAY, InForce[]>();
  /** The orders that the request names, as they were described. A commit reads them again under their locks. */
  #named: Order[] = [];
  #shared?: Tx;
  #readAhead?: { mentions: Mention[]; facts: Fact[] };

  constructor(store: Store, scope: Scope) {
    this.#store = store;
    this.#scope = scope;
  }

  get isLinked(): boolean {
    return readsAny(this.#scope.person);
  }

  /** The changes that the merchant lets the agent offer today. */
  get kinds(): RuledKind[] {
    return this.#scope.kinds ?? [];
  }

  get ownProcedures(): OwnProcedure[] {
    return this.#scope.ownProcedures ?? [];
  }

  get language(): Language {
    return this.#scope.language;
  }

  get currency(): string {
    return this.#scope.merchant.currency;
  }

  get today(): Day {
    return dayOf(this.#scope.askedAt, this.#scope.merchant.timeZone);
  }

  /** The same records, worded in that language. */
  in(language: Language): Records {
    return language === this.language ? this : new Records(this.#store, { ...this.#scope, language });
  }

  /** `placedAt` picks the revisions that govern an order; without it, today's. */
  async passages(query: string, placedAt?: string, limit: number = PASSAGES_PER_SEARCH): Promise<Fact[]> {
    const { merchant, language } = this.#scope;
    const wanted = { text: query, limit, language, timeZone: merchant.timeZone };
    const hits = await searchPolicies(await this.#revisions(placedAt), wanted, this.#store);
    return hits.map((hit) => passageFact(hit, query));
  }

  /** Every section: the best match, those that the case has `cited`, the other matches, and then the rest. */
  async allPassages(query: string, placedAt: string | undefined, cited: string[]): Promise<Fact[]> {
    const { merchant, language } = this.#scope;
    const all = (await this.#revisions(placedAt)).flatMap((revision) =>
      revision.document.sections.map((section) =>
        passageFact({ ...passageOf(revision, section, language, merchant.timeZone), fit: 0 }, query),
      ),
    );
    const matches = await this.passages(query, placedAt, PASSAGES_RANKED);
    const again = all.filter(({ passage }) => cited.includes(`${passage?.policy}#${passage?.section}`));
    return [...new Map([...matches.slice(0, 1), ...again, ...matches, ...all].map((it) => [it.id, it])).values()];
  }

  async notices(): Promise<Fact[]> {
    const { merchant, language, askedAt } = this.#scope;
    return noticesInForce(await this.#revisions(), askedAt, language, merchant.timeZone).map((passage) => ({
      ...passageSource(passage),
      kind: "passage",
      isNotice: true,
    }));
  }

  async #revisions(placedAt?: string): Promise<InForce[]> {
    const placed = placedAt ? new Date(placedAt) : undefined;
    const key = placed ? Number(placed) : TODAY;
    const found =
      this.#governing.get(key) ?? (await this.#read((tx) => revisionsInForce(tx, placed, this.#scope.trial)));
    this.#governing.set(key, found);
    return found;
  }

  /** A line for each recent order, the parcels on their way, what is unpaid, and the latest requests. */
  async overview(): Promise<Fact[]> {
    const { person, language, merchant } = this.#scope;
    const firstPage = (only?: OrderFilter): Promise<Order[]> =>
      this.#read((tx) => ownOrders(tx, person, { only, offset: 0, limit: ORDERS_PER_PAGE + 1 }));
    const latest = firstPage();
    const [recent, open, requests] = await Promise.all([
      this.orders({}, latest),
      firstPage("open"),
      this.recentRefunds(latest),
    ]);
    // Whatever is unpaid is open.
    const mayOwe = open.length > ORDERS_PER_PAGE || open.some((order) => owedOn(order) > 0);
    const unpaid = mayOwe ? await this.orders({ only: "unpaid" }) : undefined;
    const parcels = open
      .filter(({ deliveredAt }) => !deliveredAt)
      .slice(0, ORDERS_PER_REQUEST)
      .map((order) => shipmentFact(order, language, merchant.timeZone));
    return [
      recent,
      ...(unpaid?.orderIds.length ? [unpaid] : []),
      ...parcels,
      ...requests.filter(({ id }) => id !== "refunds:none"),
    ];
  }

  /** The products that the request plainly names. */
  productsNamed(text: string): Promise<Fact[]> {
    return this.#read(async (tx) =>
      productFacts(tx, this.#scope, await productsNamedIn(tx, text, PRODUCTS_NAMED_MAX), text),
    );
  }

  /** One order, unless the number is a purchase order's that covers several. */
  async ordersCalled(written: string): Promise<Order[]> {
    const named = this.#named.find(({ id }) => id === written);
    if (named) return [named];
    const found = await this.#read((tx) => this.#own(tx, [numberKey(written)]));
    return ordersCalled(written, found).slice(0, ORDERS_PER_REQUEST);
  }

  /** All that is known of each order named. One that is not theirs and one that does not exist read the same. */
  async mentioned(mentions: Mention[]): Promise<Fact[]> {
    if (mentions.length === 0) return [];
    if (this.#readAhead && isDeepStrictEqual(mentions, this.#readAhead.mentions)) return [...this.#readAhead.facts];
    return this.#read((tx) => this.#mentioned(tx, mentions));
  }

  /** Reads what nearly every request begins with, in a transaction that is open anyway. */
  async readAhead(tx: Tx, mentions: Mention[]): Promise<void> {
    this.#governing.set(TODAY, await revisionsInForce(tx, undefined, this.#scope.trial));
    this.#readAhead = { mentions, facts: await this.#mentioned(tx, mentions) };
  }

  async #mentioned(tx: Tx, mentions: Mention[]): Promise<Fact[]> {
    const own = await this.#own(
      tx,
      mentions.map(({ key }) => key),
    );
    const matchesOf = ({ written }: Mention): Order[] => ordersCalled(written, own);
    const found = [...new Set(mentions.flatMap(matchesOf))].slice(0, ORDERS_PER_REQUEST);
    const overlaps = (a: string, b: string): boolean => a.endsWith(b) || b.endsWith(a);
    const missing = mentions.filter(
      ({ key, looksLikeOrder }) =>
        looksLikeOrder && !mentions.some((other) => overlaps(key, other.key) && matchesOf(other).length > 0),
    );
    this.#named = found;
    const facts = await Promise.all(found.map((order) => this.#describe(tx, order, null)));
    return [
      ...facts.flat(),
      ...missing.slice(0, ORDERS_PER_REQUEST).map(({ written }) => missingFact(written, this.#scope.language)),
    ];
  }

  describe(order: Order, wanted: ItemQuantity[] | null): Promise<Fact[]> {
    return this.#read((tx) => this.#describe(tx, order, wanted));
  }

  async orders({ page = 1, item, only }: ListWanted = {}, known?: Promise<Order[]>): Promise<FactOf<"orders">> {
    const { person, language, merchant } = this.#scope;
    const wanted = { item, only, offset: (page - 1) * ORDERS_PER_PAGE, limit: ORDERS_PER_PAGE + 1 };
    const [found, debts] = await this.#read((tx) =>
      Promise.all([known ?? ownOrders(tx, person, wanted), only === "unpaid" && !item ? debtsOf(tx, person) : []]),
    );
    const listed = ordersFact(
      found.slice(0, ORDERS_PER_PAGE),
      { only, debts },
      language,
      merchant.timeZone,
      this.#scope.askedAt,
    );
    // Ids reach traces, so a list is named by its orders and never by the words that found it.
    const id = page === 1 && !item ? listed.id : `orders:${listed.orderIds.join("+")}`;
    return { ...listed, id, ...(found.length > ORDERS_PER_PAGE && { nextPage: page + 1 }) };
  }

  recentRefunds(known?: Promise<Order[]>): Promise<Fact[]> {
    const { person, language } = this.#scope;
    return this.#read(async (tx) => {
      const recent = await latestActionsFor(tx, person, ORDERS_PER_REQUEST);
      const keys = recent.filter(isOnOrder).map(({ orderId }) => numberKey(orderId));
      const [askedOf, latest] = await Promise.all([
        this.#own(tx, keys),
        known ?? ownOrders(tx, person, { offset: 0, limit: ORDERS_PER_PAGE }),
      ]);
      // The shop may have refunded an order that nobody asked us about.
      const refunded = latest.filter(
        (order) => !keys.includes(numberKey(order.id)) && standing(order).outsideRefunds.length > 0,
      );
      const orders = [...askedOf, ...refunded];
      const asked = newOrdersFacts(recent, language);
      if (orders.length === 0) return [refundsFact({ order: null, refunds: [] }, language), ...asked];
      const facts = orders.map(async (order) => {
        const actions = await actionsOnOrder(tx, order.id);
        const refunds = actions.filter(isRefund);
        return [refundsFact({ order, refunds }, language), ...changesFacts(order, actions, language)];
      });
      return [...(await Promise.all(facts)).flat(), ...asked];
    });
  }

  async address(order: Order): Promise<Fact> {
    return addressFact(order.id, await this.#read((tx) => addressOf(tx, order)), this.language);
  }

  /** Of several names, the one that finds the fewest products is the most telling. */
  products(names: string[], wanted: string, limit: number = PRODUCTS_PER_REQUEST): Promise<Fact[]> {
    const tried = names.filter((name) => !unstorableIn(name)).slice(0, NAMES_TRIED_MAX);
    return this.#read(async (tx) => {
      const found = await Promise.all(tried.map((find) => searchProducts(tx, { find, limit, offset: 0 })));
      const [best = []] = found.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
      return productFacts(tx, this.#scope, best, wanted);
    });
  }

  /** Those of the goods' products that come in several forms. */
  async productsOf(goods: Goods[], wanted: string): Promise<Fact[]> {
    if (!goods.some(({ variantId }) => variantId)) return [];
    return this.#read(async (tx) => {
      const varied = (await productsHolding(tx, goods)).filter(({ variants }) => variants.length > 1);
      return productFacts(tx, this.#scope, varied.slice(0, PRODUCTS_PER_REQUEST), wanted);
    });
  }

  /** Only for a file of the request itself. No tool takes a file's id. */
  contentsOf(fileId: string): Promise<Contents | undefined> {
    return contentsOf(this.#store, this.#scope.merchant.id, this.#scope.person.customerId, fileId);
  }

  async preference(): Promise<Fact> {
    const saved = await this.#read((tx) => savedLanguage(tx, this.#scope.person.id));
    return {
      kind: "preference",
      id: "preference:language",
      title: "Saved preference",
      lines: [`language: ${saved ?? "none saved"}`],
    };
  }

  async #describe(tx: Tx, order: Order, wanted: ItemQuantity[] | null): Promise<Fact[]> {
    const { language, merchant, person, askedAt, trial } = this.#scope;
    const onOrder = actionsOnOrder(tx, order.id);
    const [assessment, revisions, actions] = await Promise.all([
      assess(tx, order, { wanted, at: askedAt, trial }, onOrder),
      revisionsInForce(tx, order.placedAt, trial),
      onOrder,
    ]);
    this.#governing.set(Number(order.placedAt), revisions);
    const wasCalledOff = assessment.refunds.some((refund) => refund.status === "paid" && cancelsTheOrder(refund));
    return [
      orderFact(
        { ...order, wasCalledOff },
        language,
        merchant.timeZone,
        tx.now,
        order.customerId !== person.customerId,
      ),
      shipmentFact({ ...order, wasCalledOff }, language, merchant.timeZone),
      invoiceFact(order, language, merchant.timeZone, tx.now),
      refundsFact(assessment, language),
      ...changesFacts(order, actions, language),
      ...quoteFacts(assessment, language, merchant.timeZone),
    ];
  }

  async #own(tx: Tx, keys: string[]): Promise<Order[]> {
    return ownOrdersByKey(tx, this.#scope.person, keys);
  }

  /** Has all that `work` reads share one transaction. It must wait on nothing else, so it cannot search policy. */
  together<T>(work: () => Promise<T>, open?: Tx): Promise<T> {
    const inside = (tx: Tx): Promise<T> => {
      this.#shared = tx;
      return work().finally(() => {
        this.#shared = undefined;
      });
    };
    return open ? inside(open) : this.#read(inside);
  }

  #read<T>(read: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#shared ? read(this.#shared) : this.#store.within(this.#scope.merchant.id, read);
  }
}
