import { humanButton } from "../../../approvals/buttons.ts";
import { countWords } from "../../../cases/inbox/chatter.ts";
import { saysUrgent } from "../../../cases/inbox/urgency.ts";
import { namesAPerson } from "../../../cases/inbox/whole-message.ts";
import { asksForList, isAboutAnOrder, isAboutOneOrder, procedureOf } from "../../../procedures/built-in.ts";
import { offerWords } from "../../../wording/changes/offers.ts";
import { consentWords } from "../../../wording/consent.ts";
import { offlineWords } from "../../../wording/offline.ts";
import { factsOfKind } from "../../tools/facts.ts";
import type { Prompt } from "../prompt.ts";
import { KEYWORDS_MAX } from "../reading/asks.ts";
import { countsIn } from "../reading/counts.ts";
import { namesOrder, QUESTION, USUALLY } from "../reading/cues.ts";
import { detailOf } from "../reading/details.ts";
import { goodsIn, wordsBesideGoods } from "../reading/goods.ts";
import { pointOf } from "../reading/parts.ts";
import { aboutChange, aboutPhoto } from "./changes.ts";
import { aboutDocuments } from "./documents.ts";
import { inDoubt } from "./doubt.ts";
import { aboutOrdering } from "./ordering.ts";
import { aboutOrders, summary } from "./orders.ts";
import { calling, join, type Part, recite, toStaff } from "./part.ts";
import { quotation, quotePolicy, surePolicy } from "./policy.ts";
import { aboutProducts } from "./products.ts";

const [BEYOND_DOUBT, VERY_SURE, SURE, LIKELY] = [0.85, 0.7, 0.5, 0.4];
const WANTS_NEWS =
  /^(?:please |(?:can|could) you )?(?:(?:tell|notify|ping) me|let (?:me|us) know) (?:when|once) \S+ (?:\S+ )?(?:ships|(?:has|is) (?:shipped|dispatched))(?:,? please)?\W*$|^[^，,。]{0,30}发货[了后时][，,]?请?(?:告诉|通知)我们?(?:一[下声])?[。！]?$/i;
