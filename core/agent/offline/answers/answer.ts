import { humanButton } from "../../../approvals/buttons.ts";
import { countWords } from "../../../cases/inbox/chatter.ts";
import { saysUrgent } from "../../../cases/inbox/urgency.ts";
import { namesAPerson } from "../../../cases/inbox/whole-message.ts";
import { isAboutAnOrder, isAboutOneOrder, procedureOf } from "../../../procedures/built-in.ts";
import { offerWords } from "../../../wording/changes/offers.ts";
import { consentWords } from "../../../wording/consent.ts";
import { offlineWords } from "../../../wording/offline.ts";
import type { Prompt } from "../prompt.ts";
import { KEYWORDS_MAX } from "../reading/asks.ts";
import { countsIn } from "../reading/counts.ts";
import { isGeneralQuestion, QUESTION } from "../reading/cues.ts";
import { goodsIn, wordsBesideGoods } from "../reading/goods.ts";
import { pointOf } from "../reading/parts.ts";
import { aboutChange, aboutPhoto, aboutProducts } from "./changes.ts";
import { aboutDocuments } from "./documents.ts";
import { inDoubt } from "./doubt.ts";
import { aboutOrdering } from "./ordering.ts";
import { aboutOrders, summary } from "./orders.ts";
import { calling, join, type Part } from "./part.ts";
import { quotation, quotePolicy, sectionButtons } from "./policy.ts";

const [BEYOND_DOUBT, VERY_SURE, SURE, LIKELY] = [0.85, 0.7, 0.5, 0.4];
const NOTICE_FIT_MIN = 0.12;
const WANTS_NEWS =
  /^(?:please |(?:can|could) you )?(?:(?:tell|notify|ping) me|let (?:me|us) know) (?:when|once) \S+ (?:\S+ )?(?:ships|(?:has|is) (?:shipped|dispatched))(?:,? please)?\W*$|^[^，,。]{0,30}发货[了后时][，,]?请?(?:告诉|通知)我们?(?:一[下声])?[。！]?$/i;
const DISPUTES = /\bwhy\b|[$¥€£]\d|为什么|为啥/i;
const ON_TIMING = /\/(?:dispatch-time|delivery-time|collection|opening-hours|holidays)$/;

/** No question is dropped. Half an answer from policy would pass for the whole, so its sections become buttons. */
export async function answerAll(prompts: Prompt[]): Promise<Part[]> {
  const [{ request, language }] = prompts as [Prompt];
  if (request.isSuggestion) return Promise.all(prompts.map(forStaffToSend));
  const parts = await Promise.all(prompts.map(async (prompt) => withNotices(await answer(prompt), prompt)));
  const sure = parts.filter(({ is }) => is !== "doubt");
  if (saysUrgent(request.text)) return [calling("hand_off", { reason: "cannot_help", urgent: true }), ...sure];
  if (parts.length === 1) return parts;

  const quoted = sure.flatMap(({ cites = [] }) => cites.map(({ id }) => id));
  const open = prompts.filter(
    ({ sections }, at) => parts[at]?.is === "doubt" && !quoted.includes(sections[0]?.id ?? ""),
  );
  // Staff read the whole message.
  if (open.length === 0 || join(sure).calls.some(({ name }) => name === "hand_off")) return sure;
  const deferred = prompts.filter((prompt, at) => open.includes(prompt) || parts[at]?.is === "quotation");
  const choices = deferred.map((prompt, at) => sectionButtons(prompt, String(at)).slice(0, 2));
  const buttons = [...new Map(choices.flat().map((button) => [button.label, button])).values()];
  const answered = parts.filter(({ is }) => !is);
  if (buttons.length + answered.length === 0) return parts.slice(0, 1);
  const words = offlineWords[language];
  const asking = buttons.length > 0 && (deferred.length > 1 ? words.severalQuestions : words.otherQuestion);
  const lacking = choices.some(({ length }) => length === 0) && words.alsoUncovered;
  const text = [asking, lacking].filter(Boolean).join("\n");
  return [...answered, { text, buttons: [...buttons, humanButton(language)] }];
}

