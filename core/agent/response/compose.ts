import type { Arranged } from "../../actions/kind.ts";
import type { Refund } from "../../actions/refund/records.ts";
import { describePlan, type Plan } from "../../actions/refund/request.ts";
import { arrangeRequests, requestsLike } from "../../actions/requests.ts";
import { humanButton } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { handOffLine } from "../../cases/desk/hand-off.ts";
import { plainReply, type RecordsShown, type Reply, type Source } from "../../cases/outbox/notice.ts";
import { asksSomething } from "../../cases/outbox/open-question.ts";
import { companyOfCustomer } from "../../customers/companies/lookups.ts";
import type { Tx } from "../../platform/db/store.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import { refundWords } from "../../wording/refunds.ts";
import { replyWords } from "../../wording/replies.ts";
import { type Draft, isByModel } from "../draft.ts";
import { factsSpokenOf } from "../matter.ts";
import type { Memory } from "../memory.ts";
import { focusAfter } from "../offline/assistant.ts";
import type { Progress } from "../progress.ts";
import { askingFor, type Request } from "../request/request.ts";
import { unreadFiles } from "../sent-files.ts";
import { type Fact, type FactOf, factsOfKind, orderIdsIn } from "../tools/facts.ts";
import { aboutUnread, attachFiles } from "./attachments.ts";
import { offerConsent } from "./consent-offers.ts";
import { addRecordAge } from "./record-age.ts";
import { describeOffer, lastUndecided, planRefunds } from "./refund-plans.ts";
import { addRefundStatus, quotesShown } from "./refund-status.ts";
import { addChangeStatus } from "./request-status.ts";
import { startWatches } from "./watches.ts";

/** A draft, worked through against the records as they stand now. `advance` commits it; `rehearse` only shows it. */
export interface Response {
  reply: Reply;
  /** All that was read to write it, which the person must still be allowed to see. */
  shows: RecordsShown;
  plans: Plan[];
  changes: Arranged[];
  /** An undecided proposal on another order, which the customer's correction replaces. */
  superseded?: Refund;
  quotes: FactOf<"quote">[];
  handOff: Draft["handOff"];
  uncovered: boolean;
  memory: Memory;
}

const IN_HAND_MAX = 3;
const CITED_MAX = 6;
const IMPERSONAL: Fact["kind"][] = ["passage", "calculation", "product"];

