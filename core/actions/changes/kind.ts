import { payoutStep, type Step } from "../../approvals/kind.ts";
import { taskOf } from "../../approvals/records.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder } from "../../shop/lookups.ts";
import type { Order } from "../../shop/tables.ts";
import { changeWords } from "../../wording/changes/requests.ts";
import { earlierMinorOf } from "../facts.ts";
import { creditStep } from "../giving.ts";
import type { Kind, Requests } from "../kind.ts";
import { recordChange } from "./amend.ts";
import { changeStatusLine, particulars } from "./describe.ts";
import { describeChange } from "./for-approvers.ts";
import { formFor } from "./forms.ts";
import { changeShown, differenceShown } from "./in-shop.ts";
import { kindOfChange } from "./list.ts";
import { obstacleTo } from "./obstacle.ts";
import { quoteChange } from "./offer.ts";
import { type Change, requestOf } from "./records.ts";
import { type ActionRequest, ruleOf } from "./request.ts";
import { groundsNow, planAgain } from "./submit.ts";
import { changeTools } from "./tools.ts";

const SUBJECT_OF = { address_change: "address", item_change: "items", exchange: "items", invoice_change: "invoice" };

const requests: Requests<ActionRequest> = {
  tools: changeTools,
  unlessOn: (request, on) => (on.includes(ruleOf(request.kind)) ? undefined : "fault" in request ? "claim" : "change"),
  quote: quoteChange,
  async form(tx, reader, request, language) {
    const order = await findOrder(tx, request.orderId);
    return order && (await mayRead(tx, reader, order)) ? formFor(tx, order, request, language) : null;
  },
  // Of an item that both name, the later counts.
  join(earlier, later) {
    if (earlier.orderId !== later.orderId) return undefined;
    if (!("items" in earlier && "items" in later)) return later;
    const kept = earlier.items.filter(({ itemId }) => later.items.every((item) => item.itemId !== itemId));
    return { ...later, items: [...kept, ...later.items] } as ActionRequest;
  },
  // A replacement and its refund are one matter, as are a request and its correction.
  isSameMatter: (one, other) => one.orderId === other.orderId && ruleOf(one.kind) === ruleOf(other.kind),
  label: ({ kind, orderId }, language) => `${changeWords[language].kinds[kind]}, ${orderId}`,
  // Changes have no procedure of their own, so each counts under the one that it is nearest to.
  topic(request) {
    if ("fault" in request) return { procedure: "refund", intent: "human/claim", detail: request.fault };
    const { kind } = request;
    const procedure = kind === "invoice_change" ? "invoice" : kind === "exchange" ? "refund" : "order-status";
    return { procedure, intent: "human/change", detail: SUBJECT_OF[kind] };
  },
};

/** The kinds beside refunds differ in their plans, and run alike from there. */
export const changeKind: Kind<Change, Order> = {
  requests,
  recount: ({ facts, currency }, request, language) =>
    request ? particulars(request as ActionRequest, facts.effect, currency, language) : [],
  published: ({ lines, facts: { effect } }) => ({
    items: lines.map((line, at) => ({ ...line, variantId: effect.units[at]?.to?.id ?? null })),
    owedMinor: effect.owedMinor,
  }),
  planAgain,
  groundsNow,
  describe: describeChange,
  statusLine: changeStatusLine,
  currentStep,
  handOffs: { expired: "action_expired", review: "action_review" },
};

/** A sum owed is collected before the change, and a difference goes back after it. */
function currentStep(change: Change): Step {
  const task = taskOf(change);
  if (task === "collect") return payoutStep("manual");
  if (task === "credit") return creditStep(change);
  if (task === "pay") return { ...payoutStep(change.provider), shownIn: (order) => differenceShown(order, change) };
  const { effect, executor } = change.facts;
  const units = effect.units.map(({ itemId, quantity, to }) => ({ itemId, quantity, variantId: to?.id ?? null }));
  const told = {
    change: { kind: change.actionKind, units },
    refundedBeforeMinor: earlierMinorOf(change.terms.inputs.order),
  };
  const { newAddress } = kindOfChange(change.terms.asked);
  const addressFor =
    newAddress && ((tx: Tx) => requestOf(tx, change).then((request) => (request ? newAddress(request) : undefined)));
  return {
    ...payoutStep(executor, told, addressFor),
    shownIn: (order) => changeShown(order, change),
    obstacle: (tx, order) => obstacleTo(tx, order, change),
    recordDone: (tx, order) => recordChange(tx, order, change),
  };
}
