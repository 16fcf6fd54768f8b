import { assess } from "../actions/refund/assessment.ts";
import { humanButton, withdrawButtons } from "../actions/refund/describe.ts";
import { isOffer } from "../actions/refund/quote.ts";
import { describePlan, type Plan, planRequest } from "../approvals/proposals.ts";
import { type Refund, refundsOfCase, refundsOnOrder } from "../approvals/records.ts";
import { LIVE, UNDECIDED } from "../approvals/tables.ts";
import { handOffLine } from "../cases/desk/hand-off.ts";
import { type Button, plainReply, type Reply, type Source } from "../cases/outbox/notice.ts";
import type { Tx } from "../platform/db/store.ts";
import { findOrder, lockOrder } from "../shop/lookups.ts";
import { numberKey } from "../shop/order-numbers.ts";
import { buttonWords } from "../wording/buttons.ts";
import { consentWords } from "../wording/consent.ts";
import { refundWords } from "../wording/refunds.ts";
import { replyWords } from "../wording/replies.ts";
import { languageAskedIn } from "./offline/cues.ts";
import type { Request } from "./request.ts";
import { type FactOf, factsOfKind, refundsFact } from "./tools/facts.ts";
import type { Ending, Memory, Work } from "./work.ts";

/** An ending, worked through against the records as they stand now. `advance` commits it; `rehearse` only shows it. */
export interface Outcome {
  reply: Reply;
  plans: Plan[];
  /** An undecided proposal on another order, which the customer's correction replaces. */
  superseded?: Refund;
  quotes: FactOf<"quote">[];
  handOff: Ending["handOff"];
  uncovered: boolean;
  memory: Memory;
}

/** With no case, this is a rehearsal and takes no lock. */
export async function workOut(
  tx: Tx,
  request: Request,
  work: Work,
  ending: Ending,
  caseId: string | null,
): Promise<Outcome> {
  const { merchant, language } = request;
  const given: Source[] = work.facts.map(({ id, title, lines, passage }) => ({ id, title, lines, passage }));
  const reply = plainReply(language, {
    text: ending.text ?? "",
    cited: (ending.citedIds ?? []).flatMap((id) => given.find((source) => source.id === id) ?? []),
    buttons: [...(ending.buttons ?? [])],
    personal:
      work.facts.some(({ kind }) => kind !== "passage") ||
      (ending.by !== "application" && ending.by !== "offline" && Boolean(request.memory.heldRecords)),
    answer: {
      assistant: ending.by,
      procedure: work.procedure,
      given,
      lookups: work.lookups.map(({ tool, outcome }) => ({ tool, outcome })),
    },
  });

  let handOff = ending.handOff;
  const plans = await planRefunds(tx, request, ending, caseId);
  for (const plan of plans) {
    const news = describePlan(plan, language, merchant.timeZone);
    reply.text = [reply.text, news.text].filter(Boolean).join("\n\n");
    reply.statusLines.push(...news.statusLines);
    reply.buttons.push(...news.buttons);
    reply.personal = true;
    // The application wrote this part, from the rules behind the quote.
    reply.cited.push(...news.cited.filter(({ id }) => !reply.cited.some((source) => source.id === id)));
    given.push(...news.cited.filter(({ id }) => !given.some((source) => source.id === id)));
    handOff ??= news.handOff && { reason: news.handOff };
  }
  const superseded =
    caseId && ending.refunds?.some(({ replaces }) => replaces) ? await lastUndecided(tx, caseId, plans) : undefined;
  for (const replaced of [superseded, ...plans.map(({ replaces }) => replaces)]) {
    if (replaced)
      reply.statusLines.unshift(
        refundWords[language].status.voided({ order: replaced.orderId, amount: "", items: "" }),
      );
  }

  const quotes = plans.length === 0 && !handOff && work.procedure === "refund" ? factsOfKind(work.facts, "quote") : [];
  if (plans.length === 0 && !handOff) await addRefundStatus(tx, request, work, reply, caseId);

  const uncovered =
    ending.by !== "application" &&
    !handOff &&
    plans.length === 0 &&
    reply.cited.length === 0 &&
    isOpenQuestion(request, work, ending);
  if (uncovered || (ending.buttons?.length && !reply.personal && ending.by !== "application"))
    reply.buttons.push(humanButton(language));
  if (handOff) reply.statusLines.push(handOffLine(merchant, tx.now, handOff.reason, language));
  if (ending.needsLink) {
    reply.text = replyWords[language].unlinked;
    reply.buttons.push({ kind: "enter_code", label: buttonWords[language].enterCode });
  }
  if (handOff?.reason !== "attachment" && request.messages.some(({ files }) => files?.length))
    reply.statusLines.push(replyWords[language].attachmentKept);
  const offeredToRemember = offerToRemember(request, reply) || request.memory.offeredToRemember;
  reply.buttons = reply.buttons.filter(
    (button, position, all) => button.kind !== "human" || all.findIndex(({ kind }) => kind === "human") === position,
  );

  const memory = {
    ...request.memory,
    offeredToRemember,
    heldRecords: reply.personal || request.memory.heldRecords,
    focus: focusAfter(request, work, plans),
  };
  return { reply, plans, superseded, quotes, handOff, uncovered, memory };
}

