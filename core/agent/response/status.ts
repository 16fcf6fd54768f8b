import { currentChanges } from "../../actions/changes/records.ts";
import type { Asker } from "../../actions/kind.ts";
import { KINDS } from "../../actions/kinds.ts";
import { refundStatus } from "../../actions/refund/arrange.ts";
import { withdrawButtons } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { type Action, actionsOnOrder, liveWithoutOrder } from "../../approvals/records.ts";
import { rejectionLines } from "../../approvals/rejections.ts";
import { LIVE } from "../../approvals/tables.ts";
import { kindOf } from "../../approvals/transitions.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder } from "../../shop/lookups.ts";
import type { Order } from "../../shop/tables.ts";
import { amountsIn } from "../../values/figures.ts";
import { present } from "../../values/language.ts";
import { replyWords } from "../../wording/replies.ts";
import { REFUSES_REFUND } from "../checks/refusals.ts";
import type { Draft } from "../draft.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { type FactOf, factsOfKind, latestQuotes } from "../tools/facts.ts";

type Asking = Request & Asker;

const NEW_ORDERS_MAX = 5;

/** Whatever a draft says about a request, the application adds where it truly stands at this moment. */
export async function statusOfRequests(tx: Tx, asker: Asking, progress: Progress, draft: Draft): Promise<News[]> {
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
  const offered = declines ? [] : quotes.map(({ record }) => record);
  const statusOf = async ({ orderId, lines }: FactOf<"refunds">): Promise<News> =>
    (orderId && (await refundStatus(tx, asker, orderId, offered))) || { statusLines: lines };
  const [ofRefunds, waiting, ofChanges] = await Promise.all([
    Promise.all(refunds.map(statusOf)),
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

/** All of an order's changes, or only its open ones. */
async function changeStatus(tx: Tx, asker: Asking, { orderId }: FactOf<"changes">, all: boolean): Promise<News[]> {
  if (!orderId) return [];
  const [order, actions] = await Promise.all([findOrder(tx, orderId), actionsOnOrder(tx, orderId)]);
  const changes = currentChanges(actions).filter(({ status }) => all || LIVE.includes(status));
  return order ? Promise.all(changes.map((change) => actionStatus(tx, asker, order, change))) : [];
}

async function actionStatus(tx: Tx, asker: Asking, order: Order | null, action: Action): Promise<News> {
  const { language, person, caseId } = asker;
  const why = await rejectionLines(tx, action, person.id, language);
  const buttons = action.caseId === caseId ? withdrawButtons(action, language) : [];
  return { statusLines: [kindOf(KINDS, action).statusLine(order, action, language), ...why], buttons };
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
