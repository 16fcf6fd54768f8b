import { humanButton } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import type { Button } from "../../cases/outbox/notice.ts";
import { mayRead } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import { findOrder, lockOrder } from "../../shop/lookups.ts";
import { formatMoney } from "../../values/money.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import type { ChangeRefusal } from "../../wording/changes/refusals.ts";
import { changeWords } from "../../wording/changes/requests.ts";
import { replyWords } from "../../wording/replies.ts";
import type { Asker, Quoted } from "../kind.ts";
import { withNextSteps } from "../news.ts";
import { changeStatusLine, describeActionQuote } from "./describe.ts";
import { formFor } from "./forms.ts";
import { isEffect } from "./planning/plan.ts";
import { type ActionQuote, quoteAction } from "./quote.ts";
import { type ActionRequest, actionKindOf, isBlank } from "./request.ts";
import { proposeChange } from "./submit.ts";

/** Refusals that lie in the details, which other details would cure. */
const OF_DETAILS: ChangeRefusal["code"][] = [
  ...(["incomplete_address", "overlong_address", "same_address", "bad_title", "bad_tax_number", "same_title"] as const),
  ...(["no_items", "unknown_item", "too_many", "unknown_variant", "same_variant", "other_product"] as const),
  "sold_out",
];

export async function quoteChange(tx: Tx, asker: Asker, request: ActionRequest, locks: boolean): Promise<Quoted> {
  const { language } = asker;
  const order = await (locks ? lockOrder : findOrder)(tx, request.orderId);
  // A second try would only read the same press again, so this is an answer and no error.
  if (!order?.customerId || !(await mayRead(tx, asker.reader, order)))
    return { tell: async () => ({ stage: "hidden", news: { text: replyWords[language].accessChanged } }) };
  const { customerId } = order;
  const quoted = await quoteAction(tx, order, request, { ...asker, at: asker.askedAt });
  const { result, standing, token } = quoted;
  const holdsAddress = request.kind === "address_change";
  const tell: Quoted["tell"] = async () => {
    const { stage, news } = await offerOf(tx, asker, quoted);
    return { stage, news: { ...news, holdsAddress: holdsAddress && stage !== "asked" } };
  };
  if (standing || !isEffect(result)) return { tell };

  const status = result.outcome === "awaiting_return" ? "waiting_return" : "pending";
  const submit = async (caseId: string | null): Promise<News> => {
    const words = changeWords[language];
    const statusLines = [words.status[status](words.named(request.kind, order.id))];
    if (!caseId) return { ...describeActionQuote(quoted, language), statusLines, holdsAddress };
    const proposal = await proposeChange(tx, "agent", quoted, result, { customerId, caseId });
    // Whoever has just confirmed the details is not read them again.
    const told = { text: "", cited: [], buttons: [], statusLines: [changeStatusLine(order, proposal, language)] };
    return withNextSteps(told, proposal, quoted.revision, language, quoted.merchant.timeZone);
  };
  return {
    tell,
    offer: { token, submit, action: { actionKind: actionKindOf(request.kind), orderId: order.id, status } },
  };
}

async function offerOf(tx: Tx, asker: Asker, quoted: ActionQuote): ReturnType<Quoted["tell"]> {
  const { language, hasPhoto } = asker;
  const { request, order, result, standing, token } = quoted;
  const words = offerWords[language];
  const news = describeActionQuote(quoted, language);
  if (standing) return { stage: "not_offered", news };
  const form = (label: string): Button => ({ kind: "form", request, label });
  const refund = await refundInstead(tx, asker, quoted);
  const text = [news.text, refund?.text].filter(Boolean).join("\n");
  const askForPhoto = "fault" in request && request.fault !== "missing" && !hasPhoto ? [words.sendPhoto] : [];

  if (isEffect(result)) {
    const confirm: Button = {
      kind: "confirm",
      request,
      token,
      label: refund ? words.confirmReplacement : words.confirm,
    };
    const buttons = [confirm, ...(refund?.buttons ?? []), form(words.edit)];
    return { stage: "offered", news: { ...news, text, statusLines: [...askForPhoto, words.pressToConfirm], buttons } };
  }
  if (result.outcome !== "refused" || !OF_DETAILS.includes(result.refusal.code)) return { stage: "not_offered", news };

  const hasChoices = (await formFor(tx, order, request, language)).fields.length > 0;
  if (!isBlank(request)) {
    const buttons = [...(refund?.buttons ?? []), ...(hasChoices ? [form(words.edit)] : []), humanButton(language)];
    return { stage: "asked", news: { ...news, text, buttons } };
  }
  if (!hasChoices) return { stage: "not_offered", news: { handOff: "change" } };
  const buttons = [form(words.openForm[request.kind]), humanButton(language)];
  return { stage: "asked", news: { text: words.invite[request.kind](order.id), statusLines: askForPhoto, buttons } };
}

/** A claim may be settled in money too, and must be when the goods have sold out. */
async function refundInstead(tx: Tx, asker: Asker, { request, order }: ActionQuote): Promise<News | undefined> {
  if (request.kind !== "replacement" || asker.withoutRefundButton || isBlank(request)) return undefined;
  const inMoney = { ...request, kind: "claim_refund" as const };
  const { result, token, standing } = await quoteAction(tx, order, inMoney, { ...asker, at: asker.askedAt });
  if (standing || !isEffect(result)) return undefined;
  const words = offerWords[asker.language];
  const amount = formatMoney(result.refundMinor + (result.creditMinor ?? 0), order.currency);
  const isCredit = result.refundMinor === 0;
  const label = words.refundInstead(amount, isCredit);
  return { text: words.orRefund(amount, isCredit), buttons: [{ kind: "confirm", request: inMoney, token, label }] };
}
