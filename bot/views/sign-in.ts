import type { KnownBlock, ModalView } from "@slack/web-api";
import type { Merchant } from "../../core/merchants/merchants.ts";
import type { Language } from "../../core/values/language.ts";
import { signInWords } from "../../core/wording/staff/sign-in.ts";
import { actionButton, actions, link, markupSection, plain, plainFootnotes, plainSection } from "./blocks.ts";

export const SIGN_IN = "site_sign_in";

export function signInButton({ id, language }: Merchant): KnownBlock[] {
  return actions([actionButton(SIGN_IN, signInWords[language].button, id)]);
}

/** There is no link for someone who has left the staff list since their Home was drawn. */
export function signInModal(language: Language, url: string | null): ModalView {
  const words = signInWords[language];
  return {
    type: "modal",
    title: plain(words.button, 24),
    close: plain(words.close, 24),
    blocks: url
      ? [markupSection(link(url, words.open)), ...plainFootnotes([words.once])]
      : [plainSection(words.notStaff)],
  };
}
