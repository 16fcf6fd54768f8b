import { changeStatusLine } from "../../actions/changes/describe.ts";
import { currentChanges } from "../../actions/changes/records.ts";
import { KINDS } from "../../actions/kinds.ts";
import type { Action } from "../../approvals/records.ts";
import { kindOf } from "../../approvals/transitions.ts";
import { type Address, addressLine } from "../../shop/addresses/address.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import { actionNames } from "../../wording/action-names.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import type { Fact } from "./facts.ts";

/** Nothing for an order that has had no such request. */
export function changesFacts(order: Order, onOrder: Action[], language: Language): Fact[] {
  const orderId = order.id;
  const changes = currentChanges(onOrder);
  if (changes.length === 0) return [];
  const title = offerWords[language].changesTitle(orderId);
  const lines = changes.map((change) => changeStatusLine(order, change, language));
  const stages = changes.map(({ terms, status }) => ({ kind: terms.asked, status }));
  return [{ kind: "changes", id: `changes:${orderId}`, title, lines, orderId, stages }];
}

/** The requests that are on no order yet. Nothing for someone who has made none lately. */
export function newOrdersFacts(recent: Action[], language: Language): Fact[] {
  const asked = recent.filter(({ orderId, status }) => !orderId && status !== "voided");
  const lines = asked.map((action) => {
    const kind = kindOf(KINDS, action);
    return [kind.statusLine(null, action, language), ...kind.recount(action, null, language)].join("\n");
  });
  const stages = asked.map(({ actionKind, status }) => ({ kind: actionKind, status }));
  const title = actionNames[language][stages[0]?.kind ?? ""];
  return title ? [{ kind: "changes", id: "changes:new-orders", title, lines, orderId: null, stages }] : [];
}

export function addressFact(orderId: string, address: Address | null, language: Language): Fact {
  const words = offerWords[language];
  const line = address ? words.shipsTo(orderId, addressLine(address)) : words.noAddress(orderId);
  return { kind: "address", id: `address:${orderId}`, title: words.addressTitle(orderId), lines: [line], orderId };
}
