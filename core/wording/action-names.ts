import type { Bilingual } from "../values/language.ts";
import { changeWords } from "./changes/requests.ts";

/** By the names in the list of kinds. */
export const actionNames: Bilingual<Partial<Record<string, string>>> = {
  en: { refund: "Refund", ...changeWords.en.kinds },
  zh: { refund: "退款", ...changeWords.zh.kinds },
};
