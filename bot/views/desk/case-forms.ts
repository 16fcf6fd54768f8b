import { randomUUID } from "node:crypto";
import type { InputBlock, KnownBlock, ModalView } from "@slack/web-api";
import { lastSeenMark } from "../../../core/cases/desk/last-seen.ts";
import type { Tagged } from "../../../core/cases/desk/tags.ts";
import { WRITING_CHARACTERS_MAX } from "../../../core/cases/desk/triage.ts";
import type { Message } from "../../../core/cases/inbox/messages.ts";
import type { SavedReply } from "../../../core/cases/queue/tables.ts";
import type { Case } from "../../../core/cases/tables.ts";
import type { Person } from "../../../core/customers/people.ts";
import type { Merchant } from "../../../core/merchants/merchants.ts";
import type { StaffMember } from "../../../core/merchants/staff.ts";
import { PRIORITIES } from "../../../core/values/priority.ts";
import { deskWords, SNOOZES } from "../../../core/wording/staff/desk.ts";
import { slackDeskWords } from "../../../core/wording/staff/slack-desk.ts";
import { triageWords } from "../../../core/wording/staff/triage.ts";
import { choiceInput, markupSection, modal, plainFootnotes, plainSection, textInput } from "../blocks.ts";
import { writeTarget } from "../button-target.ts";
import { theirWords } from "../quotations.ts";

export const NOBODY = "nobody";
const MESSAGES_SHOWN = 4;
const WRITING = { multiline: true, length: WRITING_CHARACTERS_MAX };

/** A form that comes back: with a saved reply in it, or with news because someone else acted while it was open. */
export interface Returned {
  news?: string;
  typed?: string;
  /** The key that it had. Without one, the case counts as read. */
  key?: string;
}

function newsOf(returned: Returned | undefined): KnownBlock[] {
  return returned?.news ? [plainSection(`⚠️ ${returned.news}`)] : [];
}

/** Slack keeps what a field holds through an update, unless the field's id changes. */
function afresh(input: InputBlock): InputBlock {
  return { ...input, element: { ...input.element, action_id: `${input.block_id}/${randomUUID()}` } };
}

/** Its key names this sending, and says how the case stood and how much its customer had written. */
export function replyModal(
  { id, language }: Merchant,
  found: Case,
  { slackId }: Person,
  all: Message[],
  saved: SavedReply[],
  returned?: Returned,
): ModalView {
  const words = slackDeskWords[language].reply;
  const key = returned?.key ?? [randomUUID(), lastSeenMark(found, all)].join("/");
  const latest = all.filter(({ staffId, body }) => !staffId && body).slice(-MESSAGES_SHOWN);
  const turns = (["byWords", "customer", "staff"] as const).map((value) => ({ value, label: words[value] }));
  const picker = choiceInput(
    "saved",
    words.saved,
    saved.map(({ id: value, title }) => ({ value, label: title })),
  );
  return modal("case_replying", writeTarget(id, found.id, key), words, [
    ...newsOf(returned),
    ...(slackId ? [markupSection(words.to(`<@${slackId}>`))] : []),
    ...theirWords(triageWords[language].asked, undefined, latest, language),
    ...(saved.length > 0 ? [afresh({ ...picker, optional: true, dispatch_action: true })] : []),
    afresh(textInput("text", words.field, { ...WRITING, hint: words.hint, initial: returned?.typed })),
    { ...choiceInput("turn", words.turn, turns, "byWords"), optional: true },
  ]);
}

/** Its key says who had the case. */
export function assignModal(
  { id, language }: Merchant,
  found: Case,
  staff: StaffMember[],
  returned?: Returned,
): ModalView {
  const words = slackDeskWords[language].assign;
  const choices = [
    { label: words.nobody, value: NOBODY },
    ...staff.map(({ name, slackId }) => ({ label: name, value: slackId })),
  ];
  return modal("case_assigning", writeTarget(id, found.id, found.claimedBy ?? ""), words, [
    ...newsOf(returned),
    choiceInput("staff", words.field, choices, returned?.typed ?? found.claimedBy ?? undefined),
  ]);
}

/** Its key holds what it showed, so that saving it leaves alone what only a colleague has changed. */
export function triageModal({ id, language }: Merchant, found: Tagged): ModalView {
  const words = slackDeskWords[language].triage;
  const choices = PRIORITIES.map((value) => ({ value, label: deskWords[language].priorities[value] }));
  const tags = found.tags.join(", ");
  return modal("case_triaging", writeTarget(id, found.id, `${found.priority}/${tags}`), words, [
    choiceInput("priority", words.priority, choices, found.priority),
    textInput("tags", words.tags, { hint: words.hint, optional: true, initial: tags }),
  ]);
}

export function noteModal({ id, language }: Merchant, found: Case): ModalView {
  const words = slackDeskWords[language].note;
  return modal("case_noting", writeTarget(id, found.id), words, [
    textInput("text", words.field, { ...WRITING, hint: words.hint }),
  ]);
}

export function snoozeModal({ id, language }: Merchant, found: Case): ModalView {
  const words = slackDeskWords[language].snooze;
  const choices = SNOOZES.map((value) => ({ value, label: deskWords[language].snoozes[value] }));
  return modal("case_snoozing", writeTarget(id, found.id), words, [
    choiceInput("until", words.field, choices, "tomorrow"),
    ...plainFootnotes([words.hint]),
  ]);
}
