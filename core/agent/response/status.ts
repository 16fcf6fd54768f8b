import { currentChanges } from "../../actions/changes/records.ts";
import { KINDS } from "../../actions/kinds.ts";
import { requestLabel } from "../../actions/refund/describe.ts";
import { isOffer } from "../../actions/refund/quoting/quote.ts";
import { isRefund } from "../../actions/refund/records.ts";
import { standsInTheWay } from "../../actions/refund/request.ts";
import { humanButton, withdrawButtons } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { type Action, actionsOnOrder, liveWithoutOrder } from "../../approvals/records.ts";
import { rejectionLines } from "../../approvals/rejections.ts";
import { LIVE } from "../../approvals/tables.ts";
import { kindOf } from "../../approvals/transitions.ts";
import type { Button } from "../../cases/outbox/notice.ts";
import type { Tx } from "../../platform/db/store.ts";
import { describeItems } from "../../shop/describe-items.ts";
import { findOrder } from "../../shop/lookups.ts";
import type { Order } from "../../shop/tables.ts";
import { amountsIn } from "../../values/figures.ts";
import { type Language, present } from "../../values/language.ts";
import { replyWords } from "../../wording/replies.ts";
import { REFUSES_REFUND } from "../checks/refusals.ts";
import type { Draft } from "../draft.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { type FactOf, factsOfKind, latestQuotes } from "../tools/facts.ts";
import { refundsFact } from "../tools/order-facts.ts";

type Asker = Request & { caseId: string | null };

const NEW_ORDERS_MAX = 5;

/** Whatever a draft says about a request, the application adds where it truly stands at this moment. */
export async function statusOfRequests(tx: Tx, asker: Asker, progress: Progress, draft: Draft): Promise<News[]> {
  const { facts, procedure } = progress;
  const isOffline = draft.by === "offline";
  const cited = facts.filter(({ id }) => draft.citedIds?.includes(id));
  const quotes = quotesShown(progress, draft);
  const isAboutRefunds =
    procedure.startsWith("refund") ||
    /refund|退款|退钱/i.test(draft.text ?? "") ||
    cited.some(({ kind }) => kind === "quote" || kind === "refunds");
  // The offline assistant cites each request that it speaks of. A model may speak of one and cite nothing.
  const refunds = factsOfKind(isAboutRefunds ? facts : [], "refunds").filter(
    (fact) => !isOffline || cited.includes(fact) || quotes.some(({ orderId }) => orderId === fact.orderId),
  );
  const changes = factsOfKind(facts, "changes").filter(({ orderId }) =>
    cited.length === 0 ? !isOffline : cited.some((fact) => fact.orderId === orderId),
  );
  // Until it is placed, an order is in no list of orders.
  const isOfNewOrders = cited.some((fact) => fact.kind === "orders" || (fact.kind === "changes" && !fact.orderId));
  const declines = draft.hints?.intent === "refund/decline";
  const [ofRefunds, waiting, ofChanges] = await Promise.all([
    Promise.all(refunds.map((fact) => refundStatus(tx, asker, fact, declines ? [] : quotes))),
    isOfNewOrders ? liveWithoutOrder(tx, asker.person, NEW_ORDERS_MAX) : [],
    Promise.all(changes.map((fact) => changeStatus(tx, asker, fact, cited.length === 0 || cited.includes(fact)))),
  ]);
  const [first, second] = [draft, ...ofRefunds].flatMap(({ buttons = [] }) => buttons);
  const isOnlyOffer = isAboutRefunds && isOffline && first?.kind === "request_refund" && !second;
  const { pressToWithdraw, shallIRequest } = replyWords[asker.language];
  const statusLines = present([
    declines && first?.kind === "withdraw" && pressToWithdraw,
    isOnlyOffer && shallIRequest,
  ]);
  const ofNewOrders = await Promise.all(waiting.map((action) => actionStatus(tx, asker, null, action)));
  return [...ofRefunds, { statusLines }, ...ofNewOrders, ...ofChanges.flat()];
}

