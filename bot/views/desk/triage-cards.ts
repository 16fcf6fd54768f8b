import type { KnownBlock, ModalView } from "@slack/web-api";
import { isOvertaken } from "../../../core/cases/desk/drafts.ts";
import { type Reply, replyText } from "../../../core/cases/outbox/notice.ts";
import type { Notice } from "../../../core/cases/outbox/outbox.ts";
import type { Merchant } from "../../../core/merchants/merchants.ts";
import type { HandOffSummary } from "../../../core/reports/hand-off-summary.ts";
import { formatTime } from "../../../core/values/dates.ts";
import { joinList, type Language } from "../../../core/values/language.ts";
import { clip } from "../../../core/values/text.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { triageWords } from "../../../core/wording/staff/triage.ts";
import {
  actionButton,
  actions,
  fallback,
  footnote,
  header,
  labelled,
  markupSection,
  modal,
  plainFootnotes,
  plainSection,
  prose,
  textInput,
  type View,
} from "../blocks.ts";
import { writeTarget } from "../button-target.ts";
import { whoWrote } from "../parties.ts";
import { theirWords, threadLink, threadOf } from "../quotations.ts";
import { controlsFor, standingOf } from "./case-controls.ts";

const REPLY_CHARACTERS = 400;
const ADMINS_NAMED = 5;

export function handOffCard(merchant: Merchant, summary: HandOffSummary, now: Date): View {
  const { language } = merchant;
  const words = triageWords[language];
  const { case: found, checked, lastReply } = summary;
  const withStaff = found.claimedBy ? "claimed" : "waiting";
  const stage = found.handOffReason ? withStaff : found.closedAt ? "closed" : "withAgent";
  const heading = `${words.headings[stage]} · ${handOffWords[language].reasons[summary.reason]}`;
  const open = summary.open.length === 0 && found.handOffReason && !lastReply ? [words.nothingOpen] : summary.open;
  const { unclaimed: waiting, withAgent, closed } = words;
  const whoHasIt = { waiting, claimed: words.claimedBy(`<@${found.claimedBy}>`), withAgent, closed }[stage];
  const standing = standingOf(merchant, found, now);
  return {
    text: fallback(heading),
    blocks: [
      ...opening(heading, summary, language),
      ...labelled(words.checked, checked.length > 0 ? [checked.join(" · ")] : [words.nothingChecked]),
      ...(open.length > 0 ? labelled(words.open, open) : []),
      ...othersWritings(merchant, summary),
      { type: "divider" },
      markupSection(whoHasIt),
      ...plainFootnotes(standing ? [standing] : []),
      ...actions(controlsFor(merchant, found, summary.seen)),
    ],
  };
}

function othersWritings({ language, timeZone }: Merchant, { others, lastReply, notes }: HandOffSummary): KnownBlock[] {
  const words = triageWords[language];
  const entry = (label: string, slackId: string, at: Date, text: string): KnownBlock[] => [
    footnote(`*${label}* · <@${slackId}> · ${formatTime(at, timeZone)}`),
    ...(text ? [plainSection(clip(text, REPLY_CHARACTERS))] : []),
  ];
  return [
    ...others.flatMap(({ slackId, at, body }) => entry(words.alsoInThread, slackId ?? "", at, body?.text ?? "")),
    ...(lastReply ? entry(words.lastReply, lastReply.staffId, lastReply.at, lastReply.text) : []),
    ...notes.flatMap(({ actor, at, text }) => entry(words.note, actor.replace("staff:", ""), at, text ?? "")),
  ];
}

export function linkCard({ id, language }: Merchant, summary: HandOffSummary, admins: string[]): View {
  const words = triageWords[language];
  const { awaitingLink, id: caseId } = summary.case;
  const named = admins.slice(0, ADMINS_NAMED).map((slackId) => `<@${slackId}>`);
  return {
    text: words.link.heading,
    blocks: [
      ...opening(words.link.heading, summary, language),
      ...(awaitingLink
        ? [
            markupSection(words.whoLinks(joinList(named, language))),
            ...actions([
              actionButton("case_reply", words.buttons.reply, writeTarget(id, caseId)),
              actionButton("case_close", words.buttons.close, writeTarget(id, caseId, summary.seen)),
            ]),
          ]
        : [plainSection(words.link.done)]),
    ],
  };
}

/** For an admin's eyes only. */
export function linkOffer({ id, language }: Merchant, caseId: string, slackId: string | null | undefined): View {
  const words = triageWords[language];
  return {
    text: words.link.heading,
    blocks: [
      markupSection(words.waitsForLink(slackId ? `<@${slackId}>` : words.unlinked)),
      ...actions([actionButton("person_link", words.buttons.link, writeTarget(id, caseId), "primary")]),
    ],
  };
}

export function draftCard({ id, language }: Merchant, summary: HandOffSummary, draft: Notice<Reply>): View {
  const words = triageWords[language];
  return {
    text: words.draft.heading,
    blocks: [
      ...opening(words.draft.heading, summary, language),
      { type: "divider" },
      ...prose(replyText(draft.body)),
      ...(draft.status === "held" && !isOvertaken(draft, summary.case, summary.lastReply)
        ? actions([actionButton("draft_send", words.buttons.send, writeTarget(id, draft.id), "primary")])
        : [footnote(words.draft[draft.status === "held" ? "withdrawn" : "sent"])]),
    ],
  };
}

function opening(
  heading: string,
  { case: found, writer, request, messages }: HandOffSummary,
  language: Language,
): KnownBlock[] {
  const words = triageWords[language];
  const isDirect = found.channel !== null && found.channel === found.directChannel;
  const hasMoved = request !== undefined && found.threadTs !== request.threadTs;
  const whereNow = isDirect ? [words.inDirectMessages] : threadLink(hasMoved ? found : undefined, words.latestThread);
  return [
    header(heading),
    markupSection(`${words.from} ${whoWrote(writer, language)}`),
    ...theirWords(words.asked, threadOf(found, request), messages, language),
    ...whereNow.map(footnote),
  ];
}

export function linkModal({ id, language }: Merchant, caseId: string): ModalView {
  const words = triageWords[language].link;
  return modal("person_linking", writeTarget(id, caseId), words, [
    textInput("customer", words.field, { hint: words.advice }),
  ]);
}

export function codeModal(merchantId: string, noticeId: string, language: Language): ModalView {
  const words = triageWords[language].code;
  return modal("code_entry", writeTarget(merchantId, noticeId, language), words, [textInput("code", words.field)]);
}
