import { detectLanguage, type Language } from "../../values/language.ts";

/** What a case remembers about language. It ends with the case: only consent outlives one. */
export interface CaseLanguage {
  asked?: { language: Language; at: number };
  written?: Language;
}

interface Standing {
  saved: Language | null;
  consentChangedAt: Date | null;
  merchantDefault: Language;
}

export function languageWritten(before: CaseLanguage, messages: { text: string }[]): Language | undefined {
  return messages.reduce((written, { text }) => detectLanguage(text) ?? written, before.written);
}

export function chooseLanguage(
  { asked, written }: CaseLanguage,
  { saved, consentChangedAt, merchantDefault }: Standing,
): Language {
  // A later grant or withdrawal is the person's later word on the matter.
  const stillAsked = asked && asked.at > Number(consentChangedAt) ? asked.language : null;
  return stillAsked ?? saved ?? written ?? merchantDefault;
}
