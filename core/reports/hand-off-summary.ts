import { isChange } from "../actions/changes/records.ts";
import { amountLabel, statusLabel } from "../approvals/card/labels.ts";
import { type Action, actionsOfCase } from "../approvals/records.ts";
import { findCase, writerOf } from "../cases/cases.ts";
import { lastSeenMark } from "../cases/desk/last-seen.ts";
import { lastHandOffReason, type Note, notesOf } from "../cases/desk/notes.ts";
import { type StaffWord, staffWordsOf } from "../cases/desk/staff-words.ts";
import { type Tagged, tagsOf } from "../cases/desk/tags.ts";
import { type Message, messageAt, messagesOf } from "../cases/inbox/messages.ts";
import { type MatesMessage, matesMessagesOf } from "../cases/inbox/thread-mates.ts";
import { repliesOf } from "../cases/outbox/outbox.ts";
import type { Case } from "../cases/tables.ts";
import type { Writer } from "../customers/writers.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import { actionNames } from "../wording/action-names.ts";
import { changeWords } from "../wording/changes/requests.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";

/** What a member of staff needs in order to take a case over. */
export interface HandOffSummary {
  case: Tagged;
  writer: Writer;
  reason: HandOffReason;
  /** The message that brought the card. */
  request: Message | undefined;
  messages: Message[];
  /** What other customers have written in its threads. */
  others: MatesMessage[];
  lastReply: StaffWord | undefined;
  /** Staff's latest notes. */
  notes: Note[];
  checked: string[];
  open: string[];
  seen: string;
}

const MESSAGES_SHOWN = 4;
const NOTES_SHOWN = 3;
const SOURCES_SHOWN = 10;

export async function summariseHandOff(
  tx: Tx,
  caseId: string,
  language: Language,
  askedAt: Date = tx.now,
): Promise<HandOffSummary> {
  const found = (await findCase(tx, caseId)) as Case;
  const [writer, messages, replies, notes, actions, staffWords, others] = await Promise.all([
    writerOf(tx, caseId),
    messagesOf(tx, caseId),
    repliesOf(tx, caseId),
    notesOf(tx, caseId),
    actionsOfCase(tx, caseId),
    staffWordsOf(tx, caseId),
    matesMessagesOf(tx, caseId),
  ]);
  const consulted = replies.flatMap(({ body }) => [
    ...(body.answer?.given.filter(({ id }) => !id.startsWith("policy:")) ?? []),
    ...body.cited,
  ]);
  const request = messageAt(messages, askedAt);
  const written = messages.filter(({ staffId, body }) => !staffId && body);
  return {
    case: { ...found, tags: await tagsOf(tx, caseId) },
    writer,
    reason: found.handOffReason ?? lastHandOffReason(notes) ?? "staff_joined",
    request,
    messages: written.filter((message, at) => message === request || at >= written.length - MESSAGES_SHOWN),
    others: others.filter(({ staffId, body }) => !staffId && body).slice(-MESSAGES_SHOWN),
    lastReply: staffWords.at(-1),
    notes: notes.filter(({ kind, text }) => kind === "noted" && text).slice(-NOTES_SHOWN),
    checked: [...new Set(consulted.map(({ title }) => title))].slice(-SOURCES_SHOWN),
    open: [
      ...notes.flatMap(({ actor, text }) => (actor === "agent" && text ? [text] : [])),
      ...actions.filter(({ status }) => status !== "voided").map((action) => lineFor(action, language)),
    ],
    seen: lastSeenMark(found, [...messages, ...others]),
  };
}

function lineFor(action: Action, language: Language): string {
  const kind = isChange(action)
    ? changeWords[language].kinds[action.terms.asked]
    : !action.orderId && actionNames[language][action.actionKind];
  const amount = amountLabel(action, language);
  return [action.orderId, kind, amount, statusLabel(action, language)].filter(Boolean).join(" · ");
}
