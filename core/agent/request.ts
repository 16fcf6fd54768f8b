import type { Conversation } from "./conversation.ts";
import { chooseLanguage, noteLanguage } from "./language-choice.ts";
import { type Hints, readRequest } from "./offline/hints.ts";
import type { Scope } from "./tools/records.ts";

const HISTORY_MESSAGES = 4;
const HISTORY_CHARACTERS = 600;

/** What is asked now: the unanswered messages as one text, with its language and hints. */
export interface Request extends Conversation, Scope {
  person: Conversation["person"];
  text: string;
  hints: Hints;
}

export function requestFrom(conversation: Conversation): Request {
  const { merchant, person, savedLanguage, messages, history } = conversation;
  // A button's label is our wording, and says nothing of the person's language.
  const typed = messages.filter(({ choice }) => !choice);
  const memory = { ...conversation.memory, ...noteLanguage(conversation.memory, typed) };
  return {
    ...conversation,
    memory,
    language: chooseLanguage(memory, {
      saved: savedLanguage,
      consentChangedAt: person.consentChangedAt,
      merchantDefault: merchant.language,
    }),
    askedAt: messages[0]?.at ?? new Date(),
    text: messages.map(({ text }) => text).join("\n"),
    history: history
      .slice(-HISTORY_MESSAGES)
      .map(({ from, text }) => ({ from, text: text.slice(0, HISTORY_CHARACTERS) })),
    hints: readRequest(messages, memory.focus),
  };
}