async function answer(prompt: Prompt): Promise<Part> {
  const documents = await aboutDocuments(prompt);
  if (documents) return documents;
  const { ask, hints, own, orders, sections } = prompt;
  if (orders.length === 1 && WANTS_NEWS.test(ask.written))
    return join([summary(prompt), calling("watch_order", { order_id: orders[0]?.orderId })]);
  const [hasOrder, isQuestion, policy] = [orders.length > 0, QUESTION.test(ask.written), quotePolicy(prompt)];
  const isDescribed = ask.isDescribed && isQuestion;
  const isVerySure = ask.subjectCertainty >= VERY_SURE;
  // A section may answer a question. It settles no complaint.
  const isForStaff = isQuestion ? isVerySure || (ask.sure && !policy) : ask.subjectCertainty >= LIKELY;
  // Goods that they once ordered do not make a question on them a complaint.
  if (procedureOf(ask.intent) === "human" && (isForStaff || (hasOrder && !isDescribed)))
    return aboutPhoto(prompt) ?? (await aboutChange(prompt)) ?? aboutOrdering(prompt) ?? handOff(prompt, policy);
  const products = await aboutProducts(prompt);
  if (products) return products;

  const cannotLook = !prompt.records.isLinked && ask.orders.some(({ looksLikeOrder }) => looksLikeOrder);
  const isNamed = (own.length > 0 || cannotLook) && hints.mentions.length > 0;
  // To answer about an order that nobody named, or past a section that fits, takes more than a likely reading.
  const isSure =
    (hasOrder && (!isDescribed || isGeneralQuestion(ask.written))) || (sections[0]?.fit ?? 0) >= LIKELY
      ? isVerySure
      : ask.sure;
  // "Where do I mail the cheque?" sounds like a parcel, but for a word that no question on an order has.
  const goods = orders.flatMap(({ items }) => items);
  const isOdd = ask.isTold || wordsBesideGoods(pointOf(ask.text), goods).length > 0;
  const isRefund = procedureOf(ask.intent) === "refund";
  const isFirm = isRefund ? ask.certainty >= SURE : ask.subjectCertainty >= (isNamed ? VERY_SURE : BEYOND_DOUBT);
  const isDoubtful = isOdd && !isFirm && !isDescribed && isAboutOneOrder(ask.intent) && (hasOrder || !isNamed);
  if (isAboutAnOrder(ask.intent) && !isDoubtful && (isNamed ? ask.sure || !hasOrder : isSure))
    return leavesMore(prompt)
      ? join([await aboutOrders(prompt), calling("hand_off", { reason: "cannot_help" })])
      : aboutOrders(prompt);

  const small = ask.certainty >= 0.5 && !hasOrder ? smallTalk(prompt) : undefined;
  if (small) return small;
  // A rule is no answer to a question about their own order.
  const isOnRules = hasOrder ? procedureOf(ask.intent) === "policy-question" && isVerySure : true;
  return policy && isOnRules && (ask.intent !== "other/confused" || ask.certainty < SURE) ? policy : inDoubt(prompt);
}

/** A record says how things stand. It gives no reason, and settles no figure or matter that the buyer brings up. */
function leavesMore({ ask: { intent, text, written, isTold }, orders }: Prompt): boolean {
  if (orders.length === 0 || intent.startsWith("refund") || countWords(text) <= KEYWORDS_MAX) return false;
  if (DISPUTES.test(text)) return true;
  const isCounted = countsIn(goodsIn(text, orders[0]?.items ?? []).rest).counts.some((count) => count < 1000);
  return !QUESTION.test(written) && (isTold || isCounted || namesAPerson(text));
}

/** A notice in force, such as a closure, may overrule what is usual and hold up what has not left. */
async function withNotices(part: Part, { ask, records, language, sections, own }: Prompt): Promise<Part> {
  if (part.is === "doubt" && own.length === 0 && ON_TIMING.test(ask.intent)) {
    const found = sections.filter(({ fit }) => fit >= NOTICE_FIT_MIN).map(({ id }) => id);
    const notice = (await records.notices()).find(({ id }) => found.includes(id));
    return notice ? quotation(notice, language) : part;
  }
  const cites = part.cites ?? [];
  const states = cites.flatMap(({ kind, dispatch = {} }) => (kind === "orders" ? [] : Object.values(dispatch)));
  const isWaiting = !part.buttons?.length && states.includes("not_dispatched");
  if (!isWaiting && !(part.is === "quotation" && ON_TIMING.test(ask.intent))) return part;
  const notices = (await records.notices()).filter((notice) => cites.every(({ id }) => id !== notice.id));
  return { ...join([part, ...notices.map((notice) => quotation(notice, language))], "\n\n"), is: part.is };
}

/** Staff have no use for a hand-off or for buttons. In their place stand the order and the policy on the matter. */
async function forStaffToSend(prompt: Prompt): Promise<Part> {
  const part = await answer(prompt);
  const defers = part.lost || part.buttons?.length || part.calls?.some(({ name }) => name !== "propose_refund");
  if (!defers) return withNotices(part, prompt);
  const known = join([summary(prompt), quotePolicy(prompt)], "\n\n");
  return known.text ? known : calling("hand_off", { reason: "cannot_help" });
}

function handOff({ ask }: Prompt, policy: Part | undefined): Part {
  const [, matter] = ask.intent.split("/");
  if (matter === "export" || matter === "erase") return calling("request_personal_data", { kind: matter });
  // To say what the trouble is takes a sure reading.
  const isVague = ["claim", "payment", "change"].includes(matter ?? "") && ask.certainty < 0.5;
  // Anger reads like a call for a person. A press has no words.
  const isUnasked = matter === "asked" && ask.written !== "" && !namesAPerson(ask.written);
  return join([
    matter === "sales" || matter === "finance" ? policy : undefined,
    calling("hand_off", { reason: isVague || isUnasked ? "cannot_help" : matter }),
  ]);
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
