import { z } from "zod";

export const LANGUAGES = ["zh", "en"] as const;
export const languageSchema = z.enum(LANGUAGES);
export type Language = z.infer<typeof languageSchema>;
export type Bilingual<T = string> = Record<Language, T>;

/** Picks the wanted language, or the other when the text exists in only one. */
export function inLanguage<T>(texts: Partial<Bilingual<T>>, language: Language): T | undefined {
  return texts[language] ?? texts.zh ?? texts.en;
}

/** The language to answer a text in: English for any but Chinese, and null for no words, as in a bare order number. */
export function detectLanguage(text: string): Language | null {
  const prose = text
    .normalize("NFKC")
    .replace(/https?:\S+/g, " ")
    // Numbers and codes such as SH-WHT belong to no language.
    .replace(/[\w#-]+/g, (word) => (/\d|^[A-Z]+-[A-Z-]+$/.test(word) ? " " : word));
  const hanCount = prose.match(/\p{Script=Han}/gu)?.length ?? 0;
  const wordCount = prose.match(/(?:(?!\p{Script=Han})\p{L}){2,}/gu)?.length ?? 0;
  if (hanCount === 0 && wordCount === 0) return null;
  // Japanese shares its characters with Chinese, which borrows at most a kana or two for a name.
  const kanaCount = prose.match(/[\p{Script=Hiragana}\p{Script=Katakana}]/gu)?.length ?? 0;
  return hanCount >= wordCount && kanaCount * 3 < hanCount ? "zh" : "en";
}

export function joinSentences(sentences: string[], language: Language): string {
  return sentences.filter(Boolean).join(language === "zh" ? "" : " ");
}

export function joinList(entries: string[], language: Language): string {
  return entries.join(language === "zh" ? "、" : ", ");
}

/** Drops the lines whose condition was not met. */
export function present(lines: (string | number | false | null | undefined)[]): string[] {
  return lines.filter((line): line is string => typeof line === "string" && line !== "");
}
