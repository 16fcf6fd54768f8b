import { detectLanguage, type Language } from "../values/language.ts";
import { languageAskedIn } from "./offline/cues.ts";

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

export function noteLanguage(before: CaseLanguage, messages: { text: string; at: Date }[]): CaseLanguage {
  return messages.reduce(({ asked, written }, { text, at }) => {
    const language = languageAskedIn(text);
    return { asked: language ? { language, at: at.getTime() } : asked, written: detectLanguage(text) ?? written };
  }, before);
}

export function chooseLanguage(
  { asked, written }: CaseLanguage,
  { saved, consentChangedAt, merchantDefault }: Standing,
): Language {
  // A later grant or withdrawal is the person's later word on the matter.
  const stillAsked = asked && asked.at > Number(consentChangedAt) ? asked.language : null;
  return stillAsked ?? saved ?? written ?? merchantDefault;
}
