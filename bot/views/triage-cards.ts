import type { KnownBlock, ModalView } from "@slack/web-api";
import { type Reply, replyText } from "../../core/cases/outbox/notice.ts";
import type { Notice } from "../../core/cases/outbox/outbox.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { HandOffSummary } from "../../core/reports/hand-off-summary.ts";
import type { Language } from "../../core/values/language.ts";
import { handOffWords } from "../../core/wording/hand-offs.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import { escapeMarkup } from "../slack/markup.ts";
import {
  actionButton,
  actions,
  fallback,
  footnote,
  header,
  labelled,
  markupSection,
  modal,
  plainSection,
  prose,
  textInput,
  type View,
} from "./blocks.ts";
import { theirWords } from "./quotations.ts";
import { writeTarget } from "./targets.ts";

export function handOffCard({ id, language }: Merchant, summary: HandOffSummary): View {
  const words = triageWords[language];
  const { case: found, checked, open } = summary;
  const heading = words.handOff(handOffWords[language].reasons[summary.reason]);
  const target = writeTarget(id, found.id);
  const settled = found.closedAt ? words.closed : words.withAgent;
  const waiting = found.claimedBy ? words.claimedBy(`<@${found.claimedBy}>`) : words.unclaimed;
  const buttons = [
    ...(found.claimedBy ? [] : [actionButton("case_claim", words.buttons.claim, target, "primary")]),
    actionButton("case_hand_back", words.buttons.handBack, target),
    actionButton("case_close", words.buttons.close, target),
  ];
  return {
    text: fallback(heading),
    blocks: [
      ...opening(heading, summary, language),
      ...labelled(words.checked, checked.length > 0 ? [checked.join(" · ")] : [words.nothingChecked]),
      ...labelled(words.open, open.length > 0 ? open : [words.nothingOpen]),
      { type: "divider" },
      markupSection(found.handOffReason ? waiting : settled),
      ...actions(found.handOffReason ? buttons : []),
    ],
  };
}

export function linkCard({ id, language }: Merchant, summary: HandOffSummary): View {
  const words = triageWords[language];
  const { awaitingLink, id: caseId } = summary.case;
  return {
    text: words.link.heading,
    blocks: [
      ...opening(words.link.heading, summary, language),
      plainSection(awaitingLink ? words.link.advice : words.link.done),
      ...actions(
        awaitingLink
          ? [
              actionButton("person_link", words.buttons.link, writeTarget(id, caseId), "primary"),
              actionButton("case_close", words.buttons.close, writeTarget(id, caseId)),
            ]
          : [],
      ),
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
      ...(draft.status === "held"
        ? actions([actionButton("draft_send", words.buttons.send, writeTarget(id, draft.id), "primary")])
        : [footnote(words.draft.sent)]),
    ],
  };
}

function opening(
  heading: string,
  { case: found, person, customer, messages }: HandOffSummary,
  language: Language,
): KnownBlock[] {
  const words = triageWords[language];
  const who = [
    person.slackId && `<@${person.slackId}>`,
    customer ? escapeMarkup(`${customer.name} (${customer.id})`) : words.unlinked,
  ];
  return [
    header(heading),
    markupSection(`${words.from} ${who.filter(Boolean).join(" · ")}`),
    ...theirWords(words.asked, found, messages, language),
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
