import { humanButton } from "../../../approvals/buttons.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import { FILTER_OF, type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { mentionOf } from "../../../shop/order-numbers.ts";
import { offlineWords } from "../../../wording/offline.ts";
import { orderWords } from "../../../wording/orders.ts";
import { factsOfKind } from "../../tools/facts.ts";
import type { Prompt } from "../prompt.ts";
import { INVOICE } from "../reading/cues.ts";
import { isOnRequest, SMALL_TALK } from "../reading/follow-ups.ts";
import { calling, join, type Part, recite } from "./part.ts";
import { surePolicy } from "./policy.ts";
import { aboutRefund, mayTakeBack } from "./refunds.ts";

export async function aboutOrders(prompt: Prompt): Promise<Part> {
  const { ask, own, language, records } = prompt;
  const procedure = procedureOf(ask.intent);
  if (!records.isLinked) {
    const policy = ask.orders.length === 0 && ask.intent !== "refund/request" ? surePolicy(prompt) : undefined;
    return policy && ask.intent === "refund/question" ? policy : join([policy, calling("list_orders")]);
  }
  const notFound = factsOfKind(own, "missing");
  const missing = notFound[0] && { ...recite(notFound, language), buttons: [humanButton(language)] };
  if (procedure === "refund-status" || ask.intent === "refund/decline")
    return join([missing, await whereRefundsStand(prompt)]);
  if (own.length === 0) return listOrders(prompt);
  if (procedure === "refund") return join([await aboutRefund(prompt), missing]);
  if (procedure !== "delivery" && procedure !== "invoice") return join([summary(prompt), missing]);
  const told = factsOfKind(own, procedure === "invoice" ? "invoice" : "shipment");
  const policy = procedure === "invoice" && told.some(({ empty }) => empty) ? surePolicy(prompt) : undefined;
  return join([recite(told, language), policy, missing]);
}

export function summary({ ask, own, language }: Prompt): Part {
  const also = INVOICE.test(ask.written) ? "invoice" : "shipment";
  const told = own.filter((fact) => fact.kind === "order" || (fact.kind === also && !fact.empty));
  return recite(told, language);
}

/** Words on another matter may also take back the request before them, so the reply shows it and its button again. */
export async function stillStanding(prompt: Prompt): Promise<Part | undefined> {
  const { hints, request } = prompt;
  const isOtherMatter = !/^refund(?!\/decline)/.test(hints.intent) && !SMALL_TALK.test(hints.intent);
  const isInDoubt = isOtherMatter && isOnRequest(hints.before) && request.messages.some(mayTakeBack);
  return isInDoubt ? { cites: (await whereRefundsStand({ ...prompt, own: [] })).cites } : undefined;
}

/** The application's status lines are the answer, so this only cites the records. */
async function whereRefundsStand(prompt: Prompt): Promise<Part> {
  const { ask, own, hints, records, language } = prompt;
  // "My refund" is this case's, if it has one.
  const meant = own.length > 0 ? own : await records.mentioned(hints.before?.requested?.map(mentionOf) ?? []);
  const known = meant.length > 0 ? meant : await records.recentRefunds();
  const [refunds, changes] = [factsOfKind(known, "refunds"), factsOfKind(known, "changes")];
  // Whoever waits for an exchange need not hear that they have asked for no refund.
  const cites = [...refunds.filter(({ shows }) => shows.requested || shows.paid || changes.length === 0), ...changes];
  if (ask.intent === "refund/decline") return { text: offlineWords[language].nothingRequested, cites };
  const isGeneral = meant.length + changes.length === 0 && !refunds.some(({ shows }) => shows.requested);
  // They may mean a credit or a refund that our records do not hold.
  const isUnknown = isGeneral && !hints.mentions[0] && cites.some(({ id }) => id === "refunds:none");
  return join([
    isGeneral ? surePolicy(prompt) : undefined,
    { cites, buttons: isUnknown ? [humanButton(language)] : [] },
  ]);
}

/** The orders that were asked for, or those to pick from. */
async function listOrders(prompt: Prompt): Promise<Part> {
  const { ask, language, records } = prompt;
  const [words, only] = [offlineWords[language], FILTER_OF[ask.intent]];
  const list = await records.orders({ only });
  const { lines, orderIds, nextPage } = list;
  const mayAskTheRule = ask.isQuestion && !/^(?:delivery|order-status)|unpaid/.test(ask.intent);
  const policy = mayAskTheRule ? surePolicy(prompt) : undefined;
  if (orderIds.length === 0) return policy ?? recite([list], language);

  const isList = ask.intent === "order-status/list";
  const intent: Intent = only === "unpaid" ? "invoice/lookup" : only || isList ? "order-status/status" : ask.intent;
  const buttons = orderIds.map((orderId): Button => ({ kind: "clarify", intent, orderId, label: orderId }));
  if (policy) return join([policy, { text: words.orYourOrder, buttons }]);
  const lead = only ? orderWords[language].listLeads[only] : isList ? words.yourOrders : words.whichOrder;
  const listed = lines.map((line, at) => (at < orderIds.length ? `• ${line}` : line));
  const older = only && nextPage ? [orderWords[language].olderOnes] : [];
  return { text: [lead, ...listed, ...older].join("\n"), cites: [list], buttons };
}
