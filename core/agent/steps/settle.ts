import { isBeforeDispatch } from "../../actions/changes/request.ts";
import type { ProcedureId } from "../../procedures/built-in.ts";
import { raisesLegalMatter } from "../checks/legal.ts";
import type { Intention, Unsigned } from "../intention.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { type Fact, factsOfKind } from "../tools/facts.ts";

/** A legal question or threat ends with staff, whatever was made of it. Words that rest on no source are dropped. */
export function withLegalHandOff(intention: Intention, { text }: Request): Intention {
  if (intention.handOff || !raisesLegalMatter(text)) return intention;
  const { text: _unsourced, buttons: _answers, ...rest } = intention;
  return { ...(intention.citedIds?.length ? intention : rest), changes: undefined, handOff: { reason: "legal" } };
}

const PROCEDURE_OF_SOURCE: [Fact["kind"], ProcedureId][] = [
  ["quote", "refund"],
  ["refunds", "refund-status"],
  ["changes", "refund-status"],
  ["invoice", "invoice"],
  ["address", "delivery"],
  ["shipment", "delivery"],
  ["order", "order-status"],
  ["missing", "order-status"],
];

/** Changes have no procedure of their own, so each counts under the one that it is nearest to. */
export function procedureOfChange({ changes, confirmed }: Unsigned): ProcedureId | undefined {
  const kind = (confirmed?.request ?? changes?.[0])?.kind;
  if (kind === "invoice_change") return "invoice";
  return kind && (isBeforeDispatch(kind) ? "order-status" : "refund");
}

/** What a model's answer was about, by what it did and cited. Buttons and reports follow this, not the first guess. */
export function procedureFollowed(intention: Unsigned, { facts, procedure }: Progress): ProcedureId {
  const { refunds, handOff, citedIds = [] } = intention;
  if (refunds) return "refund";
  const ofChange = procedureOfChange(intention);
  if (ofChange) return ofChange;
  if (handOff) return "human";
  const cited = facts.filter(({ id }) => citedIds.includes(id));
  const citesRule = factsOfKind(facts, "quote").some(({ ruleIds }) => ruleIds.some((id) => citedIds.includes(id)));
  const bySource = PROCEDURE_OF_SOURCE.find(([kind]) => cited.some((fact) => fact.kind === kind))?.[1];
  if (citesRule && (!bySource || bySource === "order-status")) return "refund";
  if (bySource) return bySource;
  if (cited.some(({ passage }) => passage)) return "policy-question";
  // Nothing tells. The guess may stand as a label, but not where it would bring a refund's status and buttons.
  return procedure.startsWith("refund") && factsOfKind(facts, "refunds").length > 0 ? "other" : procedure;
}
