import { isDeepStrictEqual } from "node:util";
import { withdrawButtons } from "../../approvals/buttons.ts";
import { newOrderOf } from "../../approvals/digest.ts";
import type { Authority, Grounds, News } from "../../approvals/kind.ts";
import { draftProposal, submitProposal } from "../../approvals/proposals.ts";
import { lockProposalsOfCase } from "../../approvals/records.ts";
import { readerIn } from "../../cases/access.ts";
import { findCase } from "../../cases/cases.ts";
import { placerOf } from "../../connectors/choice.ts";
import type { Reader } from "../../customers/companies/sharing.ts";
import { findPerson } from "../../customers/people.ts";
import type { Actor } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { rulesInForce } from "../../policies/revisions/in-force.ts";
import { isOnSale } from "../../shop/catalogue/product.ts";
import { BLANK_ORDER, type OrderRequest } from "../../shop/order-request.ts";
import { type Language, present } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import { confirmedFor, seal } from "../details.ts";
import type { Arranged, Asker, Quoted } from "../kind.ts";
import { numberedButtons } from "../news.ts";
import { goodsOf, orderStatusLine } from "./describe.ts";
import { offerOf } from "./offer.ts";
import { linesOf, type OrderPlan, type Priced, planOrder, pricedLines, type ReadyOrder } from "./plan.ts";
import { type NewOrder, type NewOrderFacts, type SettledRequest, settledRequestOf } from "./records.ts";

interface Origin {
  caseId: string;
  requestedAt: Date;
  /** The member of staff who entered it for the customer. */
  setBy?: string | null;
}

/** Nothing goes back, so a refund limit does not apply. */
export const authority: Authority = {
  right: "approve_orders",
  isLimited: false,
  twoApproversAbove: ({ twoOrderApproversAboveMinor }) => twoOrderApproversAboveMinor,
  worth: ({ orderedMinor }) => orderedMinor,
};

const STAGES: Partial<Record<OrderPlan["outcome"], Arranged["stage"]>> = {
  ready: "offered",
  quoted: "quoted",
  turned_off: "not_offered",
  not_theirs: "hidden",
};

export async function quoteOrder(tx: Tx, asker: Asker, request: OrderRequest, locks: boolean): Promise<Quoted> {
  const { language, askedAt: requestedAt, nth = request.nth } = asker;
  if (locks && asker.caseId && request.replaces) await lockProposalsOfCase(tx, asker.caseId);
  const plan = await planOrder(tx, asker, { ...request, nth });
  const stage = STAGES[plan.outcome] ?? "asked";
  const tell: Quoted["tell"] = async () => ({ stage, news: (await offerOf(tx, asker.reader, plan))(language) });
  if (plan.outcome !== "ready") return { tell };
  const words = buyerWords[language];
  const what = words.named(formatMoney(plan.totalMinor, plan.currency), plan.request.purchaseOrder ?? null);
  const submit = async (caseId: string | null): Promise<News> =>
    caseId
      ? submittedNews(await proposeOrder(tx, "agent", plan, { caseId, requestedAt }), plan.earlier, language)
      : { statusLines: [words.status.pending(what)] };
  const action = { actionKind: "order", orderId: null, status: "pending" as const, orderedMinor: plan.totalMinor };
  return { tell, offer: { token: plan.token, action, submit } };
}

/** Sends a confirmed order for approval. The one that it corrects must have been locked before it was planned. */
export async function proposeOrder(tx: Tx, actor: Actor, plan: ReadyOrder, origin: Origin): Promise<NewOrder> {
  const { customerId, purchaseOrder, address } = plan.request;
  const items = linesOf(plan).map(({ variantId, quantity }) => ({ variantId, quantity }));
  const inShop = plan.inShop && { ...plan.inShop, freight: plan.freight };
  const request: SettledRequest = { ...BLANK_ORDER, customerId, items, purchaseOrder, address, inShop };
  const details = seal(request);
  const merchant = await currentMerchant(tx);
  const facts = await factsOf(tx, plan, request, details.fingerprint);
  const terms = { isNewAddress: plan.isNewAddress, goods: plan.lines.map(({ variant }) => goodsOf(variant)) };
  const subject = newOrderOf({ merchantId: merchant.id, customerId, currency: plan.currency });
  const stated = {
    ...origin,
    setBy: origin.setBy ?? null,
    actionKind: "order" as const,
    kind: "order",
    customerId,
    terms,
    facts,
    revisionId: null,
    provider: facts.executor,
    orderedMinor: plan.totalMinor,
  };
  const proposal = { ...draftProposal(merchant, subject, stated, tx.now, { authority }), terms };
  await submitProposal(tx, actor, proposal, plan.earlier?.status === "pending" ? plan.earlier : undefined);
  await details.save(tx, proposal.id, origin.caseId);
  return proposal;
}

