import type { Grounds, News } from "../../approvals/kind.ts";
import { draftProposal, submitProposal } from "../../approvals/proposals.ts";
import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { lockOrder } from "../../shop/lookups.ts";
import type { Order } from "../../shop/tables.ts";
import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { changeWords } from "../../wording/changes/requests.ts";
import { confirmedFor, seal } from "../details.ts";
import { costSoFar, worthOf } from "../facts.ts";
import { lastProviderOf, stepsToGive } from "../giving.ts";
import { hasArrived, toldAgain } from "../news.ts";
import { taxIn } from "../units.ts";
import { changeStatusLine, describeActionQuote, describeSubmitted } from "./describe.ts";
import { kindOfChange } from "./list.ts";
import { type Effect, givenBy, isEffect, unitsIn } from "./planning/plan.ts";
import { type ActionQuote, quoteAction, quoteAlone } from "./quote.ts";
import { type Change, type ChangeFacts, requestOf } from "./records.ts";
import { type ActionRequest, actionKindOf } from "./request.ts";

interface Whose {
  customerId: string;
  caseId: string;
  /** The member of staff who proposes it for them, and so cannot approve it. */
  setBy?: string | null;
}

/** Locks the order, quotes and, if the rules allow it, sends the request for approval with no read-back. */
export async function submitAction(
  tx: Tx,
  actor: Actor,
  request: ActionRequest,
  { at, ...whose }: Whose & { at: Date },
): Promise<{ quote: ActionQuote; proposal?: Change }> {
  const order = await lockOrder(tx, request.orderId);
  if (order.customerId !== whose.customerId)
    throw new InputError(`There is no order "${order.id}"`, `没有编号为“${order.id}”的订单`);
  const quote = await quoteAction(tx, order, request, { caseId: whose.caseId, at });
  if (quote.standing || !isEffect(quote.result)) return { quote };
  return { quote, proposal: await proposeChange(tx, actor, quote, quote.result, whose) };
}

/** The order must have been locked before it was quoted. */
export async function proposeChange(
  tx: Tx,
  actor: Actor,
  quote: ActionQuote,
  effect: Effect,
  { agreed = effect, setBy, ...whose }: Whose & { agreed?: Effect },
): Promise<Change> {
  const { merchant, order, request, inputs, requestedAt, replaces } = quote;
  const details = kindOfChange(request.kind).isPersonal && seal(request);
  const { facts, provider, revisionId } = groundsOf(quote, effect, details?.fingerprint ?? null);
  const terms = { asked: request.kind, request: details ? null : request, inputs, agreed };
  const awaitsReturn = effect.outcome === "awaiting_return";
  const isRefund = request.kind === "claim_refund";
  const stated = {
    ...whose,
    actionKind: actionKindOf(request.kind),
    kind: isRefund ? "claim" : request.kind,
    terms,
    facts,
    revisionId,
    provider: provider ?? facts.executor,
    requestedAt,
    setBy: setBy ?? null,
    lines: effect.units.map(({ itemId, quantity, amountMinor }) => ({ itemId, quantity, amountMinor })),
    ...givenBy(effect),
    taxMinor: taxIn(worthOf(givenBy(effect)), effect.units, inputs.order),
    goodsMinor: effect.goodsMinor,
    earlierMinor: facts.earlierMinor,
    steps: stepsToGive(givenBy(effect), isRefund) + Number(effect.owedMinor > 0 && !effect.isBilled),
  };
  const proposal = { ...draftProposal(merchant, order, stated, tx.now, { awaitsReturn }), terms };
  await submitProposal(tx, actor, proposal, replaces);
  await details?.save(tx, proposal.id, whose.caseId);
  return proposal;
}

function groundsOf(
  { request, revision, inputs, executor, payer }: ActionQuote,
  effect: Effect,
  fingerprint: string | null,
): Grounds & { facts: ChangeFacts } {
  // What costs nothing is within any limit, whatever the order has cost before.
  const earlierMinor = worthOf(givenBy(effect)) + effect.goodsMinor > 0 ? costSoFar(inputs.order) : 0;
  return {
    facts: { ...(request.kind === "claim_refund" && inputs.order), effect, executor, earlierMinor, fingerprint },
    revisionId: revision?.id ?? null,
    provider: effect.refundMinor > 0 || effect.creditNote ? lastProviderOf(givenBy(effect), payer) : executor,
  };
}

/** Planned afresh, so a variant that has sold out or changed its price voids the card. */
export async function groundsNow(tx: Tx, order: Order, change: Change): Promise<Grounds> {
  const confirmed = await confirmedFor<ActionRequest>(tx, change);
  const quote = confirmed && (await quoteAlone(tx, order, confirmed.request, { at: change.requestedAt }));
  if (!confirmed || !quote || !isEffect(quote.result)) return { facts: {}, revisionId: null, provider: null };
  return groundsOf(quote, quote.result, confirmed.fingerprint);
}

export async function planAgain(tx: Tx, order: Order, outdated: Change): Promise<(language: Language) => News> {
  const { caseId, customerId, setBy, requestedAt: at, terms } = outdated;
  const gone = { ...outdated, status: "voided" as const };
  const voided = (language: Language): string[] => [changeStatusLine(order, gone, language)];
  const request = await requestOf(tx, outdated);
  if (!request || !caseId) return (language) => ({ statusLines: voided(language), handOff: "action_review" });

  const quote = await quoteAction(tx, order, request, { caseId, at });
  const { result } = quote;
  const proposal =
    isEffect(result) && !isWorse(result, terms.agreed)
      ? await proposeChange(tx, "system", quote, result, { customerId, caseId, setBy, agreed: terms.agreed })
      : undefined;
  const isShort = proposal && unitsIn(proposal.facts.effect) < unitsIn(terms.agreed);
  const opening = hasArrived(order, outdated, proposal) ? (isShort ? "arrivedShort" : "arrived") : "plannedAgain";
  // Whoever has sent goods back, or would now pay more, is not left with a bare refusal.
  const needsStaff = result.outcome !== "refused" || terms.asked === "exchange";
  const handOff = needsStaff && { buttons: [], handOff: "action_review" as const };
  return (language) => {
    const told = proposal
      ? describeSubmitted(quote, proposal, language)
      : { ...describeActionQuote(quote, language), statusLines: voided(language), ...handOff };
    return toldAgain(order, outdated, proposal, changeWords[language][opening], told, language);
  };
}

function isWorse(now: Effect, agreed: Effect): boolean {
  return (
    now.owedMinor > agreed.owedMinor ||
    (worthOf(givenBy(now)) < worthOf(givenBy(agreed)) && unitsIn(now) === unitsIn(agreed))
  );
}
