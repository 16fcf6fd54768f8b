import { humanButton, withdrawButtons } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { rejectionLines } from "../../approvals/rejections.ts";
import { LIVE, UNDECIDED } from "../../approvals/tables.ts";
import type { Button } from "../../cases/outbox/notice.ts";
import { AccessChanged } from "../../cases/overtaking.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { describeItems } from "../../shop/describe-items.ts";
import { findOrder, lockOrder } from "../../shop/lookups.ts";
import { type ItemQuantity, quantityOf } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { joinSentences, type Language } from "../../values/language.ts";
import { refundWords } from "../../wording/refunds.ts";
import { replyWords } from "../../wording/replies.ts";
import type { Asker } from "../kind.ts";
import { describeQuote, refundsSource, requestLabel } from "./describe.ts";
import { assess, type QuoteRecord } from "./quoting/assessment.ts";
import { isOffer, type Wanted } from "./quoting/quote.ts";
import { type Refund, refundsOfCase, refundsOnOrder } from "./records.ts";
import { describePlan, type Plan, planRequest, standsInTheWay } from "./request.ts";

export interface RefundRequest {
  orderId: string;
  items: ItemQuantity[] | null;
  /** The customer corrected themselves: the case's last undecided proposal gives way to this one. */
  replaces: boolean;
  /** These items join those that the case has already requested on the order. */
  adds: boolean;
  /** Something in it was inherited or guessed, so it is only offered, with a button. */
  unconfirmed?: boolean;
}

export interface Planned {
  requested: Plan[];
  /** What a press would request. */
  offered: Plan[];
  /** An undecided proposal on another order, which the customer's correction replaces. */
  superseded?: Refund;
}

/** `rehearsed` holds the proposals that earlier turns of a rehearsal would have made. */
type RefundAsker = Asker & { merchant: Merchant; person: { id: string }; rehearsed?: Refund[] };

/** Locks the orders, unless this is a rehearsal, and writes nothing. */
export async function planRefunds(tx: Tx, asker: RefundAsker, refunds: RefundRequest[]): Promise<Planned> {
  const { merchant, reader, caseId, askedAt, trial, rehearsed } = asker;
  const planned: Planned = { requested: [], offered: [] };
  for (const { orderId, items, adds, unconfirmed } of refunds.toSorted((a, b) => a.orderId.localeCompare(b.orderId))) {
    const order = await (caseId ? lockOrder : findOrder)(tx, orderId);
    if (!order || !(await mayRead(tx, reader, order))) throw new AccessChanged();
    // "Also refund the cups" asks for the cups together with what this case has waiting on that order.
    const before = items && adds ? (rehearsed ?? (await refundsOnOrder(tx, orderId))) : [];
    const earlier = before.find((each) => each.orderId === orderId && each.caseId === caseId && mayBeCorrected(each));
    const wanted = earlier ? itemsOfBoth(earlier.wanted, items) : items;
    const plan = planRequest(merchant, await assess(tx, order, { wanted, at: askedAt, trial }), caseId, tx.now);
    planned[unconfirmed ? "offered" : "requested"].push(plan);
  }
  if (caseId && correctsEarlier(refunds)) planned.superseded = await lastUndecided(tx, caseId, planned.requested);
  return planned;
}

export function correctsEarlier(refunds: RefundRequest[]): boolean {
  return refunds.some(({ replaces, unconfirmed }) => replaces && !unconfirmed);
}

function mayBeCorrected({ status, setBy }: Refund): boolean {
  return UNDECIDED.includes(status) && !setBy;
}

async function lastUndecided(tx: Tx, caseId: string, plans: Plan[]): Promise<Refund | undefined> {
  const last = (await refundsOfCase(tx, caseId)).find(mayBeCorrected);
  if (!last || plans.some(({ assessment }) => assessment.order.id === last.orderId)) return undefined;
  await lockOrder(tx, last.orderId);
  return (await refundsOnOrder(tx, last.orderId)).find(
    ({ id, status }) => id === last.id && UNDECIDED.includes(status),
  );
}