/** With no case, this is a rehearsal and takes no lock. */
export async function composeResponse(
  tx: Tx,
  asked: Request,
  progress: Progress,
  draft: Draft,
  caseId: string | null,
): Promise<Response> {
  const request = askingFor(asked, progress.language);
  const { merchant, language } = request;
  const given: Source[] = progress.facts.map(({ id, title, lines, passage }) => ({ id, title, lines, passage }));
  const reply = plainReply(language, {
    text: draft.text ?? "",
    cited: (draft.citedIds ?? []).flatMap((id) => given.find((source) => source.id === id) ?? []),
    buttons: [...(draft.buttons ?? [])],
    personal:
      progress.facts.some((fact) => !IMPERSONAL.includes(fact.kind) || "pricedFor" in fact) ||
      (isByModel(draft) && Boolean(request.memory.heldRecords)),
    answer: {
      assistant: draft.by,
      procedure: progress.procedure,
      following: draft.following,
      given,
      lookups: progress.lookups.map(({ tool, outcome }) => ({ tool, outcome })),
    },
  });

  let handOff = draft.handOff;
  if (draft.isSilent) {
    const shows = { customerId: request.person.customerId, orderIds: [] };
    return { reply, shows, plans: [], changes: [], quotes: [], handOff, uncovered: false, memory: request.memory };
  }
  const { requested: plans, offered } = await planRefunds(tx, request, draft, caseId);
  const planned = [...plans, ...offered];
  const sentFiles = request.messages.some(({ files }) => files?.length) || request.memory.sentFiles;
  const { confirmed, withoutRefundButton } = draft;
  const asker = { ...request, reader: request.person, caseId, hasPhoto: sentFiles, withoutRefundButton };
  const wishes = confirmed ? [confirmed.request] : (draft.changes ?? []);
  const changes = await arrangeRequests(tx, asker, wishes, confirmed?.token);
  const allNews: News[] = [
    ...plans.map((plan) => describePlan(plan, language, merchant.timeZone)),
    ...offered.map((plan) => describeOffer(plan, request)),
    ...changes.map(({ news }) => news),
    ...(await startWatches(tx, draft.watches ?? [], language, caseId)),
  ];
  for (const { text, statusLines = [], buttons = [], cited = [], handOff: reason } of allNews) {
    reply.text = [reply.text, text].filter(Boolean).join("\n\n");
    reply.statusLines.push(...statusLines.filter((line) => !reply.statusLines.includes(line)));
    reply.buttons.push(...buttons);
    reply.personal = true;
    // The application wrote this part, from the rules behind the quote.
    reply.cited.push(...cited.filter(({ id }) => !reply.cited.some((source) => source.id === id)));
    given.push(...cited.filter(({ id }) => !given.some((source) => source.id === id)));
    handOff ??= reason && { reason };
  }
  const superseded =
    caseId && draft.refunds?.some(({ replaces, unconfirmed }) => replaces && !unconfirmed)
      ? await lastUndecided(tx, caseId, plans)
      : undefined;
  for (const replaced of [superseded, ...plans.map(({ replaces }) => replaces)]) {
    if (replaced)
      reply.statusLines.unshift(
        refundWords[language].status.voided({ order: replaced.orderId, amount: "", items: "" }),
      );
  }

  const attached = await attachFiles(tx, request, draft.files ?? [], reply, caseId);
  handOff ??= attached.handOff;

  const isOnlyTalk = allNews.length === 0 && !handOff;
  const spokenOf = isByModel(draft) ? { ...progress, facts: factsSpokenOf(draft, request, progress.facts) } : progress;
  const quotes = isOnlyTalk && progress.procedure === "refund" ? quotesShown(spokenOf, reply) : [];
  if (isOnlyTalk) await addRefundStatus(tx, request, spokenOf, draft, reply, caseId);
  if (isOnlyTalk) await addChangeStatus(tx, request, spokenOf.facts, reply, caseId);

  // A file that nobody has read must reach somebody: with a request's card, with a claim, or by itself.
  const reachesNobody = plans.every(({ proposal }) => !proposal) && changes.length === 0 && !request.memory.claiming;
  if (reachesNobody && unreadFiles(request, progress).length > 0) handOff ??= { reason: "attachment" };

  const uncovered = isOnlyTalk && reply.cited.length === 0 && Boolean(draft.isUnanswered);
  const asksOpenly = draft.buttons?.some(({ kind }) => kind === "answer" || !reply.personal);
  if (uncovered || (draft.refuses && !handOff) || (asksOpenly && draft.by !== "application"))
    reply.buttons.push(humanButton(language));
  const hasSpoken = isByModel(draft) && Boolean(draft.text);
  if (handOff) reply.statusLines.push(await handOffLine(tx, caseId, handOff, language, hasSpoken));
  if (draft.needsLink) {
    reply.text = [reply.text, replyWords[language].unlinked].filter(Boolean).join("\n\n");
    reply.buttons.push({ kind: "enter_code", label: buttonWords[language].enterCode });
  }
  const isClaim = changes.some(
    ({ request, stage }) => "fault" in request && stage !== "not_offered" && stage !== "hidden",
  );
  const claiming = isClaim || request.memory.claiming;
  const saysUnread = (handOff?.reason === "attachment" && !hasSpoken) || reply.text === offerWords[language].photoKept;
  reply.statusLines.push(...aboutUnread(request, progress, isClaim, saysUnread));
  const readsBack = changes.some(({ news }) => news.holdsAddress);
  if (readsBack || factsOfKind(progress.facts, "address").length > 0) reply.holdsAddress = true;
  const offer = offerConsent(request, progress, draft, reply);
  if (draft.withoutRefundButton)
    reply.buttons = reply.buttons.map((button) => (button.kind === "request_refund" ? humanButton(language) : button));
  reply.buttons = reply.buttons.filter(
    (button, position, all) => button.kind !== "human" || all.findIndex(({ kind }) => kind === "human") === position,
  );

  const actedOn = [
    ...attached.orderIds,
    ...(draft.watches ?? []),
    ...planned.map(({ assessment }) => assessment.order.id),
    ...changes.flatMap(({ request, stage }) => (stage === "hidden" ? [] : (request.orderId ?? []))),
  ];
  const discussed = [...new Set([...actedOn, ...orderIdsIn(spokenOf.facts.filter(({ kind }) => kind !== "orders"))])];
  const sections = reply.cited.flatMap(({ passage }) => (passage ? `${passage.policy}#${passage.section}` : []));
  const memory = {
    ...request.memory,
    inHand: discussed.length > 0 ? discussed.slice(0, IN_HAND_MAX) : request.memory.inHand,
    cited: [...new Set([...sections, ...(request.memory.cited ?? [])])].slice(0, CITED_MAX),
    ...offer,
    following: !handOff && asksSomething(reply) ? progress.following : undefined,
    heldRecords: reply.personal || request.memory.heldRecords,
    focus: focusAfter(request, draft.hints, progress, draft, { requested: plans, offered }, reply, changes),
    claiming,
    sentFiles,
  };
  const signOff = language === "zh" ? merchant.settings.signOffZh : merchant.settings.signOffEn;
  if (signOff) reply.signOff = signOff;
  if (reply.personal) await addRecordAge(tx, request, [...new Set([...actedOn, ...orderIdsIn(spokenOf.facts)])], reply);
  const { customerId, sharedCompanyId } = request.person;
  const isPriced = changes.some(({ request }) => requestsLike(request).showsPrices);
  const pricesOf = isPriced
    ? (await companyOfCustomer(tx, customerId))?.id
    : factsOfKind(progress.facts, "product").find(({ pricedFor }) => pricedFor?.companyId)?.pricedFor?.companyId;
  const shows = {
    customerId,
    sharedCompanyId,
    pricesOf,
    orderIds: [...new Set([...actedOn, ...orderIdsIn(progress.facts)])],
  };
  if (reply.personal) reply.shows = shows;
  return { reply, shows, plans, changes, superseded, quotes, handOff, uncovered, memory };
}
