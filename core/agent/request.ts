import { separateQuoted, withinLimit, withoutEmojiCodes } from "../cases/inbox/quoted.ts";
import type { Quoted } from "../cases/tables.ts";
import type { Conversation } from "./conversation.ts";
import { chooseLanguage, noteLanguage } from "./language-choice.ts";
import { type Hints, readRequest } from "./offline/hints.ts";
import type { Scope } from "./tools/records.ts";

/** A longer message goes to staff, and no cue reads further into it. */
export const MESSAGE_CHARACTERS_MAX = 8000;
const QUOTED_CHARACTERS = 4000;
const HISTORY_MESSAGES = 4;
const HISTORY_CHARACTERS = 600;

/** What is asked now: the unanswered messages as one text, with its language and hints. */
export interface Request extends Conversation, Scope {
  person: Conversation["person"];
  text: string;
  quoted: Quoted[];
  hints: Hints;
}

export function requestFrom(conversation: Conversation): Request {
  const { merchant, person, savedLanguage, history } = conversation;
  const messages = conversation.messages.map((message) => (message.choice ? message : separateQuoted(message)));
  const read = messages.map((message) => ({
    ...message,
    text: withoutEmojiCodes(message.text.slice(0, MESSAGE_CHARACTERS_MAX)),
  }));
  // A button's label is our wording, and says nothing of the person's language.
  const typed = read.filter(({ choice }) => !choice);
  const memory = { ...conversation.memory, ...noteLanguage(conversation.memory, typed) };
  return {
    ...conversation,
    messages,
    memory,
    language: chooseLanguage(memory, {
      saved: savedLanguage,
      consentChangedAt: person.consentChangedAt,
      merchantDefault: merchant.language,
    }),
    askedAt: messages[0]?.at ?? new Date(),
    text: messages.map(({ text }) => text).join("\n"),
    quoted: withinLimit(
      messages.flatMap(({ quoted }) => quoted ?? []),
      QUOTED_CHARACTERS,
    ),
    history: history
      .slice(-HISTORY_MESSAGES)
      .map(({ from, text }) => ({ from, text: text.slice(0, HISTORY_CHARACTERS) })),
    hints: readRequest(read, memory.focus),
  };
}
