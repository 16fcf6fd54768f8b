import { separateQuoted, withinLimit, withoutEmojiCodes } from "../../cases/inbox/quoted.ts";
import type { Quoted } from "../../cases/inbox/tables.ts";
import { findMentions, type Mention } from "../../shop/order-numbers.ts";
import { type Day, dayOf } from "../../values/dates.ts";
import { detectLanguage, type Language } from "../../values/language.ts";
import type { Conversation } from "./conversation.ts";

/** A longer message goes to staff, and no cue reads further into it. */
export const MESSAGE_CHARACTERS_MAX = 8000;
const QUOTED_CHARACTERS = 4000;
const MENTIONS_MAX = 40;
const HISTORY_MESSAGES = 4;
const HISTORY_CHARACTERS = 600;

/** What is asked now: the unanswered messages as one text, with its language. */
export interface Request extends Conversation {
  language: Language;
  askedAt: Date;
  text: string;
  quoted: Quoted[];
  /** Every number in it that could be an order's. */
  mentions: Mention[];
  today: Day;
}

export function requestFrom(conversation: Conversation): Request {
  const { merchant, person, savedLanguage, history, memory } = conversation;
  const messages = conversation.messages.map((message) => (message.choice ? message : separateQuoted(message)));
  const read = messages.map((message) => ({
    ...message,
    text: withoutEmojiCodes(message.text.slice(0, MESSAGE_CHARACTERS_MAX)),
  }));
  // A button's label is our wording, and says nothing of the person's language.
  const typed = read.filter(({ choice }) => !choice);
  const written = typed.reduce((last, { text }) => detectLanguage(text) ?? last, memory.written);
  // A later grant or withdrawal is the person's later word on the matter.
  const stillAsked = memory.asked && memory.asked.at > Number(person.consentChangedAt) ? memory.asked.language : null;
  // What staff promised still holds after the talk has moved on.
  const fromStaff = history.filter(({ from }) => from === "staff").slice(-HISTORY_MESSAGES);
  const askedAt = messages[0]?.at ?? new Date();
  return {
    ...conversation,
    messages,
    memory: { ...memory, written },
    language: stillAsked ?? savedLanguage ?? written ?? merchant.language,
    askedAt,
    today: dayOf(askedAt, merchant.timeZone),
    text: messages.map(({ text }) => text).join("\n"),
    quoted: withinLimit(
      messages.flatMap(({ quoted }) => quoted ?? []),
      QUOTED_CHARACTERS,
    ),
    history: history
      .filter((said, position) => position >= history.length - HISTORY_MESSAGES || fromStaff.includes(said))
      .map(({ from, text }) => ({ from, text: text.slice(0, HISTORY_CHARACTERS) })),
    mentions: read.flatMap(({ text }) => findMentions(text)).slice(0, MENTIONS_MAX),
  };
}

/** The same request once it has asked for a language, which then holds for the rest of the case. */
export function askingFor(request: Request, language: Language | undefined): Request {
  if (!language) return request;
  const at = Number(request.messages.at(-1)?.at ?? request.askedAt);
  return { ...request, language, memory: { ...request.memory, asked: { language, at } } };
}

/** What the customer wrote before this request. */
export function lastWordsIn({ history }: Request): string {
  return history.findLast(({ from }) => from === "customer")?.text ?? "";
}
