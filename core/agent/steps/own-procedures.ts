import { ruleOf } from "../../actions/changes/request.ts";
import { PROCEDURE_IDS, type ProcedureId } from "../../procedures/built-in.ts";
import { type Guidance, guidanceFor } from "../../procedures/guidance.ts";
import { matchProcedure } from "../../procedures/matching.ts";
import type { Intention } from "../intention.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { isWithheld } from "../tools/facts.ts";

export function guidanceOf({ ownProcedures = [] }: Request, { procedure, following }: Progress): Guidance {
  return guidanceFor(procedure, following, ownProcedures);
}

/** By the request's words or, when it answers our question, the one under which we asked. */
export function firstFollowed({ ownProcedures = [], messages, text, memory }: Request): string | undefined {
  const isTyped = messages.some(({ choice }) => !choice || choice.kind === "answer");
  return (isTyped ? matchProcedure(ownProcedures, text)?.id : undefined) ?? memory.following;
}

/** False when there is no procedure of that name. */
export function switchProcedure({ ownProcedures = [] }: Request, progress: Progress, name: string): boolean {
  const builtIn = PROCEDURE_IDS.find((id) => id === name);
  const own = ownProcedures.find(({ id }) => id === name);
  if (!builtIn && !own) return false;
  progress.procedure = builtIn ?? own?.builtIn ?? progress.procedure;
  progress.following = own?.id;
  return true;
}

/**
 * The guess was wrong, and the merchant has steps for what the answer turned out to be about. The model is given
 * them, once, and answers again. True when it must.
 */
export function mustReconsider(request: Request, progress: Progress, followed: ProcedureId): boolean {
  const given = guidanceOf(request, progress).applied;
  const { applied } = guidanceOf(request, { ...progress, procedure: followed });
  if (progress.hasReconsidered || applied.every((each) => given.includes(each))) return false;
  progress.hasReconsidered = true;
  progress.procedure = followed;
  return true;
}

/** Holds an intention to the merchant's limits, whoever formed it. It can only take away, and call staff in. */
export function withinLimits(intention: Intention, request: Request, progress: Progress, byModel: boolean): Intention {
  const { refunds, changes = [], citedIds = [], text, handOff } = intention;
  const procedure = refunds ? "refund" : progress.procedure;
  const { applied, withheld, handsOff } = guidanceOf(request, { ...progress, procedure });
  if (applied.length === 0) return intention;

  const mayPropose = !withheld.includes("propose_refund");
  const limited = { ...intention, following: applied.map(({ id }) => id), withoutRefundButton: !mayPropose };
  const oversteps =
    (refunds && !mayPropose) ||
    changes.some(({ kind }) => withheld.includes(`propose_${ruleOf(kind)}`)) ||
    progress.facts.some((fact) => citedIds.includes(fact.id) && isWithheld(fact, withheld));
  // Only a model can follow steps. Without one, a procedure that is nothing but the merchant's steps is for staff.
  const needsReader = !byModel && applied.some(({ builtIn }) => !builtIn);
  if (!handsOff && !oversteps && !needsReader && handOff?.reason !== "procedure") return limited;

  const keepsWords = !oversteps && (byModel || (!handsOff && citedIds.length > 0 && !intention.buttons?.length));
  const summary = [handOff?.summary, ...applied.map(({ title, steps }) => `${title}\n${steps}`)];
  return {
    ...limited,
    text: keepsWords ? text : undefined,
    citedIds: keepsWords ? citedIds : undefined,
    buttons: undefined,
    refunds: undefined,
    changes: undefined,
    needsLink: undefined,
    handOff: { reason: handOff?.reason ?? "procedure", summary: summary.filter(Boolean).join("\n\n") },
  };
}
