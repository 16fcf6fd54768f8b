import type { KnownBlock, ModalView } from "@slack/web-api";
import { describeItems } from "../../core/actions/refund/describe.ts";
import type { Evidence } from "../../core/approvals/evidence.ts";
import { type Refund, receiptOf } from "../../core/approvals/records.ts";
import { citationOf, passageSource } from "../../core/cases/outbox/notice.ts";
import type { Merchant } from "../../core/merchants/merchants.ts";
import { dayOf, formatTime } from "../../core/values/dates.ts";
import { joinList } from "../../core/values/language.ts";
import { formatMoney } from "../../core/values/money.ts";
import { approvalWords } from "../../core/wording/approvals.ts";
import { payoutWords } from "../../core/wording/payouts.ts";
import { REJECTION_REASONS, refundWords } from "../../core/wording/refunds.ts";
import {
  actionButton,
  actions,
  clip,
  fallback,
  header,
  labelled,
  markupSection,
  modal,
  plain,
  plainFootnotes,
  plainSection,
  textInput,
  type View,
} from "./blocks.ts";
import { theirWords } from "./quotations.ts";
import { writeTarget } from "./targets.ts";

export function approvalCard(merchant: Merchant, evidence: Evidence): View {
  const { refund, order, customer, workings, rule, laterMessages } = evidence;
  const { language, timeZone } = merchant;
  const words = approvalWords[language];
  const amount = formatMoney(refund.amountMinor, refund.currency);
  const heading = words.heading(refund.kind, amount, order.id);
  const dates = [
    words.placed(dayOf(order.placedAt, timeZone)),
    ...(order.deliveredAt ? [words.delivered(dayOf(order.deliveredAt, timeZone))] : []),
  ];
  const received = order.returned.length > 0 ? [words.received(describeItems(order, order.returned, language))] : [];
  return {
    text: fallback(`${heading} · ${words.status[refund.status]}`),
    blocks: [
      header(heading),
      {
        type: "section",
        fields: [
          plain(`${words.customer}\n${customer.name} (${customer.id})`),
          plain(`${words.order} ${order.id}\n${joinList(dates, language)}`),
        ],
      },
      ...labelled(words.amount, [...workings, words.total(amount), ...received]),
      ...(rule ? labelled(words.rule, [citationOf(passageSource(rule), language), clip(rule.text, 600)]) : []),
      ...theirWords(words.theirWords, evidence.case, evidence.messages, language),
      ...(laterMessages.length > 0 ? theirWords(words.writtenSince, undefined, laterMessages, language) : []),
      { type: "divider" },
      ...standing(merchant, evidence),
      ...(refund.status === "pending" ? choices(merchant, refund, amount) : []),
      ...(refund.status === "paying" && refund.provider === "manual" ? manualPayment(merchant, refund) : []),
      ...plainFootnotes(refund.provider === "simulated" ? [words.simulated] : []),
    ],
  };
}

function standing({ language, timeZone }: Merchant, { refund, decisions, notes }: Evidence): KnownBlock[] {
  const words = approvalWords[language];
  const receipt = receiptOf(refund);
  const details = [
    refund.status === "pending" && words.waiting(decisions.length, refund.quorum, formatTime(refund.dueAt, timeZone)),
    refund.status === "pending" && refund.kind === "cancellation" && words.stopDispatch,
    receipt && words.receipt(receipt.id, receipt.simulated),
    refund.payout?.status === "unknown" && words.outcomeUnknown,
    refund.payout?.failureCode,
    ...decisions.map(({ reason }) => reason && refundWords[language].rejectionReasons[reason]),
    ...notes.map(
      ({ kind, text }) => text && `${words.rejection[kind === "reason" ? "reason" : "note"]}: ${clip(text, 1000)}`,
    ),
  ].filter((line) => typeof line === "string");
  const decided = decisions.map(({ verdict, approverId, at }) =>
    words.decision(verdict, `<@${approverId}>`, formatTime(at, timeZone)),
  );
  return [
    markupSection([`*${words.status[refund.status]}*`, ...decided].join("\n")),
    ...(details.length > 0 ? [plainSection(details.join("\n"))] : []),
  ];
}

function choices({ id, language }: Merchant, refund: Refund, amount: string): KnownBlock[] {
  const words = approvalWords[language];
  const target = writeTarget(id, refund.id);
  const { title, yes, no } = words.confirmDispatch;
  const confirm = { title: plain(title), text: plain(words.stopDispatch), confirm: plain(yes), deny: plain(no) };
  return actions([
    {
      ...actionButton("refund_approve", words.approve(refund.kind, amount), target, "primary"),
      ...(refund.kind === "cancellation" && { confirm }),
    },
    actionButton("refund_reject", words.reject, target, "danger"),
    actionButton("refund_lower", payoutWords[language].lower.button, target),
  ]);
}

function manualPayment({ id, language }: Merchant, { id: proposalId, payout }: Refund): KnownBlock[] {
  const words = payoutWords[language];
  const target = writeTarget(id, proposalId);
  return payout?.claimedBy
    ? [
        markupSection(words.claimedBy(`<@${payout.claimedBy}>`)),
        ...actions([actionButton("payout_record", words.record.title, target, "primary")]),
      ]
    : [plainSection(words.unclaimed), ...actions([actionButton("payout_claim", words.claim, target, "primary")])];
}

export function loweringModal({ id, language }: Merchant, proposalId: string): ModalView {
  const words = payoutWords[language].lower;
  return modal("refund_lowering", writeTarget(id, proposalId), words, [
    textInput("amount", words.amount),
    textInput("reason", words.reason),
  ]);
}

export function paymentModal({ id, language }: Merchant, proposalId: string): ModalView {
  const words = payoutWords[language].record;
  return modal("payout_recording", writeTarget(id, proposalId), words, [textInput("reference", words.reference)]);
}

export function rejectionModal({ id, language }: Merchant, proposalId: string): ModalView {
  const words = approvalWords[language].rejection;
  const options = REJECTION_REASONS.map((value) => ({
    value,
    text: plain(refundWords[language].rejectionReasons[value], 75),
  }));
  return modal("refund_rejection", writeTarget(id, proposalId), words, [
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