async function factsOf(
  tx: Tx,
  priced: Pick<Priced, "lines" | "currency" | "inShop">,
  request: SettledRequest,
  fingerprint: string | null,
): Promise<NewOrderFacts> {
  const executor = await placerOf(tx, request.customerId, request.address);
  const purchaseOrder = request.purchaseOrder ?? null;
  const freight = priced.inShop && request.inShop?.freight;
  return { lines: linesOf(priced), currency: priced.currency, purchaseOrder, freight, executor, fingerprint };
}

export function submittedNews(proposal: NewOrder, replaced: NewOrder | undefined, language: Language): News {
  const voided = replaced?.status === "pending" && orderStatusLine({ ...replaced, status: "voided" }, language);
  return {
    statusLines: present([voided, orderStatusLine(proposal, language)]),
    buttons: withdrawButtons(proposal, language),
  };
}

/** Priced afresh, so another price, or goods that are no longer sold, void the card. */
export async function groundsNow(tx: Tx, action: NewOrder): Promise<Grounds> {
  const [details, revision] = await Promise.all([confirmedFor<SettledRequest>(tx, action), rulesInForce(tx, tx.now)]);
  if (!details || !revision?.document.rules?.actions?.order) return { facts: {}, revisionId: null, provider: null };
  const { request, fingerprint } = details;
  const priced = await pricedLines(tx, action.customerId, request);
  const lines = priced.lines.filter(({ variant }) => isOnSale(variant) && variant.currency === action.currency);
  const facts = await factsOf(tx, { ...priced, lines, currency: action.currency }, request, fingerprint);
  return { facts, revisionId: null, provider: facts.executor };
}

/** Only the very same order goes for approval again by itself. For any other, the buyer is asked. */
export async function planAgain(tx: Tx, outdated: NewOrder): Promise<(language: Language) => News> {
  const { caseId, requestedAt } = outdated;
  const voided = (language: Language): string => orderStatusLine({ ...outdated, status: "voided" }, language);
  const [request, reader] = await Promise.all([settledRequestOf(tx, outdated), caseId && readerOfCase(tx, caseId)]);
  const plan = request && reader && (await planOrder(tx, { reader, caseId }, request));
  if (!plan || !reader || !caseId || plan.outcome === "turned_off" || plan.request.customerId !== outdated.customerId)
    return (language) => ({ statusLines: [voided(language)], handOff: "action_review" });
  if (plan.outcome === "ready" && isAsAgreed(plan, outdated)) {
    const proposal = await proposeOrder(tx, "system", plan, { caseId, requestedAt });
    return (language) => ({ ...submittedNews(proposal, undefined, language), text: buyerWords[language].sentAgain });
  }
  const offer = await offerOf(tx, reader, plan);
  return (language) => {
    const news = offer(language);
    numberedButtons([news]);
    return { ...news, text: [voided(language), buyerWords[language].catalogueChanged, news.text].join("\n") };
  };
}

function isAsAgreed(plan: ReadyOrder, { facts: { lines, currency, freight } }: NewOrder): boolean {
  return isDeepStrictEqual([linesOf(plan), plan.currency, plan.freight], [lines, currency, freight]);
}

export async function readerOfCase(tx: Tx, caseId: string): Promise<Reader | undefined> {
  const found = await findCase(tx, caseId);
  const person = found && (await findPerson(tx, found.personId));
  return person && readerIn(found, person);
}
