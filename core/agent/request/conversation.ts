import type { Refund } from "../../actions/refund/records.ts";
import { readerIn } from "../../cases/access.ts";
import { findCaseWithPerson } from "../../cases/cases.ts";
import { staffWordsOf } from "../../cases/desk/staff-words.ts";
import { saidAt } from "../../cases/inbox/edits.ts";
import { maskSecrets } from "../../cases/inbox/masking.ts";
import { countRequestsSince, type Message, messagesOf } from "../../cases/inbox/messages.ts";
import type { MessageBody } from "../../cases/inbox/tables.ts";
import { type Reply, replyText } from "../../cases/outbox/notice.ts";
import { repliesOf } from "../../cases/outbox/outbox.ts";
import type { Case } from "../../cases/tables.ts";
import type { Person } from "../../customers/people.ts";
import { currentMerchant, type Merchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { kindsOn, type RuledKind } from "../../policies/revisions/document.ts";
import { rulesInForce, type Trial } from "../../policies/revisions/in-force.ts";
import { type OwnProcedure, proceduresInForce } from "../../procedures/own.ts";
import { HOUR_MS, later } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { type Memory, type SavedState, savedStateOf } from "../memory.ts";

export interface Said {
  from: "customer" | "assistant" | "staff";
  text: string;
  at?: Date;
}

/** What `advance` loads from a case, and `rehearse` makes up in memory. */
export interface Conversation {
  merchant: Merchant;
  person: Pick<Person, "id" | "customerId" | "sharedCompanyId" | "consentChangedAt">;
  savedLanguage: Language | null;
  memory: Memory;
  /** The person now speaks for another customer than this case belongs to. */
  hasMoved?: boolean;
  /** The request to answer now. */
  messages: (MessageBody & { at: Date })[];
  /** What has come since, to be answered next. */
  waiting?: MessageBody[];
  /** This case's earlier messages, with what staff wrote to the customer in it. */
  history: Said[];
  overHourlyLimit: boolean;
  /** The changes that may be offered. Any other is for staff. */
  kinds?: RuledKind[];
  ownProcedures?: OwnProcedure[];
  trial?: Trial;
  /** The words are a draft for a member of staff, so there is nobody to hand off to and nothing to offer. */
  isSuggestion?: boolean;
  /** The proposals that earlier turns of a rehearsal would have made. */
  rehearsed?: Refund[];
}

/** A case as it was loaded, with the messages of its next request and those that wait behind them. */
export interface Loaded {
  found: Case;
  saved: SavedState;
  conversation: Conversation;
  messageIds: string[];
  waitingIds: string[];
}

/** Loads a case's next request, and what an answer to it may draw on. Null when the case is gone. */
export async function loadConversation(tx: Tx, caseId: string): Promise<Loaded | null> {
  const [own, all, requests, terms] = await Promise.all([
    findCaseWithPerson(tx, caseId),
    messagesOf(tx, caseId),
    countRequestsSince(tx, caseId, later(tx.now, -HOUR_MS)),
    termsToday(tx),
  ]);
  if (!own) return null;
  const { found, person: linked, savedLanguage } = own;
  const saved = savedStateOf(tx, found);
  const { memory } = saved;
  const person = { ...linked, ...readerIn(found, linked) };
  const unanswered = all.filter(({ handled }) => !handled);
  const next = unanswered.slice(0, lengthOfFirstRequest(unanswered));
  const waiting = unanswered.slice(next.length);
  // What was said while the person spoke for another customer or company is not theirs to hear again.
  const sameCustomer = (["customerId", "sharedCompanyId"] as const).every(
    (whose) => (memory[whose] ?? person[whose]) === person[whose],
  );
  const conversation = {
    ...terms,
    savedLanguage,
    person,
    hasMoved: person.customerId !== linked.customerId,
    memory: {
      ...memory,
      customerId: person.customerId,
      sharedCompanyId: person.sharedCompanyId,
      ...(!sameCustomer && { focus: undefined, inHand: undefined, historyFrom: tx.now.getTime() }),
    },
    messages: next.flatMap((message) => (message.body ? [{ ...message.body, at: saidAt(message) }] : [])),
    waiting: waiting.flatMap(({ body }) => body ?? []),
    history:
      sameCustomer && all.length > unanswered.length
        ? await historyOf(tx, found, linked, all, memory.historyFrom ?? 0)
        : [],
    overHourlyLimit: requests >= (terms.merchant.settings.requestsPerHour ?? Infinity),
  };
  return { found, saved, conversation, messageIds: next.map(({ id }) => id), waitingIds: waiting.map(({ id }) => id) };
}

type Terms = Pick<Conversation, "merchant" | "ownProcedures" | "kinds">;

/** What holds for everyone, in any case or none. */
export async function termsToday(tx: Tx, trial?: Trial): Promise<Terms> {
  const [merchant, ownProcedures, rules] = await Promise.all([
    currentMerchant(tx),
    proceduresInForce(tx, trial),
    rulesInForce(tx, tx.now, trial),
  ]);
  return { merchant, ownProcedures, kinds: kindsOn(rules?.document.rules) };
}

/** A reply as later prompts get it. An address is for the request that concerned it. */
export function asRemembered(reply: Reply): string {
  const text = reply.holdsAddress ? "(A reply that showed an address.)" : reply.text;
  return replyText({ ...reply, text, signOff: undefined });
}

/** Messages typed in a row are one request. A press is one by itself, unless it only asks for a person. */
function lengthOfFirstRequest(unanswered: Message[]): number {
  const standsAlone = ({ body }: Message): boolean => body?.choice !== undefined && body.choice.kind !== "human";
  const [first, ...rest] = unanswered.filter(({ body }) => body);
  const second = first && standsAlone(first) ? rest[0] : rest.find(standsAlone);
  return second ? unanswered.indexOf(second) : unanswered.length;
}

/** Several people may share a thread, and what staff address to another is no part of this person's case. */
function isForAnother(text: string, { slackId }: Person): boolean {
  return /(?<!\w)@[UW][A-Z0-9]{2,}\b/.test(text) && !text.includes(`@${slackId}`);
}

async function historyOf(tx: Tx, found: Case, person: Person, messages: Message[], from: number): Promise<Said[]> {
  const asked = messages.flatMap(({ handled, staffId, body, at }) =>
    handled && !staffId && body ? [{ from: "customer" as const, text: body.text, at }] : [],
  );
  const fromStaff = (await staffWordsOf(tx, found.id)).filter(({ text }) => text && !isForAnother(text, person));
  const promised = await Promise.all(
    fromStaff.map(async ({ text, at }) => ({ from: "staff" as const, text: await maskSecrets(tx, text, null), at })),
  );
  const replies = (await repliesOf(tx, found.id)).filter(({ status, body }) => status !== "held" && body.answer);
  const told = replies.map(({ body, at }) => ({ from: "assistant" as const, text: asRemembered(body), at }));
  return [...asked, ...promised, ...told]
    .filter(({ at }) => Number(at) >= from)
    .sort((a, b) => Number(a.at) - Number(b.at));
}
