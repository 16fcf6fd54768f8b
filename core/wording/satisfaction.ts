import type { Bilingual } from "../values/language.ts";

export const satisfactionQuestion: Bilingual<string> = {
  en: "How did we do in this conversation? One tap tells us.",
  zh: "这次的服务对您有帮助吗？点一下告诉我们。",
};
