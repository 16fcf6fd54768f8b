import type { Arranged } from "../../actions/kind.ts";
import { describePlanned, type Planned, planRefunds } from "../../actions/refund/arrange.ts";
import { arrangeRequests, requestsLike } from "../../actions/requests.ts";
import { humanButton } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import { handOffLine } from "../../cases/desk/hand-off.ts";
import { startWatches } from "../../cases/news/orders.ts";
import { plainReply, type RecordsShown, type Reply, type Source } from "../../cases/outbox/notice.ts";
import { asksSomething } from "../../cases/outbox/open-question.ts";
import { recordAgeLines } from "../../connectors/order-shop.ts";
import { companyOfCustomer } from "../../customers/companies/lookups.ts";
import { filesToSend } from "../../files/sending.ts";
import type { Tx } from "../../platform/db/store.ts";
import { distinct } from "../../values/groups.ts";
import { present } from "../../values/language.ts";
import { buttonWords } from "../../wording/buttons.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import { replyWords } from "../../wording/replies.ts";
import { type Draft, isByModel } from "../draft.ts";
import { factsSpokenOf } from "../matter.ts";
import type { Memory } from "../memory.ts";
import { focusAfter } from "../offline/assistant.ts";
import type { Progress } from "../progress.ts";
import { askingFor, type Request } from "../request/request.ts";
import { aboutUnread, filesIn, unreadFiles } from "../sent-files.ts";
import { type Fact, type FactOf, factsOfKind, orderIdsIn } from "../tools/facts.ts";
import { offerConsent } from "./consent-offers.ts";
import { quotesShown, statusOfRequests } from "./status.ts";

/** A draft, worked through against the records as they stand now. `advance` commits it; `rehearse` only shows it. */
export interface Response {
  reply: Reply;
  /** All that was read to write it, which the person must still be allowed to see. */
  shows: RecordsShown;
  plans: Planned["requested"];
  superseded?: Planned["superseded"];
  changes: Arranged[];
  quotes: FactOf<"quote">[];
  handOff: Draft["handOff"];
  uncovered: boolean;
  memory: Memory;
}

const IN_HAND_MAX = 3;
const CITED_MAX = 6;
const IMPERSONAL: Fact["kind"][] = ["passage", "product"];