async function refundStatus(tx: Tx, asker: Asker, fact: FactOf<"refunds">, quotes: FactOf<"quote">[]): Promise<News> {
  const { language, person, caseId, rehearsed = [] } = asker;
  const [order, actions] = await onRecord(tx, fact.orderId);
  if (!order) return { statusLines: fact.lines };
  const refunds = [...rehearsed.filter(({ orderId }) => orderId === order.id), ...actions.filter(isRefund)];
  const why = refunds[0] ? await rejectionLines(tx, refunds[0], person.id, language) : [];
  const statusLines = [...refundsFact(order, refunds, language).lines, ...why];
  const live = refunds.find(({ status }) => LIVE.includes(status));
  if (!live) return { statusLines, buttons: buttonsFor(order, quotes, language) };
  const isBlocked = quotes.some(
    ({ orderId, record: { result, inputs } }) =>
      orderId === order.id && (live.kind === "claim" || (!isOffer(result) && standsInTheWay(live, inputs.wanted))),
  );
  const withdraws = live.caseId === caseId ? withdrawButtons(live, language) : [];
  return { statusLines, buttons: isBlocked ? [...withdraws, humanButton(language)] : withdraws };
}

/** All of an order's changes, or only its open ones. */
async function changeStatus(tx: Tx, asker: Asker, { orderId }: FactOf<"changes">, all: boolean): Promise<News[]> {
  const [order, actions] = await onRecord(tx, orderId);
  const changes = currentChanges(actions).filter(({ status }) => all || LIVE.includes(status));
  return order ? Promise.all(changes.map((change) => actionStatus(tx, asker, order, change))) : [];
}

async function actionStatus(
  tx: Tx,
  { language, person, caseId }: Asker,
  order: Order | null,
  action: Action,
): Promise<News> {
  const why = await rejectionLines(tx, action, person.id, language);
  const buttons = action.caseId === caseId ? withdrawButtons(action, language) : [];
  return { statusLines: [kindOf(KINDS, action).statusLine(order, action, language), ...why], buttons };
}

async function onRecord(tx: Tx, orderId?: string | null): Promise<[Order | undefined, Action[]]> {
  return orderId ? Promise.all([findOrder(tx, orderId), actionsOnOrder(tx, orderId)]) : [undefined, []];
}

/** The quotes that a draft cites. In talk of a refund, an order with none cited is shown its latest. */
export function quotesShown({ facts, procedure }: Progress, draft: Draft): FactOf<"quote">[] {
  const cited = factsOfKind(facts, "quote").filter(({ id }) => draft.citedIds?.includes(id));
  const latest = procedure === "refund" && draft.by !== "offline" ? latestQuotes(facts) : [];
  const shown = [...cited, ...latest.filter(({ orderId }) => !cited.some((quote) => quote.orderId === orderId))];
  // A button must not request the whole order under words that price or refuse a part of it.
  const said = amountsIn(draft.text ?? "").map(({ value }) => value);
  const isPriced = ({ lines }: FactOf<"quote">): boolean => {
    const quoted = amountsIn(lines[0] ?? "");
    return quoted.length === 0 || quoted.some(({ value }) => said.includes(value));
  };
  return said.length > 0 || draft.refuses || REFUSES_REFUND.test(draft.text ?? "") ? shown.filter(isPriced) : shown;
}

/** One for each quote, which says its order and items when there are others to tell it from. */
function buttonsFor(order: Order, shown: FactOf<"quote">[], language: Language): Button[] {
  const own = shown.filter(({ orderId }) => orderId === order.id);
  return own.map(({ record: { result, inputs } }, part): Button => {
    if (!isOffer(result)) return humanButton(language);
    const items = own.length > 1 && inputs.wanted ? `: ${describeItems(order, inputs.wanted, language)}` : "";
    const label = `${requestLabel(result, language)}${shown.length > 1 ? ` (${order.id}${items})` : ""}`;
    return { kind: "request_refund", orderId: order.id, items: inputs.wanted, label, ...(part > 0 && { part }) };
  });
}
