import { humanButton } from "../../approvals/buttons.ts";
import { receiptOf, taskOf } from "../../approvals/records.ts";
import type { Source } from "../../cases/outbox/notice.ts";
import type { CitedRule } from "../../policies/revisions/document.ts";
import { describeItems } from "../../shop/describe-items.ts";
import { dealingOf } from "../../shop/ledger/entries.ts";
import { standingItems } from "../../shop/ledger/standing.ts";
import { itemName } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { joinList, joinSentences, type Language, present } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { type ChangeRefusal, refusalWords } from "../../wording/changes/refusals.ts";
import { changeWords } from "../../wording/changes/requests.ts";
import { creditWords } from "../../wording/credits.ts";
import { creditMade } from "../giving.ts";
import { sourcesFor, type Told, withNextSteps } from "../news.ts";
import { statusLine } from "../refund/describe.ts";
import { goodsIn } from "./kind-of-change.ts";
import { kindOfChange } from "./list.ts";
import { type Effect, isEffect } from "./planning/plan.ts";
import type { ActionQuote } from "./quote.ts";
import type { Change } from "./records.ts";
import { type ActionRequest, type RequestKind, ruleOf } from "./request.ts";

/** For the customer. A quote that can be confirmed comes with no buttons: the caller adds the one that confirms it. */
export function describeActionQuote(quote: ActionQuote, language: Language): Told {
  const { order, request, result, standing, replaces } = quote;
  const words = changeWords[language];
  const told = { cited: sourcesBehind(quote, language), statusLines: [], buttons: [] };
  if (standing)
    return { ...told, cited: [], text: words.alreadyOpen, statusLines: [changeStatusLine(order, standing, language)] };
  if (isEffect(result)) {
    const lines = [
      words.offer(
        request.kind === "claim_refund" && result.refundMinor === 0 ? "claim_credit" : request.kind,
        order.id,
      ),
      ...particulars(request, result, order.currency, language).map((line) => `• ${line}`),
      ...moneyLines(request.kind, result, order.currency, language),
      ...(result.outcome === "awaiting_return" ? [words.returnFirst] : []),
      ...(replaces ? [words.replacesEarlier] : []),
    ];
    return { ...told, text: lines.join("\n") };
  }
  const { refused, review, reviews, why } = refusalWords[language];
  const what = words.named(request.kind, order.id);
  if (result.outcome === "refused") {
    const item = "itemId" in result.refusal ? describeItems(order, [{ itemId: result.refusal.itemId }], language) : "";
    return { ...told, text: refused(what, why(result.refusal, item)), buttons: [humanButton(language)] };
  }
  const whileOff = "fault" in request ? "claim" : "change";
  const handOff = result.review === "turned_off" ? whileOff : "action_review";
  return { ...told, text: review(what, reviews[result.review]), handOff };
}

/** For a request that the customer has not just been read back. */
export function describeSubmitted(quote: ActionQuote, proposal: Change, language: Language): Told {
  const told = describeActionQuote({ ...quote, replaces: undefined }, language);
  const statusLines = [changeStatusLine(quote.order, proposal, language)];
  return withNextSteps({ ...told, statusLines }, proposal, quote.revision, language, quote.merchant.timeZone);
}

export function particulars(request: ActionRequest, effect: Effect, currency: string, language: Language): string[] {
  return kindOfChange(request.kind).particulars(request, effect, currency, language);
}

function moneyLines(kind: RequestKind, effect: Effect, currency: string, language: Language): string[] {
  const { money } = changeWords[language];
  const { billed, comesOff } = creditWords[language];
  const { owedMinor, creditMinor, refundMinor, isBilled } = effect;
  const lines = present([
    owedMinor && (isBilled ? billed : money.owed)(formatMoney(owedMinor, currency)),
    creditMinor && comesOff(formatMoney(creditMinor, currency)),
    refundMinor && money[kind === "claim_refund" ? "refund" : "difference"](formatMoney(refundMinor, currency)),
  ]);
  return lines.length === 0 && effect.units.length > 0 ? [money.free] : lines;
}

/** The refusals that a rule makes, unlike those that only say what the order or the catalogue holds. */
const BY_RULE: ChangeRefusal["code"][] = ["dispatched", "not_delivered", "window_closed", "other_product", "sold_out"];

function sourcesBehind({ merchant, revision, request, result }: ActionQuote, language: Language): Source[] {
  const own = ruleOf(request.kind);
  const code = result.outcome === "refused" ? result.refusal.code : undefined;
  const rules: (CitedRule | false)[] = [
    (isEffect(result) || (!!code && BY_RULE.includes(code))) && own,
    code === "excluded" && "exclusions",
    code === "window_closed" && own === "exchange" && "window",
    result.outcome === "awaiting_return" && "return",
  ];
  const cited = rules.filter((rule) => rule !== false);
  return sourcesFor(revision, cited, language, merchant.timeZone);
}

/** The only sentence that states where a change stands. It can say "done" only from a receipt, and holds no address. */
export function changeStatusLine(order: Order, change: Change, language: Language): string {
  if (change.actionKind === "refund") return statusLine(order, change, language);
  const words = changeWords[language];
  const { units, owedMinor, refundMinor, isBilled } = change.facts.effect;
  const isItemChange = change.terms.asked === "item_change";
  const goods = units.map((each) =>
    each.to || isItemChange
      ? words.swap(goodsIn(each, language), each.to?.name[language] ?? null, "")
      : goodsIn(each, language),
  );
  const what = words.named(change.terms.asked, change.orderId, joinList(goods, language));
  const task = taskOf(change);
  const amount = formatMoney(task === "credit" ? change.creditMinor : owedMinor + refundMinor, change.currency);
  const status = change.status === "paid" ? "paying" : change.status;
  if (status !== "approved" && status !== "paying" && status !== "failed") return words.status[status](what);

  const receipt = change.status === "paid" && receiptOf(change);
  const payment = dealingOf(order, change.id)?.done.collect?.reference;
  const remaining = standingItems(order).map((item) => `${itemName(item, language)} × ${item.quantity}`);
  const sentences = [
    receipt
      ? words.done(what, refundMinor > 0 ? amount : null, receipt.id, receipt.simulated)
      : words[status === "failed" ? "failed" : "underWay"][task](what, amount),
    creditMade(order, change, language),
    payment && (status === "failed" ? words.paidInVain(amount) : words.collected(amount, payment)),
    receipt && isBilled && creditWords[language].billed(amount),
    receipt && isItemChange && units.some(({ to }) => !to) && words.remains(joinList(remaining, language)),
  ];
  return joinSentences(present(sentences), language);
}