/** What no longer stands, and then what is requested or offered. */
export function describePlanned({ requested, offered, superseded }: Planned, asker: RefundAsker): News[] {
  const { language, merchant } = asker;
  const replaced = [superseded, ...requested.map(({ replaces }) => replaces)].flatMap((each) => each?.orderId ?? []);
  return [
    ...replaced.map((order) => ({
      statusLines: [refundWords[language].status.voided({ order, amount: "", items: "" })],
    })),
    ...requested.map((plan) => describePlan(plan, language, merchant.timeZone)),
    ...offered.map((plan) => describeOffer(plan, asker)),
  ];
}

/** An offer says what the request would, except that nothing has been requested and staff are not called. */
function describeOffer(plan: Plan, { language, merchant }: RefundAsker): News {
  const { assessment, proposal, standing } = plan;
  const news = describePlan(plan, language, merchant.timeZone);
  if (standing) return news;
  if (!proposal) return { ...news, handOff: undefined, buttons: [humanButton(language)] };
  const { order, inputs } = assessment;
  const label = `${requestLabel(proposal, language)} (${order.id})`;
  return {
    text: joinSentences(describeQuote(assessment, language), language),
    cited: news.cited,
    statusLines: [replyWords[language].pressToConfirm],
    buttons: [{ kind: "request_refund", orderId: order.id, items: inputs.wanted, label }],
  };
}

/** Where an order's refunds stand, and what the customer may press. `shown` holds the reply's quotes, of any order. */
export async function refundStatus(tx: Tx, asker: RefundAsker, id: string, shown: QuoteRecord[]): Promise<News | null> {
  const { language, person, caseId, rehearsed = [] } = asker;
  const [order, onRecord] = await Promise.all([findOrder(tx, id), refundsOnOrder(tx, id)]);
  if (!order) return null;
  const refunds = [...rehearsed.filter(({ orderId }) => orderId === id), ...onRecord];
  const why = refunds[0] ? await rejectionLines(tx, refunds[0], person.id, language) : [];
  const statusLines = [...refundsSource(order, refunds, language).lines, ...why];
  const live = refunds.find(({ status }) => LIVE.includes(status));
  if (!live) return { statusLines, buttons: buttonsFor(order, shown, language) };
  const isBlocked = shown.some(
    ({ orderId, result, inputs }) =>
      orderId === id && (live.kind === "claim" || (!isOffer(result) && standsInTheWay(live, inputs.wanted))),
  );
  const withdraws = live.caseId === caseId ? withdrawButtons(live, language) : [];
  return { statusLines, buttons: isBlocked ? [...withdraws, humanButton(language)] : withdraws };
}

/** One for each quote, which says its order and items when there are others to tell it from. */
function buttonsFor(order: Order, shown: QuoteRecord[], language: Language): Button[] {
  const own = shown.filter(({ orderId }) => orderId === order.id);
  return own.map(({ result, inputs }, part): Button => {
    if (!isOffer(result)) return humanButton(language);
    const items = own.length > 1 && inputs.wanted ? `: ${describeItems(order, inputs.wanted, language)}` : "";
    const label = `${requestLabel(result, language)}${shown.length > 1 ? ` (${order.id}${items})` : ""}`;
    return { kind: "request_refund", orderId: order.id, items: inputs.wanted, label, ...(part > 0 && { part }) };
  });
}

/** Two wishes for one order are one request. */
export function withRefund(refunds: RefundRequest[], added: RefundRequest): RefundRequest[] {
  const same = refunds.find(({ orderId }) => orderId === added.orderId);
  const merged = same && added.adds ? { ...same, items: itemsOfBoth(same.items, added.items) } : added;
  return [...refunds.filter((refund) => refund !== same), merged];
}

/** Null is the whole order. An item named twice keeps its larger count, so that repeating a request adds nothing. */
function itemsOfBoth(earlier: Wanted[] | null, later: Wanted[] | null): Wanted[] | null {
  if (!earlier || !later) return null;
  const alike = (units: Wanted, among: Wanted[]): Wanted[] =>
    among.filter(({ itemId, hasShipped }) => itemId === units.itemId && !hasShipped === !units.hasShipped);
  const both = [...earlier, ...later];
  return both
    .filter((units, position) => both.findIndex((each) => alike(units, [each]).length > 0) === position)
    .map((units) => {
      const counts = [earlier, later].map((among) => quantityOf(alike(units, among), units.itemId));
      return { ...units, quantity: Math.max(...counts) };
    });
}