/** With no case, this is a rehearsal and takes no lock. */
export async function composeResponse(
  tx: Tx,
  asked: Request,
  progress: Progress,
  draft: Draft,
  caseId: string | null,
): Promise<Response> {
  const request = askingFor(asked, progress.language);
  const { merchant, language, person, memory: before } = request;
  const { customerId, sharedCompanyId } = person;
  const { withoutRefundButton, refunds = [], watches = [], files = [] } = draft;
  const reply = replyFrom(draft, request, progress);

  // What the draft arranges, in the application's own words.
  const sentFiles = filesIn(request).length > 0 || before.sentFiles;
  const asker = { ...request, reader: person, caseId, hasPhoto: sentFiles, withoutRefundButton };
  const planned = await planRefunds(tx, asker, refunds);
  const { requested: plans, offered, superseded } = planned;
  const changes = await arrangeRequests(tx, asker, draft.changes ?? [], draft.token);
  const allNews: News[] = [
    ...describePlanned(planned, asker),
    ...changes.map(({ news }) => news),
    ...(await startWatches(tx, caseId, watches, language)).map((line) => ({ statusLines: [line] })),
  ];
  for (const news of allNews) addNews(reply, news);
  const sending = await filesToSend(tx, asker, files);
  reply.statusLines.push(...sending.statusLines);
  if (sending.files.length > 0) reply.files = sending.files;
  reply.personal ||= allNews.length > 0 || files.length > 0;
  const reason = allNews.find((news) => news.handOff)?.handOff;
  let handOff = draft.handOff ?? (reason && { reason }) ?? sending.handOff;

  // Where it arranges nothing, how the things that it speaks of stand.
  const isOnlyTalk = allNews.length === 0 && !handOff;
  const spokenOf = isByModel(draft) ? { ...progress, facts: factsSpokenOf(draft, request, progress.facts) } : progress;
  const quotes = isOnlyTalk && progress.procedure === "refund" ? quotesShown(spokenOf, draft) : [];
  // Whoever is handed over must still be able to withdraw a request that the reply speaks of.
  const citesRequest = reply.cited.some(({ id }) => /^(?:refunds|changes):/.test(id));
  if (isOnlyTalk || (allNews.length === 0 && citesRequest))
    for (const news of await statusOfRequests(tx, asker, spokenOf, draft)) addNews(reply, news);

  // A file that nobody has read must reach somebody: with a request's card, with a claim, or by itself.
  const reachesNobody = plans.every(({ proposal }) => !proposal) && changes.length === 0 && !before.claiming;
  if (reachesNobody && unreadFiles(request, progress).length > 0) handOff ??= { reason: "attachment" };

  const uncovered = isOnlyTalk && Boolean(draft.isUnanswered);
  const asksOpenly =
    draft.by !== "application" && draft.buttons?.some(({ kind }) => kind === "answer" || !reply.personal);
  if (uncovered || asksOpenly || (draft.refuses && !handOff)) reply.buttons.push(humanButton(language));
  const hasSpoken = isByModel(draft) && Boolean(draft.text);
  if (handOff) reply.statusLines.push(await handOffLine(tx, caseId, handOff, language, hasSpoken));
  const enterCode = { kind: "enter_code", label: buttonWords[language].enterCode } as const;
  if (draft.needsLink) addNews(reply, { text: replyWords[language].unlinked, buttons: [enterCode] });
  const isClaim = changes.some(
    ({ request, stage }) => "fault" in request && stage !== "not_offered" && stage !== "hidden",
  );
  const saysUnread = (handOff?.reason === "attachment" && !hasSpoken) || reply.text === offerWords[language].photoKept;
  reply.statusLines.push(...aboutUnread(request, progress, isClaim, saysUnread));
  const offer = offerConsent(request, progress, draft, reply);
  reply.buttons = reply.buttons
    .map((button) => (withoutRefundButton && button.kind === "request_refund" ? humanButton(language) : button))
    .filter(({ kind }, position, all) => kind !== "human" || all.findIndex((each) => each.kind === kind) === position);
  const signOff = merchant.settings[language === "zh" ? "signOffZh" : "signOffEn"];
  if (signOff) reply.signOff = signOff;

  const actedOn = [
    ...sending.orderIds,
    ...watches,
    ...[...plans, ...offered].map(({ assessment }) => assessment.order.id),
    ...changes.flatMap(({ request, stage }) => (stage === "hidden" ? [] : (request.orderId ?? []))),
  ];
  const ordersIn = (facts: Fact[]): string[] => distinct([...actedOn, ...orderIdsIn(facts)]);
  const discussed = ordersIn(spokenOf.facts.filter(({ kind }) => kind !== "orders"));
  const sections = reply.cited.flatMap(({ passage }) => (passage ? `${passage.policy}#${passage.section}` : []));
  const memory = {
    ...before,
    ...offer,
    inHand: discussed.length > 0 ? discussed.slice(0, IN_HAND_MAX) : before.inHand,
    cited: distinct([...sections, ...(before.cited ?? [])]).slice(0, CITED_MAX),
    following: !handOff && asksSomething(reply) ? progress.following : undefined,
    heldRecords: reply.personal || before.heldRecords,
    focus: focusAfter(request, draft, progress.facts, planned, reply, changes),
    claiming: isClaim || before.claiming,
    sentFiles,
  };
  const pricesOf = changes.some(({ request }) => requestsLike(request).showsPrices)
    ? (await companyOfCustomer(tx, customerId))?.id
    : factsOfKind(progress.facts, "product").find(({ pricedFor }) => pricedFor?.companyId)?.pricedFor?.companyId;
  const shows = { customerId, sharedCompanyId, pricesOf, orderIds: ordersIn(progress.facts) };
  if (reply.personal) {
    reply.statusLines.push(...(await recordAgeLines(tx, ordersIn(spokenOf.facts), language, merchant.timeZone)));
    reply.shows = shows;
  }
  return { reply, shows, plans, changes, superseded, quotes, handOff, uncovered, memory };
}

/** The assistant's own part of the reply. */
export function replyFrom(draft: Draft, { language, memory }: Request, { facts, procedure, lookups }: Progress): Reply {
  const given: Source[] = facts.map(({ id, title, lines, passage }) => ({ id, title, lines, passage }));
  return plainReply(language, {
    text: draft.text ?? "",
    cited: (draft.citedIds ?? []).flatMap((id) => given.find((source) => source.id === id) ?? []),
    buttons: [...(draft.buttons ?? [])],
    ...(facts.some(({ kind }) => kind === "address") && { holdsAddress: true }),
    personal:
      facts.some((fact) => !IMPERSONAL.includes(fact.kind) || "pricedFor" in fact) ||
      (isByModel(draft) && Boolean(memory.heldRecords)),
    answer: {
      assistant: draft.by,
      procedure,
      following: draft.following,
      given,
      lookups: lookups.map(({ tool, outcome }) => ({ tool, outcome })),
    },
  });
}

function addNews(reply: Reply, { text, statusLines = [], buttons = [], cited = [], holdsAddress }: News): void {
  reply.text = present([reply.text, text]).join("\n\n");
  reply.statusLines.push(...statusLines.filter((line) => !reply.statusLines.includes(line)));
  reply.buttons.push(...buttons);
  if (holdsAddress) reply.holdsAddress = true;
  // The application wrote this part, from the rules behind the quote.
  for (const sources of [reply.cited, reply.answer?.given ?? []])
    sources.push(...cited.filter(({ id }) => !sources.some((source) => source.id === id)));
}
