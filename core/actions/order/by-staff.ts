import { announce } from "../../approvals/transitions.ts";
import type { Reader } from "../../customers/companies/sharing.ts";
import { hasRight } from "../../merchants/staff.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { addressLine } from "../../shop/addresses/address.ts";
import { variantName } from "../../shop/catalogue/product.ts";
import { BLANK_ORDER, type ConfirmableRequest, type OrderRequest } from "../../shop/order-request.ts";
import { InputError } from "../../values/input-error.ts";
import { joinList, type Language } from "../../values/language.ts";
import { orderCardWords } from "../../wording/new-orders/approvers.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import { triageWords } from "../../wording/staff/triage.ts";
import type { Form } from "../form.ts";
import { describeLines, describeTotal } from "./describe.ts";
import { orderForm } from "./form.ts";
import { withShopPrices } from "./in-shop.ts";
import { type OrderPlan, planOrder } from "./plan.ts";
import { proposeOrder, readerOfCase, submittedNews } from "./submit.ts";

const MATCHES_NAMED = 10;
const EMPTY_ROWS = 10;

/** The buyer's own form, with more rows. Nothing if the case is gone. */
export async function formForStaff(tx: Tx, caseId: string, language: Language): Promise<Form | undefined> {
  const reader = await readerOfCase(tx, caseId);
  return reader && orderForm(tx, reader, BLANK_ORDER, language, EMPTY_ROWS);
}

/** An order that reached staff. The buyer reads it in their case, and someone else must approve it. Gives its id. */
export async function orderForCustomer(
  store: Store,
  { merchantId, slackId: staffId }: { merchantId: string; slackId: string },
  caseId: string,
  request: ConfirmableRequest,
): Promise<string> {
  const reader = await store.within(
    merchantId,
    async (tx) => (await hasRight(tx, staffId, "read_cases")) && readerOfCase(tx, caseId),
  );
  if (!reader) throw new InputError(triageWords.en.notAllowed, triageWords.zh.notAllowed);
  const priced = await withShopPrices(store, merchantId, { reader, caseId }, request as OrderRequest);
  return store.within(merchantId, (tx) => enter(tx, staffId, reader, caseId, priced));
}

async function enter(tx: Tx, staffId: string, reader: Reader, caseId: string, request: OrderRequest): Promise<string> {
  const plan = await planOrder(tx, { reader, caseId }, request);
  if (plan.outcome !== "ready") throw new InputError(whatIsLacking(plan, "en"), whatIsLacking(plan, "zh"));
  const [unknown] = plan.unknown.map(({ variantId: words }) => ({ code: "unknown_product", words }) as const);
  if (unknown) throw new InputError(buyerWords.en.why(unknown), buyerWords.zh.why(unknown));
  const proposal = await proposeOrder(tx, `staff:${staffId}`, plan, { caseId, requestedAt: tx.now, setBy: staffId });
  await announce(tx, proposal, (language) => {
    const words = buyerWords[language];
    const lines = describeLines(proposal, language).map((line) => `• ${line}`);
    const text = [
      words.enteredByStaff,
      ...lines,
      describeTotal(plan.totalMinor, plan.freight, plan.currency, language),
      words.deliverTo(addressLine(plan.request.address), plan.isNewAddress),
    ];
    return { ...submittedNews(proposal, undefined, language), text: text.join("\n"), holdsAddress: true };
  });
  return proposal.id;
}

function whatIsLacking(plan: OrderPlan, language: Language): string {
  const [words, { lacking }] = [buyerWords[language], orderCardWords[language]];
  if (plan.outcome === "refused") return words.why(plan.refusal);
  if (plan.outcome === "which_address") return words.whichAddress;
  if (plan.outcome === "which_customer") return lacking.customer;
  if (plan.outcome === "turned_off") return lacking.rule;
  if (plan.outcome !== "which_product") return lacking.link;
  const named = plan.matches.slice(0, MATCHES_NAMED).map((each) => `${variantName(each, language)} [${each.id}]`);
  return lacking.sku(plan.words, joinList(named, language));
}
