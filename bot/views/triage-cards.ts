import type { KnownBlock, ModalView } from "@slack/web-api";
import { type Reply, replyText } from "../../core/cases/notice.ts";
import type { Notice } from "../../core/cases/outbox.ts";
import { handOffWords } from "../../core/language/hand-offs.ts";
import type { Language } from "../../core/language/language.ts";
import { triageWords } from "../../core/language/triage.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { Briefing } from "../../core/refunds/briefing.ts";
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

export function handOffCard({ id, language }: Merchant, briefing: Briefing): View {
  const words = triageWords[language];
  const { case: found, checked, open } = briefing;
  const heading = words.handOff(handOffWords[language].reasons[briefing.reason]);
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
      ...opening(heading, briefing, language),
      ...labelled(words.checked, checked.length > 0 ? [checked.join(" · ")] : [words.nothingChecked]),
      ...labelled(words.open, open.length > 0 ? open : [words.nothingOpen]),
      { type: "divider" },
      markupSection(found.handOffReason ? waiting : settled),
      ...actions(found.handOffReason ? buttons : []),
    ],
  };
}

export function linkCard({ id, language }: Merchant, briefing: Briefing): View {
  const words = triageWords[language];
  const { awaitingLink, id: caseId } = briefing.case;
  return {
    text: words.link.heading,
    blocks: [
      ...opening(words.link.heading, briefing, language),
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

export function draftCard({ id, language }: Merchant, briefing: Briefing, draft: Notice<Reply>): View {
  const words = triageWords[language];
  return {
    text: words.draft.heading,
    blocks: [
      ...opening(words.draft.heading, briefing, language),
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
  { case: found, person, customer, messages }: Briefing,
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
