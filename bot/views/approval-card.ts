import type { KnownBlock, ModalView } from "@slack/web-api";
import { isRefund } from "../../core/actions/refund/records.ts";
import type { Evidence } from "../../core/approvals/card/evidence.ts";
import { statusLabel, stepWords } from "../../core/approvals/card/labels.ts";
import { proposerOf } from "../../core/approvals/decisions.ts";
import { type Action, receiptOf } from "../../core/approvals/records.ts";
import { messageAt } from "../../core/cases/inbox/messages.ts";
import { citationOf, passageSource } from "../../core/cases/outbox/notice.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import { isPartlyDispatched } from "../../core/shop/state.ts";
import { dayOf, formatTime } from "../../core/values/dates.ts";
import { present } from "../../core/values/language.ts";
import { clip } from "../../core/values/text.ts";
import { actionWords, rejectionReasonsFor } from "../../core/wording/actions.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { payoutWords } from "../../core/wording/staff/payouts.ts";
import { routeWords } from "../../core/wording/staff/routes.ts";
import {
  actionButton,
  actions,
  fallback,
  footnote,
  header,
  labelled,
  link,
  markupSection,
  modal,
  plain,
  plainFootnotes,
  plainSection,
  textInput,
  type View,
} from "./blocks.ts";
import { writeTarget } from "./button-target.ts";
import { partyFields } from "./parties.ts";
import { attached, theirWords, threadOf } from "./quotations.ts";

export function approvalCard(merchant: Merchant, evidence: Evidence): View {
  const { action, order, description, rule, laterMessages } = evidence;
  const { heading, workings, warnings, attachments } = description;
  const { language, timeZone } = merchant;
  const words = approvalWords[language];
  const dates = present([
    order && words.placed(dayOf(order.placedAt, timeZone)),
    order?.deliveredAt &&
      words[isPartlyDispatched(order) ? "partlyDelivered" : "delivered"](dayOf(order.deliveredAt, timeZone)),
  ]);
  const ofOrder = order ? [plain(`${words.order} ${order.id}\n${dates.join("\n")}`)] : [];
  // The customer did not ask for it, so there are no words that could have been erased.
  const isStaffsOwn = proposerOf(action) && evidence.case && evidence.messages.length === 0;
  const thread = threadOf(evidence.case, messageAt(evidence.messages, action.requestedAt));
  return {
    text: fallback(`${heading} · ${description.successor?.status ?? statusLabel(action, language)}`),
    blocks: [
      header(heading),
      ...warnings.map((warning) => plainSection(`⚠️ ${warning}`)),
      {
        type: "section",
        fields: [...partyFields(evidence, language), ...ofOrder],
      },
      ...labelled(workings.title, workings.lines),
      ...(order?.shop ? [footnote(link(order.shop.url, routeWords[language].openInShop))] : []),
      ...(attachments ? attached(attachments.title, attachments.messages, language) : []),
      ...(rule ? labelled(words.rule, [citationOf(passageSource(rule), language), clip(rule.text, 600)]) : []),
      ...(isStaffsOwn ? [] : theirWords(words.theirWords, thread, evidence.messages, language, attachments?.messages)),
      ...(laterMessages.length > 0
        ? theirWords(words.writtenSince, undefined, laterMessages, language, attachments?.messages)
        : []),
      { type: "divider" },
      ...standing(merchant, evidence),
      ...(action.status === "pending" ? choices(merchant, evidence) : []),
      ...(action.status === "paying" && action.payout?.provider === "manual" ? manualPayment(merchant, action) : []),
      ...plainFootnotes(action.provider === "simulated" ? [stepWords(action, language).simulated] : []),
    ],
  };
}

function standing(
  { language, timeZone }: Merchant,
  { action, description, providerSays, decisions, notes }: Evidence,
): KnownBlock[] {
  const words = approvalWords[language];
  const receipt = receiptOf(action);
  const details = [
    action.status === "pending" && words.waiting(decisions.length, action.quorum, formatTime(action.dueAt, timeZone)),
    action.status === "pending" && description.pledge?.text,
    receipt && (description.receipt ?? words.receipt)(receipt.id, receipt.simulated),
    action.payout?.status === "unknown" && stepWords(action, language).outcomeUnknown,
    providerSays,
    ...decisions.map(({ reason }) => reason && actionWords[language].rejectionReasons[reason]),
    ...notes.map(
      ({ kind, text }) => text && `${words.rejection[kind === "reason" ? "reason" : "note"]}: ${clip(text, 1000)}`,
    ),
  ].filter((line) => typeof line === "string");
  const proposer = action.status === "pending" && proposerOf(action);
  const decided = decisions.map(({ verdict, approverId, at }) =>
    words.decision(verdict, `<@${approverId}>`, formatTime(at, timeZone)),
  );
  return [
    markupSection(
      [
        `*${description.successor?.status ?? statusLabel(action, language)}*`,
        ...(proposer ? [words.proposedBy(`<@${proposer}>`)] : []),
        ...decided,
      ].join("\n"),
    ),
    ...(details.length > 0 ? [plainSection(details.join("\n"))] : []),
  ];
}

function choices({ id, language }: Merchant, { action, description }: Evidence): KnownBlock[] {
  const target = writeTarget(id, action.id);
  const { approve, pledge } = description;
  const confirm = pledge && {
    title: plain(pledge.title),
    text: plain(pledge.text),
    confirm: plain(pledge.yes),
    deny: plain(pledge.no),
  };
  // Refunds have action ids of their own, and an amount that can be lowered.
  const family = isRefund(action) ? "refund" : "action";
  return actions([
    { ...actionButton(`${family}_approve`, approve, target, "primary"), ...(confirm && { confirm }) },
    actionButton(`${family}_reject`, approvalWords[language].reject, target, "danger"),
    ...(family === "refund" ? [actionButton("refund_lower", payoutWords[language].lower.button, target)] : []),
  ]);
}

function manualPayment({ id, language }: Merchant, action: Action): KnownBlock[] {
  const words = stepWords(action, language);
  const target = writeTarget(id, action.id);
  const { payout } = action;
  return payout?.claimedBy
    ? [
        markupSection(words.claimedBy(`<@${payout.claimedBy}>`)),
        ...actions([actionButton("payout_record", words.record.title, target, "primary")]),
      ]
    : [plainSection(words.unclaimed), ...actions([actionButton("payout_claim", words.claim, target, "primary")])];
}

export function loweringModal({ id, language }: Merchant, action: Action): ModalView {
  const words = payoutWords[language].lower;
  return modal("refund_lowering", writeTarget(id, action.id), words, [
    textInput("amount", words.amount),
    textInput("reason", words.reason),
  ]);
}

export function paymentModal({ id, language }: Merchant, action: Action): ModalView {
  const words = stepWords(action, language).record;
  return modal("payout_recording", writeTarget(id, action.id), words, [textInput("reference", words.reference)]);
}

export function rejectionModal({ id, language }: Merchant, action: Action): ModalView {
  const words = approvalWords[language].rejection;
  const options = rejectionReasonsFor(action).map((value) => ({
    value,
    text: plain(actionWords[language].rejectionReasons[value], 75),
  }));
  return modal("refund_rejection", writeTarget(id, action.id), words, [
    {
      type: "input",
      block_id: "reason",
      optional: true,
      label: plain(words.reason),
      element: { type: "static_select", action_id: "reason", options },
    },
    textInput("typed_reason", words.typedReason, { hint: words.typedHint, optional: true }),
    textInput("internal_note", words.note, { hint: words.noteHint, optional: true }),
  ]);
}
