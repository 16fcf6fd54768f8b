import type { MessageBody } from "../cases/tables.ts";
import type { Person } from "../customers/people.ts";
import type { Merchant } from "../merchants/merchants.ts";
import type { Trial } from "../policies/revisions/in-force.ts";
import type { Language } from "../values/language.ts";
import type { Prompt } from "./assistant.ts";
import { chooseLanguage, noteLanguage } from "./language-choice.ts";
import { type Reading, readRequest } from "./offline/hints.ts";
import type { Scope } from "./tools/records.ts";
import type { Memory } from "./work.ts";

const HISTORY_MESSAGES = 4;
const HISTORY_CHARACTERS = 600;

/** What `advance` loads from a case, and `rehearse` makes up in memory. */
export interface Situation {
  merchant: Merchant;
  person: Pick<Person, "id" | "customerId" | "consentChangedAt">;
  savedLanguage: Language | null;
  memory: Memory;
  /** Everything not yet answered. */
  messages: (MessageBody & { at: Date })[];
  history: Prompt["history"];
  overHourlyLimit: boolean;
  trial?: Trial;
}

export interface Request extends Situation, Scope {
  person: Situation["person"];
  text: string;
  reading: Reading;
}

export function understand(situation: Situation): Request {
  const { merchant, person, savedLanguage, messages, history } = situation;
  // A button's label is our wording, and says nothing of the person's language.
  const typed = messages.filter(({ choice }) => !choice);
  const memory = { ...situation.memory, ...noteLanguage(situation.memory, typed) };
  return {
    ...situation,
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
    reading: readRequest(messages, memory.focus),
  };
}