async function planRefunds(
  tx: Tx,
  { merchant, person, askedAt, trial }: Request,
  { refunds = [] }: Ending,
  caseId: string | null,
): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const { orderId, items } of refunds.toSorted((a, b) => a.orderId.localeCompare(b.orderId))) {
    const order = caseId ? await lockOrder(tx, orderId) : await findOrder(tx, orderId);
    if (order?.customerId !== person.customerId) throw new Error("The order changed hands during the request");
    plans.push(planRequest(merchant, await assess(tx, order, { wanted: items, at: askedAt, trial }), caseId, tx.now));
  }
  return plans;
}

async function lastUndecided(tx: Tx, caseId: string, plans: Plan[]): Promise<Refund | undefined> {
  const [last] = (await refundsOfCase(tx, caseId)).filter(({ status, setBy }) => UNDECIDED.includes(status) && !setBy);
  if (!last || plans.some(({ assessment }) => assessment.order.id === last.orderId)) return undefined;
  await lockOrder(tx, last.orderId);
  return (await refundsOnOrder(tx, last.orderId)).find(
    ({ id, status }) => id === last.id && UNDECIDED.includes(status),
  );
}

/** Whatever a reply says about a refund, the application adds where it truly stands at this moment. */
async function addRefundStatus(
  tx: Tx,
  { language, reading }: Request,
  work: Work,
  reply: Reply,
  caseId: string | null,
): Promise<void> {
  const isAboutRefunds =
    work.procedure === "refund" || work.procedure === "refund-status" || /refund|退款|退钱/i.test(reply.text);
  if (!isAboutRefunds && !reply.cited.some(({ id }) => /^(?:quote|refunds):/.test(id))) return;
  for (const { orderId, lines } of factsOfKind(work.facts, "refunds")) {
    const [order, refunds = []] = orderId
      ? await Promise.all([findOrder(tx, orderId), refundsOnOrder(tx, orderId)])
      : [];
    const live = refunds.find(({ status }) => LIVE.includes(status));
    const quote = factsOfKind(work.facts, "quote").find(
      (fact) =>
        fact.orderId === orderId && (work.procedure === "refund" || reply.cited.some(({ id }) => id === fact.id)),
    );
    reply.statusLines.push(...(order ? refundsFact({ order, refunds }, language).lines : lines));
    if (live) reply.buttons.push(...(live.caseId === caseId ? withdrawButtons(live, language) : []));
    else if (quote && reading.intent !== "refund/decline") reply.buttons.push(buttonFor(quote, work, language));
  }
  if (reading.intent === "refund/decline" && reply.buttons.some(({ kind }) => kind === "withdraw"))
    reply.statusLines.push(replyWords[language].pressToWithdraw);
}

function buttonFor({ orderId, record }: FactOf<"quote">, work: Work, language: Request["language"]): Button {
  if (!isOffer(record.result)) return humanButton(language);
  const label = buttonWords[language].requestRefund;
  return {
    kind: "request_refund",
    orderId,
    items: record.inputs.wanted,
    label: factsOfKind(work.facts, "quote").length > 1 ? `${label} (${orderId})` : label,
  };
}

/** A question that was answered from no source, as against a greeting or a question asked back. */
function isOpenQuestion({ reading }: Request, work: Work, ending: Ending): boolean {
  if (
    ending.buttons?.length ||
    ending.needsLink ||
    work.facts.some(({ kind }) => kind === "missing" || kind === "order")
  )
    return false;
  return !(reading.sure && ["other/greeting", "other/remember", "refund/decline"].includes(reading.intent));
}

/** Once in a case, and only when the person has just asked for a language that is not already saved. */
function offerToRemember({ text, language, savedLanguage, memory }: Request, reply: Reply): boolean {
  if (memory.offeredToRemember || languageAskedIn(text) !== language || savedLanguage === language) return false;
  const wording = consentWords[language].offer;
  reply.statusLines.push(wording);
  reply.buttons.push({ kind: "remember", label: buttonWords[language].remember, language, wording });
  return true;
}

function focusAfter({ reading, memory }: Request, work: Work, plans: Plan[]): Memory["focus"] {
  const orderIds =
    plans.length > 0
      ? plans.map(({ assessment }) => assessment.order.id)
      : factsOfKind(work.facts, "order").map(({ orderId }) => orderId);
  if (orderIds.length === 0 && (work.procedure === "other" || work.procedure === "policy-question"))
    return memory.focus && { ...memory.focus, wantsRefund: false };
  const mentions = orderIds.map((written) => ({ written, key: numberKey(written), looksLikeOrder: true }));
  return plans.length > 0
    ? { intent: "refund/request", wantsRefund: true, mentions }
    : { intent: reading.intent, wantsRefund: reading.wantsRefund, mentions };
}
