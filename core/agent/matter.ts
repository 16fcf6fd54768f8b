import { requestsLike } from "../actions/requests.ts";
import type { ProcedureId } from "../procedures/built-in.ts";
import { findMentions, numberKey } from "../shop/order-numbers.ts";
import type { Draft } from "./draft.ts";
import type { Progress } from "./progress.ts";
import type { Request } from "./request/request.ts";
import { type Fact, factsOfKind } from "./tools/facts.ts";

// What a draft is about is read from what it does and cites. Nothing is guessed beforehand.

const PROCEDURE_OF_SOURCE: [Fact["kind"], ProcedureId][] = [
  ["quote", "refund"],
  ["refunds", "refund-status"],
  ["changes", "refund-status"],
  ["invoice", "invoice"],
  ["address", "delivery"],
  ["shipment", "delivery"],
  ["order", "order-status"],
  ["orders", "order-status"],
  ["missing", "order-status"],
];

export function procedureOfDraft(draft: Draft, { facts, procedure }: Progress): ProcedureId {
  const { refunds, changes, handOff, citedIds = [] } = draft;
  const own = changes?.[0] && requestsLike(changes[0]).topic(changes[0]).procedure;
  if (refunds && own !== "invoice") return "refund";
  if (own) return own;
  if (draft.files) return draft.files[0]?.kind === "proof_of_delivery" ? "delivery" : "invoice";
  if (draft.hints) return procedure;
  if (handOff) return "human";
  const cited = facts.filter(({ id }) => citedIds.includes(id));
  if (factsOfKind(cited, "orders").some(({ only }) => only === "unpaid")) return "invoice";
  const bySource = PROCEDURE_OF_SOURCE.find(([kind]) => cited.some((fact) => fact.kind === kind))?.[1];
  const citesRule = factsOfKind(facts, "quote").some(({ ruleIds }) => ruleIds.some((id) => citedIds.includes(id)));
  if (citesRule && (!bySource || bySource === "order-status")) return "refund";
  return bySource ?? (draft.isUnanswered || cited.some(({ passage }) => passage) ? "policy-question" : procedure);
}

/** The facts less those of orders that were only fetched in case. With nothing to go by, the orders read in full. */
export function factsSpokenOf({ text = "", citedIds = [] }: Draft, { mentions }: Request, facts: Fact[]): Fact[] {
  const keys = new Set([...mentions, ...findMentions(text)].map(({ key }) => key));
  const named = facts.filter(({ id, orderId }) => citedIds.includes(id) || keys.has(numberKey(orderId ?? "")));
  const orderIds = (named.length > 0 ? named : factsOfKind(facts, "order")).flatMap(({ orderId }) => orderId ?? []);
  return facts.filter(({ id, orderId }) => citedIds.includes(id) || orderIds.includes(orderId ?? ""));
}