const DISPUTES = /\b(?:why|never)\b|[$¥€£]\d|为什么|为啥|一直没/i;
const NEVER_CAME = /\b(?:never|still (?:nothing|not|haven'?t|no))\b|一直没|还没[收到]/i;
/** Whatever we are asked to do, but to look and tell, wants more than a record. */
const WANTS_A_DEED =
  /\b(?:can|could|would|will) (?:you|u) (?!(?:please |pls |just |also |guys )*(?:check|tell|(?:re)?send|give|confirm|(?:take a )?look|track|find|show|let|share|see|list|pull|remind|provide|quote|get|update (?:me|us))\b)|[帮替]我们?(?:处理|安排|催|办)|你们(?:能不能|能否|可不可以)(?![查看告发给])/i;
const SOON = /\b(?:today|tomorrow)\b|[今明]天/i;
const ON_TIMING = /\/(?:dispatch-time|delivery-time|collection|opening-hours|holidays)$/;

/** No question is dropped: where one of several has no answer, the reply says so. */
export async function answerAll(prompts: Prompt[]): Promise<Part[]> {
  const [{ request, language }] = prompts as [Prompt];
  if (request.isSuggestion) return Promise.all(prompts.map(forStaffToSend));
  const parts = await Promise.all(prompts.map(async (prompt) => withNotices(await answer(prompt), prompt)));
  const firm = parts.filter(({ is }) => is !== "doubt" && is !== "closest");
  if (saysUrgent(request.text)) return [calling("hand_off", { reason: "cannot_help", urgent: true }), ...firm];
  // Half a question often fits a section that the whole does not.
  const doubt = firm.length === 0 && parts.find(({ is }) => is === "doubt");
  if (doubt) return [doubt];
  // Staff read the whole message.
  if (join(firm).calls.some(({ name }) => name === "hand_off")) return firm;
  const cited = (some: Part[]): string[] => join(some).cites.map(({ id }) => id);
  const addsTo = (some: Part[], at: number): boolean => !cited(some).includes(prompts[at]?.sections[0]?.id ?? "");
  const told = parts.filter((part, at) => firm.includes(part) || (part.is === "closest" && addsTo(firm, at)));
  const isOpen = parts.some(({ is }, at) => is === "doubt" && addsTo(told, at));
  return isOpen ? [...told, { text: offlineWords[language].alsoUncovered, buttons: [humanButton(language)] }] : told;
}

async function answer(prompt: Prompt): Promise<Part> {
  const documents = await aboutDocuments(prompt);
  if (documents) return documents;
  const { ask, hints, own, orders, records } = prompt;
  if (orders.length === 1 && WANTS_NEWS.test(ask.written))
    return join([summary(prompt), calling("watch_order", { order_id: orders[0]?.orderId })]);
  const [hasOrder, isQuestion, policy] = [orders.length > 0, ask.isQuestion, quotePolicy(prompt)];
  const isNamed = hints.mentions.length > 0 && (own.length > 0 || (!records.isLinked && namesOrder(ask.written)));
  // Where a section may answer a question, it takes more than a likely reading to pass it by.
  const needed = policy && isQuestion && !isNamed ? VERY_SURE : isQuestion ? SURE : LIKELY;
  if (procedureOf(ask.intent) === "human" && (ask.subjectCertainty >= needed || (hasOrder && isNamed)))
    return aboutPhoto(prompt) ?? (await aboutChange(prompt)) ?? aboutOrdering(prompt) ?? handOff(prompt);
  const products = await aboutProducts(prompt);
  if (products) return join([products, WANTS_A_DEED.test(ask.text) ? toStaff("sales") : {}]);

  // "Where do I mail the cheque?" sounds like a parcel, but for a word that no question on an order has.
  const goods = orders.flatMap(({ items }) => items);
  const isOdd = ask.isTold || wordsBesideGoods(pointOf(ask.text), goods).length > 0;
  const isOddLookUp = isOdd && !ask.isDescribed && isAboutOneOrder(ask.intent) && !ask.intent.startsWith("refund");
  // A list of orders to pick from must not answer a question that only sounds like one on an order.
  const isVague =
    !hasOrder && (isOdd || ask !== hints || countWords(ask.text) > 2 * KEYWORDS_MAX) && !asksForList(ask.intent);
  const least = Math.max(
    needed,
    isOddLookUp || isVague ? (isNamed ? VERY_SURE : BEYOND_DOUBT) : isNamed ? LIKELY : SURE,
  );
  if (isAboutAnOrder(ask.intent) && (ask.subjectCertainty >= least || (isNamed && !hasOrder)))
    return join([await aboutOrders(prompt), leavesMore(prompt) ? toStaff() : {}]);

  const small = ask.certainty >= SURE && !hasOrder ? smallTalk(prompt) : undefined;
  if (small) return small;
  // A rule alone is no answer to a question about their own order, nor is it any to a story.
  const isOnRules = procedureOf(ask.intent) === "policy-question" && ask.subjectCertainty >= VERY_SURE;
  const isAsked = isOnRules || (!ask.isTold && !(hasOrder && isNamed) && ask.intent !== "other/confused");
  return policy && isAsked ? policy : inDoubt(prompt);
}

/** A record says how things stand. It gives no reason, and settles no figure or matter that the buyer brings up. */
function leavesMore({ ask: { intent, text, written, isTold }, orders, hints }: Prompt): boolean {
  // "Don't cancel A, cancel B" asks for more than that nothing be done.
  if (intent === "refund/decline") return hints.mentions.filter(({ looksLikeOrder }) => looksLikeOrder).length > 1;
  if (intent.startsWith("refund")) return intent === "refund-status/status" && NEVER_CAME.test(text);
  if (orders.length === 0 || countWords(text) <= KEYWORDS_MAX) return false;
  if (DISPUTES.test(text) || WANTS_A_DEED.test(text) || detailOf("human/claim", text)) return true;
  const isCounted = countsIn(goodsIn(text, orders[0]?.items ?? []).rest).counts.some((count) => count < 1000);
  return !QUESTION.test(written) && (isTold || isCounted || namesAPerson(text));
}

/** A notice in force, such as a closure, may overrule what is usual and hold up what has not left. */
async function withNotices(part: Part, { ask, records, language }: Prompt): Promise<Part> {
  const cites = part.cites ?? [];
  const states = cites.flatMap(({ kind, dispatch = {} }) => (kind === "orders" ? [] : Object.values(dispatch)));
  const isWaiting = !part.buttons?.length && states.includes("not_dispatched");
  // By itself, a notice answers only a question that is surely about timing, and about these days.
  const isSure = part.is === "doubt" ? ask.certainty >= VERY_SURE && !USUALLY.test(ask.text) : ask.sure;
  const isOnTiming = part.is && ON_TIMING.test(ask.intent) && isSure;
  if (!isWaiting && !isOnTiming && !(cites[0]?.passage && SOON.test(ask.text))) return part;
  const notices = (await records.notices()).filter((notice) => cites.every(({ id }) => id !== notice.id));
  const quoted = notices.map((notice) => quotation(notice, language));
  if (part.is === "doubt" && quoted[0]) return join([{ buttons: [humanButton(language)] }, ...quoted], "\n\n");
  return { ...join([part, ...quoted], "\n\n"), is: part.is };
}

/** Staff have no use for a hand-off or for buttons. In their place stand the order and the policy on the matter. */
async function forStaffToSend(prompt: Prompt): Promise<Part> {
  const part = await answer(prompt);
  const defers = part.lost || part.buttons?.length || part.calls?.some(({ name }) => name !== "propose_refund");
  if (!defers) return withNotices(part, prompt);
  const known = join([summary(prompt), surePolicy(prompt)], "\n\n");
  return known.text ? known : toStaff();
}

/** Staff take it, and meanwhile the customer gets what the record or a section says of it. */
function handOff(prompt: Prompt): Part {
  const { ask, own, language } = prompt;
  const matter = ask.intent === "human/order" ? "sales" : (ask.intent.split("/")[1] ?? "");
  if (matter === "export" || matter === "erase") return calling("request_personal_data", { kind: matter });
  // Staff are told what the trouble is only on a sure reading. Anger reads like a call for a person.
  const isUnasked = matter === "asked" && ask.written !== "" && !namesAPerson(ask.written);
  const reason = (ask.certainty < LIKELY && matter !== "legal") || isUnasked ? "cannot_help" : matter;
  const isOnMoney = matter === "payment" || matter === "finance";
  const invoices = isOnMoney ? recite(factsOfKind(own, "invoice"), language) : undefined;
  const policy =
    (ask.isQuestion || matter === "finance") && !/asked|legal|safety/.test(matter) ? surePolicy(prompt) : undefined;
  return join([invoices, policy, toStaff(reason)], "\n\n");
}

function smallTalk({ ask, language, hints }: Prompt): Part | undefined {
  const words = offlineWords[language];
  const { offered = [], consent, detail } = hints.before ?? {};
  if (consent && ask.intent === "other/yes")
    return join([{ text: words.onlyAPress }, calling("offer_consent_button", { button: consent })]);
  const awaitsPress = detail || (hints.before?.intent === "human/order" && hints.before.isOffered);
  const afterYes = awaitsPress ? offerWords[language].useButtons : words.nothingDone;
  const replies: Record<string, Part | undefined> = {
    "other/greeting": { text: words.greeting },
    "other/thanks": { text: words.welcome },
    "other/yes": offered.length > 1 ? { text: words.whichOne, buttons: offered } : { text: afterYes },
    "other/no": { text: words.nothingDone },
    "other/language": hints.language && { text: consentWords[language].switched },
    "other/forget": calling("offer_consent_button", { button: "forget" }),
    "other/remember": { text: consentWords[language].onlyLanguage },
  };
  return replies[ask.intent];
}
