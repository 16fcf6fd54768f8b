import { isChange } from "../actions/changes/records.ts";
import { statusLabel } from "../approvals/labels.ts";
import { type Action, actionsOfCase } from "../approvals/records.ts";
import { findCase } from "../cases/cases.ts";
import { notesOf } from "../cases/desk/notes.ts";
import { type Message, messagesOf } from "../cases/inbox/messages.ts";
import { repliesOf } from "../cases/outbox/outbox.ts";
import type { Case } from "../cases/tables.ts";
import { type Customer, findCustomer } from "../customers/customers.ts";
import { customerOfCase } from "../customers/links.ts";
import { findPerson, type Person } from "../customers/people.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import { formatMoney } from "../values/money.ts";
import { changeWords } from "../wording/changes/requests.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";

/** What a member of staff needs in order to take a case over. */
export interface HandOffSummary {
  case: Case;
  person: Person;
  customer: Customer | undefined;
  reason: HandOffReason;
  messages: Message[];
  checked: string[];
  open: string[];
}

const MESSAGES_SHOWN = 4;
const SOURCES_SHOWN = 10;

export async function summariseHandOff(tx: Tx, caseId: string, language: Language): Promise<HandOffSummary> {
  const found = (await findCase(tx, caseId)) as Case;
  const [person, messages, replies, notes, actions] = await Promise.all([
    findPerson(tx, found.personId) as Promise<Person>,
    messagesOf(tx, caseId),
    repliesOf(tx, caseId),
    notesOf(tx, caseId),
    actionsOfCase(tx, caseId),
  ]);
  const consulted = replies.flatMap(({ body }) => [
    ...(body.answer?.given.filter(({ passage }) => !passage) ?? []),
    ...body.cited,
  ]);
  const lastHandOff = notes.findLast(({ kind }) => kind === "handed_off");
  const customerId = await customerOfCase(tx, found, person);
  return {
    case: found,
    person,
    customer: customerId ? await findCustomer(tx, customerId) : undefined,
    reason: found.handOffReason ?? (lastHandOff?.about as HandOffReason | undefined) ?? "staff_joined",
    messages: messages.filter(({ staffId, body }) => !staffId && body).slice(-MESSAGES_SHOWN),
    checked: [...new Set(consulted.map(({ title }) => title))].slice(-SOURCES_SHOWN),
    open: [
      ...notes.flatMap(({ actor, text }) => (actor === "agent" && text ? [text] : [])),
      ...actions.filter(({ status }) => status !== "voided").map((action) => lineFor(action, language)),
    ],
  };
}

function lineFor(action: Action, language: Language): string {
  const kind = isChange(action) && changeWords[language].kinds[action.terms.asked];
  const amount = action.amountMinor > 0 && formatMoney(action.amountMinor, action.currency);
  return [action.orderId, kind, amount, statusLabel(action, language)].filter(Boolean).join(" · ");
}
