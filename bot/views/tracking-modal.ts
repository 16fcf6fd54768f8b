import type { ModalView } from "@slack/web-api";
import type { Language } from "../../core/values/language.ts";
import { returnWords } from "../../core/wording/returns.ts";
import { modal, textInput } from "./blocks.ts";

export function trackingModal(target: string, language: Language): ModalView {
  const words = returnWords[language].tracking;
  return modal("return_tracking", target, words, [
    textInput("number", words.number),
    textInput("carrier", words.carrier, { optional: true }),
  ]);
}
