import { and, inArray, isNull } from "drizzle-orm";
import { changeStatusLine } from "../../actions/changes/describe.ts";
import { currentChanges } from "../../actions/changes/records.ts";
import { KINDS } from "../../actions/kinds.ts";
import { withdrawButtons } from "../../approvals/buttons.ts";
import { actionsOnOrder, readActions } from "../../approvals/records.ts";
import { LIVE, proposals } from "../../approvals/tables.ts";
import { kindOf } from "../../approvals/transitions.ts";
import type { Reply } from "../../cases/outbox/notice.ts";
import { isReadBy } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder } from "../../shop/lookups.ts";
import type { Request } from "../request/request.ts";
import { type Fact, factsOfKind } from "../tools/facts.ts";
import { rejectionLines } from "./rejections.ts";

const NEW_ORDERS_MAX = 5;

/** Says where the changes to an order stand at this moment: all that a reply cites, and the open ones of its orders. */
export async function addChangeStatus(
  tx: Tx,
  request: Request,
  facts: Fact[],
  reply: Reply,
  caseId: string | null,
): Promise<void> {
  const { language } = request;
  const cited = facts.filter(({ id }) => reply.cited.some((source) => source.id === id));
  const isOfNewOrders = cited.some((fact) => fact.kind === "orders" || (fact.kind === "changes" && !fact.orderId));
  if (isOfNewOrders) await addNewOrderStatus(tx, request, reply, caseId);
  for (const { id, orderId } of factsOfKind(facts, "changes")) {
    if (!orderId) continue;
    const isCited = cited.some((fact) => fact.id === id);
    // A model may speak of a request and cite nothing.
    const isSpokenOf =
      cited.some((fact) => "orderId" in fact && fact.orderId === orderId) ||
      (cited.length === 0 && reply.answer?.assistant !== "offline");
    if (!isSpokenOf) continue;
    const [order, actions] = await Promise.all([findOrder(tx, orderId), actionsOnOrder(tx, orderId)]);
    if (!order) continue;
    for (const change of currentChanges(actions)) {
      if (!isCited && cited.length > 0 && !LIVE.includes(change.status)) continue;
      reply.statusLines.push(changeStatusLine(order, change, language), ...(await rejectionLines(tx, request, change)));
      if (change.caseId === caseId) reply.buttons.push(...withdrawButtons(change, language));
    }
  }
}

/** Until it is placed, an order is in no list of orders. */
async function addNewOrderStatus(
  tx: Tx,
  { person, language }: Request,
  reply: Reply,
  caseId: string | null,
): Promise<void> {
  const waiting = and(
    isReadBy(proposals.customerId, person),
    isNull(proposals.orderId),
    inArray(proposals.status, LIVE),
  );
  for (const action of await readActions(tx, waiting, { limit: NEW_ORDERS_MAX })) {
    reply.statusLines.push(kindOf(KINDS, action).statusLine(null, action, language));
    if (action.caseId === caseId) reply.buttons.push(...withdrawButtons(action, language));
  }
}
