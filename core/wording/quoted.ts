import type { Bilingual } from "../values/language.ts";

export const pressedLine: Bilingual<(label: string) => string> = {
  en: (label) => `[Pressed the button] ${label}`,
  zh: (label) => `[点击了按钮] ${label}`,
};

/** How staff are told that words are not the customer's own. */
export const quotedLabels: Bilingual<Record<"forwarded" | "table" | "quote" | "code" | "struck", string>> = {
  en: { forwarded: "Forwarded", table: "Pasted table", quote: "Quoted", code: "Pasted", struck: "Struck out" },
  zh: { forwarded: "转发的消息", table: "粘贴的表格", quote: "引用", code: "粘贴的内容", struck: "已划掉" },
};
