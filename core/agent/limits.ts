import { ruleOf } from "../actions/changes/request.ts";
import type { ProcedureId } from "../procedures/built-in.ts";
import { guidanceFor } from "../procedures/guidance.ts";
import { matchProcedure } from "../procedures/matching.ts";
import type { Withholdable } from "../procedures/own.ts";
import { type Draft, isByModel } from "./draft.ts";
import type { Progress } from "./progress.ts";
import type { Request } from "./request/request.ts";
import type { Fact } from "./tools/facts.ts";

// The limits that a merchant's own procedures set: on what is fetched ahead, on tool calls, and on the answer.

/** The matter that a tool serves, and the kinds of fact that it reads. */
type Use = { matter: ProcedureId; reads: Fact["kind"][] };

const USES: Partial<Record<string, Use>> = {
  propose_refund: { matter: "refund", reads: [] },
  quote_refund: { matter: "refund", reads: ["quote"] },
  get_order: { matter: "order-status", reads: ["order", "address"] },
  list_orders: { matter: "order-status", reads: ["orders"] },
  get_shipment: { matter: "delivery", reads: ["shipment"] },
  get_invoice: { matter: "invoice", reads: ["invoice"] },
  search_policies: { matter: "policy-question", reads: ["passage"] },
} satisfies Partial<Record<Withholdable, Use>>;

/** By the request's words or, when it answers our question, the one under which we asked. */
export function firstFollowed({ ownProcedures = [], messages, text, memory }: Request): string | undefined {
  const isTyped = messages.some(({ choice }) => !choice || choice.kind === "answer");
  return (isTyped ? matchProcedure(ownProcedures, text)?.id : undefined) ?? memory.following;
}

/** Facts are fetched ahead of any call, so doing without a tool means doing without what it would read. */
export function isWithheld(fact: Fact, withheld: string[]): boolean {
  // No search finds a notice, or the rule behind a quote.
  if (fact.kind === "passage" && !fact.found) return false;
  return withheld.some((tool) => USES[tool]?.reads.includes(fact.kind));
}

/** What the request is about is not known yet, so nothing comes unasked that any matter does without. */
export function mayFetchAhead(fact: Fact, { ownProcedures = [] }: Request, { following }: Progress): boolean {
  const mayApply = ownProcedures.filter(({ id, examples }) => id === following || examples.length === 0);
  return !mayApply.some(({ withheld }) => isWithheld(fact, withheld));
}

/** The tools that the request does without, as far as is known when this one is called. */
export function withheldFrom(tool: string, { ownProcedures = [] }: Request, progress: Progress): string[] {
  return [progress.procedure, USES[tool]?.matter ?? progress.procedure].flatMap(
    (matter) => guidanceFor(matter, progress.following, ownProcedures).withheld,
  );
}

/** Holds a draft to the merchant's limits, whoever wrote it. It can only take away, and call staff in. */
export function withinLimits(draft: Draft, { ownProcedures = [] }: Request, progress: Progress): Draft {
  const { refunds, changes = [], citedIds = [], text, handOff } = draft;
  const { applied, withheld, handsOff } = guidanceFor(progress.procedure, progress.following, ownProcedures);
  const refused = progress.lookups.flatMap(({ tool, outcome }) => (outcome === "not_allowed" ? tool : []));
  const involved = ownProcedures.filter(
    (each) =>
      applied.includes(each) || (each.examples.length === 0 && each.withheld.some((it) => refused.includes(it))),
  );
  if (involved.length === 0) return draft;

  const mayPropose = !withheld.includes("propose_refund");
  const limited = { ...draft, following: involved.map(({ id }) => id), withoutRefundButton: !mayPropose };
  const oversteps =
    (refunds && !mayPropose) ||
    draft.files?.some(({ kind }) => withheld.includes(kind === "proof_of_delivery" ? "get_shipment" : "get_invoice")) ||
    changes.some(({ kind }) => withheld.includes(`propose_${ruleOf(kind)}`)) ||
    progress.lookups.some(({ tool, outcome }) => outcome === "ok" && withheld.some((name) => name === tool)) ||
    progress.facts.some((fact) => citedIds.includes(fact.id) && isWithheld(fact, withheld));
  // Only a model can follow steps. Without one, a procedure that is nothing but the merchant's steps is for staff.
  const needsReader = !isByModel(draft) && applied.some(({ builtIn }) => !builtIn);
  if (!handsOff && !oversteps && !needsReader && handOff?.reason !== "procedure") return limited;

  const keepsWords = !oversteps && (isByModel(draft) || (!handsOff && citedIds.length > 0 && !draft.buttons?.length));
  const summary = [handOff?.summary, ...involved.map(({ title, steps }) => `${title}\n${steps}`)];
  return {
    ...limited,
    text: keepsWords ? text : undefined,
    citedIds: keepsWords ? citedIds : undefined,
    buttons: undefined,
    refunds: undefined,
    changes: undefined,
    files: undefined,
    needsLink: undefined,
    handOff: { reason: "procedure", ...handOff, summary: summary.filter(Boolean).join("\n\n") },
  };
}
